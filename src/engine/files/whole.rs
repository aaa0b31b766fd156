//! Reading and writing whole files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::{Cause, FileError};

/// The file's bytes, unless there are more than `limit`.
pub fn read_file(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    let read = || {
        let file = File::open(path)?;
        read_limited(&file, file.metadata()?.len(), limit)
    };
    read().map_err(|cause| FileError::new(path, cause))
}

/// `declared` may be wrong, so it only serves to refuse early and to size the buffer.
pub(super) fn read_limited(from: impl Read, declared: u64, limit: u64) -> Result<Vec<u8>, Cause> {
    if declared > limit {
        return Err(Cause::TooLarge(limit));
    }
    let mut bytes = Vec::with_capacity(declared as usize);
    from.take(limit.saturating_add(1)).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        return Err(Cause::TooLarge(limit));
    }
    Ok(bytes)
}

/// Writes the file and any missing folders above it. After a crash or with a full disk, `path`
/// holds either all of the new bytes or all of the old ones.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let draft = Draft::of(path)?;
    (draft.file().write_all(bytes)).map_err(|error| FileError::new(path, error))?;
    draft.commit()
}

/// A file being written under a hidden name. It is removed when dropped, unless committed.
#[derive(Debug)]
pub struct Draft {
    hidden: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    /// Starts the next version of `path`, and makes any missing folders above it.
    pub fn of(path: &Path) -> Result<Self, FileError> {
        let create = || {
            if path.is_dir() {
                return Err(io::ErrorKind::IsADirectory.into());
            }
            fs::create_dir_all(folder_of(path))?;
            // Unlike `tempfile_in`, this gives the permissions of an ordinary new file.
            let mut builder = tempfile::Builder::new();
            (builder.prefix(".velodon-")).make_in(folder_of(path), |path| File::create_new(path))
        };
        Ok(Self {
            hidden: create().map_err(|error| FileError::new(path, error))?,
            target: path.into(),
        })
    }

    /// The file to write to.
    pub fn file(&self) -> &File {
        self.hidden.as_file()
    }

    /// Its hidden name, for another program to write to.
    pub fn path(&self) -> &Path {
        self.hidden.path()
    }

    /// Waits until it is on the disk, and then gives it its real name.
    pub fn commit(self) -> Result<(), FileError> {
        let commit = || -> io::Result<File> {
            self.hidden.as_file().sync_all()?;
            Ok(self.hidden.persist(&self.target)?)
        };
        (commit().map(drop)).map_err(|error| FileError::new(&self.target, error))
    }
}

/// The folder that holds `file`, which for a bare name is the current one.
pub(super) fn folder_of(file: &Path) -> &Path {
    let parent = file
        .parent()
        .filter(|parent| !parent.as_os_str().is_empty());
    parent.unwrap_or(Path::new("."))
}
