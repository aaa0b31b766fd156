//! Opening a versioned SQLite file.

use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, Row, Transaction, TransactionBehavior};
use rusqlite_migration::{M, Migrations};

use crate::engine::files::{FileError, owner_only};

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
    /// The file opens, but does not hold what was written to it.
    #[error("{}: is damaged", .0.display())]
    Damaged(PathBuf),
    /// Another file could not be written.
    #[error(transparent)]
    File(#[from] FileError),
}

impl StoreError {
    /// Whether the fault lies in the file's content, and so lasts until that changes.
    pub(super) fn is_damage(&self) -> bool {
        use ErrorCode::*;
        let is_outside = |code| {
            matches!(
                code,
                DatabaseBusy
                    | DatabaseLocked
                    | DiskFull
                    | SystemIoFailure
                    | CannotOpen
                    | PermissionDenied
                    | ReadOnly
                    | OutOfMemory
                    | FileLockingProtocolFailed
            )
        };
        match self {
            Self::Database { .. } => !self.code().is_some_and(is_outside),
            other => matches!(other, Self::Damaged(_)),
        }
    }

    pub(super) fn code(&self) -> Option<ErrorCode> {
        match self {
            Self::Database { cause, .. } => cause.sqlite_error_code(),
            _ => None,
        }
    }
}

/// A connection whose errors name the file.
///
/// It keeps SQLite's rollback journal: unlike a write-ahead log, that can be read on a full disk
/// and works in a home folder on a network share.
pub(crate) struct Database {
    connection: Connection,
    file: PathBuf,
}

impl Database {
    /// Opens or creates `file`, and runs the `migrations` that it has not had. Its version is
    /// their number. When another program has it locked, each access waits for `patience`.
    pub fn open(file: &Path, migrations: &[M], patience: Duration) -> Result<Self, StoreError> {
        if let Some(folder) = file.parent() {
            std::fs::create_dir_all(folder).map_err(|error| FileError::new(folder, error))?;
        }
        let failed = |cause| failure(file, cause);
        let mut connection = Connection::open(file).map_err(failed)?;
        connection.busy_timeout(patience).map_err(failed)?;
        connection.set_transaction_behavior(TransactionBehavior::Immediate);
        let migrated = Migrations::from_slice(migrations).to_latest(&mut connection);
        connection.set_transaction_behavior(TransactionBehavior::Deferred);
        let found: u32 = (connection.pragma_query_value(None, "user_version", |row| row.get(0)))
            .map_err(failed)?;
        let (file, known) = (file.to_owned(), migrations.len() as u32);
        match migrated {
            // A migration also fails when another copy of the game has just made it.
            _ if found == known => Ok(Self { connection, file }),
            _ if found > known => Err(StoreError::Newer { file, found, known }),
            Err(rusqlite_migration::Error::RusqliteError { err, .. }) => Err(failed(err)),
            _ => Err(StoreError::Damaged(file)),
        }
    }

    /// As [`open`](Self::open), for a file with secrets, which no other user may read.
    pub fn open_private(
        file: &Path,
        migrations: &[M],
        patience: Duration,
    ) -> Result<Self, StoreError> {
        _ = file.parent().map(std::fs::create_dir_all);
        // It may exist. If it cannot be made, opening it says why.
        _ = owner_only().write(true).create_new(true).open(file);
        Self::open(file, migrations, patience)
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

/// Does `work` on a database that only saves time. A fault is logged, and a file that is damaged
/// or from a newer version is deleted, to be begun again.
pub(super) fn with_cache<T>(
    file: &Path,
    migrations: &[M],
    work: impl FnOnce(&mut Database) -> Result<T, StoreError>,
) -> Option<T> {
    const PATIENCE: Duration = Duration::from_secs(1);
    let outcome = Database::open(file, migrations, PATIENCE).and_then(|mut cache| work(&mut cache));
    if let Err(error) = &outcome {
        tracing::warn!("some work will have to be done again: {error}");
        if error.is_damage() || matches!(error, StoreError::Newer { .. }) {
            std::fs::remove_file(file).ok();
        }
    }
    outcome.ok()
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
