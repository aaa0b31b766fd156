//! What is wrong with a skin, and why each file was chosen.

mod art;
mod checker;
mod colour_vision;
mod explain;
mod gaps;
mod hit_sounds;
mod merge;
mod near_miss;
mod other_modes;
mod problem;
mod reading;
mod sheet;
mod stale;
mod subject;
mod unused;

pub use checker::Checker;
pub use explain::why_chosen;
pub(crate) use merge::family;
pub use problem::{Issue, Problem, Severity};
pub use sheet::{Finding, FindingKind};
