//! Level files for the editor: opening them, saving them, and keeping what is not saved yet.

mod disk;
mod file;
mod subject;

pub use disk::{Saving, own_levels, unsaved_files};
pub use file::{LevelFile, News};
pub use subject::{Editing, Subject, level_to_mend};
