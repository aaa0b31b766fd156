//! Judging replays and lanes.

use std::sync::Arc;

use super::rhythm::Rhythm;
use crate::club::protocol::limits::{
    MAX_CHART_BYTES, MAX_CHART_OBJECTS, MAX_DIFFICULTIES, MAX_REPLAY_BYTES,
    MAX_UNPACKED_REPLAY_BYTES,
};
use crate::club::protocol::{ChartText, PressLog, Refusal};
use crate::net::Digest;
use crate::taiko::chart::{Chart, osu, tja};
use crate::taiko::play::Play;
use crate::taiko::replay::Replay;
use crate::taiko::rules::{Mod, Mods, Prepared, Rules, Summary};

/// Fewer notes than this could be hit evenly by luck.
const LEAST_NOTES_FOR_A_MACHINE: usize = 8;
/// Autoplay hits at least this share of the notes with errors that are this close to each other.
/// The best players manage a third of them.
const MACHINE_SHARE: f64 = 0.9;
const MACHINE_SPREAD_MS: f64 = 2.0;

/// The course that `text` names.
pub fn read_chart(text: &ChartText) -> Result<Arc<Chart>, Refusal> {
    let refuse = |reason: &dyn ToString| Refusal::BadChart(reason.to_string());
    check_sizes(text.bytes.len(), 0)?;
    let charts = match text.is_tja {
        true => tja::parse(&text.bytes),
        false => osu::parse(&text.bytes).map(|chart| vec![chart]),
    };
    let mut charts = charts.map_err(|error| refuse(&error))?.into_iter();
    let chart = charts.find(|chart| chart.info.md5 == text.md5);
    let chart = chart.ok_or_else(|| refuse(&"its file has changed since it was played"))?;
    check_objects(size_of_chart(&chart))?;
    Ok(Arc::new(chart))
}

/// The difficulties of a pick.
pub fn read_difficulties(texts: &[ChartText]) -> Result<Vec<Arc<Chart>>, Refusal> {
    if !(1..=MAX_DIFFICULTIES).contains(&texts.len()) {
        return Err(Refusal::OutOfRange);
    }
    check_sizes(texts.iter().map(|text| text.bytes.len()).sum(), 0)?;
    let charts = texts
        .iter()
        .map(read_chart)
        .collect::<Result<Vec<_>, _>>()?;
    check_objects(charts.iter().map(|chart| size_of_chart(chart)).sum())?;
    Ok(charts)
}

/// What counts towards [`MAX_CHART_OBJECTS`].
pub fn size_of_chart(chart: &Chart) -> usize {
    chart.objects.len() + chart.ticks()
}

fn check_objects(count: usize) -> Result<(), Refusal> {
    let reason = || format!("it has more than {MAX_CHART_OBJECTS} objects and ticks");
    ((count <= MAX_CHART_OBJECTS).then_some(())).ok_or_else(|| Refusal::BadChart(reason()))
}

/// Refuses a chart's or a replay's file that is over its limit.
pub fn check_sizes(chart_bytes: usize, replay_bytes: usize) -> Result<(), Refusal> {
    let too_large = |limit: usize| format!("it is larger than the limit of {} MB", limit >> 20);
    if chart_bytes > MAX_CHART_BYTES {
        Err(Refusal::BadChart(too_large(MAX_CHART_BYTES)))
    } else if replay_bytes > MAX_REPLAY_BYTES {
        Err(Refusal::BadReplay(too_large(MAX_REPLAY_BYTES)))
    } else {
        Ok(())
    }
}

/// A replay that was played through the rules.
#[derive(Clone, Debug)]
pub struct Judged {
    /// Owes nothing to the figures in the file.
    pub summary: Summary,
    /// Whether it belongs on a board.
    pub is_ranked: bool,
    /// Tells copies.
    pub rhythm: Rhythm,
    /// The same whenever this play is sent, however its file is packed.
    pub digest: Digest,
}

/// Judges the `.osr` file `replay`, unless it is autoplay's, with or without the mod.
pub fn judge_replay(chart: Arc<Chart>, replay: &[u8]) -> Result<Judged, Refusal> {
    check_sizes(0, replay.len())?;
    let play = Replay::read_within(replay, MAX_UNPACKED_REPLAY_BYTES)
        .and_then(|replay| replay.play(chart));
    let mut play = play.map_err(|error| Refusal::BadReplay(error.to_string()))?;
    let summary = play.finish();
    let mods = summary.mods;
    if mods.plays_itself() || is_mechanical(&play) {
        return Err(Refusal::Autoplay);
    }
    let rhythm = Rhythm::of(play.log());
    let facts = format!("{} {mods} {}", summary.rules, summary.score);
    Ok(Judged {
        is_ranked: !mods.has(Mod::Relax) && !mods.has(Mod::DifficultyAdjust),
        digest: Digest::of(&[facts.into_bytes(), rhythm.to_bytes()].concat()),
        summary,
        rhythm,
    })
}

fn is_mechanical(play: &Play) -> bool {
    let mut errors: Vec<_> = play.note_errors().map(|note| note.error_ms).collect();
    errors.sort_by(f64::total_cmp);
    let share = (f64::from(play.tally().notes()) * MACHINE_SHARE).ceil() as usize;
    let mut groups = errors.windows(share.max(LEAST_NOTES_FOR_A_MACHINE));
    groups.any(|group| group[group.len() - 1] - group[0] <= MACHINE_SPREAD_MS)
}

/// The result of one player's presses in a room.
pub fn judge_lane(chart: Arc<Chart>, rules: Rules, mods: Mods, log: &PressLog) -> Summary {
    Play::replaying(Prepared::new(chart, rules, mods), &log.frames(0)).finish()
}
