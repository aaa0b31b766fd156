//! One chart file, and the files around it.

use std::borrow::Cow;
use std::fmt;
use std::path::{Path, PathBuf};

use super::{Loaded, SongError};
use crate::engine::files::{Source, has_extension, read_file, text};
use crate::taiko::chart::limits::{MAX_OSU_BYTES, MAX_TJA_BYTES};
use crate::taiko::chart::{Chart, ChartError, Info, osu, tja};

pub(in crate::store) const GENRE_FILES: [&str; 2] = ["box.def", "genre.ini"];
const MAX_GENRE_BYTES: u64 = 64 << 10;
/// How many folders above a song's own are searched for its genre.
const MAX_GENRE_DEPTH: usize = 4;

/// Whether a file of this name is a chart.
pub fn is_chart_name(name: &str) -> bool {
    has_extension(name, &["osu", "tja"])
}

/// Trying the usual cases is much quicker than listing a folder of a thousand songs.
fn spellings(name: &str) -> [String; 3] {
    [
        name.into(),
        name[..1].to_uppercase() + &name[1..],
        name.to_uppercase(),
    ]
}

/// A `.osu` or `.tja` file in a folder, an archive or the program.
#[derive(Clone, Debug)]
pub struct ChartFile {
    source: Source,
    name: String,
    /// The path that the user gave, which may be one that no source could spell.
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
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        Self {
            source: Source::beside(path),
            name,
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

    pub(super) fn stem(&self) -> &str {
        let name = &self.name[self.folder().len()..];
        name.rsplit_once('.').map_or(name, |(stem, _)| stem)
    }

    /// The name in the source of a file that the chart calls `name`.
    pub fn find(&self, name: &str) -> Option<String> {
        self.source.find(&format!("{}{name}", self.folder()))
    }

    /// What a song list shows of each difficulty. Much faster than loading a `.osu` file.
    pub fn infos(&self) -> Result<Vec<Info>, SongError> {
        self.infos_in(&self.read()?)
    }

    pub(in crate::store) fn infos_in(&self, bytes: &[u8]) -> Result<Vec<Info>, SongError> {
        if self.is_tja(bytes) {
            return Ok(self
                .parse_tja(bytes)?
                .into_iter()
                .map(|chart| chart.info)
                .collect());
        }
        Ok(vec![
            osu::parse_info(bytes).map_err(|cause| self.error(cause))?,
        ])
    }

    /// Every difficulty in the file.
    pub fn load(&self) -> Result<Vec<Loaded>, SongError> {
        self.parse(&self.read()?)
    }

    pub(in crate::store) fn read(&self) -> Result<Cow<'static, [u8]>, SongError> {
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

    pub(super) fn parse(&self, bytes: &[u8]) -> Result<Vec<Loaded>, SongError> {
        let charts = match self.is_tja(bytes) {
            true => self.parse_tja(bytes)?,
            false => vec![osu::parse(bytes).map_err(|cause| self.error(cause))?],
        };
        Ok(charts
            .into_iter()
            .map(|chart| Loaded::new(self.clone(), chart))
            .collect())
    }

    fn is_tja(&self, bytes: &[u8]) -> bool {
        let looks_so =
            || bytes.len() as u64 <= MAX_TJA_BYTES && text::decode(bytes).contains("#START");
        has_extension(&self.name, &["tja"]) || (!has_extension(&self.name, &["osu"]) && looks_so())
    }

    fn parse_tja(&self, bytes: &[u8]) -> Result<Vec<Chart>, SongError> {
        let mut charts = tja::parse(bytes).map_err(|cause| self.error(cause))?;
        let genre = std::cell::LazyCell::new(|| self.folder_genre().unwrap_or_default());
        for Chart { info, .. } in &mut charts {
            if info.title.is_empty() {
                info.title = self.stem().into();
                info.tidy_names();
            }
            if info.genre.is_empty() {
                info.genre.clone_from(&genre);
            }
        }
        Ok(charts)
    }

    /// The genre of the nearest folder that has one, within the source and then above it.
    fn folder_genre(&self) -> Option<String> {
        let folder = self.folder();
        let inner = folder
            .rmatch_indices('/')
            .map(|(slash, _)| &folder[..=slash])
            .take(MAX_GENRE_DEPTH)
            .chain([""]);
        let inside = inner.flat_map(|folder| GENRE_FILES.map(|name| format!("{folder}{name}")));
        let inside = inside.filter_map(|name| self.source.read(&name, MAX_GENRE_BYTES).ok());

        let root = self
            .source
            .path()
            .and_then(|path| path.canonicalize().ok())
            .unwrap_or_default();
        let outer = root.ancestors().skip(1).take(MAX_GENRE_DEPTH);
        let above = outer
            .flat_map(|folder| {
                GENRE_FILES
                    .into_iter()
                    .flat_map(spellings)
                    .map(move |name| folder.join(name))
            })
            .filter(|path| path.is_file());
        let above = above.filter_map(|path| read_file(&path, MAX_GENRE_BYTES).ok().map(Cow::Owned));
        inside
            .chain(above)
            .find_map(|bytes| tja::parse_genre(&bytes))
    }

    fn error(&self, cause: ChartError) -> SongError {
        SongError::Chart {
            file: self.to_string(),
            cause,
        }
    }
}

impl fmt::Display for ChartFile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.path {
            Some(path) => path.display().fmt(f),
            None => f.write_str(&self.source.describe(&self.name)),
        }
    }
}
