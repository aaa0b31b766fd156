//! The database's place and its tables.

use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::Row;
use rusqlite::types::Type;
use rusqlite_migration::M;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::club::link::LinkKind;
use crate::store::database::{Database, StoreError};
use crate::store::home::Home;

/// How long the server and the owner's commands wait for each other.
const PATIENCE: Duration = Duration::from_secs(10);

/// Add a step at the end to change the tables. Never edit one that was released.
const MIGRATIONS: &[M] = &[M::up(FIRST_SCHEMA)];

/// `members.secret` is a hash. A removed member has no `appearance`, which frees their name.
/// A removed score keeps its row, so that sending it again does not bring it back.
const FIRST_SCHEMA: &str = "
    CREATE TABLE settings (
        name TEXT NOT NULL, invitation TEXT NOT NULL, certificate TEXT NOT NULL, key TEXT NOT NULL,
        address TEXT NOT NULL);
    CREATE TABLE members (
        id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, appearance TEXT UNIQUE,
        secret BLOB, joined_at INTEGER NOT NULL);
    CREATE INDEX members_by_secret ON members (secret);
    CREATE TABLE chart_files (sha256 BLOB PRIMARY KEY, bytes BLOB NOT NULL);
    CREATE TABLE charts (
        id INTEGER PRIMARY KEY, sha256 BLOB NOT NULL, md5 TEXT NOT NULL, is_tja INTEGER NOT NULL,
        title TEXT NOT NULL, UNIQUE (sha256, md5));
    CREATE TABLE scores (
        id INTEGER PRIMARY KEY AUTOINCREMENT, chart INTEGER NOT NULL, member INTEGER NOT NULL,
        rules TEXT NOT NULL, mods TEXT NOT NULL, score INTEGER NOT NULL, is_ranked INTEGER NOT NULL,
        is_removed INTEGER NOT NULL DEFAULT 0, played_at INTEGER NOT NULL, digest BLOB NOT NULL,
        summary TEXT NOT NULL, UNIQUE (member, chart, digest));
    CREATE INDEX scores_by_board ON scores (chart, rules, score DESC, id);
    CREATE TABLE replays (score INTEGER PRIMARY KEY, rhythm BLOB NOT NULL, bytes BLOB NOT NULL);
    CREATE TABLE marks (
        chart INTEGER, mark INTEGER, score INTEGER, PRIMARY KEY (chart, mark, score)
    ) WITHOUT ROWID;
    CREATE TABLE matches (id INTEGER PRIMARY KEY, record TEXT NOT NULL);";

/// The database of the club that this computer serves, or of the room that it hosts.
pub fn database_file(home: &Home, kind: LinkKind) -> PathBuf {
    home.data.join(match kind {
        LinkKind::Club => "club.db",
        LinkKind::Room => "hosted-room.db",
    })
}

/// With a write-ahead log, reading and backing up never hold up a score. A commit returns only
/// once it is on the disk.
pub fn open(file: &Path) -> Result<Database, StoreError> {
    let database = Database::open_private(file, MIGRATIONS, PATIENCE)?;
    database.read(|db| {
        db.pragma_update(None, "journal_mode", "WAL")?;
        db.pragma_update(None, "synchronous", "FULL")?;
        db.pragma_update(None, "fullfsync", true)
    })?;
    Ok(database)
}

pub fn to_json(value: &impl Serialize) -> rusqlite::Result<String> {
    serde_json::to_string(value)
        .map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))
}

pub fn from_json<T: DeserializeOwned>(row: &Row, column: usize) -> rusqlite::Result<T> {
    serde_json::from_str(row.get_ref(column)?.as_str()?).map_err(|error| {
        rusqlite::Error::FromSqlConversionFailure(column, Type::Text, error.into())
    })
}
