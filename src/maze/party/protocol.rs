//! The messages between the page and the host. `page/protocol.js` describes the same ones.

use serde::{Deserialize, Serialize, Serializer};

use super::picture::{Maze, Pieces};
use crate::maze::ring::{MAX_BALLS, MazeId, Mode, Phase, Seat};

/// Why a request was not carried out. The message is shown to the player.
#[derive(Clone, Copy, Debug, Serialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    #[error("There is nothing here. Scan the code on the host's screen.")]
    NotFound,
    #[error("The host did not understand the request.")]
    Malformed,
    #[error("The request is too large.")]
    TooLarge,
    #[error("This link is mistyped or out of date. Scan the code on the host's screen.")]
    WrongToken,
    #[error("The room is full. Try again when someone has left.")]
    Full,
    #[error("Too many requests. Try again in a moment.")]
    TooFast,
    #[error("The host ended the party.")]
    Ended,
    #[error("The host removed you from the party.")]
    Removed,
    #[error("The room was full, so your seat went to a newcomer while your phone was silent.")]
    Yielded,
    #[error("You have joined on another page, so this one has no seat.")]
    Moved,
    #[error("You left the party.")]
    Left,
    /// The secret was never this party's, or is long forgotten.
    #[error("The party that you were in has ended.")]
    NoSeat,
}

#[derive(Deserialize)]
pub struct LobbyRequest {
    pub token: String,
    /// A secret that the browser made and keeps, by which it is known when it comes back.
    #[serde(default)]
    pub browser: String,
}

/// What the join screen shows.
#[derive(Serialize)]
pub struct LobbyInfo {
    pub players: usize,
    pub seats: usize,
    pub name_chars: usize,
    pub colours: Vec<Swatch>,
    /// The seats that this browser can take back, the last used first.
    pub kept: Vec<KeptSeat>,
}

#[derive(Serialize)]
pub struct Swatch {
    pub name: &'static str,
    pub css: String,
    pub taken: bool,
}

#[derive(Serialize)]
pub struct KeptSeat {
    pub name: String,
    /// An index into the lobby's colours.
    pub colour: usize,
    pub goals: u32,
}

#[derive(Deserialize)]
pub struct Join {
    #[serde(flatten)]
    pub lobby: LobbyRequest,
    #[serde(default)]
    pub name: String,
    /// An index into the lobby's colours.
    #[serde(default)]
    pub colour: usize,
}

/// The name and the colour differ from those asked for if they were taken.
#[derive(Serialize)]
pub struct Seated {
    pub seat: Seat,
    pub secret: String,
    pub name: String,
    pub colour: usize,
}

#[derive(Deserialize)]
pub struct Ready {
    pub secret: String,
    pub ready: bool,
}

#[derive(Deserialize)]
pub struct Leave {
    pub secret: String,
}

/// A tilt, and what the page knows already.
#[derive(Deserialize)]
pub struct Play {
    pub secret: String,
    /// Counts the page's requests, which may overtake one another.
    pub sequence: u32,
    /// The sine of the tilt to the right.
    pub x: f64,
    /// The sine of the tilt down the screen.
    pub y: f64,
    /// The newest frame's.
    #[serde(default)]
    pub tick: u64,
    /// The roster's version.
    #[serde(default)]
    pub roster: u64,
    #[serde(default)]
    pub mazes: Vec<MazeId>,
}

/// What the page did not know yet.
#[derive(Serialize)]
pub struct Update<'a> {
    pub seat: Seat,
    pub tick: u64,
    pub frames: &'a [Frame],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub mazes: Vec<Maze>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub roster: Option<&'a Roster>,
    pub left_ms: Option<u64>,
    pub rejoin_ms: Option<u64>,
    pub applied: Applied,
}

/// The newest tilt that the physics has used.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Applied {
    pub sequence: u32,
    /// From its arrival to the tick that first used it.
    pub wait_us: u32,
}

/// One board at one tick.
#[derive(Clone, Serialize)]
pub struct Frame {
    pub tick: u64,
    pub maze: MazeId,
    #[serde(serialize_with = "present")]
    pub balls: [Option<Ball>; MAX_BALLS as usize],
    #[serde(serialize_with = "present", skip_serializing_if = "all_absent")]
    pub cues: Cues,
    #[serde(skip_serializing_if = "Pieces::is_empty")]
    pub pieces: Pieces,
}

/// Its id, x, y and how far it has sunk, in hundredths, and 1 if it has come out of a portal and is
/// still in it.
#[derive(Clone, Copy, Serialize)]
pub struct Ball(pub u32, pub i32, pub i32, pub i32, pub u8);

/// At most one of each kind.
pub type Cues = [Option<Cue>; 4];

/// Something that the player should feel.
#[derive(Clone, Copy, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Cue {
    Bump { strength: f32 },
    Hole,
    Goal { to: Option<Seat> },
    Gift { from: Seat },
}

fn present<S: Serializer>(slots: &[Option<impl Serialize>], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(slots.iter().flatten())
}

fn all_absent(cues: &Cues) -> bool {
    cues.iter().all(Option::is_none)
}

#[derive(Default, PartialEq, Serialize)]
pub struct Roster {
    pub version: u64,
    pub mode: Mode,
    pub phase: Phase,
    pub paused: bool,
    pub timed_out: bool,
    /// In the ring's order.
    pub players: Vec<Entry>,
    pub standings: Vec<Ranked>,
}

#[derive(PartialEq, Serialize)]
pub struct Ranked {
    pub place: usize,
    pub seat: Seat,
    pub name: String,
    pub colour: String,
    pub goals: u32,
}

#[derive(PartialEq, Serialize)]
pub struct Entry {
    pub seat: Seat,
    pub name: String,
    pub colour: String,
    pub lives: u8,
    pub goals: u32,
    pub balls: u8,
    pub ready: bool,
    pub state: Presence,
}

#[derive(PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Presence {
    Playing,
    Out,
    Away,
}
