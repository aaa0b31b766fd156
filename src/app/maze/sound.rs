//! What is heard of one board.

use crate::app::Context;
use crate::engine::audio::{Loop, Voice};
use crate::maze::level::Level;
use crate::maze::physics::{BoardState, Event};
use crate::maze::view::Cue;

/// How far to one side a sound at the board's edge is.
const STEREO_WIDTH: f32 = 0.6;

/// The sounds that go on, in the order of [`Cue::loops`]. Each starts when it is first heard.
#[derive(Default)]
pub struct BoardSound([Option<Loop>; 5]);

impl BoardSound {
    /// Plays the sound of `event`, from the side of the board where it happened.
    pub fn hear(cx: &mut Context, level: &Level, event: &Event) {
        if let Some(cue) = Cue::of(event)
            && let Some(sample) = cx.art.sounds.get(cue.sound)
        {
            let mut voice = Voice::with_volume(cue.volume);
            voice.pan = STEREO_WIDTH * (2.0 * event.at.x / level.size.x - 1.0) as f32;
            voice.pitch = cue.rate;
            cx.audio.play_sample(sample, voice);
        }
    }

    /// Call once a frame.
    pub fn follow(&mut self, cx: &mut Context, level: &Level, board: &BoardState, is_paused: bool) {
        for (playing, cue) in self.0.iter_mut().zip(Cue::loops(level, board)) {
            if playing.is_none() && cue.volume > 0.0 {
                let sample = cx.art.sounds.get(cue.sound);
                *playing = sample.map(|it| cx.audio.start_loop(it, Voice::with_volume(0.0)));
            }
            if let Some(playing) = playing {
                playing.set(if is_paused { 0.0 } else { cue.volume }, cue.rate);
            }
        }
    }
}
