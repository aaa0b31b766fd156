//! A folder that gets all of its files or none.

use std::fs;
use std::io;
use std::path::Path;

use super::error::PublishError;
use crate::engine::files::{FileError, HiddenFolder};

/// Fails unless `folder` is new or empty.
pub fn refuse_if_occupied(folder: &Path) -> Result<(), PublishError> {
    let is_draft = |entry: fs::DirEntry| HiddenFolder::has_name(&entry.file_name());
    let is_empty = (folder.read_dir()).is_ok_and(|entries| entries.flatten().all(is_draft));
    match folder.exists() && !is_empty {
        true => Err(PublishError::Occupied(folder.into())),
        false => Ok(()),
    }
}

/// Its files stay out of sight until it is finished. Dropped before that, it leaves nothing behind.
pub struct NewFolder<'a> {
    draft: HiddenFolder,
    /// Dropped after the draft that it holds.
    folder: RemovedIfEmpty<'a>,
}

struct RemovedIfEmpty<'a> {
    path: &'a Path,
    existed: bool,
}

impl<'a> NewFolder<'a> {
    pub fn start(path: &'a Path) -> Result<Self, FileError> {
        let existed = path.exists();
        let folder = RemovedIfEmpty { path, existed };
        let draft = HiddenFolder::inside(path).map_err(|error| FileError::new(path, error))?;
        Ok(Self { draft, folder })
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<(), FileError> {
        self.write_then(name, bytes, |_| Ok(()))
    }

    /// Hands the written file to `finish`.
    pub fn write_then(
        &self,
        name: &str,
        bytes: &[u8],
        finish: impl FnOnce(&fs::File) -> io::Result<()>,
    ) -> Result<(), FileError> {
        let path = self.draft.path().join(name);
        let write = || {
            fs::create_dir_all(path.parent().unwrap_or(&path))?;
            let mut file = fs::File::create(&path)?;
            io::Write::write_all(&mut file, bytes)?;
            finish(&file)
        };
        write().map_err(|error| FileError::new(&self.folder.path.join(name), error))
    }

    pub fn finish(mut self) -> Result<(), FileError> {
        let folder = self.folder.path;
        let move_up = || -> io::Result<()> {
            let entries = self
                .draft
                .path()
                .read_dir()?
                .collect::<io::Result<Vec<_>>>()?;
            (entries.iter())
                .try_for_each(|entry| fs::rename(entry.path(), folder.join(entry.file_name())))
        };
        move_up().map_err(|error| FileError::new(folder, error))?;
        self.folder.existed = true;
        Ok(())
    }
}

impl Drop for RemovedIfEmpty<'_> {
    fn drop(&mut self) {
        if !self.existed {
            _ = fs::remove_dir(self.path);
        }
    }
}
