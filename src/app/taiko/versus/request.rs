//! What the versus screens are opened with.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::mpsc::Sender;
use std::time::Instant;

use super::lineup::Lineup;
use crate::app::Context;
use crate::app::taiko::song_assets::SongAssets;
use crate::playback::Player;
use crate::store::seats::{Drum, SEATS};
use crate::taiko::play::Play;
use crate::taiko::rules::Summary;

/// The drum at each seat that someone has taken. Clones share it.
pub type Seating = Rc<RefCell<[Option<Drum>; SEATS]>>;

/// Carries presses to and from other machines.
pub trait Link {
    /// Called in each frame of the play, before the players are judged. They are in the order of
    /// the lineup. An error ends the play, and is shown.
    fn exchange(&mut self, players: &mut [Player]) -> anyhow::Result<()>;

    /// Called in each frame after the lanes are drawn, to draw over them.
    fn show(&mut self, _cx: &mut Context) {}

    /// Called when the screen closes. There are no players if the song never started.
    fn end(&mut self, _players: &[Player]) {}

    /// Whether the screen beneath shows the results, as another machine has judged them.
    fn has_own_results(&self) -> bool {
        false
    }
}

/// What the versus screen is to do.
pub struct VersusRequest {
    /// Who plays.
    pub lineup: Lineup,
    /// The song and pictures, if another screen has loaded them.
    pub assets: Option<SongAssets>,
    /// When the song is at [`Lineup::start`], if others play along elsewhere.
    pub start: Option<Instant>,
    /// What feeds the streamed lanes.
    pub link: Option<Box<dyn Link>>,
    /// Whether its results are the screen beneath.
    pub is_over_results: bool,
    /// Gets each lane's result, after which the program ends instead of showing them.
    pub report: Option<Sender<Vec<LaneFinish>>>,
}

impl VersusRequest {
    /// Plays `lineup` as soon as its song is loaded.
    pub fn new(lineup: Lineup) -> Self {
        Self {
            lineup,
            assets: None,
            start: None,
            link: None,
            is_over_results: false,
            report: None,
        }
    }
}

/// How one lane ended.
pub struct LaneFinish {
    /// Who played.
    pub name: String,
    /// From 1.
    pub place: usize,
    /// The result.
    pub summary: Summary,
    /// Where a local player's replay is being saved.
    pub replay: Option<PathBuf>,
}

/// Finished plays, for the results that compare them.
pub struct VersusOutcome {
    /// Who played.
    pub lineup: Lineup,
    /// One for each lane, with [`Play::finish`] called.
    pub plays: Vec<Play>,
    /// The song and pictures.
    pub assets: SongAssets,
    /// Whether this machine can play it again by itself.
    pub allows_retry: bool,
}
