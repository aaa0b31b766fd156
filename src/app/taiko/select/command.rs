//! What the parts of song select ask of it.

use std::sync::mpsc::Sender;

use crate::club::Link;
use crate::club::protocol::ScoreId;
use crate::store::scores::Score;
use crate::store::songs::Loaded;

/// What to do with the selected difficulty once it is read.
pub enum Intent {
    Play,
    Autoplay,
    Practice,
    /// Show the results of this play of it.
    Review(Box<Score>),
    /// Let others join.
    Versus,
    /// Play beside the replay of this play of it.
    Race(Box<Score>),
    /// Watch this entry of a club's board.
    WatchEntry(Link, ScoreId),
    /// Play beside it.
    RaceEntry(Link, ScoreId),
    /// Hand it to a room.
    Pick(Sender<Loaded>),
}

#[derive(Clone, Copy)]
pub enum Dialog {
    Mods,
    Options,
    Scores,
    ClubBoard,
    Collections,
}

/// What a key, button or dialog asks of the screen.
pub enum Command {
    Start(Intent),
    Open(Dialog),
    CloseDialog,
    Random,
    UndoRandom,
    ToggleFavourite,
    Rescan,
    AddSongs,
    ShowProblems,
    ShowSettings,
    ShowProfile,
    Back,
}
