//! Boards, replays and submitted plays.

use std::sync::Arc;

use super::shared::Shared;
use crate::club::link::LinkKind;
use crate::club::protocol::{ChartId, ChartText, ChartTitle, MemberId, Refusal, Reply, Request};
use crate::club::referee::{judge_replay, read_chart};
use crate::club::store::scores;
use crate::taiko::chart::Chart;

pub async fn answer(
    shared: &Shared,
    member: Option<MemberId>,
    request: Request,
) -> Result<Reply, Refusal> {
    match request {
        _ if shared.kind() == LinkKind::Room => Err(Refusal::NotAClub),
        Request::Rooms => Ok(Reply::Rooms(shared.rooms().listings())),
        Request::Board(query) => {
            let board = shared.reader.run(move |db| {
                let chart = scores::chart_row(db, &query.chart)?;
                let board = |chart| scores::board(db, chart, query.rules, query.mods);
                chart.map_or(Ok(Vec::new()), board)
            });
            board.await.map(Reply::Board)
        }
        Request::Replay(id) => {
            let found = shared.reader.run(move |db| scores::replay(db, id)).await?;
            let (entry, bytes) = found.ok_or(Refusal::NoSuchScore)?;
            Ok(Reply::Replay(Box::new(entry), bytes))
        }
        Request::Submit {
            chart,
            text,
            replay,
        } => {
            let member = member.ok_or(Refusal::NotAMember)?;
            submit(shared, member, chart, text, replay).await
        }
    }
}

async fn submit(
    shared: &Shared,
    member: MemberId,
    id: ChartId,
    sent: Option<ChartText>,
    replay: Vec<u8>,
) -> Result<Reply, Refusal> {
    let (chart, new_text) = match (known_chart(shared, &id).await?, sent) {
        (Some(chart), _) => (chart, None),
        (None, None) => return Ok(Reply::NeedsChart),
        (None, Some(text)) => {
            let (found, chart, text) = read(shared, text).await?;
            if found != id {
                return Err(Refusal::BadChart("its SHA-256 is not as stated".into()));
            }
            (chart, Some(text))
        }
    };
    let title = ChartTitle::of(&chart.info);
    let judged = shared.aside(move || {
        let play = judge_replay(chart, &replay)?;
        Ok((play.rhythm.marks(), play, replay))
    });
    let (marks, play, replay) = judged.await?;
    let stored = shared.writer.run(move |db| {
        if let Some(text) = new_text {
            scores::add_chart(db, &id, &text, &title)?;
        }
        scores::add(db, (member, &id), &play, &marks, &replay)
    });
    Ok(Reply::Receipt(Box::new(stored.await??)))
}

/// The chart, if the database has it.
async fn known_chart(shared: &Shared, id: &ChartId) -> Result<Option<Arc<Chart>>, Refusal> {
    let recent = shared.charts().get(id);
    if recent.is_some() {
        return Ok(recent);
    }
    let wanted = id.clone();
    let stored = shared.reader.run(move |db| scores::chart_text(db, &wanted));
    let Some(text) = stored.await? else {
        return Ok(None);
    };
    let (id, chart, _) = read(shared, text).await?;
    shared.charts().add(id, chart.clone());
    Ok(Some(chart))
}

/// Hashes and reads a chart's file, on another thread.
async fn read(
    shared: &Shared,
    text: ChartText,
) -> Result<(ChartId, Arc<Chart>, ChartText), Refusal> {
    (shared.aside(move || Ok((text.id(), read_chart(&text)?, text)))).await
}
