//! What to make of a file or folder that was dropped on the window or named on the command line.

use std::fs;
use std::path::{Path, PathBuf};

use super::downloads;
use super::home::Home;
use super::import::Install;
use super::library::{FileKind, imports_folder, song_folder};
use super::maze::editing::level_to_mend;
use super::maze::{LevelSet, LevelsError, Origin, RUN_EXTENSION, RunFileError, open_run};
use super::settings::Library;
use super::skins;
use super::songs::{Song, SongError, is_chart_name, open_replay};
use crate::engine::files::{FileError, Source, has_extension, in_any_case};
use crate::maze::run::SharedRun;
use crate::taiko::replay::Replay;

/// Something that the game can show.
#[derive(Debug)]
pub enum Opened {
    /// A folder, archive or chart for the library.
    Songs(PathBuf),
    /// A replay, and its file.
    Replay(Box<Replay>, PathBuf),
    /// A skin's folder or archive.
    Skin(PathBuf),
    /// The folder of an osu!, or a folder of replays.
    Import(PathBuf),
    /// A maze level, or a folder of them.
    Levels(Origin),
    /// A file with a maze level that cannot be finished, and the index of that level.
    BrokenLevel(PathBuf, usize),
    /// A run of a maze level, which has been checked.
    MazeRun(SharedRun),
}

/// Why a file cannot be opened. The message names it.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    /// It cannot be read or copied.
    #[error(transparent)]
    File(#[from] FileError),
    /// It is a chart or replay that cannot be played.
    #[error(transparent)]
    Song(#[from] SongError),
    /// It is a broken maze level.
    #[error(transparent)]
    Levels(#[from] LevelsError),
    /// It is a damaged or forged maze run.
    #[error(transparent)]
    Run(#[from] RunFileError),
    /// It is of no kind that the game knows.
    #[error("{}: is not a chart (.osu, .osz, .tja), replay (.osr), skin (.osk), maze level or maze run", .0.display())]
    Unknown(PathBuf),
}

/// Finds out what `path` is, and checks that it can be used.
///
/// An `.osz` or `.osk` is copied into `home`, since downloads get tidied away, unless it lies in
/// one of the `library`'s folders. All else is used where it is.
pub fn open(home: &Home, library: &Library, path: &Path) -> Result<Opened, OpenError> {
    let is_folder = fs::metadata(path)
        .map_err(|error| FileError::new(path, error))?
        .is_dir();
    let extension = path
        .extension()
        .filter(|_| !is_folder)
        .unwrap_or_default()
        .to_ascii_lowercase();
    let kept_in = |imports: PathBuf| {
        let real = fs::canonicalize(path).map_err(|error| FileError::new(path, error))?;
        // The library knows the file by its folder's name, which need not be the real one.
        let as_listed = |folder: &PathBuf| {
            let within = real.strip_prefix(fs::canonicalize(folder).ok()?).ok()?;
            Some(folder.iter().chain(within).collect::<PathBuf>())
        };
        let folders = library.folders.iter().chain(&library.skin_folders);
        match folders.chain([&imports]).find_map(as_listed) {
            Some(listed) => Ok(listed),
            None => downloads::import(home, path, &imports),
        }
    };
    let levels = || {
        if let Some(index) = level_to_mend(path) {
            return Ok(Opened::BrokenLevel(path.into(), index));
        }
        let origin = Origin::Path(path.into());
        LevelSet::open(&origin)?;
        Ok(Opened::Levels(origin))
    };
    Ok(match extension.to_str().unwrap_or_default() {
        "osr" => Opened::Replay(Box::new(open_replay(path)?), path.into()),
        "maze" | "json" | "txt" => return levels(),
        RUN_EXTENSION => Opened::MazeRun(open_run(path)?),
        "osk" => Source::open(path)
            .and_then(|_| kept_in(skins::imports_folder(home)))
            .map(Opened::Skin)?,
        "osz" | "olz" => {
            check_songs(path)?;
            Opened::Songs(kept_in(imports_folder(home))?)
        }
        "osu" | "tja" => {
            check_songs(path)?;
            Opened::Songs(song_folder(path)?)
        }
        _ if Install::at(path).is_some() && !is_map_pack(path) => Opened::Import(path.into()),
        _ if is_folder || FileKind::of(path).is_some() => {
            let names = Source::open(path)?.top_level_names();
            let has_charts = names.iter().any(|name| is_chart_name(name));
            let holds = |extension| {
                is_folder
                    && !has_charts
                    && names.iter().any(|name| has_extension(name, &[extension]))
            };
            if !has_charts && skins::looks_like_skin(&names) {
                Opened::Skin(song_folder(path)?)
            } else if holds("maze") {
                return levels();
            } else if holds("osr") && !holds("osz") {
                Opened::Import(path.into())
            } else {
                if !is_folder {
                    check_songs(path)?;
                }
                Opened::Songs(song_folder(path)?)
            }
        }
        _ => return Err(OpenError::Unknown(path.into())),
    })
}

/// A folder of `.osz` files may come with a `collection.db`, which does not make it an osu!.
fn is_map_pack(folder: &Path) -> bool {
    let mut files = folder.read_dir().into_iter().flatten().flatten();
    files.any(|file| has_extension(file.file_name(), &["osz"]))
        && !in_any_case(folder, "osu!.db").exists()
}

/// Fails with the first chart's fault if none can be played.
fn check_songs(path: &Path) -> Result<(), SongError> {
    let song = Song::open(path)?;
    let mut first_fault = None;
    for file in song.files() {
        match file.infos() {
            Ok(_) => return Ok(()),
            Err(fault) => _ = first_fault.get_or_insert(fault),
        }
    }
    first_fault.map_or(Ok(()), Err)
}
