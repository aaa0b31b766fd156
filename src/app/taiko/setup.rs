//! What a play is made from.

use std::sync::Arc;

use crate::engine::time::SongTime;
use crate::playback::{Bindings, InputSource, Player};
use crate::store::author::Author;
use crate::store::settings::{Binding, Keys};
use crate::store::songs::Loaded;
use crate::taiko::input::{InputFrame, Key};
use crate::taiko::play::Play;
use crate::taiko::replay::autoplay;
use crate::taiko::rules::{Mods, Prepared, Rules};

/// The least real time between the song's start, or a skip, and the first object.
const LEAD_IN_MS: f64 = 3000.0;

/// What to play, and who plays it.
#[derive(Clone)]
pub struct Setup {
    /// The chart and its files.
    pub loaded: Loaded,
    /// The chart with its rules and mods.
    pub prepared: Arc<Prepared>,
    /// The input of autoplay or a replay; `None` for live play.
    pub presses: Option<Arc<[InputFrame]>>,
    /// Who made the play that is watched; `None` for a new one.
    pub author: Option<Author>,
    /// Whether an earlier attempt skipped the intro, so that the next one does too.
    pub skips_intro: bool,
}

impl Setup {
    /// Live play, or autoplay if `mods` say so.
    pub fn new(loaded: Loaded, rules: Rules, mods: Mods) -> Self {
        let prepared = Prepared::new(loaded.chart.clone(), rules, mods);
        let presses = mods.plays_itself().then(|| autoplay(&prepared).into());
        Self {
            loaded,
            prepared,
            presses,
            author: None,
            skips_intro: false,
        }
    }

    /// Watches the input that `play` holds.
    pub fn watching(loaded: Loaded, play: &Play, author: Author) -> Self {
        Self {
            loaded,
            prepared: play.prepared().clone(),
            presses: Some(play.log().into()),
            author: Some(author),
            skips_intro: false,
        }
    }

    /// Whether it shows a play that was made before. That is never saved or sent as a new one.
    pub(super) fn is_replay(&self) -> bool {
        self.author.is_some()
    }

    /// A new attempt at the same chart, with the same mods.
    pub fn again(mut self) -> Self {
        self.presses
            .take_if(|_| !self.prepared.mods().plays_itself());
        self.author = None;
        self
    }

    /// Gives a new play the player's own scroll speed. A replay keeps the one that it was played at.
    pub(crate) fn use_scroll_speed(&mut self, percent: u16) {
        if !self.is_replay() {
            self.prepared = self.prepared.clone().with_scroll_speed(Some(percent));
        }
    }

    /// The moment that is just the lead-in before the first object.
    pub fn skip_target(&self) -> SongTime {
        self.prepared.start() - LEAD_IN_MS * self.prepared.mods().rate().max(1.0)
    }

    /// Where a play of the whole chart starts: at the song's start, or early enough before it.
    pub fn start(&self) -> SongTime {
        let asked = self.prepared.start() - self.loaded.chart.lead_in_ms;
        SongTime::ZERO.min(self.skip_target()).min(asked)
    }

    /// Where the next attempt starts.
    pub(super) fn first_position(&self) -> SongTime {
        match self.skips_intro {
            true => self.skip_target(),
            false => self.start(),
        }
    }

    /// Its player, who drums with `keys` if the play is live.
    pub(super) fn player(&self, keys: &Keys) -> Player {
        let source = match &self.presses {
            Some(presses) => InputSource::Recorded(presses.clone()),
            None => InputSource::Local(bindings(keys.quarters())),
        };
        Player::new(self.prepared.clone(), source)
    }
}

/// The drum that has these buttons for its quarters, from the left.
pub fn bindings(quarters: [&[Binding]; 4]) -> Bindings {
    let quarters = quarters.into_iter().zip(Key::ALL);
    let buttons =
        quarters.flat_map(|(buttons, key)| buttons.iter().map(move |bound| (bound.0, key)));
    buttons.collect()
}
