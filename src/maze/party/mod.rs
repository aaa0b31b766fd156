//! A party: the [ring](super::ring) on the physics thread, and an HTTPS server for its phones.
//!
//! ```text
//! phones ── server thread ── tilts, commands ──▶ physics thread ── states, events ──▶ Party
//!                ▲   │    ◀── frames, status ───                                       │
//!                │   └──────────────────────────── notices ──────────────────────────▶ │
//!                └──────────────────────────────── requests ───────────────────────────┘
//! ```

mod host;
pub mod limits;
mod member;
mod notice;
mod options;
mod picture;
mod protocol;
mod server;
mod simulation;

pub use host::Party;
pub use member::{COLOURS, Colour, Controller, Member};
pub use notice::{ADVICE_AFTER, Notice};
pub(crate) use notice::{CERTIFICATE_ADVICE, NETWORK_ADVICE};
pub use options::{Options, PartyError, own_identity};
pub use simulation::Snapshot;
