//! The messages.

use serde::{Deserialize, Serialize};

use super::board::{BoardQuery, Entry, Receipt, ScoreId};
use super::chart::{ChartId, ChartText};
use super::presses::Presses;
use super::refusal::Refusal;
use super::state::{MatchChange, MemberId, Readiness, Role, RoomId, RoomListing, RoomState};
use super::wire::VERSION;
use crate::net::Digest;
use crate::taiko::rules::Rules;

/// Each side's first message.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Greeting {
    /// [`VERSION`].
    pub protocol: u32,
    /// Velodon's version, for the message about a mismatch.
    pub program: String,
}

impl Default for Greeting {
    fn default() -> Self {
        Self {
            protocol: VERSION,
            program: env!("CARGO_PKG_VERSION").into(),
        }
    }
}

/// The client's second message.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hello {
    /// The secret in the link. A member needs none, and a guest without one asks to be let in.
    pub invitation: String,
    /// The client's own secret for this server. The first to use a name with it owns the name.
    pub secret: Digest,
    /// The player's name.
    pub name: String,
    /// Whether to become a member. If not, the client can only read.
    pub joins: bool,
}

/// The answer to [`Hello`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Welcome {
    /// The club's name.
    pub club: String,
    /// Who the client is, unless it only reads.
    pub member: Option<MemberId>,
}

/// Which room to enter.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Destination {
    /// A new one with this name, as its host.
    New(String),
    /// One from a club's list.
    Room(RoomId),
    /// The only room of a server that a player hosts.
    Hosted,
    /// The one that the client was in when its connection dropped.
    Return(RoomId),
}

/// Something that a person in a room does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(
    clippy::large_enum_variant,
    reason = "a message lasts only until it is handled"
)]
pub enum Action {
    /// The host changes a setting. Another goal or length begins a new match.
    Configure(MatchChange),
    /// Changes between playing and watching, from the next round on.
    SetRole(Role),
    /// Says how far one is with a pick. It is ignored if there is a newer one.
    SetReadiness {
        /// [`Pick::number`](super::Pick::number).
        pick: u32,
        /// How far.
        readiness: Readiness,
    },
    /// Chooses one's own difficulty. It is ignored if there is a newer pick.
    SetDifficulty {
        /// [`Pick::number`](super::Pick::number).
        pick: u32,
        /// Which of [`Pick::difficulties`](super::Pick::difficulties).
        index: u8,
    },
    /// The host or the picker starts the countdown, for the players who are ready.
    Start,
    /// Stops playing the round with this number, and stays in the room.
    GiveUp(u32),
    /// The host answers a [`Knock`](super::Knock).
    Answer {
        /// Its id.
        knock: u32,
        /// Whether the guest may enter.
        lets_in: bool,
    },
    /// The host removes someone, who cannot enter this room again.
    Remove(MemberId),
}

/// Something that needs no room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(
    clippy::large_enum_variant,
    reason = "a message lasts only until it is handled"
)]
pub enum Request {
    /// Answered by [`Reply::Rooms`].
    Rooms,
    /// Answered by [`Reply::Board`].
    Board(BoardQuery),
    /// Answered by [`Reply::Replay`].
    Replay(ScoreId),
    /// Answered by [`Reply::Receipt`] or [`Reply::NeedsChart`]. Sending a play twice does no harm.
    Submit {
        /// What was played.
        chart: ChartId,
        /// Its file, once the server has asked for it.
        text: Option<ChartText>,
        /// A `.osr` file.
        #[serde(with = "serde_bytes")]
        replay: Vec<u8>,
    },
}

/// The answer to a message that was not refused.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    /// To all that are not a [`Request`].
    Done,
    /// The open rooms.
    Rooms(Vec<RoomListing>),
    /// The best first. Of equal scores, the earlier.
    Board(Vec<Entry>),
    /// A score and its `.osr` file, as that was submitted.
    Replay(Box<Entry>, #[serde(with = "serde_bytes")] Vec<u8>),
    /// The play is stored.
    Receipt(Box<Receipt>),
    /// The server does not have the chart yet.
    NeedsChart,
}

/// A piece of the picked song's archive.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SongPart {
    /// [`Pick::number`](super::Pick::number).
    pub pick: u32,
    /// Where in the archive it starts.
    pub offset: u32,
    /// At most [`SONG_PART_BYTES`](super::limits::SONG_PART_BYTES).
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

/// What a client sends. `Request`, `Enter`, `Act` and `Pick` each get one [`ToClient::Reply`], in
/// the order in which they were sent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(
    clippy::large_enum_variant,
    reason = "a message lasts only until it is handled"
)]
pub enum ToServer {
    /// The client's clock in milliseconds, to be sent back.
    Ping(f64),
    /// Asks for something that needs no room.
    Request(Request),
    /// Enters a room, and leaves any other.
    Enter(Destination, Role),
    /// Does something in the room.
    Act(Box<Action>),
    /// Picks the next song.
    Pick {
        /// Its difficulties, the picked one first. The server judges the lanes against these.
        texts: Vec<ChartText>,
        /// Everyone's rule set.
        rules: Rules,
        /// Everyone's speed.
        rate: f64,
        /// The size of the song, if it can be sent.
        song_bytes: Option<u32>,
    },
    /// The client's own presses.
    Presses(Presses),
    /// Asks the picker for the part of the song that starts at this offset.
    WantSong(u32),
    /// The picker's answer to [`ToClient::SongWanted`].
    SongPart(MemberId, SongPart),
    /// Leaves the room for good.
    Leave,
}

/// What a server sends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToClient {
    /// The client is let in.
    Welcome(Welcome),
    /// The host has not yet answered the knock.
    Waiting,
    /// The last message.
    Closed(Refusal),
    /// The answer to a ping.
    Pong {
        /// From the ping.
        sent_ms: f64,
        /// The server's clock.
        server_ms: f64,
    },
    /// The answer to the oldest message that is owed one.
    Reply(Result<Reply, Refusal>),
    /// The room, after a change.
    State(Box<RoomState>),
    /// The presses of the lane with this index.
    Presses(u8, Presses),
    /// This member wants the part of the picker's song that starts at this offset.
    SongWanted(MemberId, u32),
    /// A part that the client wanted.
    SongPart(SongPart),
}
