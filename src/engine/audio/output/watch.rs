//! Tells from a stream's counters whether it is dead, or its buffer too small.

use std::time::{Duration, Instant};

/// A stream that reports errors and asks for no sound for this long is dead.
const FAILING_TIMEOUT: Duration = Duration::from_millis(200);
/// So is one that only asks for no sound; waking a sleeping device can take two seconds.
const STALL_TIMEOUT: Duration = Duration::from_secs(4);
/// Two underruns this far apart mean that the buffer is too small. Closer ones have one cause, and
/// rarer ones would happen with any buffer.
const TELLING_GAP: std::ops::Range<Duration> = Duration::from_millis(300)..Duration::from_secs(120);

/// What a stream has counted since it was opened.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    /// Buffers filled.
    pub buffers: u64,
    /// Times that the device ran dry.
    pub underruns: u32,
    /// Other errors, which the stream may survive.
    pub errors: u32,
}

/// How a stream is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Health {
    /// It plays.
    Sound,
    /// It needs a larger buffer.
    Struggling,
    /// It has stopped.
    Dead,
}

/// What is remembered of a stream from one check to the next.
#[derive(Debug)]
pub struct Watch {
    /// The counts when it last asked for sound, and when that was.
    alive: (Counts, Instant),
    /// The last underrun that had a cause of its own.
    underrun: Option<Instant>,
}

impl Watch {
    /// For a stream that was opened at `now`.
    pub fn new(now: Instant) -> Self {
        Self {
            alive: (Counts::default(), now),
            underrun: None,
        }
    }

    /// Compares `counts` with the earlier ones.
    pub fn check(&mut self, counts: Counts, now: Instant) -> Health {
        let (before, since) = self.alive;
        if counts.buffers == before.buffers {
            let timeout = if counts.errors > before.errors {
                FAILING_TIMEOUT
            } else {
                STALL_TIMEOUT
            };
            return if now - since > timeout {
                Health::Dead
            } else {
                Health::Sound
            };
        }
        self.alive = (counts, now);
        let gap = self.underrun.map_or(Duration::MAX, |last| now - last);
        if counts.underruns == before.underruns || gap < TELLING_GAP.start {
            return Health::Sound;
        }
        self.underrun = Some(now);
        if TELLING_GAP.contains(&gap) {
            Health::Struggling
        } else {
            Health::Sound
        }
    }
}
