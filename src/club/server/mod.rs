//! The server, for a club or for one hosted room.
//!
//! One thread runs all connections and rooms, and never waits for anything else. The other threads
//! have a lower priority. One does the TLS handshakes, two judge charts and replays, one writes to
//! the database, many scores to a commit, and one reads from it.

mod admission;
mod charts;
mod connection;
mod ledger;
pub mod limits;
mod live_room;
mod page;
mod requests;
mod rooms;
mod shared;
mod thread;

pub use thread::{Server, ServerOptions};
