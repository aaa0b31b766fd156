//! What the editor is asked to open, and opening it.

use std::path::{Path, PathBuf};

use super::disk::{Disk, new_path, read_if_there, unsaved_files};
use super::file::LevelFile;
use crate::engine::files::FileError;
use crate::maze::level::edit::Document;
use crate::maze::route;
use crate::store::home::Home;
use crate::store::maze::levels::{LevelSet, LevelsError, Origin, stem};

/// Something to edit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    /// A new level among the player's own.
    New,
    /// The newest unsaved work if there is any, or else a new level.
    Resume,
    /// The level with this index. A file that is not there is made by the first save. A level of
    /// the campaign, or of another game, is copied to the player's own.
    Level(Origin, usize),
}

/// A file that is open for editing.
pub struct Editing {
    /// Its text.
    pub document: Document,
    /// Where that is saved.
    pub file: LevelFile,
    /// What the player should know about it.
    pub note: Option<String>,
}

fn read(path: &Path, bytes: &[u8]) -> Result<Document, LevelsError> {
    let file = path.display().to_string();
    Document::read(&stem(path), bytes).map_err(|error| LevelsError::Level { file, error })
}

impl Subject {
    /// Reads it, with any unsaved work that an earlier run left. Slow.
    pub fn open(&self, home: &Home) -> Result<Editing, LevelsError> {
        match self {
            Self::New => open_file(home, &new_path(home, "My level"), 0),
            Self::Resume => match unsaved_files(home).first() {
                Some(file) => open_file(home, file, 0),
                None => Self::New.open(home),
            },
            Self::Level(Origin::Path(file), index) if !file.is_dir() => {
                open_file(home, file, *index)
            }
            Self::Level(origin, index) => {
                let set = LevelSet::open(origin)?;
                let (file, within) = set.source(set.index(index + 1)?);
                if let Origin::Path(_) = origin {
                    return open_file(home, file.as_ref(), within);
                }
                let mut document = read(file.as_ref(), set.contents(*index))?;
                document.open(within);
                let name = document.sheet().level.name.clone();
                Ok(copy(home, document, &name, "This is a copy"))
            }
        }
    }
}

fn copy(home: &Home, document: Document, name: &str, why: &str) -> Editing {
    let (disk, _) = Disk::open(home, new_path(home, name), None);
    Editing {
        file: LevelFile::new(disk, document.bytes(), document.bytes()),
        note: Some(format!("{why}. Saving puts it in My levels.")),
        document,
    }
}

/// One name for a file however it is reached, so that a link is written through.
fn real_path(path: &Path) -> Result<PathBuf, FileError> {
    let real = match path.is_symlink() {
        true => path.canonicalize(),
        false => std::path::absolute(path),
    };
    real.map_err(|error| FileError::new(path, error))
}

fn open_file(home: &Home, path: &Path, index: usize) -> Result<Editing, LevelsError> {
    let bytes = read_if_there(path)?;
    let (disk, mut versions) = Disk::open(home, real_path(path)?, bytes.as_deref());
    let unsaved = versions.pop();
    let on_disk = read(path, bytes.as_deref().unwrap_or_default());
    let saved = on_disk.as_ref().map_or(Vec::new(), Document::bytes);
    let mut document = unsaved.as_ref().map_or(on_disk, |work| read(path, work))?;
    if index >= document.count() {
        return Err(LevelsError::NoSuchLevel {
            title: stem(path),
            count: document.count(),
            number: index + 1,
        });
    }
    document.open(index);
    if document.is_converted() {
        let why = "This level is from another game, whose file is left as it is";
        return Ok(copy(home, document, &stem(path), why));
    }
    let mut note = String::from("Your unsaved work is back.");
    for other in versions {
        let name = stem(&disk.write_copy("recovered", &other)?);
        note += &format!(" Another window's is in My levels, as {name}.");
    }
    Ok(Editing {
        file: LevelFile::new(disk, saved, document.bytes()),
        note: unsaved.map(|_| note),
        document,
    })
}

/// The index of a level in this file that is of use only in the editor: one that cannot be played,
/// or the file's only level if it has no route.
pub fn level_to_mend(path: &Path) -> Option<usize> {
    let bytes = read_if_there(path).ok()??;
    let mut document = read(path, &bytes).ok()?;
    (0..document.count()).find(|&index| {
        document.open(index);
        let sheet = document.sheet();
        sheet.flaw.is_some() || document.count() == 1 && route::solve(&sheet.level).is_err()
    })
}
