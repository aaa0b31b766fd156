//! `library.db`: what earlier scans found. It holds nothing that a scan cannot find again.

use std::collections::{BTreeMap, HashMap};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rusqlite::{Connection, Row, params};

use super::entry::{Container, Details, Entry, Measured, Place, Problem};
use super::read::Contents;
use super::walk::Stamp;
use crate::engine::time::SongTime;
use crate::store::database::{Database, StoreError, for_each_row};
use crate::taiko::chart::{Course, Format, Info};

const VERSION: u32 = 1;

const SCHEMA: &str = "
    CREATE TABLE files (
        id INTEGER PRIMARY KEY, path BLOB NOT NULL UNIQUE,
        size INTEGER NOT NULL, modified_ns INTEGER NOT NULL, boxes INTEGER NOT NULL);
    CREATE TABLE charts (
        file INTEGER NOT NULL REFERENCES files ON DELETE CASCADE, name TEXT NOT NULL,
        md5 TEXT NOT NULL, title TEXT NOT NULL, title_unicode TEXT NOT NULL, artist TEXT NOT NULL,
        artist_unicode TEXT NOT NULL, creator TEXT NOT NULL, difficulty TEXT NOT NULL,
        source TEXT NOT NULL, tags TEXT NOT NULL, genre TEXT NOT NULL, audio TEXT, background TEXT,
        preview_ms REAL, converted INTEGER NOT NULL, course INTEGER, level REAL,
        bpm REAL, end_ms REAL);
    CREATE INDEX charts_by_file ON charts (file);
    CREATE TABLE problems (
        file INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
        name TEXT NOT NULL, cause TEXT NOT NULL);
    CREATE INDEX problems_by_file ON problems (file);
    CREATE TABLE details (
        md5 TEXT PRIMARY KEY, stars REAL, notes INTEGER, fault TEXT
    ) WITHOUT ROWID;";

/// What is in each file. Paths are compared as plain strings, which is several times faster than
/// by their parts, and in order, which keeps a song's difficulties together.
pub(super) type Files = BTreeMap<OsString, Contents>;

/// All that the file holds.
#[derive(Default)]
pub(super) struct Remembered {
    pub files: Files,
    /// By MD5, so that a file which moves or comes back is not measured again.
    pub details: HashMap<String, Measured>,
}

pub(super) struct Cache(Database);

impl Cache {
    /// Opens `file` and reads it. A damaged file is started afresh.
    pub fn open(file: &Path) -> Result<(Self, Remembered), StoreError> {
        let open = || {
            let database = Database::open(file, VERSION, SCHEMA)?;
            database.read(|db| {
                db.execute_batch("PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL")
            })?;
            let remembered = database.read(load)?;
            Ok::<_, StoreError>((Self(database), remembered))
        };
        match open() {
            Err(error) if error.is_damage() && std::fs::remove_file(file).is_ok() => open(),
            result => result,
        }
    }

    pub fn forget(&mut self, paths: &[PathBuf]) -> Result<(), StoreError> {
        self.0
            .write(|db| paths.iter().try_for_each(|path| delete(db, path)))
    }

    pub fn remember(&mut self, files: &[(PathBuf, Contents)]) -> Result<(), StoreError> {
        self.0.write(|db| {
            files
                .iter()
                .try_for_each(|(path, contents)| insert(db, path, contents))
        })
    }

    pub fn remember_details(&mut self, measured: &[(String, Measured)]) -> Result<(), StoreError> {
        self.0.write(|db| {
            let mut insert =
                db.prepare_cached("INSERT OR REPLACE INTO details VALUES (?, ?, ?, ?)")?;
            for (md5, measured) in measured {
                let details = measured.as_ref().ok();
                insert.execute(params![
                    md5,
                    details.map(|details| details.stars),
                    details.map(|details| details.notes),
                    measured.as_ref().err(),
                ])?;
            }
            Ok(())
        })
    }
}

fn delete(db: &Connection, path: &Path) -> rusqlite::Result<()> {
    let mut delete = db.prepare_cached("DELETE FROM files WHERE path = ?")?;
    delete
        .execute([path.as_os_str().as_encoded_bytes()])
        .map(drop)
}

fn insert(db: &Connection, path: &Path, contents: &Contents) -> rusqlite::Result<()> {
    delete(db, path)?;
    let Stamp {
        size,
        modified_ns,
        boxes,
    } = contents.stamp;
    let file =
        (db.prepare_cached("INSERT INTO files VALUES (NULL, ?, ?, ?, ?)")?).insert(params![
            path.as_os_str().as_encoded_bytes(),
            size,
            modified_ns,
            boxes
        ])?;
    let mut insert =
        db.prepare_cached("INSERT INTO charts VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)")?;
    for entry in &contents.entries {
        let info = &entry.song;
        let (course, level) = match entry.format {
            Format::Tja { course, level } => (Some(course as u8), Some(level)),
            _ => (None, None),
        };
        insert.execute(params![
            file,
            entry.place.file,
            entry.md5,
            info.title,
            info.title_unicode,
            info.artist,
            info.artist_unicode,
            info.creator,
            entry.difficulty,
            info.source,
            info.tags,
            info.genre,
            info.audio,
            info.background,
            info.preview.map(SongTime::ms),
            entry.is_converted(),
            course,
            level,
            entry.bpm,
            entry.end.ms(),
        ])?;
    }
    for problem in &contents.problems {
        (db.prepare_cached("INSERT INTO problems VALUES (?, ?, ?)")?).execute(params![
            file,
            problem.file,
            problem.cause
        ])?;
    }
    Ok(())
}

fn load(db: &Connection) -> rusqlite::Result<Remembered> {
    // One transaction, so that another copy's scan cannot come between the tables.
    let db = db.unchecked_transaction()?;
    let mut files: BTreeMap<i64, (PathBuf, Contents)> = BTreeMap::new();
    let mut details = HashMap::new();
    for_each_row(&db, "SELECT * FROM files", |row| {
        let stamp = Stamp {
            size: row.get(2)?,
            modified_ns: row.get(3)?,
            boxes: row.get(4)?,
        };
        files.insert(
            row.get(0)?,
            (
                path_from(row.get(1)?),
                Contents {
                    stamp,
                    ..Contents::default()
                },
            ),
        );
        Ok(())
    })?;
    let mut previous: Option<Arc<Entry>> = None;
    for_each_row(&db, "SELECT * FROM charts", |row| {
        if let Some((path, contents)) = files.get_mut(&row.get(0)?) {
            let place = Place {
                container: Container::of(path),
                file: row.get(1)?,
            };
            let mut entry = Entry::new(info(row)?, place, contents.stamp.modified_ns);
            // Files are stored in the order of their paths, so a song's come together.
            if let Some(previous) = &previous {
                entry.share_with(previous);
            }
            contents
                .entries
                .push(previous.insert(Arc::new(entry)).clone());
        }
        Ok(())
    })?;
    for_each_row(&db, "SELECT * FROM problems", |row| {
        if let Some((_, contents)) = files.get_mut(&row.get(0)?) {
            contents.problems.push(Problem {
                file: row.get(1)?,
                cause: row.get(2)?,
            });
        }
        Ok(())
    })?;
    for_each_row(&db, "SELECT * FROM details", |row| {
        details.insert(row.get(0)?, measured(row)?);
        Ok(())
    })?;
    Ok(Remembered {
        files: files
            .into_values()
            .map(|(path, contents)| (path.into(), contents))
            .collect(),
        details,
    })
}

fn info(row: &Row) -> rusqlite::Result<Info> {
    let course = row
        .get::<_, Option<u8>>(16)?
        .and_then(|index| Course::ALL.get(usize::from(index)));
    let format = match course {
        Some(&course) => Format::Tja {
            course,
            level: number(row, 17)? as f32,
        },
        None if row.get(15)? => Format::Converted,
        None => Format::Taiko,
    };
    Ok(Info {
        md5: row.get(2)?,
        title: row.get(3)?,
        title_unicode: row.get(4)?,
        artist: row.get(5)?,
        artist_unicode: row.get(6)?,
        creator: row.get(7)?,
        difficulty: row.get(8)?,
        source: row.get(9)?,
        tags: row.get(10)?,
        genre: row.get(11)?,
        audio: row.get(12)?,
        background: row.get(13)?,
        preview: row.get::<_, Option<f64>>(14)?.map(SongTime::from_ms),
        format,
        bpm: number(row, 18)?,
        end: SongTime::from_ms(number(row, 19)?),
    })
}

fn measured(row: &Row) -> rusqlite::Result<Measured> {
    Ok(match row.get(3)? {
        Some(fault) => Err(fault),
        None => Ok(Details {
            stars: number(row, 1)? as f32,
            notes: row.get(2)?,
        }),
    })
}

/// SQLite stores NaN as NULL.
fn number(row: &Row, column: usize) -> rusqlite::Result<f64> {
    Ok(row.get::<_, Option<f64>>(column)?.unwrap_or(0.0))
}

#[cfg(unix)]
fn path_from(bytes: Vec<u8>) -> PathBuf {
    <std::ffi::OsString as std::os::unix::ffi::OsStringExt>::from_vec(bytes).into()
}

#[cfg(not(unix))]
fn path_from(bytes: Vec<u8>) -> PathBuf {
    String::from_utf8_lossy(&bytes).into_owned().into()
}
