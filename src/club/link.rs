//! The invitation to a club or a room.

use std::fmt;
use std::str::FromStr;

use crate::net::Digest;

/// What a link leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkKind {
    /// A server with many rooms, and leaderboards.
    Club,
    /// One room, in its host's game.
    Room,
}

impl LinkKind {
    const fn word(self) -> &'static str {
        match self {
            Self::Club => "club",
            Self::Room => "room",
        }
    }
}

/// `https://HOST:PORT/club/SECRET/FINGERPRINT`, or the same with `room`. A browser shows the
/// club's page at it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// `HOST:PORT`.
    pub address: String,
    /// What it leads to.
    pub kind: LinkKind,
    /// Lets one in. It is empty for a room that was found on the local network.
    pub secret: String,
    /// The SHA-256 of the server's certificate. It also tells servers apart, wherever they move.
    pub fingerprint: Digest,
}

/// The text is not a link to a club or a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a whole invitation, which looks like https://HOST:PORT/club/SECRET/FINGERPRINT")]
pub struct NotALink;

impl FromStr for Link {
    type Err = NotALink;

    /// Also takes it without `https://`, and with spaces or a slash after it.
    fn from_str(text: &str) -> Result<Self, NotALink> {
        let text = text.trim().to_ascii_lowercase();
        let path = text.trim_start_matches("https://").trim_end_matches('/');
        let [address, word, secret, fingerprint] = path.split('/').collect::<Vec<_>>()[..] else {
            return Err(NotALink);
        };
        let (_, port) = address.rsplit_once(':').ok_or(NotALink)?;
        port.parse::<u16>().map_err(|_| NotALink)?;
        let mut kinds = [LinkKind::Club, LinkKind::Room].into_iter();
        Ok(Self {
            address: address.into(),
            kind: kinds.find(|kind| kind.word() == word).ok_or(NotALink)?,
            secret: secret.into(),
            fingerprint: Digest::parse(fingerprint).ok_or(NotALink)?,
        })
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (address, kind) = (&self.address, self.kind.word());
        write!(
            f,
            "https://{address}/{kind}/{}/{}",
            self.secret, self.fingerprint
        )
    }
}
