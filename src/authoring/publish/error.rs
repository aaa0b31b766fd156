//! What goes wrong in copying and packing.

use std::path::PathBuf;

use crate::engine::files::FileError;

/// Why a skin could not be copied or packed.
#[derive(Debug, thiserror::Error)]
pub enum PublishError {
    /// A file could not be read or written.
    #[error(transparent)]
    File(#[from] FileError),
    /// The new skin would be mixed with other files.
    #[error("{}: already exists and is not an empty folder; choose another name", .0.display())]
    Occupied(PathBuf),
    /// There is nothing to pack.
    #[error("{0}: holds no images, sounds or skin.ini")]
    NotASkin(String),
}

/// An error in a skin that did not stop it from being written.
#[derive(Clone, Debug, serde::Serialize, thiserror::Error)]
#[error("{file}: {message}")]
pub struct BrokenFile {
    /// The file's name within the skin.
    pub file: String,
    /// What is wrong with it.
    pub message: String,
}
