//! One play, and where its presses come from.

use std::sync::Arc;

use rtrb::Consumer;

use super::bindings::Bindings;
use super::drummer::Drummer;
use super::hit_sounds::HitSounds;
use super::scheduled_sounds::ScheduledSounds;
use crate::engine::audio::Audio;
use crate::engine::skin::Skin;
use crate::engine::skin::load::Sounds;
use crate::engine::time::SongTime;
use crate::taiko::input::InputFrame;
use crate::taiko::play::Play;
use crate::taiko::replay::autoplay;
use crate::taiko::rules::Prepared;
use crate::taiko::sounds::Cue;
use crate::taiko::view::{CounterData, Moment, Options};

/// A stream that has had to wait stays that much further behind, but no more than this.
const LONGEST_STREAM_DELAY_MS: f64 = 1000.0;

/// Where a player's presses come from.
#[derive(Clone, Debug)]
pub enum InputSource {
    /// These buttons, on this machine.
    Local(Bindings),
    /// A replay, or autoplay.
    Recorded(Arc<[InputFrame]>),
    /// [`Player::receive`], as the presses arrive from elsewhere.
    Stream {
        /// Every press up to and including this time has arrived. The play is judged no further,
        /// so no Miss is shown and then undone.
        known_until: SongTime,
    },
}

/// One play of the song, with its input and its sounds.
pub struct Player {
    play: Play,
    source: InputSource,
    sounds: HitSounds,
    scheduled: ScheduledSounds,
    /// The presses that Main has stamped for a local player.
    stamped: Option<Consumer<InputFrame>>,
    /// The presses of a stream. They may be ahead of the song.
    received: Vec<InputFrame>,
    /// How many of those the play has had.
    fed: usize,
    now: SongTime,
    /// In real milliseconds.
    offset_ms: f64,
    is_heard: bool,
    counter_data: Option<Arc<CounterData>>,
}

impl Player {
    /// A player at the start of `prepared`.
    pub fn new(prepared: Arc<Prepared>, source: InputSource) -> Self {
        Self {
            play: match &source {
                InputSource::Recorded(frames) => Play::replaying(prepared, frames),
                InputSource::Local(_) | InputSource::Stream { .. } => Play::new(prepared),
            },
            source,
            sounds: HitSounds::default(),
            scheduled: ScheduledSounds::default(),
            stamped: None,
            received: Vec::new(),
            fed: 0,
            now: SongTime::MIN,
            offset_ms: 0.0,
            is_heard: true,
            counter_data: None,
        }
    }

    /// A player who hits everything.
    pub fn autoplay(prepared: Arc<Prepared>) -> Self {
        let frames = autoplay(&prepared).into();
        Self::new(prepared, InputSource::Recorded(frames))
    }

    /// Gives it an offset of its own, in real milliseconds, on top of the song's. A local player's
    /// presses count as this much later, and the picture stays. A stream's picture moves too, so a
    /// negative offset longer than the network's delay lets its lane scroll evenly. One that
    /// proves too short grows by itself.
    pub fn with_offset(self, offset_ms: f64) -> Self {
        Self { offset_ms, ..self }
    }

    /// Silences the presses of a recording or a stream, which would lead a drummer astray.
    pub fn silent(self) -> Self {
        Self {
            is_heard: false,
            ..self
        }
    }

    /// Whether it is drummed on this machine.
    pub fn is_local(&self) -> bool {
        matches!(self.source, InputSource::Local(_))
    }

    /// The times at which it is judged and drawn, when the song's are these.
    pub(super) fn own_times(&self, judged: SongTime, drawn: SongTime, rate: f64) -> [SongTime; 2] {
        let shift = self.offset_ms * rate;
        match self.source {
            InputSource::Local(_) => [judged + shift, drawn],
            InputSource::Recorded(_) => [judged, drawn],
            InputSource::Stream { .. } => [judged + shift, drawn + shift],
        }
    }

    /// The state of the play.
    pub fn play(&self) -> &Play {
        &self.play
    }

    /// The time at which to draw the play. A stream's may be behind the song's.
    pub fn now(&self) -> SongTime {
        self.now
    }

    /// Gives its counters what they need besides the play.
    pub fn set_counter_data(&mut self, data: Arc<CounterData>) {
        self.counter_data = Some(data);
    }

    /// What the view draws of it now.
    pub fn moment<'a>(&'a self, skin: &'a Skin, options: &'a Options) -> Moment<'a> {
        Moment {
            play: &self.play,
            now: self.now,
            skin,
            options,
            counter_data: self.counter_data.as_ref(),
        }
    }

    /// Takes a stream's next `frames`, which complete it up to and including `until`. A player with
    /// another source ignores them.
    pub fn receive(&mut self, frames: &[InputFrame], until: SongTime) {
        let InputSource::Stream { known_until } = &mut self.source else {
            return;
        };
        *known_until = known_until.max(until);
        for frame in frames {
            let earliest = self.received.last().map_or(SongTime::MIN, |last| last.time);
            (self.received).push(InputFrame::new(frame.time.max(earliest), frame.held));
        }
    }

    /// Goes to `time`, earlier or later, without sounds. In a session, use
    /// [`Session::seek`](super::Session::seek).
    pub fn seek(&mut self, time: SongTime) {
        self.seek_apart(time, time);
    }

    /// Goes to `judged`, and is drawn at `drawn`.
    pub(super) fn seek_apart(&mut self, judged: SongTime, drawn: SongTime) {
        self.now = self.within_known(drawn);
        let time = self.within_known(judged);
        if time < self.play.now() {
            self.play.seek(time);
            self.fed = (self.fed).min(self.received.partition_point(|frame| frame.time <= time));
        }
        while let Some(frame) = self.next_received(time) {
            self.play.feed(frame);
        }
        self.play.seek(time);
    }

    fn within_known(&self, time: SongTime) -> SongTime {
        match self.source {
            InputSource::Stream { known_until } => time.min(known_until),
            InputSource::Local(_) | InputSource::Recorded(_) => time,
        }
    }

    fn next_received(&mut self, until: SongTime) -> Option<InputFrame> {
        let frame = *(self.received.get(self.fed)).filter(|frame| frame.time <= until)?;
        self.fed += 1;
        Some(frame)
    }

    /// Prepares it to be heard with others. Only one player `has_beats`, those that mods add.
    pub(super) fn join(&mut self, has_beats: bool) {
        if has_beats {
            self.scheduled.add_beats(self.play.prepared());
        }
        if self.is_heard && matches!(self.source, InputSource::Recorded(_)) {
            self.scheduled.add_recording(&self.play);
        }
    }

    pub(super) fn set_sounds(&mut self, sounds: &Sounds, number: usize) {
        self.sounds = HitSounds::new(self.play.prepared(), sounds, number);
    }

    pub(super) fn schedule_sounds_from(&mut self, time: SongTime) {
        self.scheduled.restart(time);
    }

    /// The part of a local player that runs on Main.
    pub(super) fn drummer(&mut self) -> Option<Drummer> {
        let InputSource::Local(bindings) = &self.source else {
            return None;
        };
        let (mut drummer, stamped) =
            Drummer::new(bindings.clone(), self.play.clone(), self.sounds.clone());
        (drummer.offset_ms, self.stamped) = (self.offset_ms, Some(stamped));
        Some(drummer)
    }

    /// Judges the presses so far, lets time pass, and starts the sounds that fall due.
    pub(super) fn advance(
        &mut self,
        audio: &mut Audio,
        judged: SongTime,
        drawn: SongTime,
        map_offset_ms: f64,
    ) {
        self.now = self.within_known(drawn);
        self.scheduled
            .update(audio, &self.sounds, &self.play, map_offset_ms);
        match self.source {
            InputSource::Recorded(_) => _ = self.play.advance(self.now),
            InputSource::Local(_) => {
                // Main has played the sounds of the keys.
                let has_no_key = |cue: &&Cue| cue.key.is_none();
                while let Some(frame) = self.stamped.as_mut().and_then(|log| log.pop().ok()) {
                    let cues = self.play.feed(frame).iter().filter(has_no_key);
                    play_now(audio, &self.sounds, cues);
                }
                let cues = self.play.advance(judged).iter().filter(has_no_key);
                play_now(audio, &self.sounds, cues);
            }
            InputSource::Stream { .. } => {
                if (-LONGEST_STREAM_DELAY_MS..0.0).contains(&self.offset_ms) {
                    let waited_ms = (drawn - self.now) / self.play.prepared().mods().rate();
                    self.offset_ms = (self.offset_ms - waited_ms).max(-LONGEST_STREAM_DELAY_MS);
                }
                let is_heard = self.is_heard;
                while let Some(frame) = self.next_received(self.now) {
                    let cues = self.play.feed(frame).iter().filter(|_| is_heard);
                    play_now(audio, &self.sounds, cues);
                }
                let cues = self.play.advance(self.now).iter().filter(|_| is_heard);
                play_now(audio, &self.sounds, cues);
            }
        }
    }
}

fn play_now<'a>(audio: &mut Audio, sounds: &HitSounds, cues: impl Iterator<Item = &'a Cue>) {
    for (sample, voice) in cues.filter_map(|cue| sounds.of(cue)) {
        audio.play_sample(sample, voice);
    }
}
