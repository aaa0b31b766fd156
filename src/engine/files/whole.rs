//! Reading and writing whole files.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;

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
    let write = || -> std::io::Result<()> {
        let mut draft = draft_beside(path)?;
        draft.write_all(bytes)?;
        draft.as_file().sync_all()?;
        draft.persist(path)?;
        Ok(())
    };
    write().map_err(|error| FileError::new(path, error))
}

/// A hidden file in `path`'s folder, which is removed when dropped unless it is first persisted.
pub fn draft_beside(path: &Path) -> std::io::Result<tempfile::NamedTempFile> {
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // Unlike `tempfile_in`, this gives the permissions of an ordinary new file.
    tempfile::Builder::new()
        .prefix(".velodon-")
        .make_in(folder, |path| File::create_new(path))
}
