//! Charts, scores and boards.

use std::collections::HashSet;

use rusqlite::{Connection, OptionalExtension, Result, Row, params};
use serde::Serialize;

use super::members;
use super::schema::{from_json, to_json};
use crate::club::protocol::limits::MAX_BOARD_ENTRIES;
use crate::club::protocol::{
    ChartId, ChartText, ChartTitle, Entry, MemberId, Receipt, Refusal, ScoreId,
};
use crate::club::referee::{Judged, Rhythm};
use crate::taiko::rules::{Mods, Rules};

/// A new play is compared with this many of a board's best, which finds even a copy whose presses
/// were each moved a little, and with as many for each of its marks.
const COMPARED: u32 = 10;

/// A chart's row in the database.
pub type ChartRow = i64;

/// A line in the list of boards.
#[derive(Serialize)]
pub struct BoardListing {
    chart: ChartRow,
    #[serde(flatten)]
    title: ChartTitle,
    rules: String,
    players: u32,
    /// Each choice of mods that was played.
    mods: Vec<String>,
}

pub fn chart_row(db: &Connection, id: &ChartId) -> Result<Option<ChartRow>> {
    let mut query = db.prepare_cached("SELECT id FROM charts WHERE sha256 = ? AND md5 = ?")?;
    (query.query_row(params![id.sha256.0, id.md5], |row| row.get(0))).optional()
}

pub fn chart_text(db: &Connection, id: &ChartId) -> Result<Option<ChartText>> {
    let query = "SELECT bytes, is_tja, md5 FROM charts JOIN chart_files USING (sha256)
        WHERE sha256 = ? AND md5 = ?";
    let text = db.query_row(query, params![id.sha256.0, id.md5], |row| {
        let (bytes, is_tja, md5) = row.try_into()?;
        Ok(ChartText { bytes, is_tja, md5 })
    });
    text.optional()
}

pub fn add_chart(
    db: &Connection,
    id: &ChartId,
    text: &ChartText,
    title: &ChartTitle,
) -> Result<()> {
    let file = params![id.sha256.0, text.bytes];
    db.execute("INSERT OR IGNORE INTO chart_files VALUES (?, ?)", file)?;
    let insert = "INSERT OR IGNORE INTO charts (sha256, md5, is_tja, title) VALUES (?, ?, ?, ?)";
    db.execute(
        insert,
        params![id.sha256.0, id.md5, text.is_tja, to_json(title)?],
    )?;
    Ok(())
}

/// Keeps a play, unless it is a copy of another member's. One that is kept already stays as it is.
pub fn add(
    db: &Connection,
    (member, chart): (MemberId, &ChartId),
    play: &Judged,
    marks: &[i64],
    replay: &[u8],
) -> Result<Result<Receipt, Refusal>> {
    if members::is_removed(db, member)? {
        return Ok(Err(Refusal::RemovedFromClub));
    }
    let chart = chart_row(db, chart)?.ok_or(rusqlite::Error::QueryReturnedNoRows)?;
    let mut same =
        db.prepare_cached("SELECT id FROM scores WHERE member = ? AND chart = ? AND digest = ?")?;
    let same = same.query_row(params![member, chart, play.digest.0], |row| row.get(0));
    let id = match same.optional()? {
        Some(id) => id,
        None => match original(db, (member, chart), play, marks)? {
            Some(player) => return Ok(Err(Refusal::Copy(player))),
            None => insert(db, (member, chart), play, marks, replay)?,
        },
    };
    let receipt = entry(db, id)?.map(|entry| Receipt {
        is_ranked: play.is_ranked,
        entry: Entry {
            summary: play.summary.clone(),
            ..entry
        },
    });
    Ok(receipt.ok_or(Refusal::NoSuchScore))
}

/// The name of another member whose play this is a copy of.
fn original(
    db: &Connection,
    (member, chart): (MemberId, ChartRow),
    play: &Judged,
    marks: &[i64],
) -> Result<Option<String>> {
    let mut best = db.prepare_cached(
        "SELECT id FROM scores WHERE chart = ? AND rules = ? AND member != ? AND NOT is_removed
        ORDER BY score DESC LIMIT ?",
    )?;
    let mut marked = db.prepare_cached(
        "SELECT id FROM marks CROSS JOIN scores ON id = marks.score
        WHERE marks.chart = ? AND mark = ? AND member != ? AND NOT is_removed LIMIT ?",
    )?;
    let (mut suspects, id) = (Vec::<ScoreId>::new(), |row: &Row| row.get(0));
    for mark in marks {
        let found = marked.query_map(params![chart, mark, member, COMPARED], id)?;
        suspects.extend(found.collect::<Result<Vec<ScoreId>>>()?);
    }
    let board = params![chart, play.summary.rules.name(), member, COMPARED];
    suspects.extend(
        best.query_map(board, id)?
            .collect::<Result<Vec<ScoreId>>>()?,
    );
    suspects.sort_unstable();
    suspects.dedup();
    let mut rhythm = db.prepare_cached("SELECT rhythm FROM replays WHERE score = ?")?;
    for id in suspects {
        let bytes: Vec<u8> = rhythm.query_row([id], |row| row.get(0))?;
        if play.rhythm.is_copy_of(&Rhythm::from_bytes(&bytes)) {
            return Ok(entry(db, id)?.map(|entry| entry.player));
        }
    }
    Ok(None)
}

fn insert(
    db: &Connection,
    (member, chart): (MemberId, ChartRow),
    play: &Judged,
    marks: &[i64],
    replay: &[u8],
) -> Result<ScoreId> {
    let mut insert = db.prepare_cached(
        "INSERT INTO scores
            (chart, member, rules, mods, score, is_ranked, played_at, digest, summary)
        VALUES (?, ?, ?, ?, ?, ?, unixepoch(), ?, ?)",
    )?;
    let summary = &play.summary;
    let id = insert.insert(params![
        chart,
        member,
        summary.rules.name(),
        mods_key(summary.mods),
        i64::try_from(summary.score).unwrap_or(i64::MAX),
        play.is_ranked,
        play.digest.0,
        to_json(summary)?,
    ])?;
    let mut insert = db.prepare_cached("INSERT INTO replays VALUES (?, ?, ?)")?;
    insert.execute(params![id, play.rhythm.to_bytes(), replay])?;
    let mut insert = db.prepare_cached("INSERT INTO marks VALUES (?, ?, ?)")?;
    for &mark in marks {
        insert.execute([chart, mark, id])?;
    }
    Ok(id)
}

fn mods_key(mods: Mods) -> String {
    mods.unseeded().to_string()
}

fn entry(db: &Connection, id: ScoreId) -> Result<Option<Entry>> {
    let mut query = db.prepare_cached(
        "SELECT name, played_at, summary FROM scores JOIN members ON members.id = member
        WHERE scores.id = ? AND NOT is_removed",
    )?;
    let entry = query.query_row([id], |row| {
        Ok(Entry {
            id,
            player: row.get(0)?,
            played_at: row.get(1)?,
            summary: from_json(row, 2)?,
        })
    });
    entry.optional()
}

/// Each member's best, the highest first.
pub fn board(
    db: &Connection,
    chart: ChartRow,
    rules: Rules,
    mods: Option<Mods>,
) -> Result<Vec<Entry>> {
    let mut query = db.prepare_cached(
        "SELECT id, member FROM scores WHERE chart = ? AND rules = ? AND is_ranked
            AND NOT is_removed AND mods = coalesce(?, mods) ORDER BY score DESC, id",
    )?;
    let mut rows = query.query(params![chart, rules.name(), mods.map(mods_key)])?;
    let (mut entries, mut listed) = (Vec::new(), HashSet::<MemberId>::new());
    while let Some(row) = rows.next()?.filter(|_| entries.len() < MAX_BOARD_ENTRIES) {
        if listed.insert(row.get(1)?) {
            entries.extend(entry(db, row.get(0)?)?);
        }
    }
    Ok(entries)
}

/// The one with the newest score first.
pub fn boards(db: &Connection) -> Result<Vec<BoardListing>> {
    let mut query = db.prepare_cached(
        "SELECT chart, title, rules, count(DISTINCT member), json_group_array(DISTINCT mods)
        FROM scores JOIN charts ON charts.id = chart WHERE is_ranked AND NOT is_removed
        GROUP BY chart, rules ORDER BY max(scores.id) DESC",
    )?;
    let listings = query.query_map([], |row| {
        Ok(BoardListing {
            chart: row.get(0)?,
            title: from_json(row, 1)?,
            rules: row.get(2)?,
            players: row.get(3)?,
            mods: from_json(row, 4)?,
        })
    });
    listings?.collect()
}

pub fn replay(db: &Connection, id: ScoreId) -> Result<Option<(Entry, Vec<u8>)>> {
    let mut query = db.prepare_cached("SELECT bytes FROM replays WHERE score = ?")?;
    let bytes = query.query_row([id], |row| row.get(0)).optional()?;
    Ok(entry(db, id)?.zip(bytes))
}

/// Returns the score, if there was one.
pub fn remove(db: &Connection, id: ScoreId) -> Result<Option<Entry>> {
    let entry = entry(db, id)?;
    db.execute("UPDATE scores SET is_removed = 1 WHERE id = ?", [id])?;
    Ok(entry)
}
