//! Runs to share, on disk.

use std::path::{Path, PathBuf};

use crate::engine::files::{FileError, read_file, unused_path, write_file};
use crate::maze::run::{MAX_BYTES, RunError, SharedRun};
use crate::store::home::Home;

/// What a run's file ends in.
pub const RUN_EXTENSION: &str = "mazerun";
/// Of a level's name in a file's name.
const MAX_NAME_CHARS: usize = 40;

/// Why a run could not be opened.
#[derive(Debug, thiserror::Error)]
pub enum RunFileError {
    /// The file could not be read.
    #[error(transparent)]
    File(#[from] FileError),
    /// It holds no sound run.
    #[error("{}: {}", .0.display(), .1)]
    Run(PathBuf, RunError),
}

/// Reads a run, and checks it by stepping it again.
pub fn open_run(path: &Path) -> Result<SharedRun, RunFileError> {
    SharedRun::read(&read_file(path, MAX_BYTES)?)
        .map_err(|error| RunFileError::Run(path.into(), error))
}

/// Writes `run` to a new file in the folder of runs, and returns its path.
pub fn save_run(home: &Home, run: &SharedRun) -> Result<PathBuf, FileError> {
    let words = run
        .level
        .name
        .split(|c: char| !c.is_alphanumeric() && c != '-');
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let name: String = words.join(" ").chars().take(MAX_NAME_CHARS).collect();
    let stem = format!("{name} run");
    let path = unused_path(&home.data.join("Maze runs"), stem.trim(), RUN_EXTENSION);
    write_file(&path, &run.to_bytes()).map(|()| path)
}
