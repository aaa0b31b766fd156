//! Why a note was missed, what a player always misses, and where to practise it.
//!
//! A [`Review`] explains one play. A [`Digest`] is what is kept of it. A [`Coach`] holds a player's
//! digests and makes a [`Report`] of them. `docs/coach.md` explains the statistics.

mod digest;
mod evidence;
mod feature;
mod hardware;
mod history;
mod intent;
mod ladder;
mod model;
mod notes;
mod passages;
mod pattern;
mod place;
mod report;
mod review;
mod runs;
mod scan;
mod search;
mod slip;
mod tally;
mod tempo_bands;

pub use digest::Digest;
pub use feature::Feature;
pub use hardware::{Defect, DefectKind, MIN_HARDWARE_PLAYS};
pub use history::Coach;
pub use ladder::Ladder;
pub use notes::{Note, Press};
pub use passages::Passage;
pub use pattern::{Pattern, PatternError};
pub use place::Sheet;
pub use report::{Finding, MIN_PLAYS, Report, Trend};
pub use review::{Cause, Miss, Review};
pub use runs::{PatternQuery, Runs};
pub use slip::{Slip, SlipKind};
