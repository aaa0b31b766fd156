//! Benchmark mode: seeded scenes through the games' real code, and what was measured on them.

mod compare;
mod conclusions;
mod figures;
pub mod formats;
mod machine;
mod measure;
mod plan;
mod report;
mod samples;
pub mod saved;
pub mod scenes;
mod score;
mod series;
mod spread;
mod system;

pub use compare::{Comparison, Difference, Verdict, compare, differences};
pub use conclusions::Capacity;
pub use figures::SceneReport;
pub use machine::Machine;
pub use measure::measure;
pub use plan::{Plan, Preset};
pub use report::Report;
pub use samples::{Sample, Samples};
pub use score::Score;
pub use series::Series;
pub use spread::Spread;
pub use system::{System, Target, WindowMode};
