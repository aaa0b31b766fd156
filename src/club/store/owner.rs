//! What a club's owner can do.

use std::path::{Path, PathBuf};

use rusqlite::Error::QueryReturnedNoRows;

use super::members::{self, Member};
use super::schema::{self, database_file};
use super::scores;
use super::settings::Settings;
use crate::club::link::{Link, LinkKind};
use crate::club::protocol::{Entry, ScoreId};
use crate::engine::files::{Cause, Draft, FileError, refuse_to_overwrite};
use crate::store::database::{Database, StoreError};
use crate::store::home::Home;

/// Works on the database itself, so it needs no secret, and the server may be running or not. One
/// that runs follows within a second.
pub struct Owner {
    database: Database,
    file: PathBuf,
}

impl Owner {
    /// Opens the club that has been served from `home`.
    pub fn of(home: &Home) -> Result<Self, StoreError> {
        let file = database_file(home, LinkKind::Club);
        if !file.exists() {
            return Err(FileError::new(&file, Cause::Missing).into());
        }
        let database = schema::open(&file)?;
        Ok(Self { database, file })
    }

    /// The invitation. If `renews`, the old one stops working, and members stay members.
    pub fn invitation(&mut self, renews: bool) -> Result<Link, StoreError> {
        self.database.write(|db| {
            let mut settings = Settings::read(db)?.ok_or(QueryReturnedNoRows)?;
            if renews {
                settings.renew_invitation(db)?;
            }
            Ok(settings.link(LinkKind::Club))
        })
    }

    /// By name.
    pub fn members(&self) -> Result<Vec<Member>, StoreError> {
        self.database.read(members::list)
    }

    /// Removes a member and their scores. Returns whether there was one of that name.
    pub fn remove_member(&mut self, name: &str) -> Result<bool, StoreError> {
        self.database.write(|db| members::remove(db, name))
    }

    /// Removes a score, and returns it if there was one.
    pub fn remove_score(&mut self, id: ScoreId) -> Result<Option<Entry>, StoreError> {
        self.database.write(|db| scores::remove(db, id))
    }

    /// Writes the whole club as it is at one moment into `target`, which is then a database that
    /// can take this one's place.
    pub fn back_up(&self, target: &Path) -> Result<(), StoreError> {
        let parts = || ["db", "db-wal", "db-shm"].map(|part| self.file.with_extension(part));
        refuse_to_overwrite(target, parts)?;
        let draft = Draft::private(target)?;
        let path = draft.path().to_string_lossy();
        (self.database).read(|db| db.execute("VACUUM INTO ?", [path]))?;
        Ok(draft.commit()?)
    }
}
