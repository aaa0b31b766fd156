//! What the parts of song select ask of it.

use crate::store::scores::Score;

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
}

#[derive(Clone, Copy)]
pub enum Dialog {
    Mods,
    Options,
    Scores,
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
