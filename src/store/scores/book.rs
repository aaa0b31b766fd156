//! `scores.db` and the `replays` folder.

use std::path::{Path, PathBuf};

use rusqlite::types::Type;
use rusqlite::{Connection, Error, Row, params};

use super::{Records, Score};
use crate::engine::files;
use crate::store::database::{Database, StoreError, for_each_row};
use crate::store::home::Home;

const VERSION: u32 = 1;

/// A score and its replay's bytes are committed together. The bytes wait in `unwritten_replays`
/// until they are a file, so a crash at any moment leaves either both or neither.
const SCHEMA: &str = "
    CREATE TABLE scores (
        replay TEXT PRIMARY KEY, md5 TEXT NOT NULL, player TEXT NOT NULL,
        played_at INTEGER NOT NULL, summary TEXT NOT NULL, suggested_offset_ms REAL);
    CREATE TABLE unwritten_replays (replay TEXT PRIMARY KEY, bytes BLOB NOT NULL);
    CREATE TABLE offsets (md5 TEXT PRIMARY KEY, ms REAL NOT NULL);
    CREATE TABLE favourites (song TEXT PRIMARY KEY);";

/// Something to keep.
#[derive(Clone, Debug)]
pub enum Change {
    /// A play, and its `.osr` file's bytes.
    Score(Box<Score>, Vec<u8>),
    /// A chart's MD5 and its offset in milliseconds.
    Offset(String, f64),
    /// A song's key, and whether it is a favourite.
    Favourite(String, bool),
}

/// The scores on disk. Any number of processes may have it open.
pub struct ScoreBook {
    database: Database,
    replays: PathBuf,
}

impl ScoreBook {
    /// Opens or creates the book of `home`. A damaged or newer one is refused and left as it is.
    pub fn open(home: &Home) -> Result<Self, StoreError> {
        Ok(Self {
            database: Database::open(&home.data.join("scores.db"), VERSION, SCHEMA)?,
            replays: Self::replays_folder(home),
        })
    }

    /// Where each [`Score::replay`] is.
    pub fn replays_folder(home: &Home) -> PathBuf {
        home.data.join("replays")
    }

    /// Saves `change` for good. Saving it again does no harm, so a failed save can be repeated.
    pub fn save(&mut self, change: &Change) -> Result<(), StoreError> {
        self.database.write(|db| match change {
            Change::Score(score, replay) => insert(db, score, replay),
            Change::Offset(md5, ms) => {
                db.execute("REPLACE INTO offsets VALUES (?, ?)", params![md5, ms])
            }
            Change::Favourite(song, true) => {
                db.execute("REPLACE INTO favourites VALUES (?)", [song])
            }
            Change::Favourite(song, false) => {
                db.execute("DELETE FROM favourites WHERE song = ?", [song])
            }
        })?;
        self.write_replays()
    }

    /// Writes the replay files that a crash or a full disk left unwritten.
    pub fn write_replays(&mut self) -> Result<(), StoreError> {
        let unwritten: Vec<(String, Vec<u8>)> = self.database.read(|db| {
            let mut select = db.prepare("SELECT replay, bytes FROM unwritten_replays")?;
            select.query_map([], |row| row.try_into())?.collect()
        })?;
        for (name, bytes) in unwritten {
            let file = Path::new(&name).file_name().unwrap_or_default();
            files::write_file(&self.replays.join(file), &bytes)?;
            (self.database).write(|db| {
                db.execute("DELETE FROM unwritten_replays WHERE replay = ?", [&name])
            })?;
        }
        Ok(())
    }

    /// Reads the whole book.
    pub fn records(&self) -> Result<Records, StoreError> {
        self.database.read(|db| {
            let mut records = Records::default();
            let mut load = |query, change: fn(&Row) -> rusqlite::Result<Change>| {
                for_each_row(db, query, |row| {
                    change(row).map(|change| records.apply(change))
                })
            };
            load("SELECT * FROM scores", |row| {
                Ok(Change::Score(score(row)?.into(), Vec::new()))
            })?;
            load("SELECT * FROM offsets", |row| {
                Ok(Change::Offset(row.get(0)?, row.get(1)?))
            })?;
            load("SELECT * FROM favourites", |row| {
                Ok(Change::Favourite(row.get(0)?, true))
            })?;
            Ok(records)
        })
    }

    /// Changes whenever another process saves something.
    pub(super) fn others_revision(&self) -> Result<i64, StoreError> {
        (self.database).read(|db| db.pragma_query_value(None, "data_version", |row| row.get(0)))
    }
}

fn insert(db: &Connection, score: &Score, replay: &[u8]) -> rusqlite::Result<usize> {
    db.execute(
        "REPLACE INTO unwritten_replays VALUES (?, ?)",
        params![score.replay, replay],
    )?;
    let summary = serde_json::to_string(&score.summary)
        .map_err(|error| Error::ToSqlConversionFailure(error.into()))?;
    db.execute(
        "REPLACE INTO scores VALUES (?, ?, ?, ?, ?, ?)",
        params![
            score.replay,
            score.md5,
            score.player,
            score.played_at,
            summary,
            score.suggested_offset_ms
        ],
    )
}

fn score(row: &Row) -> rusqlite::Result<Score> {
    let summary = serde_json::from_str(row.get_ref(4)?.as_str()?);
    Ok(Score {
        replay: row.get(0)?,
        md5: row.get(1)?,
        player: row.get(2)?,
        played_at: row.get(3)?,
        suggested_offset_ms: row.get(5)?,
        summary: summary
            .map_err(|error| Error::FromSqlConversionFailure(4, Type::Text, error.into()))?,
    })
}
