//! What an export shows.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use crate::bundled;
use crate::engine::skin::Skin;
use crate::engine::skin::load::Sounds;
use crate::engine::sprite::UVec2;
use crate::engine::time::SongTime;
use crate::playback::{InputSource, Player};
use crate::store::author::Author;
use crate::store::play_files::PlayFiles;
use crate::store::songs::stored_play;
use crate::taiko::input::InputFrame;
use crate::taiko::play::Play;
use crate::taiko::rating::Rating;
use crate::taiko::rules::Prepared;
use crate::taiko::view::results::Card;
use crate::taiko::view::{CounterData, Options, elements, wanted_counters};

/// How long an export runs on after the last judgement, and before an object at a negative time.
const MARGIN_MS: f64 = 2000.0;

/// A play whose presses are known, with how it looks and sounds.
#[derive(Clone)]
pub struct Performance {
    /// The chart with its mods and rules.
    pub prepared: Arc<Prepared>,
    /// A replay's frames, or autoplay's.
    pub presses: Vec<InputFrame>,
    /// The skin and the chart's folder.
    pub files: PlayFiles,
    /// The looks.
    pub options: Options,
    /// Who played, for the results.
    pub author: Author,
    /// The replay of the player's best play, for the counter of the gap to it.
    pub best_replay: Option<PathBuf>,
}

impl Performance {
    /// The player, before the first press.
    pub(super) fn player(&self) -> Player {
        let source = InputSource::Recorded(self.presses.as_slice().into());
        Player::new(self.prepared.clone(), source)
    }

    /// The same, with all that the counters need. Slow.
    pub(super) fn player_with_counters(&self, skin: &Skin) -> Player {
        let best = || stored_play(&self.files.chart, self.best_replay.as_ref()?).ok();
        let mut player = self.player();
        player.set_counter_data(CounterData::new(
            &self.prepared,
            wanted_counters(&self.options, skin),
            best,
        ));
        player
    }

    /// The play, judged to its end.
    pub(super) fn finished(&self) -> Play {
        let mut play = Play::replaying(self.prepared.clone(), &self.presses);
        play.finish();
        play
    }

    /// What its results say. Slow.
    pub(super) fn card(&self) -> Card {
        let mut card = Card::of(&self.finished(), self.options.original_titles);
        card.rate(&Rating::of(self.prepared.chart(), self.prepared.mods()));
        card.author = self.author.to_string();
        card
    }

    /// From song time 0, or earlier if an object is, until a little after the play is over.
    pub fn span(&self) -> Range<SongTime> {
        let (start, end) = (
            self.prepared.start(),
            self.finished()
                .tally()
                .failed
                .unwrap_or(self.prepared.end()),
        );
        let start = if start < SongTime::ZERO {
            start - MARGIN_MS
        } else {
            SongTime::ZERO
        };
        start..end.max(start) + MARGIN_MS
    }

    /// The skin's sounds, without decoding any image, and what is wrong with their files.
    pub(super) fn sounds(&self) -> (Sounds, Option<String>) {
        let mut loader = bundled::skin_loader(&[elements::sounds::HITS, elements::sounds::EVENTS]);
        let skin = loader.load(&self.files.skin_request(UVec2::ONE));
        (Sounds::new(&skin), skin.warning())
    }
}
