//! Zip archives.

use std::fs::File;
use std::path::Path;

use zip::ZipArchive;
use zip::result::ZipError;

use super::shared_file::SharedFile;
use super::{Cause, MAX_FILES, Stamp, name, text, whole};

pub struct Archive(ZipArchive<SharedFile>);

impl Archive {
    /// Also returns each file's name, without a wrapper folder, and its index.
    pub fn open(path: &Path) -> Result<(Self, Vec<(String, usize)>), Cause> {
        let zip = ZipArchive::new(SharedFile::new(File::open(path)?))?;
        if zip.len() > MAX_FILES {
            return Err(Cause::TooManyFiles(MAX_FILES));
        }
        // One short name is too little to guess an encoding from, so all names vote.
        let raw_names: Vec<&[u8]> = zip.file_names_raw().collect();
        let encoding = text::guess_encoding(&raw_names.join(&b'\n'));
        let mut files: Vec<_> = (raw_names.iter().enumerate())
            .map(|(index, raw)| {
                (
                    str::from_utf8(raw).map_or(encoding.decode(raw).0, Into::into),
                    index,
                )
            })
            .filter(|(name, _)| !name.ends_with(['/', '\\']))
            .filter_map(|(name, index)| Some((name::relative(&name)?, index)))
            .filter(|(name, _)| !name::is_junk(name))
            .collect();
        let wrappers = wrappers_length(&files);
        for (name, _) in &mut files {
            name.drain(..wrappers);
        }
        Ok((Self(zip), files))
    }

    pub fn read(&self, index: usize, limit: u64) -> Result<Vec<u8>, Cause> {
        let mut zip = self.0.clone();
        let entry = zip.by_index(index)?;
        let declared = entry.size();
        // Callers budget memory by `stamp`, so an entry may not outgrow its stated size.
        whole::read_limited(entry, declared, limit.min(declared)).map_err(|cause| match cause {
            Cause::TooLarge(_) if declared <= limit => {
                ZipError::InvalidArchive("an entry is longer than it says".into()).into()
            }
            cause => cause,
        })
    }

    pub fn stamp(&self, index: usize) -> Option<Stamp> {
        let entry = self.0.by_index_data(index).ok()?;
        Some(Stamp {
            len: entry.size(),
            modified: None,
            identity: entry.crc32().into(),
        })
    }
}

/// The length of the leading `folder/folder/` that all the names share.
fn wrappers_length(files: &[(String, usize)]) -> usize {
    let names = files.iter().map(|(name, _)| name.as_bytes());
    let shared = names.reduce(|shared, name| {
        &shared[..shared.iter().zip(name).take_while(|(a, b)| a == b).count()]
    });
    memchr::memrchr(b'/', shared.unwrap_or_default()).map_or(0, |slash| slash + 1)
}
