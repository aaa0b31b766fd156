//! What a club's server and its clients say to each other. Pure.
//!
//! A client asks for the protocol [`ALPN`] in the TLS handshake. Each message is then its length in
//! four bytes, least significant first, and its [postcard](https://docs.rs/postcard) encoding.
//!
//! Both sides begin with a [`Greeting`], whose form never changes. The client's [`Hello`] follows,
//! and after that [`ToServer`] and [`ToClient`] messages. Raise [`VERSION`] with any change to
//! them, or to the rules by which a play is judged.

mod board;
mod chart;
mod exact_summary;
pub mod limits;
mod messages;
mod presses;
mod refusal;
mod state;
mod wire;

pub use board::{BoardQuery, Entry, Receipt, ScoreId};
pub use chart::{ChartId, ChartText, ChartTitle};
pub use messages::{
    Action, Destination, Greeting, Hello, Reply, Request, SongPart, ToClient, ToServer, Welcome,
};
pub use presses::{KeyChange, PressLog, Presses};
pub use refusal::Refusal;
pub use state::{
    Difficulty, Goal, Knock, Lane, LaneStatus, MatchChange, MatchSettings, MemberId, Person, Phase,
    Pick, Picking, Placing, Readiness, Role, RoomId, RoomListing, RoomState, Round, RoundResult,
};
pub use wire::{ALPN, LENGTH_BYTES, VERSION, decode, encode};
