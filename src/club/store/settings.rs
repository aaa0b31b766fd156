//! The one row that says who the server is.

use rusqlite::{Connection, OptionalExtension, Result};

use crate::club::link::{Link, LinkKind};
use crate::net::{Credentials, Digest, Secret};

/// 120 bits.
const INVITATION_CHARS: usize = 24;

pub struct Settings {
    pub name: String,
    pub invitation: String,
    pub credentials: Credentials,
    /// `HOST:PORT` as in the latest link. Empty before the first start.
    pub address: String,
}

impl Settings {
    pub fn new(name: String, credentials: Credentials) -> Self {
        Self {
            name,
            invitation: new_invitation(),
            credentials,
            address: String::new(),
        }
    }

    pub fn read(db: &Connection) -> Result<Option<Self>> {
        let query = "SELECT name, invitation, certificate, key, address FROM settings";
        let settings = db.query_row(query, [], |row| {
            Ok(Self {
                name: row.get(0)?,
                invitation: row.get(1)?,
                credentials: Credentials {
                    certificate: row.get(2)?,
                    key: row.get(3)?,
                },
                address: row.get(4)?,
            })
        });
        settings.optional()
    }

    pub fn write(&self, db: &Connection) -> Result<()> {
        let Credentials { certificate, key } = &self.credentials;
        let row = [
            &self.name,
            &self.invitation,
            certificate,
            key,
            &self.address,
        ];
        db.execute("DELETE FROM settings", [])?;
        db.execute("INSERT INTO settings VALUES (?, ?, ?, ?, ?)", row)?;
        Ok(())
    }

    /// The old link stops working. Those who were removed can join again with the new one.
    pub fn renew_invitation(&mut self, db: &Connection) -> Result<()> {
        self.invitation = new_invitation();
        db.execute(
            "UPDATE members SET secret = NULL WHERE appearance IS NULL",
            [],
        )?;
        self.write(db)
    }

    pub fn port(&self) -> Option<u16> {
        self.address.rsplit(':').next()?.parse().ok()
    }

    pub fn link(&self, kind: LinkKind) -> Link {
        Link {
            address: self.address.clone(),
            kind,
            secret: self.invitation.clone(),
            fingerprint: self.credentials.fingerprint().unwrap_or_default(),
        }
    }
}

fn new_invitation() -> String {
    Secret::<INVITATION_CHARS>::random().to_string()
}

/// Compares hashes, so that the time it takes tells nothing of the secret.
pub fn is_invitation(db: &Connection, offered: &str) -> Result<bool> {
    let mut query = db.prepare_cached("SELECT invitation FROM settings")?;
    let own: String = query.query_row([], |row| row.get(0))?;
    Ok(Digest::of(own.as_bytes()) == Digest::of(offered.to_ascii_lowercase().as_bytes()))
}
