//! What can go wrong with a club or a room.

use std::io;

use super::protocol::{Greeting, Refusal, VERSION};
use crate::engine::files::FileError;
use crate::net::{CertificateError, ListenError};
use crate::store::database::StoreError;
use crate::store::songs::SongError;

/// What went wrong, in words for the player.
#[derive(Debug, thiserror::Error)]
pub enum ClubError {
    /// The server is off, or the network is.
    #[error("cannot reach {address}: {reason}")]
    Unreachable {
        /// `HOST:PORT`.
        address: String,
        /// What the system said.
        reason: io::Error,
    },
    /// Something answers at this address, and nothing was sent to it.
    #[error("the server at {0} is not the one in the link: its certificate's fingerprint differs")]
    WrongCertificate(String),
    /// The server greeted with another protocol version.
    #[error(
        "the server runs Velodon {} with protocol {}, and this is Velodon {} with protocol \
         {VERSION}; update {}",
        .0.program,
        .0.protocol,
        env!("CARGO_PKG_VERSION"),
        if .0.protocol > VERSION { "this game" } else { "the server" }
    )]
    OtherVersion(Greeting),
    /// The server said no.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// What came is not the song that was picked.
    #[error("the song that was sent cannot be used: {0}")]
    BadSong(String),
    /// Searching or announcing on the local network failed.
    #[error("the local network cannot be used: {0}")]
    Lan(#[from] mdns_sd::Error),
    /// A server cannot start.
    #[error(transparent)]
    Listen(#[from] ListenError),
    /// A server has no certificate.
    #[error(transparent)]
    Certificate(#[from] CertificateError),
    /// A database cannot be used.
    #[error(transparent)]
    Store(#[from] StoreError),
    /// A chart cannot be read.
    #[error(transparent)]
    Song(#[from] SongError),
    /// A file cannot be read or written.
    #[error(transparent)]
    File(#[from] FileError),
    /// The system is out of threads or handles.
    #[error(transparent)]
    System(#[from] io::Error),
}

impl ClubError {
    /// Whether the same may work later.
    pub fn may_pass(&self) -> bool {
        use Refusal::{ServerStopped, Storage};
        matches!(
            self,
            Self::Unreachable { .. } | Self::Refused(Storage | ServerStopped)
        )
    }
}
