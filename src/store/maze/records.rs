//! Best runs: one small file a level, each replaced whole or not at all.

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::identity::LevelId;
use crate::engine::files::{Cause, FileError, read_file, write_file};
use crate::maze::physics::Tilt;
use crate::maze::rules::Recording;
use crate::store::home::Home;

/// Raise it when the physics changes, since a ghost is only its tilts.
const VERSION: u32 = 1;
/// Ten minutes with a new tilt in every tick take 2.6 MB.
const MAX_BYTES: u64 = 4 << 20;
const ENDLESS: &str = "endless";

/// Why a record could not be read or kept.
#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    /// The file could not be read or written.
    #[error(transparent)]
    File(#[from] FileError),
    /// The file is left as it is.
    #[error("{}: saved by a newer Velodon", .0.display())]
    Newer(PathBuf),
    /// The next record takes the file's place, and it is kept beside that as `.damaged`.
    #[error("{}: damaged ({})", .0.display(), .1)]
    Damaged(PathBuf, serde_json::Error),
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

#[derive(Serialize, Deserialize)]
pub(in crate::store) struct BestRun {
    version: u32,
    ticks: u32,
    /// How many ticks each tilt was held, then its two sines.
    tilts: Vec<(u32, i16, i16)>,
    /// One bit for each gem. In a level's file, those of all finished runs together.
    #[serde(default)]
    gems: u64,
}

impl BestRun {
    pub fn of(run: &Recording) -> Self {
        let holds = run.tilts.chunk_by(|a, b| a == b);
        Self {
            version: VERSION,
            ticks: run.ticks,
            tilts: (holds.map(|held| (held.len() as u32, held[0].x, held[0].y))).collect(),
            gems: run.gems,
        }
    }

    pub fn recording(&self) -> Recording {
        let tilts = (self.tilts.iter())
            .flat_map(|&(held, x, y)| std::iter::repeat_n(Tilt { x, y }, held as usize));
        Recording {
            ticks: self.ticks,
            tilts: tilts.take(Recording::MAX_TICKS).collect(),
            gems: self.gems,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct BestChain {
    version: u32,
    cleared: u32,
}

/// The folder of records.
#[derive(Clone, Debug)]
pub struct Records {
    folder: PathBuf,
}

impl Records {
    /// The records in `home`.
    pub fn of(home: &Home) -> Self {
        Self {
            folder: home.data.join("maze"),
        }
    }

    /// The best run of a level, if it was ever finished, with the gems of all its finished runs.
    pub fn best(&self, level: &LevelId) -> Result<Option<Recording>, RecordError> {
        Ok(load::<BestRun>(&self.path(&level.0))?.map(|run| run.recording()))
    }

    /// Keeps the gems of `run`, and its tilts unless a run at least as fast is kept already.
    pub fn offer(&self, level: &LevelId, run: &Recording) -> Result<(), RecordError> {
        update(&self.path(&level.0), |old: Option<BestRun>| match old {
            Some(old) => old
                .recording()
                .improved_by(run)
                .map(|best| BestRun::of(&best)),
            None => Some(BestRun::of(run)),
        })
    }

    /// The most mazes cleared in one endless game.
    pub fn longest_chain(&self) -> Result<u32, RecordError> {
        Ok(load::<BestChain>(&self.path(ENDLESS))?.map_or(0, |chain| chain.cleared))
    }

    /// Keeps `cleared` if it is the most so far.
    pub fn offer_chain(&self, cleared: u32) -> Result<(), RecordError> {
        update(&self.path(ENDLESS), |old: Option<BestChain>| {
            old.is_none_or(|old| cleared > old.cleared)
                .then_some(BestChain {
                    version: VERSION,
                    cleared,
                })
        })
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name).with_extension("json")
    }
}

fn load<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, RecordError> {
    let bytes = match read_file(path, MAX_BYTES) {
        Err(FileError {
            cause: Cause::Missing,
            ..
        }) => return Ok(None),
        bytes => bytes?,
    };
    let damaged = |error| RecordError::Damaged(path.into(), error);
    if serde_json::from_slice::<Versioned>(&bytes)
        .map_err(damaged)?
        .version
        > VERSION
    {
        return Err(RecordError::Newer(path.into()));
    }
    serde_json::from_slice(&bytes).map(Some).map_err(damaged)
}

/// Saves what `improve` makes of the record at `path`, if it makes anything.
fn update<T: Serialize + DeserializeOwned>(
    path: &Path,
    improve: impl FnOnce(Option<T>) -> Option<T>,
) -> Result<(), RecordError> {
    let old = match load(path) {
        Err(RecordError::Damaged(..)) => {
            std::fs::rename(path, path.with_extension("damaged"))
                .map_err(|error| FileError::new(path, error))?;
            None
        }
        old => old?,
    };
    let Some(new) = improve(old) else {
        return Ok(());
    };
    let json = serde_json::to_vec(&new).expect("a record is only numbers");
    Ok(write_file(path, &json)?)
}
