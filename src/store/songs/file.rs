//! Where one chart file is.

use std::borrow::Cow;
use std::fmt;
use std::path::{Path, PathBuf};

use super::SongError;
use crate::engine::files::text::Decoded;
use crate::engine::files::{Source, has_extension, read_file};
use crate::taiko::chart::limits::{MAX_OSU_BYTES, MAX_TJA_BYTES};

pub(super) const CHART_EXTENSIONS: [&str; 2] = ["osu", "tja"];
/// What a zipped song or pack is called.
pub(in crate::store) const ARCHIVE_EXTENSIONS: [&str; 3] = ["osz", "olz", "zip"];

/// Whether a file of this name is a chart.
pub fn is_chart_name(name: &str) -> bool {
    has_extension(name, &CHART_EXTENSIONS)
}

/// A `.osu` or `.tja` file in a folder, an archive or the program.
#[derive(Clone, Debug)]
pub struct ChartFile {
    source: Source,
    name: String,
    /// Its path, if that is known: reading it then needs no listing of its folder.
    path: Option<PathBuf>,
}

impl ChartFile {
    /// The file `name` in `source`.
    pub fn new(source: Source, name: &str) -> Self {
        Self {
            source,
            name: name.into(),
            path: None,
        }
    }

    /// The file at `path`.
    pub fn at(path: &Path) -> Self {
        Self::beside(&Source::beside(path), path)
    }

    /// The file at `path`, which is in `folder`. Files that share a source share its listing.
    pub(in crate::store) fn beside(folder: &Source, path: &Path) -> Self {
        Self {
            source: folder.clone(),
            name: folder.name_of(path),
            path: Some(path.into()),
        }
    }

    /// Where the file is.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// Its name in the source.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its folder in the source, with a slash at the end; empty at the top.
    pub fn folder(&self) -> &str {
        &self.name[..self.name.rfind('/').map_or(0, |slash| slash + 1)]
    }

    /// Its folder as a source of its own.
    pub(crate) fn own_folder(&self) -> Source {
        self.source.within(self.folder())
    }

    pub(super) fn stem(&self) -> &str {
        let name = &self.name[self.folder().len()..];
        name.rsplit_once('.').map_or(name, |(stem, _)| stem)
    }

    /// The name in the source of a file that the chart calls `name`.
    pub fn find(&self, name: &str) -> Option<String> {
        self.source.find(&format!("{}{name}", self.folder()))
    }

    pub(crate) fn read(&self) -> Result<Cow<'static, [u8]>, SongError> {
        if self.source.is_archive() && has_extension(&self.name, &ARCHIVE_EXTENSIONS) {
            self.source.open_inner(&self.name)?;
        }
        let limit = if has_extension(&self.name, &["tja"]) {
            MAX_TJA_BYTES
        } else {
            MAX_OSU_BYTES
        };
        Ok(match &self.path {
            Some(path) => read_file(path, limit)?.into(),
            None => self.source.read(&self.name, limit)?,
        })
    }

    /// The text of this file or of one near it, with its folder's language as the hint.
    pub(super) fn decode<'a>(&self, bytes: &'a [u8]) -> Decoded<'a> {
        Decoded::new(bytes, || self.own_folder().language())
    }
}

impl fmt::Display for ChartFile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.path {
            Some(path) => path.with_file_name(&self.name).display().fmt(f),
            None => f.write_str(&self.source.describe(&self.name)),
        }
    }
}
