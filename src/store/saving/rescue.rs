//! Rescue files, which carry unsaved changes over to the next start.

use std::fs::{self, File};
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::engine::files::Draft;
use crate::store::home::Home;

/// The rescue files of one store that this run answers for. They are locked, so that another
/// copy of the game leaves them alone.
pub(in crate::store) struct Rescue {
    prefix: String,
    folders: Vec<PathBuf>,
    held: Vec<(PathBuf, File)>,
}

impl Rescue {
    /// Takes over the files that earlier runs left, and returns their changes, oldest first. A
    /// file that cannot be understood is left as it is.
    pub fn take_up<Change: DeserializeOwned>(home: &Home, store: &str) -> (Self, Vec<Change>) {
        let mut rescue = Self {
            prefix: format!("{store}-"),
            folders: home.rescue_folders(),
            held: Vec::new(),
        };
        let mut found: Vec<_> = (rescue.folders.iter().flat_map(fs::read_dir))
            .flat_map(Iterator::flatten)
            .filter(|entry| (entry.file_name().to_string_lossy()).starts_with(&rescue.prefix))
            .filter(|entry| entry.metadata().is_ok_and(|file| is_own_file(&file)))
            .collect();
        found.sort_by_key(fs::DirEntry::file_name);
        let mut changes = Vec::new();
        for path in found.iter().map(fs::DirEntry::path) {
            if let Ok((file, mut more)) = read(&path) {
                changes.append(&mut more);
                rescue.held.push((path, file));
            }
        }
        (rescue, changes)
    }

    /// Replaces the files by one that holds `changes`, in the first folder that takes it. Returns
    /// whether one did.
    pub fn keep(&mut self, changes: &[impl Serialize]) -> bool {
        let new = match changes {
            [] => None,
            _ => (self.folders.iter()).find_map(|folder| self.write(folder, changes).ok()),
        };
        if new.is_none() && !changes.is_empty() {
            return false;
        }
        for (path, _lock) in self.held.drain(..) {
            _ = fs::remove_file(&path);
            // This fails unless the folder is empty.
            _ = path.parent().map(fs::remove_dir);
        }
        self.held.extend(new);
        true
    }

    fn write(&self, folder: &Path, changes: &[impl Serialize]) -> io::Result<(PathBuf, File)> {
        let now = UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let path = folder.join(format!("{}{now}-{}.json", self.prefix, std::process::id()));
        let draft = Draft::private(&path).map_err(io::Error::other)?;
        draft.file().lock()?;
        draft.file().write_all(&serde_json::to_vec(changes)?)?;
        Ok((path, draft.commit_open().map_err(io::Error::other)?))
    }
}

fn read<Change: DeserializeOwned>(path: &Path) -> io::Result<(File, Vec<Change>)> {
    let file = File::open(path)?;
    file.try_lock()?;
    let changes = serde_json::from_reader(BufReader::new(&file))?;
    Ok((file, changes))
}

/// On Unix, every user can write to the temporary folder.
fn is_own_file(metadata: &fs::Metadata) -> bool {
    #[cfg(unix)]
    // SAFETY: takes no arguments and cannot fail.
    if std::os::unix::fs::MetadataExt::uid(metadata) != unsafe { libc::geteuid() } {
        return false;
    }
    metadata.is_file()
}
