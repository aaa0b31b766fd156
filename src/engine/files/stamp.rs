//! Telling that a file has changed without reading it.

use std::fs::Metadata;
use std::path::Path;
use std::time::{Duration, SystemTime};

/// FAT keeps times in steps this long, the coarsest of any file system.
const COARSEST_TICK: Duration = Duration::from_secs(2);

/// One version of a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stamp {
    /// Its length in bytes.
    pub len: u64,
    /// When it was last written; only for a file in a folder.
    pub modified: Option<SystemTime>,
    /// Changes when another file takes its name: an archive's checksum, or what the system has.
    pub(super) identity: u64,
}

impl Stamp {
    /// The present version of the file at `path`, if there is one.
    pub fn at(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self {
            len: metadata.len(),
            modified: metadata.modified().ok(),
            identity: identity(&metadata),
        })
    }

    /// Whether it is old enough that another write must give another stamp.
    pub fn is_settled(&self) -> bool {
        (self.modified).is_none_or(|time| time.elapsed().is_ok_and(|age| age > COARSEST_TICK))
    }
}

/// The time of the last change of any kind, which no program can set.
#[cfg(unix)]
fn identity(metadata: &Metadata) -> u64 {
    use std::os::unix::fs::MetadataExt;
    metadata.ino() ^ (metadata.ctime() as u64) << 32 ^ metadata.ctime_nsec() as u64
}

#[cfg(not(unix))]
fn identity(metadata: &Metadata) -> u64 {
    let created = metadata.created().ok();
    let age = created.and_then(|time| time.duration_since(SystemTime::UNIX_EPOCH).ok());
    age.map_or(0, |age| age.as_nanos() as u64)
}
