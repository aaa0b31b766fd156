//! Maze levels on disk, and the player's best runs.

mod daily;
pub mod editing;
mod identity;
mod levels;
mod live;
mod party_pack;
mod records;
mod runs;
mod shelf;

pub use daily::today;
pub use identity::LevelId;
pub use levels::{EXTENSIONS, LevelSet, LevelsError, Origin};
pub use live::LiveRecords;
pub use party_pack::PartyPack;
pub use records::{RecordError, Records};
pub use runs::{RUN_EXTENSION, RunFileError, open_run, save_run};
pub use shelf::{Shelf, Slot, Stock};
