//! The frame thread's handle to everything audible.

use std::ops::RangeInclusive;
use std::sync::mpsc;
use std::time::Instant;

use super::clock::{Anchor, Clock, Course};
use super::feeder::{self, Feed};
use super::mixer::{self, Controls, Levels, within};
use super::output::{DeviceChoice, OfflineMixer, Remote, Status};
use super::voices::When;
use super::{Loop, Sample, Song, Voice, Voices};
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
    /// It stays, as in Double Time.
    #[default]
    Kept,
    /// It follows the rate, as in Nightcore.
    Shifted,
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
    course: Course,
    pitch: Pitch,
    levels: Levels,
}

impl Audio {
    /// Starts the workers and returns at once; they open the device, or else keep time in silence.
    pub fn start(choice: DeviceChoice) -> Self {
        let (controls, parts) = mixer::new();
        let (feeds, orders) = mpsc::channel();
        spawn("audio-decode", move || feeder::work(&orders));
        Self::new(controls, feeds, Remote::start(parts, choice))
    }

    /// The same mixer without threads or a device: time passes only as sound is rendered.
    pub fn offline(sample_rate: u32) -> (Self, OfflineMixer) {
        let (controls, parts) = mixer::new();
        let (feeds, orders) = mpsc::channel();
        let audio = Self::new(controls, feeds, Remote::unconnected(sample_rate));
        (audio, OfflineMixer::new(parts, orders, sample_rate))
    }

    fn new(mut controls: Controls, feeds: mpsc::Sender<Option<Feed>>, output: Remote) -> Self {
        Self {
            voices: controls.add_voices(),
            clock: Clock(controls.clockwork.clone()),
            controls,
            feeds,
            output,
            song: None,
            course: Course::AT_REST,
            pitch: Pitch::Kept,
            levels: Levels::FULL,
        }
    }

    /// Replaces the song, paused at `position`, at rate 1 and full gain. `None` keeps time in silence.
    pub fn load(&mut self, song: Option<Song>, position: SongTime) {
        self.song = song;
        (self.course.speed, self.course.rate) = (0.0, 1.0);
        self.levels.song = 1.0;
        self.fade(Some(1.0), 1.0, 0.0);
        self.seek(position);
    }

    /// Starts or resumes. The clock moves once the first sample reaches the speaker.
    pub fn play(&mut self) {
        if self.course.is_paused() {
            self.course.speed = self.course.rate;
            self.publish_course();
        }
    }

    /// Stops at the time that is at the speaker now. Scheduled sounds wait; ringing ones ring on.
    pub fn pause(&mut self) {
        if !self.course.is_paused() {
            let position = self.now();
            self.course.speed = 0.0;
            self.wind_to(position);
        }
    }

    /// Whether the song stands still.
    pub fn is_paused(&self) -> bool {
        self.course.is_paused()
    }

    /// Goes to `position`, playing or paused as before, and drops all scheduled sounds.
    pub fn seek(&mut self, position: SongTime) {
        self.course.seeks += 1;
        self.wind_to(position);
    }

    /// Sets how many song milliseconds pass in a real one. Sound effects keep their pitch.
    pub fn set_rate(&mut self, rate: f64, pitch: Pitch) {
        let rate = rate.clamp(*RATES.start(), *RATES.end());
        if rate.is_nan() || (rate, pitch) == (self.course.rate, self.pitch) {
            return;
        }
        let position = self.now();
        (self.course.rate, self.pitch) = (rate, pitch);
        if !self.course.is_paused() {
            self.course.speed = rate;
        }
        self.wind_to(position);
    }

    /// Song milliseconds per real millisecond while playing.
    pub fn rate(&self) -> f64 {
        self.course.rate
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

    /// Scales the loaded song, on top of the music volume, as its chart may ask.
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
        let (seeks, song_ms) = (self.course.seeks, time.ms());
        self.voices
            .order(sample, voice, When::At { seeks, song_ms })
    }

    /// Counts loads and seeks: when it changes, scheduled sounds have been dropped.
    pub fn seeks(&self) -> u64 {
        self.course.seeks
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
    fn wind_to(&mut self, position: SongTime) {
        let position_ms = match position.ms().is_nan() {
            true => 0.0,
            false => position.ms().clamp(-MAX_POSITION_MS, MAX_POSITION_MS),
        };
        let tempo = match self.pitch {
            Pitch::Kept => self.course.rate,
            Pitch::Shifted => 1.0,
        };
        let song = self.song.as_ref();
        let (feed, reel) = song.map(|song| Feed::new(song, position_ms, tempo)).unzip();
        // Without its worker the song is silent, and the clock still runs.
        let _ = self.feeds.send(feed);
        self.course.reel += 1;
        self.course.position_ms = position_ms;
        self.controls.reels.write((self.course.reel, reel));
        self.publish_course();
    }

    fn publish_course(&mut self) {
        self.course.epoch += 1;
        self.controls.clockwork.course.set(self.course);
    }
}
