//! Song time.

use std::cmp::Ordering;
use std::ops::{Add, AddAssign, Sub};

use serde::{Deserialize, Serialize};

/// Milliseconds from the song's first sample; negative during the lead-in.
///
/// Resolves two picoseconds at three hours. Durations are plain `f64` milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SongTime(f64);

impl SongTime {
    /// The song's first sample.
    pub const ZERO: Self = Self(0.0);
    /// Before every other time.
    pub const MIN: Self = Self(f64::NEG_INFINITY);
    /// After every other time.
    pub const MAX: Self = Self(f64::INFINITY);

    /// The time `ms` milliseconds into the song.
    pub const fn from_ms(ms: f64) -> Self {
        Self(ms)
    }

    /// Milliseconds into the song.
    pub const fn ms(self) -> f64 {
        self.0
    }

    /// The earlier of the two.
    pub fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    /// The later of the two.
    pub fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    /// A total order, for sorting.
    pub fn total_cmp(&self, other: &Self) -> Ordering {
        // Adding zero makes -0 and +0 equal, so that a stable sort keeps their order.
        (self.0 + 0.0).total_cmp(&(other.0 + 0.0))
    }
}

impl Add<f64> for SongTime {
    type Output = Self;
    fn add(self, ms: f64) -> Self {
        Self(self.0 + ms)
    }
}

impl AddAssign<f64> for SongTime {
    fn add_assign(&mut self, ms: f64) {
        self.0 += ms;
    }
}

impl Sub<f64> for SongTime {
    type Output = Self;
    fn sub(self, ms: f64) -> Self {
        Self(self.0 - ms)
    }
}

impl Sub for SongTime {
    type Output = f64;
    fn sub(self, earlier: Self) -> f64 {
        self.0 - earlier.0
    }
}
