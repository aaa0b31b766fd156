//! Rooms and leaderboards.
//!
//! One [`server`] does both jobs. `velodon club serve` runs it for a *club*, which has members,
//! boards and many rooms. A player who hosts runs it inside the game, for one room. Only presses
//! travel, and the server judges every round and every replay itself.
//!
//! **A screen needs only [`client`]**, whose page shows how, and the types in [`protocol`].
//!
//! | Module | Job |
//! |---|---|
//! | [`protocol`] | The messages, a room's state, and the limits. Pure |
//! | [`room`] | What each person in a room may do. Pure |
//! | [`referee`] | Judging replays, and telling autoplay and copies. Pure |
//! | [`store`] | A club's database, and what its owner can do to it |
//! | [`server`] | Connections, rooms, boards and the web page |
//! | [`client`] | Hosting, finding and entering rooms; joined clubs, boards and the outbox |

pub mod client;
mod error;
mod frames;
mod link;
mod outlet;
pub mod protocol;
pub mod referee;
pub mod room;
pub mod server;
pub mod store;

pub use error::ClubError;
pub use link::{Link, LinkKind, NotALink};
