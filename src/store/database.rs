//! Opening a versioned SQLite file.

use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, Row, Transaction, TransactionBehavior};

use crate::engine::files::FileError;

/// How long to wait for another copy of the game to finish writing.
const BUSY_TIMEOUT: Duration = Duration::from_secs(20);

/// Why the scores or the library could not be read or saved.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    /// A later Velodon wrote the file, which is left as it is.
    #[error("{}: is version {found}, from a newer Velodon; this one reads version {known}", file.display())]
    Newer {
        /// The database.
        file: PathBuf,
        /// The version that it states.
        found: u32,
        /// The version of this build.
        known: u32,
    },
    /// The database is damaged, locked or out of room.
    #[error("{}: {cause}", file.display())]
    Database {
        /// The database.
        file: PathBuf,
        /// SQLite's reason.
        cause: rusqlite::Error,
    },
    /// Another file could not be written.
    #[error(transparent)]
    File(#[from] FileError),
}

impl StoreError {
    /// Whether the file's content is no sound database.
    pub(super) fn is_damage(&self) -> bool {
        use rusqlite::ErrorCode::{DatabaseCorrupt, NotADatabase};
        matches!(self, Self::Database { cause, .. }
            if matches!(cause.sqlite_error_code(), Some(DatabaseCorrupt | NotADatabase)))
    }
}

/// A connection whose errors name the file.
///
/// It keeps SQLite's rollback journal: unlike a write-ahead log, that can be read on a full disk
/// and works in a home folder on a network share.
pub(super) struct Database {
    connection: Connection,
    file: PathBuf,
}

impl Database {
    /// Opens `file`, and creates it from `schema` if it is new.
    pub fn open(file: &Path, version: u32, schema: &str) -> Result<Self, StoreError> {
        if let Some(folder) = file.parent() {
            std::fs::create_dir_all(folder).map_err(|error| FileError::new(folder, error))?;
        }
        let mut database = Self {
            connection: Connection::open(file).map_err(|cause| failure(file, cause))?,
            file: file.into(),
        };
        let stated = |db: &Connection| {
            db.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0))
        };
        database.read(|db| db.busy_timeout(BUSY_TIMEOUT))?;
        if database.read(stated)? == 0 {
            database.write(|db| {
                // Another copy may have got there first.
                if stated(db)? == 0 {
                    db.execute_batch(schema)?;
                    db.pragma_update(None, "user_version", version)?;
                }
                Ok(())
            })?;
        }
        match database.read(stated)? {
            found if found > version => Err(StoreError::Newer {
                file: file.into(),
                found,
                known: version,
            }),
            _ => Ok(database),
        }
    }

    pub fn read<T>(
        &self,
        body: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, StoreError> {
        body(&self.connection).map_err(|cause| failure(&self.file, cause))
    }

    /// Makes all of `body`'s changes, or none.
    pub fn write<T>(
        &mut self,
        body: impl FnOnce(&Transaction) -> rusqlite::Result<T>,
    ) -> Result<T, StoreError> {
        let write = || {
            let transaction =
                (self.connection).transaction_with_behavior(TransactionBehavior::Immediate)?;
            let value = body(&transaction)?;
            transaction.commit()?;
            Ok(value)
        };
        write().map_err(|cause| failure(&self.file, cause))
    }
}

fn failure(file: &Path, cause: rusqlite::Error) -> StoreError {
    StoreError::Database {
        file: file.into(),
        cause,
    }
}

pub(super) fn for_each_row(
    db: &Connection,
    query: &str,
    mut each: impl FnMut(&Row) -> rusqlite::Result<()>,
) -> rusqlite::Result<()> {
    let mut statement = db.prepare(query)?;
    let mut rows = statement.query([])?;
    while let Some(row) = rows.next()? {
        each(row)?;
    }
    Ok(())
}
