//! The frame thread's handle to everything audible.

use std::ops::RangeInclusive;
use std::sync::mpsc;
use std::time::Instant;

use super::clock::{Anchor, Clock, PlaybackState, TimeSource};
use super::feeder::{self, Feed, Tempo};
use super::mixer::{self, Controls, Levels, within};
use super::output::{DeviceChoice, OfflineMixer, Remote, Status};
use super::sample::Sample;
use super::song::Song;
use super::voices::{Loop, Voice, Voices, When};
use crate::engine::spawn;
use crate::engine::time::SongTime;

/// The rates at which a song can play; others are clamped.
pub const RATES: RangeInclusive<f64> = 0.25..=4.0;
/// Seeks are clamped to a day either side of the song's start.
const MAX_POSITION_MS: f64 = 86_400_000.0;
const MAX_SONG_GAIN: f32 = 4.0;

/// What a rate does to the song's pitch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pitch {
    /// It stays the same. Without the `time-stretch` feature, this acts as [`Self::Shifted`].
    #[default]
    Kept,
    /// It rises and falls with the rate, as on a tape.
    Shifted,
}

impl Pitch {
    /// What this build can do for it.
    fn granted(self) -> Self {
        if cfg!(feature = "time-stretch") {
            self
        } else {
            Self::Shifted
        }
    }
}

/// Plays one song and any number of sound effects. No call blocks.
///
/// The clock shows the effect of each call at once. It runs with or without a song or a device,
/// from any negative time to past the song's end.
pub struct Audio {
    controls: Controls,
    feeds: mpsc::Sender<Option<Feed>>,
    output: Remote,
    voices: Voices,
    clock: Clock,
    song: Option<Song>,
    state: PlaybackState,
    pitch: Pitch,
    /// Whether the rate has been varied since the song was loaded.
    rate_varies: bool,
    levels: Levels,
}

impl Audio {
    /// Starts the workers and returns at once; they open the device, or else keep time in silence.
    pub fn start(choice: DeviceChoice) -> Self {
        let (controls, parts) = mixer::new(TimeSource::System);
        let (feeds, orders) = mpsc::channel();
        spawn("audio-decode", move || feeder::work(&orders));
        Self::new(controls, feeds, Remote::start(parts, choice))
    }

    /// The same mixer without a device, for files and tests. Time passes only when the mixer is
    /// told so, and instants count from [`OfflineMixer::now`] instead of the system's clock.
    pub fn offline(sample_rate: u32) -> (Self, OfflineMixer) {
        let (controls, parts) = mixer::new(TimeSource::Offline);
        let (feeds, orders) = mpsc::channel();
        let (remote, reports) = Remote::unconnected(sample_rate);
        let mixer = OfflineMixer::new(parts, orders, reports, sample_rate);
        (Self::new(controls, feeds, remote), mixer)
    }

    fn new(mut controls: Controls, feeds: mpsc::Sender<Option<Feed>>, output: Remote) -> Self {
        Self {
            voices: controls.add_voices(),
            clock: Clock(controls.clock.clone()),
            controls,
            feeds,
            output,
            song: None,
            state: PlaybackState::AT_REST,
            pitch: Pitch::Kept.granted(),
            rate_varies: false,
            levels: Levels::FULL,
        }
    }

    /// Replaces the song, paused at `position`, at rate 1 and full gain. `None` keeps time in silence.
    pub fn load(&mut self, song: Option<Song>, position: SongTime) {
        (self.song, self.rate_varies) = (song, false);
        (self.state.speed, self.state.rate) = (0.0, 1.0);
        self.levels.song = 1.0;
        self.fade(Some(1.0), 1.0, 0.0);
        self.seek(position);
    }

    /// Starts or resumes. The clock moves once the first sample reaches the speaker.
    pub fn play(&mut self) {
        if self.state.is_paused() {
            (self.state.speed, self.state.due_ms) = (self.state.rate, f64::INFINITY);
            self.publish_state();
        }
    }

    /// Stops at the time that is at the speaker now. Scheduled sounds wait; ringing ones ring on.
    pub fn pause(&mut self) {
        if !self.state.is_paused() {
            let position = self.now();
            self.state.speed = 0.0;
            self.decode_from(position);
        }
    }

    /// Whether the song stands still.
    pub fn is_paused(&self) -> bool {
        self.state.is_paused()
    }

    /// Goes to `position`, playing or paused as before, and drops all scheduled sounds.
    pub fn seek(&mut self, position: SongTime) {
        self.state.seeks += 1;
        self.decode_from(position);
    }

    /// Like [`seek`](Self::seek), but a song that plays goes on as if `position` had been at the
    /// speaker at a recent `instant`, whatever the device's buffer and latency are.
    pub fn seek_as_of(&mut self, position: SongTime, instant: Instant) {
        self.state.seeks += 1;
        self.decode_as_due(position, self.clock.0.stream_ms(instant));
    }

    /// Sets how many song milliseconds pass in a real one. Sound effects keep their pitch.
    ///
    /// Like a seek, it interrupts the song for a moment.
    pub fn set_rate(&mut self, rate: f64, pitch: Pitch) {
        let (rate, pitch) = (rate.clamp(*RATES.start(), *RATES.end()), pitch.granted());
        if rate.is_nan() || (rate, pitch) == (self.state.rate, self.pitch) {
            return;
        }
        let position = self.now();
        self.pitch = pitch;
        self.store_rate(rate);
        self.decode_from(position);
    }

    /// Changes the rate with no break in the sound or the clock. It may be called every frame.
    ///
    /// The pitch behaves as last set. Where it is kept, the first call for a song interrupts it as
    /// [`set_rate`](Self::set_rate) does, so make that one before playing. A later change bends
    /// the pitch by as much for a quarter of a second.
    pub fn vary_rate(&mut self, rate: f64) {
        if rate.is_nan() {
            return;
        }
        self.store_rate(rate.clamp(*RATES.start(), *RATES.end()));
        if !std::mem::replace(&mut self.rate_varies, true) && self.pitch == Pitch::Kept {
            self.decode_from(self.now());
        } else {
            self.controls.clock.playback.set(self.state);
        }
    }

    fn store_rate(&mut self, rate: f64) {
        self.state.rate = rate;
        if !self.state.is_paused() {
            self.state.speed = rate;
        }
    }

    /// Song milliseconds per real millisecond while playing.
    pub fn rate(&self) -> f64 {
        self.state.rate
    }

    /// Raises the song from silence over `ms` real milliseconds.
    pub fn fade_in(&mut self, ms: f32) {
        self.fade(Some(0.0), 1.0, ms);
    }

    /// Lowers the song to silence over `ms` real milliseconds. The clock runs on.
    pub fn fade_out(&mut self, ms: f32) {
        self.fade(None, 0.0, ms);
    }

    /// Sets the linear gains of the song and of all other sounds, from 0 to 1.
    pub fn set_volumes(&mut self, music: f32, effects: f32) {
        self.levels.music = within(music, 0.0..=1.0);
        self.levels.effects = within(effects, 0.0..=1.0);
        self.controls.levels.set(self.levels);
    }

    /// Scales the loaded song, on top of the music volume.
    pub fn set_song_gain(&mut self, gain: f32) {
        self.levels.song = within(gain, 0.0..=MAX_SONG_GAIN);
        self.controls.levels.set(self.levels);
    }

    /// The song time at the speaker now.
    pub fn now(&self) -> SongTime {
        self.clock.now()
    }

    /// Where the song is at `instant`.
    pub fn anchor(&self, instant: Instant) -> Anchor {
        self.clock.anchor(instant)
    }

    /// A reader of the same clock for another thread.
    pub fn clock(&self) -> Clock {
        self.clock.clone()
    }

    /// A way for another thread to start sounds. The mixer listens to 15 of them at a time.
    pub fn voices(&mut self) -> Voices {
        self.controls.add_voices()
    }

    /// Starts `sample` at once.
    pub fn play_sample(&mut self, sample: &Sample, voice: Voice) {
        self.voices.play(sample, voice);
    }

    /// Repeats `sample` until the returned handle is dropped.
    #[must_use = "the loop stops when its handle is dropped"]
    pub fn start_loop(&mut self, sample: &Sample, voice: Voice) -> Loop {
        self.voices.start_loop(sample, voice)
    }

    /// Starts `sample` on the very frame at which the song is at `time`, unless a seek comes first.
    ///
    /// Call it a few hundred milliseconds ahead. Returns false if thousands are waiting already.
    pub fn schedule(&mut self, sample: &Sample, voice: Voice, time: SongTime) -> bool {
        let (seeks, song_ms) = (self.state.seeks, time.ms());
        self.voices
            .order(sample, voice, When::At { seeks, song_ms })
    }

    /// Counts loads and seeks: when it changes, scheduled sounds have been dropped.
    pub fn seeks(&self) -> u64 {
        self.state.seeks
    }

    /// The newest report on the device.
    pub fn status(&mut self) -> &Status {
        self.output.status()
    }

    /// Moves to another device or buffer size, unless it is the one in use.
    pub fn choose_device(&mut self, choice: DeviceChoice) {
        self.output.choose(choice);
    }

    /// Has [`Status::devices`] listed anew.
    pub fn refresh_devices(&mut self) {
        self.output.refresh_devices();
    }

    fn fade(&mut self, from: Option<f32>, to: f32, ms: f32) {
        self.levels.start_fade(from, to, ms);
        self.controls.levels.set(self.levels);
    }

    /// Has the song decoded from `position` on, and starts an epoch there.
    fn decode_from(&mut self, position: SongTime) {
        self.decode_as_due(position, f64::INFINITY);
    }

    /// See [`PlaybackState::due_ms`].
    fn decode_as_due(&mut self, position: SongTime, due_ms: f64) {
        let position_ms = match position.ms().is_nan() {
            true => 0.0,
            false => position.ms().clamp(-MAX_POSITION_MS, MAX_POSITION_MS),
        };
        let tempo = match self.pitch {
            Pitch::Kept => Tempo {
                first: self.state.rate,
                follows: self.rate_varies.then(|| self.clock.0.clone()),
            },
            Pitch::Shifted => Tempo {
                first: 1.0,
                follows: None,
            },
        };
        let song = self.song.as_ref();
        let (feed, buffer) = song.map(|song| Feed::new(song, position_ms, tempo)).unzip();
        self.state.buffer += 1;
        (self.state.position_ms, self.state.due_ms) = (position_ms, due_ms);
        self.controls.buffers.write((self.state.buffer, buffer));
        self.publish_state();
        // Without its worker the song is silent, and the clock still runs.
        let _ = self.feeds.send(feed);
    }

    fn publish_state(&mut self) {
        self.state.epoch += 1;
        self.controls.clock.playback.set(self.state);
    }
}
