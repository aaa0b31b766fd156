//! Packing a skin as an `.osk`.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufWriter, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::error::{BrokenFile, PublishError};
use super::halves::make_sd_images;
use super::loose::{COMPRESSED_EXTENSIONS, Loose};
use crate::authoring::encode::encode;
use crate::engine::files::{Cause, Draft, FileError, Source, has_extension, refuse_to_overwrite};
use crate::engine::skin::load::{Loader, MAX_FILE_BYTES};

/// What [`pack`] did.
#[derive(Debug, serde::Serialize)]
pub struct Packed {
    /// The files in the archive.
    pub files: Vec<String>,
    /// Those of them that were cut from an atlas or drawn from an SVG.
    pub made: Vec<String>,
    /// Those of them that were missing or stale, and were made from their `@2x` twins.
    pub halved: Vec<String>,
    /// Source art, atlases and other files that no game reads.
    pub left_out: Vec<String>,
    /// The errors that the skin has, and so the archive too.
    pub errors: Vec<BrokenFile>,
    /// The archive's size.
    pub bytes: u64,
}

/// Writes `skin` to the archive `path` as the loose files that osu! reads. `loader` knows its
/// elements. The skin itself is not changed, and if packing fails, neither is `path`.
pub fn pack(skin: &Source, path: &Path, loader: Loader) -> Result<Packed, PublishError> {
    // An archive in the skin's folder is most likely the last one packed, and may be replaced.
    let own_files = (skin.names().into_iter()).filter(|name| !has_extension(name, &["osk", "zip"]));
    refuse_to_overwrite(path, || own_files.filter_map(|name| skin.file_of(&name)))?;
    let mut loose = Loose::of(skin, loader)?;
    let halves = make_sd_images(&mut loose);
    let (to_make, copied): (Vec<_>, Vec<_>) =
        (loose.files.keys().cloned()).partition(|name| loose.is_made(&loose.files[name]));
    let images = loose.convert(to_make, |file, pixels| encode(&file.name, &pixels));
    let [made, halved] =
        [&images, &halves].map(|files| files.iter().map(|file| file.0.clone()).collect());
    let new = images
        .into_iter()
        .chain(halves)
        .map(|(name, bytes)| (name, Some(bytes)));
    let files: BTreeMap<_, _> = copied
        .into_iter()
        .map(|name| (name, None))
        .chain(new)
        .collect();

    let unwritable = |cause: Cause| FileError::new(path, cause);
    let draft = Draft::of(path)?;
    let mut zip = ZipWriter::new(BufWriter::new(draft.file()));
    for (name, bytes) in &files {
        let added = match bytes {
            Some(bytes) => add(&mut zip, name, bytes),
            None => add(&mut zip, name, &skin.read(name, MAX_FILE_BYTES)?),
        };
        added.map_err(unwritable)?;
    }
    let bytes = finish(zip).map_err(unwritable)?;
    draft.commit()?;
    Ok(Packed {
        files: files.into_keys().collect(),
        made,
        halved,
        left_out: loose.left_out,
        errors: loose.errors,
        bytes,
    })
}

type Zip<'a> = ZipWriter<BufWriter<&'a fs::File>>;

fn add(zip: &mut Zip, name: &str, bytes: &[u8]) -> Result<(), Cause> {
    let method = match has_extension(name, &COMPRESSED_EXTENSIONS) {
        true => CompressionMethod::Stored,
        false => CompressionMethod::Deflated,
    };
    zip.start_file(name, SimpleFileOptions::DEFAULT.compression_method(method))?;
    Ok(zip.write_all(bytes)?)
}

/// Returns the archive's size.
fn finish(zip: Zip) -> Result<u64, Cause> {
    let file = zip
        .finish()?
        .into_inner()
        .map_err(|error| error.into_error())?;

    Ok(file.metadata()?.len())
}
