//! Song time for any instant, on any thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use bytemuck::{Pod, Zeroable};

use super::latest::Latest;
use super::timeline::Line;
use crate::engine::time::SongTime;

/// What the song has been told to do. Each order starts an epoch.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Course {
    pub epoch: u64,
    /// Counts seeks, which drop scheduled sounds.
    pub seeks: u64,
    /// Names the reel that holds the song from `position_ms` on.
    pub reel: u64,
    pub position_ms: f64,
    /// Song time per stream time; 0 while paused.
    pub speed: f64,
    /// What the speed is while playing.
    pub rate: f64,
}

impl Course {
    pub const AT_REST: Self = Self {
        epoch: 0,
        seeks: 0,
        reel: 0,
        position_ms: 0.0,
        speed: 0.0,
        rate: 1.0,
    };

    pub fn is_paused(&self) -> bool {
        self.speed == 0.0
    }
}

/// A course, and the stream time at which the mixer took it up.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Run {
    pub course: Course,
    pub since_ms: f64,
}

impl Run {
    /// The song time that was mixed at `stream_ms`.
    pub fn song_ms(&self, stream_ms: f64) -> f64 {
        self.course.position_ms + (stream_ms - self.since_ms).max(0.0) * self.course.speed
    }
}

/// The clock's state, which the handle and the mixer write.
pub(super) struct Clockwork {
    origin: Instant,
    /// Written by the handle.
    pub course: Latest<Course>,
    /// Written by the song's sound.
    pub run: Latest<Run>,
    /// Written by the output.
    pub line: Latest<Line>,
    /// Counts changes of output.
    pub outputs: AtomicU64,
}

impl Clockwork {
    pub fn new() -> Self {
        let course = Course::AT_REST;
        Self {
            origin: Instant::now(),
            course: Latest::new(course),
            run: Latest::new(Run {
                course,
                since_ms: 0.0,
            }),
            line: Latest::new(Line::still(0.0)),
            outputs: AtomicU64::new(0),
        }
    }

    pub fn wall_ms(&self, instant: Instant) -> f64 {
        let after = instant.saturating_duration_since(self.origin);
        let before = self.origin.saturating_duration_since(instant);
        (after.as_secs_f64() - before.as_secs_f64()) * 1000.0
    }
}

/// Where the song is at one instant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Anchor {
    /// Time never runs backwards within an epoch. A seek, pause, rate or device change starts one.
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
pub struct Clock(pub(super) Arc<Clockwork>);

impl Clock {
    /// The song time now.
    pub fn now(&self) -> SongTime {
        self.at(Instant::now())
    }

    /// The song time at a recent or imminent `instant`, such as a press's stamp.
    pub fn at(&self, instant: Instant) -> SongTime {
        self.anchor(instant).position
    }

    /// The song time at `instant`, with the state that it was read in.
    pub fn anchor(&self, instant: Instant) -> Anchor {
        let course = self.0.course.get();
        let run = self.0.run.get();
        let position = match run.course.epoch == course.epoch {
            true => run.song_ms(self.stream_ms(instant)),
            false => course.position_ms,
        };
        Anchor {
            epoch: course.epoch + self.0.outputs.load(Ordering::Relaxed),
            instant,
            position: SongTime::from_ms(position),
            rate: course.rate,
            paused: course.is_paused(),
        }
    }

    fn stream_ms(&self, instant: Instant) -> f64 {
        // The line ends where the mixed sound does, but more will have been mixed by a later instant.
        let known = instant.min(Instant::now());
        let ahead_ms = (instant - known).as_secs_f64() * 1000.0;
        self.0.line.get().heard(self.0.wall_ms(known)) + ahead_ms
    }
}
