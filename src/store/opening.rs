//! What to make of a file or folder that was dropped on the window or named on the command line.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use md5::{Digest, Md5};

use super::home::Home;
use super::library::{FileKind, imports_folder, song_folder};
use super::maze::{LevelSet, LevelsError, Origin};
use super::settings::Library;
use super::skins;
use super::songs::{Song, SongError, is_chart_name, open_replay};
use crate::engine::files::{Draft, FileError, Source, has_extension};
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
    /// A maze level, or a folder of them.
    Levels(Origin),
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
    /// It is of no kind that the game knows.
    #[error("{}: is not a chart (.osu, .osz, .tja), replay (.osr), skin (.osk) or maze level", .0.display())]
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
    let kept_in = |folder: PathBuf| {
        let real = fs::canonicalize(path).map_err(|error| FileError::new(path, error))?;
        let holds_it = |folder: &PathBuf| {
            fs::canonicalize(folder).is_ok_and(|folder| real.starts_with(folder))
        };
        match (library
            .folders
            .iter()
            .chain(&library.skin_folders)
            .chain([&folder]))
        .any(holds_it)
        {
            true => Ok(if cfg!(windows) {
                std::path::absolute(path).unwrap_or(real)
            } else {
                real
            }),
            false => import(path, &folder),
        }
    };
    let levels = || {
        let origin = Origin::Path(path.into());
        LevelSet::open(&origin)?;
        Ok(Opened::Levels(origin))
    };
    Ok(match extension.to_str().unwrap_or_default() {
        "osr" => Opened::Replay(Box::new(open_replay(path)?), path.into()),
        "maze" | "json" | "txt" => return levels(),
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
        _ if is_folder || FileKind::of(path).is_some() => {
            let names = Source::open(path)?.top_level_names();
            let has_charts = names.iter().any(|name| is_chart_name(name));
            if !has_charts && skins::looks_like_skin(&names) {
                Opened::Skin(song_folder(path)?)
            } else if !has_charts
                && is_folder
                && names.iter().any(|name| has_extension(name, &["maze"]))
            {
                return levels();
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

/// Copies `file` into `folder`. Another file of the same name stays, and the same file is not
/// copied twice.
fn import(file: &Path, folder: &Path) -> Result<PathBuf, FileError> {
    let digest = digest(file).map_err(|error| FileError::new(file, error))?;
    let (stem, extension) = (
        file.file_stem().unwrap_or_default(),
        file.extension().unwrap_or_default(),
    );
    let named = |number: u32| {
        let suffix = if number == 1 {
            String::new()
        } else {
            format!(" ({number})")
        };
        folder.join(format!(
            "{}{suffix}.{}",
            stem.display(),
            extension.display()
        ))
    };
    let is_usable = |target: &PathBuf| {
        !target.exists() || self::digest(target).is_ok_and(|other| other == digest)
    };
    let target = (1..)
        .map(named)
        .find(is_usable)
        .expect("a folder has fewer files than there are numbers");
    let unwritable = |error| FileError::new(&target, error);
    if !target.exists() {
        let draft = Draft::of(&target)?;
        let copied = File::open(file).and_then(|mut from| io::copy(&mut from, &mut draft.file()));
        copied.map_err(unwritable)?;
        draft.commit()?;
    }
    std::path::absolute(&target).map_err(unwritable)
}

fn digest(file: &Path) -> io::Result<[u8; 16]> {
    let (mut reader, mut hasher) = (BufReader::new(File::open(file)?), Md5::new());
    while let block @ [_, ..] = reader.fill_buf()? {
        let length = block.len();
        hasher.update(block);
        reader.consume(length);
    }
    Ok(hasher.finalize().into())
}
