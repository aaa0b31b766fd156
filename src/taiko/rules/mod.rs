//! Judging, score, health and mods, for the three rule sets.

mod deadline;
mod event;
mod grade;
mod health;
mod judge;
mod mods;
mod prepared;
mod random;
mod rolls;
mod score;
mod summary;
mod windows;

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

pub use event::{Event, EventKind, Judgement, Outcome};
pub use grade::Grade;
pub use health::Gauge;
pub(super) use judge::{Judge, State, Target};
pub use judge::{KeyState, Tally};
pub use mods::{Mod, ModError, Mods};
pub use prepared::Prepared;
pub(super) use prepared::modded_colours;
pub use rolls::Tick;
pub use summary::{NoteError, Summary};
pub use windows::Windows;

use super::chart::{Chart, Course, Format};

/// Whose rules a play follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rules {
    /// osu!stable, with ScoreV1.
    #[default]
    Stable,
    /// osu!lazer, with its standardised score.
    Lazer,
    /// The arcade game, with shin-uchi score.
    Arcade,
}

impl Rules {
    /// Every rule set.
    pub const ALL: [Self; 3] = [Self::Stable, Self::Lazer, Self::Arcade];

    /// Arcade for TJA, otherwise stable.
    pub const fn default_for(format: Format) -> Self {
        match format {
            Format::Tja { .. } => Self::Arcade,
            Format::Taiko | Format::Converted => Self::Stable,
        }
    }

    /// The name on the command line.
    pub const fn name(self) -> &'static str {
        ["stable", "lazer", "arcade"][self as usize]
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// No rule set has the name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the rule sets are stable, lazer and arcade")]
pub struct UnknownRules;

impl FromStr for Rules {
    type Err = UnknownRules;
    fn from_str(name: &str) -> Result<Self, UnknownRules> {
        let named = |rules: &Self| rules.name().eq_ignore_ascii_case(name.trim());
        Self::ALL.into_iter().find(named).ok_or(UnknownRules)
    }
}

/// The value that is `low` at difficulty 0, `middle` at 5 and `high` at 10, in osu!'s order of
/// operations: rounding decides some hit windows.
fn difficulty_range(difficulty: f32, [low, middle, high]: [f64; 3]) -> f64 {
    let above_middle = (f64::from(difficulty) - 5.0) / 5.0;
    middle
        + if above_middle > 0.0 {
            high - middle
        } else {
            middle - low
        } * above_middle
}

/// What sets the windows and the gauge, after mods.
#[derive(Clone, Copy, Debug)]
struct Difficulty {
    od: f32,
    hp: f32,
    course: Course,
    level: f32,
}

impl Difficulty {
    fn of(chart: &Chart, mods: &Mods) -> Self {
        let (od, hp) = (mods.od(chart.od), mods.hp(chart.hp));
        let (course, level) = match chart.info.format {
            Format::Tja { course, level } if od == chart.od => (course, level),
            _ => (Course::nearest_to_od(od), hp),
        };
        Self {
            od,
            hp,
            course,
            level,
        }
    }
}
