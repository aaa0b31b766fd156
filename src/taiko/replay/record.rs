//! A recorded play.

use std::sync::Arc;

use super::error::ReplayError;
use super::verdict::Verdict;
use crate::engine::time::SongTime;
use crate::taiko::chart::Chart;
use crate::taiko::input::InputFrame;
use crate::taiko::play::Play;
use crate::taiko::rules::{Mods, Prepared, Recorder, Rules, Summary};

/// The figures that a replay states about itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Header {
    /// Greats.
    pub great: u32,
    /// Oks.
    pub ok: u32,
    /// Misses.
    pub miss: u32,
    /// As [`Tally::geki`](crate::taiko::rules::Tally::geki).
    pub geki: u32,
    /// As [`Tally::katu`](crate::taiko::rules::Tally::katu).
    pub katu: u32,
    /// The best combo.
    pub max_combo: u32,
    /// Points.
    pub score: u64,
}

impl Header {
    pub(crate) fn of(summary: &Summary) -> Self {
        Self {
            great: summary.great,
            ok: summary.ok,
            miss: summary.miss,
            geki: summary.geki,
            katu: summary.katu,
            max_combo: summary.max_combo,
            score: summary.score,
        }
    }
}

/// A recorded play.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    /// The [`Info::md5`](crate::taiko::chart::Info::md5) of the chart.
    pub map_md5: String,
    /// Who played.
    pub player: String,
    /// When, in seconds since 1970.
    pub unix_seconds: i64,
    /// The rule set.
    pub rules: Rules,
    /// What recorded it.
    pub recorder: Recorder,
    /// The mods.
    pub mods: Mods,
    /// The player's own scroll speed in percent, unless it was the usual one.
    pub scroll_speed: Option<u16>,
    /// What it says the result was.
    pub header: Header,
    /// The same in osu!lazer's terms. Empty in a replay of osu!stable.
    pub verdict: Verdict,
    /// The health, about every two seconds. Often empty.
    pub life: Vec<(SongTime, f32)>,
    /// The input, in the file's own times; [`frames_for`](Self::frames_for) gives song times.
    pub frames: Vec<InputFrame>,
}

impl Replay {
    /// Records `play` as it stands.
    pub fn of(play: &Play, player: &str, unix_seconds: i64) -> Self {
        const LIFE_STEP_MS: f64 = 2000.0;
        let (summary, offset_ms) = (play.summary(), play.chart().format_offset_ms());
        let mut life: Vec<(SongTime, f32)> = play.health_graph().collect();
        life.dedup_by(|later, kept| later.0 - kept.0 < LIFE_STEP_MS);
        Self {
            map_md5: play.chart().info.md5.clone(),
            player: player.into(),
            unix_seconds,
            rules: summary.rules,
            recorder: play.prepared().recorder(),
            mods: summary.mods,
            scroll_speed: summary.scroll_speed,
            header: Header::of(&summary),
            verdict: Verdict::of(play, &summary),
            life,
            frames: shifted(play.log(), -offset_ms),
        }
    }

    /// The input in song time, unless `chart` is not the one that was played.
    pub fn frames_for(&self, chart: &Chart) -> Result<Vec<InputFrame>, ReplayError> {
        if !self.map_md5.eq_ignore_ascii_case(&chart.info.md5) {
            return Err(ReplayError::OtherMap {
                wanted: self.map_md5.clone(),
                found: chart.info.md5.clone(),
            });
        }
        Ok(shifted(&self.frames, chart.format_offset_ms()))
    }

    /// A play of `chart` with this replay's rules, mods and input, at its start.
    pub fn play(&self, chart: Arc<Chart>) -> Result<Play, ReplayError> {
        let frames = self.frames_for(&chart)?;
        Ok(Play::replaying(
            Prepared::recorded(chart, self.rules, self.mods, self.recorder)
                .with_scroll_speed(self.scroll_speed),
            &frames,
        ))
    }
}

fn shifted(frames: &[InputFrame], ms: f64) -> Vec<InputFrame> {
    frames
        .iter()
        .map(|&frame| InputFrame {
            time: frame.time + ms,
            ..frame
        })
        .collect()
}
