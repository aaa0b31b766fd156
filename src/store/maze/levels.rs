//! Opening the campaign, a level file or a folder of them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context as _;
use jiff::civil::Date;

use super::daily;
use crate::bundled;
use crate::engine::files::{Cause, FileError, Source, has_extension, read_file};
use crate::maze::level::limits::{MAX_FILE_BYTES, MAX_LEVELS};
use crate::maze::level::{Entry, Fault, LevelError, Pack, single_level};
use crate::maze::route;
use crate::maze::rules::Recording;
use crate::maze::run::SharedRun;

/// What a folder's level files end in.
pub const EXTENSIONS: [&str; 3] = ["maze", "txt", "json"];

/// Where levels come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The bundled levels.
    Campaign,
    /// A file, or a folder whose files are taken in order of name.
    Path(PathBuf),
    /// The one maze of this date.
    Daily(Date),
}

/// Why levels could not be opened or played.
#[derive(Debug, thiserror::Error)]
pub enum LevelsError {
    /// A file could not be read.
    #[error(transparent)]
    File(#[from] FileError),
    /// A file has a bad level.
    #[error("{file}: {error}")]
    Level {
        /// The file, as the user knows it.
        file: String,
        /// What is wrong, and where.
        error: LevelError,
    },
    /// A folder has no level files.
    #[error("{0}: no .maze, .txt or .json file in this folder")]
    EmptyFolder(String),
    /// The level asked for is not there.
    #[error("{title} has levels 1 to {count}, and no level {number}")]
    NoSuchLevel {
        /// The set's title.
        title: String,
        /// How many levels it has.
        count: usize,
        /// What was asked for.
        number: usize,
    },
}

/// At least one level, in playing order.
#[derive(Clone, Debug)]
pub struct LevelSet {
    /// The name of the file or folder, or "Campaign".
    pub title: String,
    pack: Pack,
    /// The file of each level.
    files: Vec<String>,
    /// What the file of each level held.
    contents: Vec<Arc<[u8]>>,
}

impl Origin {
    /// The files that the levels are read from; none for the campaign or a daily maze.
    pub fn files(&self) -> Result<Vec<PathBuf>, LevelsError> {
        let Self::Path(path) = self else {
            return Ok(Vec::new());
        };
        if !path.is_dir() {
            return Ok(vec![path.clone()]);
        }
        let listing = path
            .read_dir()
            .map_err(|error| FileError::new(path, error))?;
        let mut files: Vec<PathBuf> = listing
            .flatten()
            .map(|entry| entry.path())
            .filter(|file| is_level_file(file))
            .collect();
        files.sort_by_cached_key(|file| sort_key(&stem(file)));
        match files.len() {
            0 => Err(LevelsError::EmptyFolder(path.display().to_string())),
            1..=MAX_LEVELS => Ok(files),
            _ => Err(FileError::new(path, Cause::TooManyFiles(MAX_LEVELS)).into()),
        }
    }

    /// Whether it is a folder with no level in it, or one that is yet to be made.
    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Path(path) if !path.exists())
            || matches!(self.files(), Err(LevelsError::EmptyFolder(_)))
    }
}

impl LevelSet {
    /// Reads every level. Whether each has a route is left to [`check`](Self::check).
    pub fn open(origin: &Origin) -> Result<Self, LevelsError> {
        let mut set = Self {
            title: "Campaign".into(),
            pack: Pack::default(),
            files: Vec::new(),
            contents: Vec::new(),
        };
        if let Origin::Daily(date) = origin {
            set.title = "Daily maze".into();
            set.add(Path::new(&date.to_string()), daily::file(*date).as_bytes())?;
            return Ok(set);
        }
        let Origin::Path(path) = origin else {
            let campaign = campaign();
            let mut names = campaign.names();
            names.sort();
            for name in names {
                set.add(Path::new(&name), &campaign.read(&name, MAX_FILE_BYTES)?)?;
            }
            return Ok(set);
        };
        set.title = stem(path);
        let (mut total, mut first_passed_over) = (0, None);
        for file in origin.files()? {
            let bytes = read_file(&file, MAX_FILE_BYTES)?;
            total += bytes.len() as u64;
            if total > MAX_FILE_BYTES {
                return Err(FileError::new(path, Cause::TooLarge(MAX_FILE_BYTES)).into());
            }
            match set.add(&file, &bytes) {
                Err(fault) if path.is_dir() && is_other_document(&file, &bytes, &fault) => {
                    first_passed_over.get_or_insert(fault);
                }
                added => added?,
            }
        }
        match first_passed_over {
            Some(fault) if set.entries().is_empty() => Err(fault),
            _ => Ok(set),
        }
    }

    /// The levels.
    pub fn entries(&self) -> &[Entry] {
        self.pack.entries()
    }

    /// The index of the level that users call `number`, counting from 1.
    pub fn index(&self, number: usize) -> Result<usize, LevelsError> {
        let (title, count) = (self.title.clone(), self.entries().len());
        let index = number.checked_sub(1).filter(|&index| index < count);
        index.ok_or(LevelsError::NoSuchLevel {
            title,
            count,
            number,
        })
    }

    /// The file of the level at `index`, and the level's index in it.
    pub fn source(&self, index: usize) -> (&str, usize) {
        let file = &self.files[index];
        let earlier = self.files[..index].iter().filter(|other| *other == file);
        (file, earlier.count())
    }

    /// What the file of the level at `index` held when it was read.
    pub(super) fn contents(&self, index: usize) -> &[u8] {
        &self.contents[index]
    }

    /// `player`'s run of the level at `index`, ready to be written. It is stepped again. Slow.
    pub fn shared_run(
        &self,
        index: usize,
        player: &str,
        run: &Recording,
    ) -> anyhow::Result<SharedRun> {
        let name = &self.entries()[index].level.name;
        let text = single_level(self.contents(index), self.source(index).1);
        let text = text.with_context(|| format!("{name} cannot be taken out of its file"))?;
        SharedRun::new(player, name, &text, run)
            .map_err(|error| anyhow::anyhow!("this run of {name} {error}"))
    }

    /// Whether the level at `index` has a route.
    pub fn check(&self, index: usize) -> Result<(), LevelsError> {
        let file = self.files[index].clone();
        route::check(&self.entries()[index]).map_err(|error| LevelsError::Level { file, error })
    }

    fn add(&mut self, path: &Path, bytes: &[u8]) -> Result<(), LevelsError> {
        let file = path.display().to_string();
        if let Err(error) = self.pack.read(&stem(path), bytes) {
            return Err(LevelsError::Level { file, error });
        }
        self.files.resize(self.pack.entries().len(), file);
        self.contents.resize(self.files.len(), bytes.into());
        Ok(())
    }
}

fn campaign() -> Source {
    bundled::map("maze").expect("maps/maze is compiled in")
}

pub(super) fn stem(path: &Path) -> String {
    path.file_stem()
        .unwrap_or(path.as_os_str())
        .to_string_lossy()
        .into_owned()
}

fn is_level_file(path: &Path) -> bool {
    let name = stem(path).to_lowercase();
    has_extension(path, &EXTENSIONS)
        && !name.starts_with('.')
        && !["readme", "license"].contains(&name.as_str())
        && path.is_file()
}

/// Whether a file that gave no levels was never meant to: notes, or another program's settings.
fn is_other_document(file: &Path, bytes: &[u8], fault: &LevelsError) -> bool {
    let LevelsError::Level { error, .. } = fault else {
        return false;
    };
    let has_levels_key = || memchr::memmem::find(bytes, b"\"levels\"").is_some();
    !has_extension(file, &["maze"])
        && match error.fault {
            Fault::UnknownFormat | Fault::NoLevels => true,
            Fault::Json(_) => !has_levels_key(),
            _ => false,
        }
}

/// Puts `level 2` before `level 10`, by padding each number.
fn sort_key(name: &str) -> Vec<u8> {
    let name = name.to_lowercase();
    let parts = name
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let padding = |part: &[u8]| {
        if part[0].is_ascii_digit() {
            20_usize.saturating_sub(part.len())
        } else {
            0
        }
    };
    parts
        .flat_map(|part| std::iter::repeat_n(b'0', padding(part)).chain(part.iter().copied()))
        .collect()
}
