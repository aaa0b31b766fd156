//! Maze levels on disk, and the player's best runs.

mod levels;
mod records;

pub use levels::{LevelSet, LevelsError, Origin};
pub use records::{LevelId, RecordError, Records};
