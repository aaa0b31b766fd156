//! What the taiko screens hand to one another.

use std::path::PathBuf;
use std::sync::mpsc::Sender;

use super::setup::Setup;
use super::song_assets::SongAssets;
use crate::app::Context;
use crate::engine::time::SongTime;
use crate::store::author::Author;
use crate::store::songs::Loaded;
use crate::taiko::play::Play;
use crate::taiko::rules::Summary;

/// What the play screen is to do.
pub struct PlayRequest {
    /// What to play, and who plays it.
    pub setup: Setup,
    /// The song and pictures, if another screen has loaded them.
    pub assets: Option<SongAssets>,
    /// Where the first attempt starts, if not at the beginning.
    pub position: Option<SongTime>,
    /// Whether its results are the screen beneath.
    pub is_over_results: bool,
    /// Gets the result, after which the program ends instead of showing it.
    pub report: Option<Sender<Finish>>,
}

impl PlayRequest {
    /// Plays `setup`, and saves the result unless it is a replay.
    pub fn new(setup: Setup) -> Self {
        Self {
            setup,
            assets: None,
            position: None,
            is_over_results: false,
            report: None,
        }
    }
}

/// How a play ended.
pub struct Finish {
    /// The result.
    pub summary: Summary,
    /// Where its replay is being saved, unless it was a replay already.
    pub replay: Option<PathBuf>,
}

/// A finished play, for the results screen.
pub struct Outcome {
    pub(super) loaded: Loaded,
    pub(super) assets: SongAssets,
    pub(super) play: Play,
    pub(super) author: Author,
    /// Whether a retry skips the intro.
    pub(super) skips_intro: bool,
    /// Whether the player has just played it.
    pub(super) is_fresh: bool,
    /// Whether the last miss is shown first.
    pub(super) opens_at_miss: bool,
    /// The best pass in the score list when this was made.
    pub(super) best: Option<Summary>,
}

impl Outcome {
    /// Of a play that has just ended. Make it before its score has reached the list.
    pub fn after_play(cx: &Context, loaded: Loaded, assets: SongAssets, play: &Play) -> Self {
        let is_auto = play.prepared().mods().plays_itself();
        let author = match is_auto {
            true => Author::autoplay(),
            false => Author::now(&cx.settings.player),
        };
        Self {
            is_fresh: !is_auto,
            ..Self::new(cx, loaded, assets, play.clone(), author)
        }
    }

    /// Of the whole replay that `play` holds, however much of it has been judged.
    pub fn of_replay(
        cx: &Context,
        loaded: Loaded,
        assets: SongAssets,
        play: &Play,
        player: &str,
    ) -> Self {
        let mut play = play.clone();
        play.finish();
        let author = Author {
            player: player.into(),
            played_at: None,
        };
        Self::new(cx, loaded, assets, play, author)
    }

    /// With the date of the play, in seconds since 1970.
    pub fn played_at(mut self, seconds: i64) -> Self {
        self.author.played_at = Some(seconds);
        self
    }

    fn new(cx: &Context, loaded: Loaded, assets: SongAssets, play: Play, author: Author) -> Self {
        let best = cx
            .scores
            .best(&loaded.chart.info.md5, play.prepared().rules());
        Self {
            best: best.map(|score| score.summary.clone()),
            loaded,
            assets,
            play,
            author,
            skips_intro: false,
            is_fresh: false,
            opens_at_miss: false,
        }
    }
}
