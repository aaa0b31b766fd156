//! Files that take their real name only when they are whole.

use std::ffi::OsStr;
use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::FileError;

const HIDDEN_PREFIX: &str = ".draft-";

/// Every [`HiddenFolder`] that exists now.
fn hidden_folders() -> MutexGuard<'static, Vec<PathBuf>> {
    static FOLDERS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    FOLDERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every unfinished [`Draft`] and ends the process with `status`. A signal runs no
/// destructors, so its handler should call this.
pub fn discard_drafts_and_exit(status: i32) -> ! {
    // The lock is never given back, so no other thread starts another draft.
    let folders = hidden_folders();
    remove_all(&folders);
    std::process::exit(status)
}

/// Removes every [`HiddenFolder`], such as those of the workers that still run when `main` ends.
pub fn discard_drafts() {
    remove_all(&hidden_folders());
}

fn remove_all(folders: &[PathBuf]) {
    for folder in folders {
        // A thread that is still writing can add a file while the folder is being emptied.
        _ = (0..100).find(|_| fs::remove_dir_all(folder).is_ok() || !folder.exists());
    }
}

/// A folder for unfinished files, which is removed with its contents when dropped.
#[derive(Debug)]
pub struct HiddenFolder(PathBuf);

impl HiddenFolder {
    /// Makes one in `parent`, and any missing folders above it.
    pub fn inside(parent: &Path) -> io::Result<Self> {
        let mut folders = hidden_folders();
        fs::create_dir_all(parent)?;
        let mut builder = tempfile::Builder::new();
        // Unlike `tempdir_in`, this keeps the hidden name out of the error.
        let made = (builder.prefix(HIDDEN_PREFIX).disable_cleanup(true))
            .make_in(parent, |path| fs::create_dir(path))?;
        folders.push(made.path().into());
        Ok(Self(made.path().into()))
    }

    /// Whether a folder of this name is one, perhaps left by a process that was killed.
    pub fn has_name(name: &OsStr) -> bool {
        (name.as_encoded_bytes()).starts_with(HIDDEN_PREFIX.as_bytes())
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for HiddenFolder {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(&self.0);
        hidden_folders().retain(|folder| *folder != self.0);
    }
}

/// A file being written out of sight. It is removed when dropped, unless committed.
///
/// It has a folder of its own, so that another program that was told to write it cannot make it
/// again after it was discarded.
#[derive(Debug)]
pub struct Draft {
    file: File,
    path: PathBuf,
    target: PathBuf,
    _folder: HiddenFolder,
}

impl Draft {
    /// Starts the next version of `target`, and makes any missing folders above it.
    pub fn of(target: &Path) -> Result<Self, FileError> {
        Self::create(target, File::options())
    }

    /// As [`of`](Self::of), for a file that no other user may read, from the moment it exists.
    pub fn private(target: &Path) -> Result<Self, FileError> {
        Self::create(target, owner_only())
    }

    fn create(target: &Path, mut options: OpenOptions) -> Result<Self, FileError> {
        options.read(true).write(true).create_new(true);
        let create = || -> io::Result<Self> {
            if target.is_dir() {
                return Err(io::ErrorKind::IsADirectory.into());
            }
            let folder = HiddenFolder::inside(folder_of(target))?;
            let path = folder.path().join("unfinished");
            Ok(Self {
                file: options.open(&path)?,
                path,
                target: target.into(),
                _folder: folder,
            })
        };
        create().map_err(|error| FileError::new(target, error))
    }

    /// The file to write to.
    pub fn file(&self) -> &File {
        &self.file
    }

    /// Its hidden name, for another program to write to.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Waits until it is on the disk, and then gives it its real name.
    pub fn commit(self) -> Result<(), FileError> {
        self.commit_open().map(drop)
    }

    /// As [`commit`](Self::commit), but returns the open file, with any lock that it holds.
    pub fn commit_open(self) -> Result<File, FileError> {
        (self.file.sync_all())
            .and_then(|()| fs::rename(&self.path, &self.target))
            .map_err(|error| FileError::new(&self.target, error))?;
        Ok(self.file)
    }
}

/// Options that create a file for its owner alone. On Windows, a file in the user's profile is
/// that already.
pub fn owner_only() -> OpenOptions {
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

/// The folder that holds `file`, which for a bare name is the current one.
pub(super) fn folder_of(file: &Path) -> &Path {
    let parent = file
        .parent()
        .filter(|parent| !parent.as_os_str().is_empty());
    parent.unwrap_or(Path::new("."))
}
