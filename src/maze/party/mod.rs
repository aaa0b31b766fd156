//! A party: the [ring](super::ring) on the physics thread, and an HTTPS server for its phones.
//!
//! ```text
//! phones ── server thread ── tilts, commands ──▶ physics thread ── states, events ──▶ Party
//!                ▲   │    ◀── frames, status ───                                       │
//!                │   └──────────────────────────── notices ──────────────────────────▶ │
//!                └──────────────────────────────── requests ───────────────────────────┘
//! ```

mod address;
mod certificate;
mod host;
mod invitation;
pub mod limits;
mod member;
mod protocol;
mod secret;
mod server;
mod simulation;

pub use address::{Address, Network, addresses};
pub use certificate::{CertificateError, Identity, MAX_PEM_BYTES};
pub use host::{DEFAULT_PORT, Notice, Options, Party, PartyError};
pub use invitation::{ADVICE_AFTER, CERTIFICATE_ADVICE, Invitation, NETWORK_ADVICE};
pub use member::{COLOURS, Colour, Controller, Member};
pub use simulation::Snapshot;
