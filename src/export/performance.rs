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
use crate::taiko::versus::Criterion;
use crate::taiko::view::results::Card;
use crate::taiko::view::versus::{LanesView, Scoreboard};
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
    /// Other plays of the song at the same rate. If there are any, each play has a lane.
    pub rivals: Vec<Rival>,
    /// What the play and its rivals are compared by.
    pub criterion: Criterion,
}

/// A play in a lane beside that of a [`Performance`].
#[derive(Clone)]
pub struct Rival {
    /// Who played.
    pub name: String,
    /// The chart with its mods and rules.
    pub prepared: Arc<Prepared>,
    /// The replay's frames.
    pub presses: Arc<[InputFrame]>,
}

/// What the results at the end of a video say.
pub(super) enum Results {
    Alone(Box<Card>),
    Versus(Box<Scoreboard>),
}

impl Performance {
    /// The name, the chart and the presses of the player, and then of each rival.
    fn lanes(&self) -> impl Iterator<Item = (&str, &Arc<Prepared>, &[InputFrame])> {
        let own = (&self.author.player[..], &self.prepared, &self.presses[..]);
        let rivals = self.rivals.iter();
        let rivals = rivals.map(|rival| (&rival.name[..], &rival.prepared, &rival.presses[..]));
        [own].into_iter().chain(rivals)
    }

    /// The player and the rivals, before the first press.
    pub(super) fn players(&self) -> Vec<Player> {
        let players = self.lanes().map(|(_, prepared, presses)| {
            Player::new(prepared.clone(), InputSource::Recorded(presses.into()))
        });
        players.collect()
    }

    /// What draws them, if there are rivals.
    pub(super) fn lanes_view(&self) -> Option<LanesView> {
        let players = self.lanes().map(|(name, prepared, _)| (name, &**prepared));
        (!self.rivals.is_empty()).then(|| LanesView::new(players, self.criterion))
    }

    /// The players, of whom the first has all that the counters need. Slow.
    pub(super) fn players_with_counters(&self, skin: &Skin) -> Vec<Player> {
        let best = || stored_play(&self.files.chart, self.best_replay.as_ref()?).ok();
        let mut players = self.players();
        players[0].set_counter_data(CounterData::new(
            &self.prepared,
            wanted_counters(&self.options, skin),
            best,
        ));
        players
    }

    /// Each play, judged to its end.
    pub(super) fn finished(&self) -> Vec<Play> {
        let plays = self.lanes().map(|(_, prepared, presses)| {
            let mut play = Play::replaying(prepared.clone(), presses);
            play.finish();
            play
        });
        plays.collect()
    }

    /// What its results say. Slow.
    pub(super) fn results(&self) -> Results {
        let (plays, original) = (self.finished(), self.options.original_titles);
        if !self.rivals.is_empty() {
            let names = Vec::from_iter(self.lanes().map(|(name, ..)| name));
            let board = Scoreboard::new(&names, &plays, self.criterion, original);
            return Results::Versus(board.into());
        }
        let mut card = Card::of(&plays[0], original);
        card.rate(&Rating::of(self.prepared.chart(), self.prepared.mods()));
        card.author = self.author.to_string();
        Results::Alone(card.into())
    }

    /// From song time 0, or earlier if an object is, until a little after every play is over.
    pub fn span(&self) -> Range<SongTime> {
        let (mut start, mut end) = (SongTime::MAX, SongTime::MIN);
        for play in self.finished() {
            start = start.min(play.prepared().start());
            end = end.max(play.tally().failed.unwrap_or(play.prepared().end()));
        }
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
