//! Zip archives.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use zip::ZipArchive;
use zip::result::ZipError;

use super::shared_file::SharedFile;
use super::{Cause, MAX_FILES, Stamp, name, text, whole};

pub struct Archive(ZipArchive<SharedFile>);

impl Archive {
    /// Also returns each file's name, without a wrapper folder, and its index.
    pub fn open(path: &Path) -> Result<(Self, Vec<(String, usize)>), Cause> {
        let file = File::open(path)?;
        check_count(stated_count(&file).unwrap_or(0))?;
        let zip = ZipArchive::new(SharedFile::new(file))?;
        check_count(zip.len() as u64)?;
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

fn check_count(entries: u64) -> Result<(), Cause> {
    (entries <= MAX_FILES as u64)
        .then_some(())
        .ok_or(Cause::TooManyFiles(MAX_FILES))
}

/// The count in the Zip64 end record, which every archive of over 65,535 entries has. The `zip`
/// crate tells it only after reading them all.
fn stated_count(mut file: &File) -> Option<u64> {
    const SIGNATURE: &[u8] = b"PK\x06\x06";
    const COUNT_AT: usize = 32;
    /// That record, its locator and the plain end record, if there is no comment.
    const TAIL_BYTES: usize = 56 + 20 + 22;
    let mut tail = [0; TAIL_BYTES];
    file.seek(SeekFrom::End(-(TAIL_BYTES as i64))).ok()?;
    file.read_exact(&mut tail).ok()?;
    let count = u64::from_le_bytes(*tail[COUNT_AT..].first_chunk()?);
    tail.starts_with(SIGNATURE).then_some(count)
}

/// The length of the leading `folder/folder/` that all the names share.
fn wrappers_length(files: &[(String, usize)]) -> usize {
    let names = files.iter().map(|(name, _)| name.as_bytes());
    let shared = names.reduce(|shared, name| {
        &shared[..shared.iter().zip(name).take_while(|(a, b)| a == b).count()]
    });
    memchr::memrchr(b'/', shared.unwrap_or_default()).map_or(0, |slash| slash + 1)
}
