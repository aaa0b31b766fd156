//! Why a server says no, or goodbye.

use serde::{Deserialize, Serialize};

/// Why a server says no, or goodbye. Each is shown to the player as it is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each has its message")]
pub enum Refusal {
    #[error("a message could not be understood")]
    Malformed,
    #[error("the invitation is wrong or has been renewed; ask for the new link")]
    WrongInvitation,
    #[error("another member is called {0}; choose another name in the settings")]
    NameTaken(String),
    #[error("the club has no room for more members")]
    ClubFull,
    #[error("the owner has removed you from the club")]
    RemovedFromClub,
    #[error("only members can do that")]
    NotAMember,
    #[error("the club cannot read or save its data just now")]
    Storage,
    #[error("the club's server was stopped")]
    ServerStopped,
    #[error("this is a room, which keeps no scores and has no other rooms")]
    NotAClub,

    #[error("the chart cannot be used: {0}")]
    BadChart(String),
    #[error("the replay cannot be used: {0}")]
    BadReplay(String),
    #[error("autoplay does not count")]
    Autoplay,
    #[error("this is a copy of a replay by {0}")]
    Copy(String),
    #[error("the club has no such score, or its owner has removed it")]
    NoSuchScore,

    #[error("the room has closed")]
    NoSuchRoom,
    #[error("the club has no space for another room")]
    TooManyRooms,
    #[error("the room is full")]
    RoomFull,
    #[error("the host did not let you in")]
    NotLetIn,
    #[error("the host has removed you from the room")]
    RemovedFromRoom,
    #[error("the host has left")]
    HostLeft,
    #[error("you have entered a room from another window")]
    Replaced,
    #[error("only the host can do that")]
    NotTheHost,
    #[error("it is not your turn to pick")]
    NotThePicker,
    #[error("a song is being played")]
    Playing,
    #[error("no player is ready")]
    NobodyReady,
    #[error("that setting is out of range")]
    OutOfRange,
}
