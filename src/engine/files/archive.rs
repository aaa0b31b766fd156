//! Zip archives.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use zip::ZipArchive;

use super::{Cause, MAX_FILES, name, text, whole};

pub struct Archive(Mutex<ZipArchive<BufReader<File>>>);

impl Archive {
    /// Also returns each file's name, without a wrapper folder, and its index.
    pub fn open(path: &Path) -> Result<(Self, Vec<(String, usize)>), Cause> {
        let zip = ZipArchive::new(BufReader::new(File::open(path)?))?;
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
        while let Some(length) = wrapper_length(&files) {
            files
                .iter_mut()
                .for_each(|(name, _)| drop(name.drain(..length)));
        }
        Ok((Self(Mutex::new(zip)), files))
    }

    pub fn read(&self, index: usize, limit: u64) -> Result<Vec<u8>, Cause> {
        let mut zip = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = zip.by_index(index)?;
        let declared = entry.size();
        whole::read_limited(entry, declared, limit)
    }
}

/// The length of the leading `folder/` that all the names share.
fn wrapper_length(files: &[(String, usize)]) -> Option<usize> {
    let first = &files.first()?.0;
    let wrapper = &first[..=first.find('/')?];
    files
        .iter()
        .all(|(name, _)| name.starts_with(wrapper))
        .then_some(wrapper.len())
}
