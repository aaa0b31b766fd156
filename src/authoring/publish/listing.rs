//! All the files of a skin that is copied.

use std::io;

use crate::engine::files::{Cause, FileError, MAX_FILES, Source};

/// The most bytes that are copied or packed, so that a small archive cannot fill the disk.
const MAX_COPY_BYTES: u64 = 1 << 30;

/// The skin's files, or the reason why some cannot be listed. Playing passes over those, but a
/// copy without them would look whole and not be.
pub fn every_name(skin: &Source) -> Result<Vec<String>, FileError> {
    let Some(folder) = skin.path().filter(|path| path.is_dir()) else {
        return Ok(skin.names());
    };
    let walk = walkdir::WalkDir::new(folder)
        .min_depth(1)
        .follow_links(true);
    let shown =
        (walk.into_iter()).filter_entry(|entry| !is_hidden(&entry.file_name().to_string_lossy()));
    for (count, entry) in shown.enumerate() {
        if count >= MAX_FILES {
            return Err(FileError::new(folder, Cause::TooManyFiles(MAX_FILES)));
        }
        if let Err(error) = entry {
            let path = error.path().unwrap_or(folder).to_owned();
            if is_hidden(&path.file_name().unwrap_or_default().to_string_lossy()) {
                continue;
            }
            let leads_back = || io::Error::other("a link that leads back to a folder above it");
            let cause = error.into_io_error().unwrap_or_else(leads_back);
            return Err(FileError::new(&path, cause));
        }
    }
    Ok(skin.names())
}

pub fn is_hidden(name: &str) -> bool {
    name.split('/').any(|part| part.starts_with('.'))
}

pub fn check_size(skin: &Source, names: &[String]) -> Result<(), FileError> {
    let sizes = names.iter().filter_map(|name| Some(skin.stamp(name)?.len));
    if sizes.fold(0, u64::saturating_add) > MAX_COPY_BYTES {
        let (file, cause) = (skin.to_string(), Cause::TooLarge(MAX_COPY_BYTES));
        return Err(FileError { file, cause });
    }
    Ok(())
}
