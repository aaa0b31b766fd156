//! Song time for any instant, on any thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::time::Instant;

use bytemuck::{Pod, Zeroable};

use super::latest::Latest;
use super::timeline::Line;
use crate::engine::time::SongTime;

/// A varying rate is followed in steps that are at least this far apart, in stream time.
pub(super) const MIN_RUN_MS: f64 = 8.0;
/// The runs that are remembered. They cover a second or more, which outlasts a device's latency.
const KEPT_RUNS: usize = 128;

/// What the handle has told the song to do.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct PlaybackState {
    /// Counts the commands that break the flow of song time.
    pub epoch: u64,
    /// Counts seeks, which drop scheduled sounds.
    pub seeks: u64,
    /// Numbers the decoded buffer that holds the song from `position_ms` on.
    pub buffer: u64,
    /// The song time at which this epoch starts.
    pub position_ms: f64,
    /// The stream time at which `position_ms` was due to be heard. A mixer that starts later leaves
    /// out what it has missed. With infinity, nothing is left out.
    pub due_ms: f64,
    /// Song time per stream time; 0 while paused.
    pub speed: f64,
    /// What the speed is while playing.
    pub rate: f64,
}

impl PlaybackState {
    pub const AT_REST: Self = Self {
        epoch: 0,
        seeks: 0,
        buffer: 0,
        position_ms: 0.0,
        due_ms: f64::INFINITY,
        speed: 0.0,
        rate: 1.0,
    };

    pub fn is_paused(&self) -> bool {
        self.speed == 0.0
    }
}

/// A stretch of the song that is mixed at one speed.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Run {
    pub state: PlaybackState,
    /// The stream time at which it starts.
    pub since_ms: f64,
    /// The song time at which it starts.
    pub from_ms: f64,
}

impl Run {
    /// The song time that was mixed at `stream_ms`.
    pub fn song_ms(&self, stream_ms: f64) -> f64 {
        self.from_ms + (stream_ms - self.since_ms).max(0.0) * self.state.speed
    }
}

/// The latest runs. The speaker lags the mixer, so it may still be playing an earlier one.
pub(super) struct Runs {
    ring: Box<[Latest<Run>]>,
    newest: AtomicUsize,
}

impl Runs {
    fn new() -> Self {
        let first = Run {
            state: PlaybackState::AT_REST,
            since_ms: 0.0,
            from_ms: 0.0,
        };
        Self {
            ring: (0..KEPT_RUNS).map(|_| Latest::new(first)).collect(),
            newest: AtomicUsize::new(0),
        }
    }

    /// Only the mixer calls this.
    pub fn push(&self, run: Run) {
        let index = (self.newest.load(Ordering::Relaxed) + 1) % KEPT_RUNS;
        self.ring[index].set(run);
        self.newest.store(index, Ordering::Release);
    }

    pub fn newest(&self) -> Run {
        self.ring[self.newest.load(Ordering::Acquire)].get()
    }

    /// The song time at `stream_ms`, unless the mixer has not reached `epoch` yet.
    fn song_ms(&self, epoch: u64, stream_ms: f64) -> Option<f64> {
        let newest = self.newest.load(Ordering::Acquire);
        // The oldest is left out, since the mixer may be replacing it.
        let runs = (0..KEPT_RUNS - 1).map(|age| (newest + KEPT_RUNS - age) % KEPT_RUNS);
        let mut song_ms = None;
        for run in runs.map(|index| self.ring[index].get()) {
            if run.state.epoch != epoch {
                break;
            }
            song_ms = Some(run.song_ms(stream_ms));
            if run.since_ms <= stream_ms {
                break;
            }
        }
        song_ms
    }
}

/// What makes time pass.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum TimeSource {
    /// The system's clock, which the output fits the stream to.
    System,
    /// The offline mixer. An instant is then the stream time after [`ClockState::origin`].
    Offline,
}

/// The clock's state, which the handle and the mixer write.
pub(super) struct ClockState {
    source: TimeSource,
    /// The instant at which wall time is 0.
    pub origin: Instant,
    /// Written by the handle.
    pub playback: Latest<PlaybackState>,
    /// Written by the song's sound.
    pub runs: Runs,
    /// Written by the output.
    pub line: Latest<Line>,
    /// Counts changes of output.
    pub outputs: AtomicU64,
}

impl ClockState {
    pub fn new(source: TimeSource) -> Self {
        Self {
            source,
            origin: Instant::now(),
            playback: Latest::new(PlaybackState::AT_REST),
            runs: Runs::new(),
            line: Latest::new(Line::still(0.0)),
            outputs: AtomicU64::new(0),
        }
    }

    pub fn wall_ms(&self, instant: Instant) -> f64 {
        let after = instant.saturating_duration_since(self.origin);
        let before = self.origin.saturating_duration_since(instant);
        (after.as_secs_f64() - before.as_secs_f64()) * 1000.0
    }

    /// The stream time that is at the speaker at `instant`.
    pub fn stream_ms(&self, instant: Instant) -> f64 {
        if self.source == TimeSource::Offline {
            return self.wall_ms(instant);
        }
        // The line ends where the mixed sound does, but more will have been mixed by a later instant.
        let known = instant.min(Instant::now());
        let ahead_ms = (instant - known).as_secs_f64() * 1000.0;
        self.line.get().heard(self.wall_ms(known)) + ahead_ms
    }

    fn position(&self, state: &PlaybackState, stream_ms: f64) -> SongTime {
        let mixed = self.runs.song_ms(state.epoch, stream_ms);
        SongTime::from_ms(mixed.unwrap_or(state.position_ms))
    }
}

/// Where the song is at one instant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Anchor {
    /// Time never runs backwards within an epoch. A seek, a pause, a change of device or
    /// [`Audio::set_rate`](super::Audio::set_rate) starts one.
    pub epoch: u64,
    /// The instant that was asked about.
    pub instant: Instant,
    /// The song time at the speaker then, before any offset.
    pub position: SongTime,
    /// Song milliseconds per real millisecond while playing.
    pub rate: f64,
    /// Whether the song stands still.
    pub paused: bool,
}

/// Reads the song time that is at the speaker. Clones read the same clock.
#[derive(Clone)]
pub struct Clock(pub(super) Arc<ClockState>);

impl Clock {
    /// The song time now.
    pub fn now(&self) -> SongTime {
        let wall_ms = match self.0.source {
            TimeSource::System => self.0.wall_ms(Instant::now()),
            // The offline line stands still at the end of what was mixed.
            TimeSource::Offline => 0.0,
        };
        let stream_ms = self.0.line.get().heard(wall_ms);
        self.0.position(&self.0.playback.get(), stream_ms)
    }

    /// The song time at a recent or imminent `instant`, such as a press's stamp.
    pub fn at(&self, instant: Instant) -> SongTime {
        self.anchor(instant).position
    }

    /// The song time at `instant`, with the state that it was read in.
    pub fn anchor(&self, instant: Instant) -> Anchor {
        let state = self.0.playback.get();
        Anchor {
            epoch: state.epoch + self.0.outputs.load(Ordering::Relaxed),
            instant,
            position: self.0.position(&state, self.0.stream_ms(instant)),
            rate: state.rate,
            paused: state.is_paused(),
        }
    }
}
