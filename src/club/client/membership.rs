//! `joined-clubs.db`: the player's secret, their clubs, and the plays that wait to be sent.

use std::path::PathBuf;
use std::time::Duration;

use rusqlite::{OptionalExtension, params};
use rusqlite_migration::M;

use crate::club::link::Link;
use crate::club::protocol::{ChartText, Hello};
use crate::net::{Digest, Secret};
use crate::store::database::{Database, StoreError};
use crate::store::home::Home;

const PATIENCE: Duration = Duration::from_secs(10);
/// 260 bits.
const SECRET_CHARS: usize = 52;

/// Add a step at the end to change the tables. Never edit one that was released.
const MIGRATIONS: &[M] = &[M::up(
    "CREATE TABLE own (id INTEGER PRIMARY KEY CHECK (id = 1), secret TEXT NOT NULL);
    CREATE TABLE clubs (
        fingerprint BLOB PRIMARY KEY, link TEXT NOT NULL, name TEXT NOT NULL,
        sends_plays INTEGER NOT NULL);
    CREATE TABLE outbox (
        id INTEGER PRIMARY KEY AUTOINCREMENT, fingerprint BLOB NOT NULL, link TEXT NOT NULL,
        player TEXT NOT NULL, chart BLOB NOT NULL, is_tja INTEGER NOT NULL, md5 TEXT NOT NULL,
        replay BLOB NOT NULL);",
)];

/// A club that the player has joined.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JoinedClub {
    /// Its fingerprint tells it from others.
    pub link: Link,
    /// What it calls itself.
    pub name: String,
    /// Whether the game sends it every play.
    pub sends_plays: bool,
    /// The plays that wait on disk to be sent to it.
    pub waiting: u32,
}

/// A play in the outbox.
pub struct Parcel {
    pub link: Link,
    pub player: String,
    pub text: ChartText,
    pub replay: Vec<u8>,
}

/// The one secret of this home folder, which never leaves it.
pub struct OwnSecret(String);

impl OwnSecret {
    /// Each server gets another, so none can pose as the player to the next.
    pub fn for_server(&self, fingerprint: Digest) -> Digest {
        Digest::of(&[&fingerprint.0, self.0.as_bytes()].concat())
    }

    /// Without a `player`, the client only reads.
    pub fn hello(&self, link: &Link, player: Option<&str>) -> Hello {
        /// Far more than is kept of a name, and little enough for the message.
        const SENT_CHARS: usize = 500;
        Hello {
            invitation: link.secret.clone(),
            secret: self.for_server(link.fingerprint),
            name: player
                .unwrap_or_default()
                .chars()
                .take(SENT_CHARS)
                .collect(),
            joins: player.is_some(),
        }
    }
}

pub struct Membership(Database);

impl Membership {
    fn file(home: &Home) -> PathBuf {
        home.data.join("joined-clubs.db")
    }

    pub fn open(home: &Home) -> Result<Self, StoreError> {
        Database::open_private(&Self::file(home), MIGRATIONS, PATIENCE).map(Self)
    }

    /// Makes no file for a player who has never used a club or a room.
    pub fn open_existing(home: &Home) -> Result<Option<Self>, StoreError> {
        (Self::file(home).exists().then(|| Self::open(home))).transpose()
    }

    /// It is on the disk before it is first used.
    pub fn secret(&mut self) -> Result<OwnSecret, StoreError> {
        self.0.write(|db| {
            let new = Secret::<SECRET_CHARS>::random().to_string();
            db.execute("INSERT OR IGNORE INTO own VALUES (1, ?)", [new])?;
            db.query_row("SELECT secret FROM own", [], |row| {
                row.get(0).map(OwnSecret)
            })
        })
    }

    /// In the order of joining.
    pub fn clubs(&self) -> Result<Vec<JoinedClub>, StoreError> {
        self.0.read(|db| {
            let mut query = db.prepare(
                "SELECT link, name, sends_plays,
                    (SELECT count(*) FROM outbox WHERE outbox.fingerprint = clubs.fingerprint)
                FROM clubs ORDER BY rowid",
            )?;
            let clubs = query.query_map([], |row| {
                Ok(JoinedClub {
                    link: link_in(row)?,
                    name: row.get(1)?,
                    sends_plays: row.get(2)?,
                    waiting: row.get(3)?,
                })
            });
            clubs?.collect()
        })
    }

    /// Adds a club, or notes its new link or name. `sends_plays` only ever turns that on.
    pub fn join(&mut self, link: &Link, name: &str, sends_plays: bool) -> Result<(), StoreError> {
        self.0.write(|db| {
            let (club, text) = (link.fingerprint.0, link.to_string());
            db.execute(
                "INSERT INTO clubs VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO
                UPDATE SET link = ?2, name = ?3, sends_plays = sends_plays OR ?4",
                params![club, text, name, sends_plays],
            )?;
            let update = "UPDATE outbox SET link = ? WHERE fingerprint = ?";
            db.execute(update, params![text, club]).map(drop)
        })
    }

    pub fn set_sends_plays(&mut self, club: Digest, sends: bool) -> Result<(), StoreError> {
        let update = "UPDATE clubs SET sends_plays = ? WHERE fingerprint = ?";
        (self.0).write(|db| db.execute(update, params![sends, club.0]).map(drop))
    }

    /// Forgets the club, and the plays that wait for it.
    pub fn leave(&mut self, club: Digest) -> Result<(), StoreError> {
        self.0.write(|db| {
            db.execute("DELETE FROM outbox WHERE fingerprint = ?", [club.0])?;
            (db.execute("DELETE FROM clubs WHERE fingerprint = ?", [club.0])).map(drop)
        })
    }

    pub fn post(&mut self, parcel: &Parcel) -> Result<(), StoreError> {
        let Parcel { link, text, .. } = parcel;
        let insert = "INSERT INTO outbox VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)";
        let row = params![
            link.fingerprint.0,
            link.to_string(),
            parcel.player,
            text.bytes,
            text.is_tja,
            text.md5,
            parcel.replay,
        ];
        self.0.write(|db| db.execute(insert, row).map(drop))
    }

    /// The clubs that plays wait for.
    pub fn awaited(&self) -> Result<Vec<Digest>, StoreError> {
        self.0.read(|db| {
            let mut query = db.prepare("SELECT DISTINCT fingerprint FROM outbox")?;
            query.query_map([], |row| row.get(0).map(Digest))?.collect()
        })
    }

    /// The oldest play for `club` whose id is above `after`, and that id.
    pub fn next_parcel(
        &self,
        club: Digest,
        after: i64,
    ) -> Result<Option<(i64, Parcel)>, StoreError> {
        let query = "SELECT link, id, player, chart, is_tja, md5, replay FROM outbox
            WHERE fingerprint = ? AND id > ? ORDER BY id LIMIT 1";
        let parcel = |row: &rusqlite::Row| {
            let (_, id, player, bytes, is_tja, md5, replay): (String, _, _, _, _, _, _) =
                row.try_into()?;
            let parcel = Parcel {
                link: link_in(row)?,
                player,
                text: ChartText { bytes, is_tja, md5 },
                replay,
            };
            Ok((id, parcel))
        };
        (self.0).read(|db| {
            db.query_row(query, params![club.0, after], parcel)
                .optional()
        })
    }

    pub fn discard(&mut self, parcel: i64) -> Result<(), StoreError> {
        (self.0).write(|db| {
            db.execute("DELETE FROM outbox WHERE id = ?", [parcel])
                .map(drop)
        })
    }
}

/// From the row's first column.
fn link_in(row: &rusqlite::Row) -> rusqlite::Result<Link> {
    let text = rusqlite::types::Type::Text;
    (row.get_ref(0)?.as_str()?.parse::<Link>())
        .map_err(|error| rusqlite::Error::FromSqlConversionFailure(0, text, error.into()))
}
