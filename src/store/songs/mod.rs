//! Opening charts and replays: a `.osu` or `.tja` file, a song folder, an `.osz` or a zipped pack.

mod choice;
mod file;
mod loaded;

use std::collections::HashSet;
use std::path::Path;

pub use choice::Choice;
pub(super) use file::GENRE_FILES;
pub use file::{ChartFile, is_chart_name};
pub use loaded::Loaded;

use crate::engine::files::{FileError, Source, has_extension, read_file};
use crate::taiko::chart::{Chart, ChartError, Info, limits};
use crate::taiko::play::Play;
use crate::taiko::replay::{MAX_REPLAY_BYTES, Replay, ReplayError};

/// What a zipped song or pack is called.
pub(super) const ARCHIVE_EXTENSIONS: [&str; 3] = ["osz", "olz", "zip"];
/// The chart files in one set or pack.
pub const MAX_CHART_FILES: usize = 5000;
/// Their size in all, unpacked.
pub const MAX_SONG_BYTES: u64 = 32 << 20;
/// Their bar lines, roll ticks and swell presses in all.
pub const MAX_SONG_BAR_LINES_AND_TICKS: usize = 3_000_000;
/// What a file that fails to unpack counts as, since trying may have taken long.
const UNREADABLE_FILE_BYTES: usize = 8 << 20;

/// Why a chart or replay cannot be opened. The message names the file.
#[derive(Debug, thiserror::Error)]
pub enum SongError {
    /// The file cannot be read.
    #[error(transparent)]
    File(#[from] FileError),
    /// The chart cannot be played.
    #[error("{file}: {cause}")]
    Chart {
        /// The file, as the user knows it.
        file: String,
        /// What is wrong with it.
        cause: ChartError,
    },
    /// The replay cannot be used.
    #[error("{file}: {cause}")]
    Replay {
        /// The file, as the user knows it.
        file: String,
        /// What is wrong with it.
        cause: ReplayError,
    },
    /// The folder or archive of this name has no chart in it.
    #[error("{0}: holds no .osu or .tja chart")]
    NoCharts(String),
    /// No difficulty has the name.
    #[error("{song}: no difficulty is called {wanted:?}; it has {available}")]
    NoSuchDifficulty {
        /// The file or folder.
        song: String,
        /// The name asked for.
        wanted: String,
        /// The names that there are.
        available: String,
    },
    /// No difficulty has the MD5 that a replay names.
    #[error("{song}: the replay is for another map; no difficulty here has its MD5, {md5}")]
    OtherMap {
        /// The file or folder.
        song: String,
        /// The MD5 asked for.
        md5: String,
    },
}

/// The chart files at a path.
#[derive(Clone, Debug)]
pub struct Song {
    name: String,
    files: Vec<ChartFile>,
}

/// What a [`Song`] holds.
#[derive(Debug)]
pub struct Charts {
    /// Never empty. In the order of their files' names.
    pub playable: Vec<Loaded>,
    /// Why each of the other files cannot be played.
    pub declined: Vec<SongError>,
}

impl Song {
    /// Opens what the command line calls a `CHART`. Archives are known by their content.
    pub fn open(path: &Path) -> Result<Self, SongError> {
        let lone = || Self::from(ChartFile::at(path));
        if !path.is_dir() && is_chart_name(&path.to_string_lossy()) {
            return Ok(lone());
        }
        match Source::open(path) {
            Ok(source) => Self::in_source(source),
            Err(_) if path.is_file() && !has_extension(path, &ARCHIVE_EXTENSIONS) => Ok(lone()),
            Err(error) => Err(error.into()),
        }
    }

    /// The charts at the top of `source`; or, if it has none there, all that are in its folders.
    pub fn in_source(source: Source) -> Result<Self, SongError> {
        let charts = |names: Vec<String>| {
            names
                .into_iter()
                .filter(|name| is_chart_name(name))
                .collect::<Vec<_>>()
        };
        let mut names = charts(source.top_level_names());
        if names.is_empty() {
            names = charts(source.names());
        }
        let song = Self {
            name: source.to_string(),
            files: names
                .iter()
                .map(|name| ChartFile::new(source.clone(), name))
                .collect(),
        };
        limits::check(song.files.len(), MAX_CHART_FILES, "chart files")
            .map_err(|cause| song.error(cause))?;
        if song.files.is_empty() {
            return Err(SongError::NoCharts(song.name));
        }
        Ok(song)
    }

    /// Its chart files, sorted by name.
    pub fn files(&self) -> &[ChartFile] {
        &self.files
    }

    /// Reads every difficulty. If none can be played, fails with the first file's reason.
    pub fn charts(&self) -> Result<Charts, SongError> {
        self.read_until(|_| false)
    }

    /// Stops after the file that holds a difficulty which `is_enough`.
    fn read_until(&self, is_enough: impl Fn(&Info) -> bool) -> Result<Charts, SongError> {
        let (mut playable, mut declined) = (Vec::<Loaded>::new(), Vec::new());
        let (mut size, mut seen) = (Size::default(), HashSet::new());
        for file in &self.files {
            let bytes = file.read();
            size.bytes += bytes
                .as_ref()
                .map_or(UNREADABLE_FILE_BYTES, |bytes| bytes.len());
            size.check().map_err(|cause| self.error(cause))?;
            let charts = bytes.and_then(|bytes| file.parse(&bytes));
            let charts = charts
                .map_err(|error| declined.push(error))
                .unwrap_or_default();
            charts.iter().for_each(|loaded| size.add(&loaded.chart));
            size.check().map_err(|cause| self.error(cause))?;
            let is_last = charts.iter().any(|loaded| is_enough(&loaded.chart.info));
            playable.extend(
                charts
                    .into_iter()
                    .filter(|loaded| seen.insert(loaded.chart.info.md5.clone())),
            );
            if is_last {
                break;
            }
        }
        if playable.is_empty() {
            return Err(declined.swap_remove(0));
        }
        Ok(Charts { playable, declined })
    }

    fn error(&self, cause: ChartError) -> SongError {
        SongError::Chart {
            file: self.name.clone(),
            cause,
        }
    }
}

/// What has been read of a set or pack.
#[derive(Default)]
struct Size {
    bytes: usize,
    objects: usize,
    bar_lines_and_ticks: usize,
}

impl Size {
    fn add(&mut self, chart: &Chart) {
        self.objects += chart.objects.len();
        self.bar_lines_and_ticks += chart.bar_lines.len() + limits::ticks(chart);
    }

    fn check(&self) -> Result<(), ChartError> {
        limits::check(
            self.bytes.div_ceil(1 << 20),
            (MAX_SONG_BYTES >> 20) as usize,
            "MB of charts",
        )?;
        limits::check(self.objects, limits::MAX_OBJECTS, "objects")?;
        limits::check(
            self.bar_lines_and_ticks,
            MAX_SONG_BAR_LINES_AND_TICKS,
            "bar lines and ticks",
        )
    }
}

impl From<ChartFile> for Song {
    fn from(file: ChartFile) -> Self {
        Self {
            name: file.to_string(),
            files: vec![file],
        }
    }
}

/// Reads the `.osr` file at `path`.
pub fn open_replay(path: &Path) -> Result<Replay, SongError> {
    Replay::read(&read_file(path, MAX_REPLAY_BYTES)?).map_err(|cause| replay_error(path, cause))
}

/// The play of `replay`, which was read from `path`, at its start.
pub fn replayed(loaded: &Loaded, replay: &Replay, path: &Path) -> Result<Play, SongError> {
    (replay.play(loaded.chart.clone())).map_err(|cause| replay_error(path, cause))
}

fn replay_error(path: &Path, cause: ReplayError) -> SongError {
    let file = path.display().to_string();
    SongError::Replay { file, cause }
}
