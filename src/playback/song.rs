//! The one place that drives the song.

use std::time::Instant;

use super::device_watch::{DeviceEvent, DeviceWatch};
use super::offsets::Offsets;
use crate::engine::audio::{Audio, Clock, Pitch, RATES, Song};
use crate::engine::time::SongTime;
use crate::taiko::rules::Mods;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Playing,
    Paused,
    /// Paused until this instant.
    Resuming(Instant),
}

/// The song that is loaded: its rate, pause, position and offsets, and the loss of its device.
///
/// [`Audio`] holds one song, so loading another one ends this one.
pub struct SongPlayback {
    clock: Clock,
    state: State,
    /// The rate that the mods ask for.
    rate: f64,
    pitch: Pitch,
    /// A viewer's factor on that rate.
    speed: f64,
    offsets: Offsets,
    /// Keeps a [`PressClock`] up to date.
    shared_offsets: Option<triple_buffer::Input<Offsets>>,
    device: DeviceWatch,
    /// [`Audio::seeks`] after the last load or seek that was made here.
    seeks: u64,
}

impl SongPlayback {
    /// Loads `song`, paused at `position`. With `None`, time passes in silence.
    pub fn load(audio: &mut Audio, song: Option<Song>, position: SongTime) -> Self {
        audio.load(song, position);
        Self {
            clock: audio.clock(),
            state: State::Paused,
            rate: 1.0,
            pitch: Pitch::Kept,
            speed: 1.0,
            offsets: Offsets::default(),
            shared_offsets: None,
            device: DeviceWatch::new(audio.status()),
            seeks: audio.seeks(),
        }
    }

    /// Ends whichever song is loaded, and drops the sounds that were still to come.
    pub fn unload(audio: &mut Audio) {
        audio.load(None, SongTime::ZERO);
    }

    /// Whether `audio` still holds this song.
    pub fn is_loaded(&self, audio: &Audio) -> bool {
        self.seeks == audio.seeks()
    }

    /// The song time at the speaker now, before any offset.
    pub fn position(&self) -> SongTime {
        self.clock.now()
    }

    /// Whether the song stands still.
    pub fn is_paused(&self) -> bool {
        self.state != State::Playing
    }

    /// Starts or resumes the song.
    pub fn resume(&mut self, audio: &mut Audio) {
        self.set_state(audio, State::Playing);
    }

    /// Resumes in the first [`Session::advance`](super::Session::advance) from `instant` on, unless
    /// the song is paused or its device is lost before.
    pub fn resume_at(&mut self, audio: &mut Audio, instant: Instant) {
        self.set_state(audio, State::Resuming(instant));
    }

    /// Pauses until it is told to resume, whatever the device does.
    pub fn pause(&mut self, audio: &mut Audio) {
        self.set_state(audio, State::Paused);
    }

    /// Pauses the song if it plays, and otherwise resumes it.
    pub fn toggle_pause(&mut self, audio: &mut Audio) {
        match self.is_paused() {
            true => self.resume(audio),
            false => self.pause(audio),
        }
    }

    fn set_state(&mut self, audio: &mut Audio, state: State) {
        (self.state, self.device.is_waiting) = (state, false);
        match state {
            State::Playing => audio.play(),
            State::Paused | State::Resuming(_) => audio.pause(),
        }
    }

    pub(super) fn resume_if_due(&mut self, audio: &mut Audio, now: Instant) {
        if matches!(self.state, State::Resuming(instant) if instant <= now) {
            self.resume(audio);
        }
    }

    pub(super) fn seek(&mut self, audio: &mut Audio, position: SongTime) {
        audio.seek(position);
        self.seeks = audio.seeks();
    }

    /// Has the song play on as if it had been at `position` at `instant`, as it was on other
    /// machines. Call it as the song starts, since it drops the sounds that are scheduled.
    pub fn fall_in_step(&mut self, audio: &mut Audio, position: SongTime, instant: Instant) {
        audio.seek_as_of(position, instant);
        self.seeks = audio.seeks();
    }

    /// Song milliseconds per real millisecond while playing.
    pub fn rate(&self) -> f64 {
        (self.rate * self.speed).clamp(*RATES.start(), *RATES.end())
    }

    /// Takes the starting rate of `mods`, and what they do to the pitch.
    pub fn set_mods(&mut self, audio: &mut Audio, mods: &Mods) {
        self.rate = mods.rate();
        self.pitch = match mods.keeps_pitch() {
            true => Pitch::Kept,
            false => Pitch::Shifted,
        };
        audio.set_rate(self.rate(), self.pitch);
    }

    /// Follows a mod that changes the rate during the song.
    pub(super) fn vary_rate(&mut self, audio: &mut Audio, rate: f64) {
        self.rate = rate;
        audio.vary_rate(self.rate());
    }

    /// Multiplies the rate by `speed`, as for watching in slow motion.
    pub fn set_speed(&mut self, audio: &mut Audio, speed: f64) {
        self.speed = speed;
        audio.set_rate(self.rate(), self.pitch);
    }

    /// Has the pitch stay or follow the rate, whatever the mods say.
    pub fn set_pitch(&mut self, audio: &mut Audio, pitch: Pitch) {
        self.pitch = pitch;
        audio.set_rate(self.rate(), pitch);
    }

    /// Scales the song, on top of the music volume.
    pub(super) fn set_gain(&self, audio: &mut Audio, gain: f32) {
        audio.set_song_gain(gain);
    }

    /// Raises the song from silence over `ms` real milliseconds.
    pub fn fade_in(&self, audio: &mut Audio, ms: f32) {
        audio.fade_in(ms);
    }

    /// Lowers the song to silence over `ms` real milliseconds. Its time runs on.
    pub fn fade_out(&self, audio: &mut Audio, ms: f32) {
        audio.fade_out(ms);
    }

    pub(super) fn offsets(&self) -> Offsets {
        self.offsets
    }

    /// Changes the offsets, also for the presses that Main stamps from now on.
    pub fn set_offsets(&mut self, offsets: Offsets) {
        self.offsets = offsets;
        if let Some(shared) = &mut self.shared_offsets {
            shared.write(offsets);
        }
    }

    /// The time that a press at `instant` counts as.
    pub fn judged_at(&self, instant: Instant) -> SongTime {
        self.offsets.judged(self.clock.at(instant), self.rate())
    }

    /// The time to draw in a frame that is seen at `instant`.
    pub fn drawn_at(&self, instant: Instant) -> SongTime {
        self.offsets.drawn(self.clock.at(instant), self.rate())
    }

    /// Gives another thread the times of presses. Only the newest one follows the offsets.
    pub(super) fn press_clock(&mut self) -> PressClock {
        let (shared, offsets) = triple_buffer::triple_buffer(&self.offsets);
        self.shared_offsets = Some(shared);
        PressClock {
            clock: self.clock.clone(),
            offsets,
        }
    }

    /// Call once a frame. Pauses the song if its device has been lost or exchanged.
    pub fn follow_device(&mut self, audio: &mut Audio) -> Option<DeviceEvent> {
        let event = (self.device).poll(audio.status(), self.state != State::Paused);
        if event == Some(DeviceEvent::Interrupted) {
            self.state = State::Paused;
            audio.pause();
        }
        event
    }
}

/// [`SongPlayback::judged_at`] for another thread.
pub(super) struct PressClock {
    clock: Clock,
    offsets: triple_buffer::Output<Offsets>,
}

impl PressClock {
    /// The time that a press at `instant` counts as for a player whose own offset is `offset_ms`,
    /// and whether the song is paused.
    pub fn read(&mut self, instant: Instant, offset_ms: f64) -> (SongTime, bool) {
        let anchor = self.clock.anchor(instant);
        let time = self.offsets.read().judged(anchor.position, anchor.rate);
        (time + offset_ms * anchor.rate, anchor.paused)
    }
}
