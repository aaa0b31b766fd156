//! Keeping a play that is over, and going on to its results.

use crate::app::Context;
use crate::app::taiko::gameplay::Gameplay;
use crate::app::taiko::requests::{Finish, Outcome};

/// The results wait this long at most for their score to reach the disk.
const SAVE_PATIENCE_MS: f64 = 3000.0;
/// From the last judgement to the results, in real milliseconds.
pub const OUTRO_MS: f64 = 1000.0;
/// From the last judgement to saving. By then no press that counts is still on its way.
pub const SETTLE_MS: f64 = 250.0;

/// A play that is over. Its results are made as it is saved, so that both say the same.
pub struct Ending {
    pub finish: Finish,
    pub outcome: Outcome,
    kept_ms: f64,
}

impl Ending {
    /// Saves the play of `game`, unless it is a replay.
    pub fn keep(cx: &mut Context, game: &Gameplay) -> Self {
        let (play, assets) = (game.play(), game.assets.clone());
        let (loaded, is_replay) = (game.setup.loaded.clone(), game.setup.is_replay());
        let replay = (!is_replay).then(|| cx.keep_own_play(&loaded, play));
        if game.is_live() {
            game.note_timing(cx);
        }
        let mut outcome = match is_replay {
            true => Outcome::of_replay(cx, loaded, assets, play, ""),
            false => Outcome::after_play(cx, loaded, assets, play),
        };
        outcome.author = game.setup.author.clone().unwrap_or(outcome.author);
        outcome.skips_intro = game.setup.skips_intro;
        Self {
            finish: Finish {
                summary: play.summary(),
                replay,
            },
            outcome,
            kept_ms: cx.ui.clock_ms,
        }
    }

    /// Whether the results may be shown: a score that the player has seen survives a crash.
    pub fn is_safe(&self, cx: &Context) -> bool {
        is_saved(cx, self.kept_ms)
    }
}

/// Whether the scores that were kept at `kept_ms` are on the disk, or have been waited for enough.
pub fn is_saved(cx: &Context, kept_ms: f64) -> bool {
    cx.scores.is_idle() || cx.ui.clock_ms - kept_ms > SAVE_PATIENCE_MS
}
