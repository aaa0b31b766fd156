//! The ticks of rolls, and the presses that swells need.

use super::{Difficulty, Mods, Rules, difficulty_range};
use crate::engine::time::SongTime;
use crate::taiko::chart::{Chart, Kind, Object};

const STABLE_SPACING_MS: std::ops::RangeInclusive<f64> = 60.0..=120.0;
/// The first `.osu` version in which the tick rate bears on stable's ticks.
const TICK_RATE_VERSION: i32 = 8;
const SWELL_SPINS_PER_SECOND: [f64; 3] = [3.0, 5.0, 7.5];
const PRESSES_PER_SPIN: f32 = 1.65;

/// A moment at which a roll can be hit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tick {
    /// When it is on the target.
    pub time: SongTime,
    /// As [`Object::place`]. It moves at its roll's speed.
    pub place: f64,
    /// The largest error that hits it.
    pub window_ms: f64,
}

/// Appends the ticks of `roll`. `next` is the object after it.
pub(super) fn add_ticks(
    chart: &Chart,
    rules: Rules,
    roll: &Object,
    next: Option<&Object>,
    ticks: &mut Vec<Tick>,
) {
    let (spacing, stop) = match rules {
        Rules::Stable => {
            let spacing = stable_spacing(chart, roll);
            let head_start = |next: &Object| {
                if next.kind == Kind::Roll {
                    stable_spacing(chart, next).trunc()
                } else {
                    0.0
                }
            };
            let late_end = roll.end + spacing.trunc();
            let has_room =
                next.is_none_or(|next| next.time - head_start(next) - late_end > spacing.trunc());
            (spacing, if has_room { late_end } else { roll.end })
        }
        Rules::Lazer => {
            let per_beat = if chart.tick_rate == 3.0 { 3.0 } else { 4.0 };
            let spacing = chart.tempo_at(roll.time).beat_ms / per_beat;
            (spacing, roll.end + spacing / 2.0)
        }
        Rules::Arcade => return,
    };
    let times = std::iter::successors(Some(roll.time), |&time| Some(time + spacing));
    ticks.extend(times.take_while(|&time| time < stop).map(|time| Tick {
        time,
        place: chart.place_at(time),
        window_ms: spacing / 2.0,
    }));
}

fn stable_spacing(chart: &Chart, roll: &Object) -> f64 {
    let in_thirds =
        chart.version >= TICK_RATE_VERSION && [1.5, 3.0, 6.0].contains(&chart.tick_rate);
    let mut spacing = chart.tempo_at(roll.time).beat_ms / if in_thirds { 6.0 } else { 8.0 };
    while spacing < *STABLE_SPACING_MS.start() {
        spacing *= 2.0;
    }
    while spacing > *STABLE_SPACING_MS.end() {
        spacing /= 2.0;
    }
    spacing
}

/// The presses that finish `swell`.
pub(super) fn swell_hits(chart: &Chart, rules: Rules, mods: &Mods, swell: &Object) -> u32 {
    let seconds = (swell.end - swell.time) / 1000.0;
    if rules != Rules::Stable {
        let per_second =
            difficulty_range(chart.od, SWELL_SPINS_PER_SECOND) * f64::from(PRESSES_PER_SPIN);
        return (seconds * per_second).max(1.0) as u32;
    }
    let od = Difficulty::of(chart, mods).od;
    let spins = (seconds * difficulty_range(od, SWELL_SPINS_PER_SECOND)).trunc();
    let presses = (spins as f32 * PRESSES_PER_SPIN).max(1.0).trunc();
    let rate_factor = match mods.rate() {
        rate if rate > 1.0 => 0.75,
        rate if rate < 1.0 => 1.5,
        _ => 1.0,
    };
    (presses * rate_factor).max(1.0) as u32 + 1
}
