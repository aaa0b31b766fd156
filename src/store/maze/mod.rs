//! Maze levels on disk, and the player's best runs.

pub mod editing;
mod identity;
mod levels;
mod live;
mod records;
mod shelf;

pub use identity::LevelId;
pub use levels::{EXTENSIONS, LevelSet, LevelsError, Origin};
pub use live::LiveRecords;
pub use records::{RecordError, Records};
pub use shelf::{Shelf, Slot, Stock};
