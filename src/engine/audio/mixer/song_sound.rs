//! The song, as a kira sound.

use kira::Frame;
use kira::info::Info;
use kira::sound::Sound;

use super::decoded_buffer::NumberedBuffer;
use super::levels::{GLIDE_MS, Glide, Levels, apply_ramp};
use super::links::Links;
use crate::engine::audio::clock::{MIN_RUN_MS, PlaybackState, Run};

/// What remains of the level at a cut after each frame, so that a pause or seek does not click.
const CUT_DECAY: f32 = 0.98;
/// A level that no device can show.
const INAUDIBLE: f32 = 1e-6;

pub(super) struct SongSound {
    links: Links,
    buffers: triple_buffer::Output<NumberedBuffer>,
    run: Run,
    /// The stream time at which the next block starts.
    stream_ms: f64,
    levels: Levels,
    volume: Glide,
    fade: Glide,
    last_frame: Frame,
    cut: Frame,
}

impl SongSound {
    pub fn new(links: Links, buffers: triple_buffer::Output<NumberedBuffer>) -> Self {
        Self {
            run: links.clock.runs.newest(),
            links,
            buffers,
            stream_ms: 0.0,
            levels: Levels::FULL,
            volume: Glide::default(),
            fade: Glide::at(1.0),
            last_frame: Frame::ZERO,
            cut: Frame::ZERO,
        }
    }

    fn start_run(&mut self, state: PlaybackState, from_ms: f64) {
        self.run = Run {
            state,
            since_ms: self.stream_ms,
            from_ms,
        };
        self.links.clock.runs.push(self.run);
    }

    fn apply_gains(&mut self, out: &mut [Frame], block_ms: f32) {
        let levels = self.levels;
        let volume = self
            .volume
            .advance(levels.music * levels.song, block_ms, GLIDE_MS);
        let fade = self.fade.advance(levels.fade_to, block_ms, levels.fade_ms);
        // Squaring makes a fade sound even.
        apply_ramp(out, volume.0 * fade.0.powi(2), volume.1 * fade.1.powi(2));
    }

    fn soften_cut(&mut self, out: &mut [Frame]) {
        if self.cut.left.abs().max(self.cut.right.abs()) > INAUDIBLE {
            for frame in out.iter_mut() {
                self.cut *= CUT_DECAY;
                *frame += self.cut;
            }
        }
        self.last_frame = out.last().copied().unwrap_or(self.last_frame);
    }
}

impl Sound for SongSound {
    fn on_start_processing(&mut self) {
        // The handle writes the buffer first, so a state read here never lacks its buffer.
        let state = self.links.clock.playback.get();
        self.buffers.update();
        if state.epoch != self.run.state.epoch {
            let missed_ms = (self.stream_ms - state.due_ms).max(0.0) * state.speed;
            self.start_run(state, state.position_ms + missed_ms);
            self.cut = self.last_frame;
        } else if state.speed != self.run.state.speed
            && self.stream_ms - self.run.since_ms >= MIN_RUN_MS
        {
            self.start_run(state, self.run.song_ms(self.stream_ms));
        }
        let levels = self.links.levels.get();
        if levels.fade_starts != self.levels.fade_starts {
            self.fade = Glide::at(levels.fade_from);
        }
        self.levels = levels;
    }

    fn process(&mut self, out: &mut [Frame], dt: f64, info: &Info) {
        let frame_ms = dt * 1000.0;
        let state = self.run.state;
        out.fill(Frame::ZERO);
        if let (number, Some(buffer)) = self.buffers.output_buffer_mut()
            && *number == state.buffer
            && !state.is_paused()
        {
            buffer.render(
                out,
                self.run.song_ms(self.stream_ms),
                frame_ms * state.speed,
            );
        }
        self.apply_gains(out, frame_ms as f32 * out.len() as f32);
        self.soften_cut(out);
        self.stream_ms = self.links.block_end_ms(info);
    }

    fn finished(&self) -> bool {
        false
    }
}
