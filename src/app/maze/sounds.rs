//! Playing a board's sounds.

use crate::app::Context;
use crate::engine::audio::{Loop, Voice};
use crate::maze::level::Level;
use crate::maze::physics::{BoardState, Event};
use crate::maze::view::Cue;

/// How far to one side a sound at the board's edge is.
const STEREO_WIDTH: f32 = 0.6;

/// Knocks and the rolling loop. Dropping it stops the loop.
#[derive(Default)]
pub struct BoardSounds {
    rolling: Option<Loop>,
}

impl BoardSounds {
    /// Plays the sound of `event`, from the side of the board where it happened.
    pub fn play(cx: &mut Context, level: &Level, event: &Event) {
        let Some(cue) = Cue::of(event) else { return };
        if let Some(sample) = cx.art.sounds.get(cue.sound) {
            let pan = STEREO_WIDTH * (2.0 * event.at.x / level.size.x - 1.0) as f32;
            cx.audio.play_sample(
                sample,
                Voice {
                    pan,
                    pitch: cue.rate,
                    ..Voice::with_volume(cue.volume)
                },
            );
        }
    }

    /// Makes the loop follow the balls' speed, or fall silent if they stand still in time.
    pub fn roll(&mut self, cx: &mut Context, board: &BoardState, frozen: bool) {
        let cue = Cue::rolling(board);
        if self.rolling.is_none() {
            let sample = cx.art.sounds.get(cue.sound);
            self.rolling =
                sample.map(|sample| cx.audio.start_loop(sample, Voice::with_volume(0.0)));
        }
        if let Some(rolling) = &mut self.rolling {
            rolling.set(if frozen { 0.0 } else { cue.volume }, cue.rate);
        }
    }
}
