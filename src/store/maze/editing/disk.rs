//! The slow work on an edited level's file, and on the copy that outlasts a crash.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use crate::engine::files::{Cause, FileError, Stamp, read_file, unused_path, write_file};
use crate::maze::level::limits::MAX_FILE_BYTES;
use crate::store::home::Home;
use crate::store::maze::levels::stem;
use crate::store::saving::Rescue;

/// Begins the name of each rescue file.
const STORE: &str = "edited-level";

/// What to do if another program has changed the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Saving {
    /// Write nothing, and say so.
    Carefully,
    /// Keep its version in a backup beside the file.
    Replacing,
    /// Leave the file alone in any case, and go on with a new one among the player's own levels.
    AsCopy,
}

/// Work that its file does not hold.
#[derive(Serialize, Deserialize)]
struct Unsaved {
    file: OsString,
    known: Option<u32>,
    kept_at: SystemTime,
    bytes: Vec<u8>,
}

/// One file that is being edited.
pub(super) struct Disk {
    pub path: PathBuf,
    /// The checksum of the file that the edits started from, if there was one.
    pub known: Option<u32>,
    /// The version that was last looked at.
    seen: Option<Stamp>,
    home: Home,
    rescue: Rescue,
}

/// The folder of the player's own levels.
pub fn own_levels(home: &Home) -> PathBuf {
    home.data.join("My levels")
}

/// The files with unsaved work that no open editor has, with the one last worked on first.
pub fn unsaved_files(home: &Home) -> Vec<PathBuf> {
    let (_, mut found) = Rescue::take_up::<Unsaved>(home, STORE);
    found.sort_by_key(|work| Reverse(work.kept_at));
    let mut listed = HashSet::new();
    let files = found.into_iter().map(|work| PathBuf::from(work.file));
    files.filter(|file| listed.insert(file.clone())).collect()
}

/// A name among the player's own levels that neither a file nor unsaved work has.
pub(super) fn new_path(home: &Home, stem: &str) -> PathBuf {
    let (folder, unsaved) = (own_levels(home), unsaved_files(home));
    let mut paths = (1_u64..).map(|number| folder.join(format!("{stem} {number}.maze")));
    (paths.find(|path| !path.exists() && !unsaved.contains(path))).expect("the numbers never end")
}

/// The file's bytes, or nothing if there is no such file.
pub(super) fn read_if_there(path: &Path) -> Result<Option<Vec<u8>>, FileError> {
    match read_file(path, MAX_FILE_BYTES) {
        Err(error) if matches!(error.cause, Cause::Missing) => Ok(None),
        read => read.map(Some),
    }
}

impl Disk {
    /// For a file that holds `bytes`. Also returns the unsaved versions that earlier runs left,
    /// oldest first. The next [`Self::keep`] removes their copies.
    pub fn open(home: &Home, path: PathBuf, bytes: Option<&[u8]>) -> (Self, Vec<Vec<u8>>) {
        let name = crc32fast::hash(path.as_os_str().as_encoded_bytes());
        let (rescue, mut found) = Rescue::take_up::<Unsaved>(home, &format!("{STORE}-{name:08x}"));
        found.retain(|work| Some(&work.bytes[..]) != bytes);
        found.dedup_by(|later, earlier| later.bytes == earlier.bytes);
        let disk = Self {
            path,
            known: found
                .last()
                .map_or(bytes.map(crc32fast::hash), |work| work.known),
            seen: None,
            home: home.clone(),
            rescue,
        };
        (disk, found.into_iter().map(|work| work.bytes).collect())
    }

    /// Makes the rescue file hold `bytes`, or removes it. Returns whether that worked.
    pub fn keep(&mut self, bytes: Option<&[u8]>) -> bool {
        let work = bytes.map(|bytes| Unsaved {
            file: self.path.clone().into(),
            known: self.known,
            kept_at: SystemTime::now(),
            bytes: bytes.into(),
        });
        self.rescue.keep(work.as_slice())
    }

    /// What the file holds, if another program has written it since the last look.
    pub fn look(&mut self) -> Option<Vec<u8>> {
        let stamp = Stamp::at(&self.path);
        if std::mem::replace(&mut self.seen, stamp) == stamp {
            return None;
        }
        let bytes = read_if_there(&self.path).ok()??;
        // A program that writes in place empties the file first.
        (!bytes.is_empty() && Some(crc32fast::hash(&bytes)) != self.known).then_some(bytes)
    }

    /// Returns whether it has written `bytes`, which it does not over a version that it never read.
    pub fn save(&mut self, bytes: &[u8], saving: Saving) -> Result<bool, FileError> {
        if saving == Saving::AsCopy {
            let path = self.write_copy("copy", bytes)?;
            self.keep(None);
            *self = Self::open(&self.home, path, Some(bytes)).0;
            return Ok(true);
        }
        let old = read_if_there(&self.path)?;
        if old.as_deref() != Some(bytes) {
            match old.filter(|old| Some(crc32fast::hash(old)) != self.known) {
                Some(_) if saving == Saving::Carefully => return Ok(false),
                Some(theirs) => write_file(&self.backup_path(), &theirs)?,
                None => {}
            }
            self.write(bytes)?;
        }
        self.known = Some(crc32fast::hash(bytes));
        self.keep(None);
        Ok(true)
    }

    /// Writes `bytes` to a new file among the player's own levels, with `word` after this one's name.
    pub fn write_copy(&self, word: &str, bytes: &[u8]) -> Result<PathBuf, FileError> {
        let path = new_path(&self.home, &format!("{} {word}", stem(&self.path)));
        write_file(&path, bytes).map(|()| path)
    }

    fn backup_path(&self) -> PathBuf {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        unused_path(self.path.parent().unwrap_or(&self.path), &name, "bak")
    }

    /// The new file takes the old one's name, so it must be given its permissions too.
    fn write(&self, bytes: &[u8]) -> Result<(), FileError> {
        let permissions = self.path.metadata().ok().map(|file| file.permissions());
        if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
            return Err(FileError::new(&self.path, io::Error::other("is read-only")));
        }
        write_file(&self.path, bytes)?;
        // Some file systems have none.
        _ = permissions.map(|permissions| fs::set_permissions(&self.path, permissions));
        Ok(())
    }
}
