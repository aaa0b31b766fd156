//! Limits on how often something may happen.

use std::time::{Duration, Instant};

/// How often something may happen.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    /// In the long run.
    pub per_second: f32,
    /// At once, after a rest.
    pub burst: f32,
}

impl Rate {
    pub(crate) const fn new(per_second: f32, burst: f32) -> Self {
        Self { per_second, burst }
    }
}

/// What is left of a [`Rate`].
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    rate: Rate,
    left: f32,
    counted_at: Instant,
}

impl Allowance {
    /// A full allowance.
    pub const fn new(rate: Rate, now: Instant) -> Self {
        Self {
            rate,
            left: rate.burst,
            counted_at: now,
        }
    }

    /// Uses one turn, if there is one.
    pub fn take(&mut self, now: Instant) -> bool {
        let allowed = self.refill(now) >= 1.0;
        self.left -= f32::from(allowed);
        allowed
    }

    /// Uses some turns, and says how long it is until the last of them comes.
    pub(crate) fn borrow(&mut self, turns: f32, now: Instant) -> Duration {
        self.left = self.refill(now) - turns;
        Duration::from_secs_f32((-self.left).max(0.0) / self.rate.per_second)
    }

    pub(super) fn is_full(&mut self, now: Instant) -> bool {
        self.refill(now) >= self.rate.burst
    }

    fn refill(&mut self, now: Instant) -> f32 {
        let earned = now.duration_since(self.counted_at).as_secs_f32() * self.rate.per_second;
        self.left = (self.left + earned).min(self.rate.burst);
        self.counted_at = now;
        self.left
    }
}
