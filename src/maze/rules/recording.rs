//! The tilts of a run, which are enough to make it again.

use crate::maze::physics::{TICK_RATE, Tilt};

/// A finished run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Recording {
    /// How long it took.
    pub ticks: u32,
    /// The tilt of each tick, up to [`MAX_TICKS`](Self::MAX_TICKS).
    pub tilts: Vec<Tilt>,
    /// The gems that it took: one bit for each of the level's, from the lowest.
    pub gems: u64,
}

impl Recording {
    /// Ten minutes. A longer run keeps its time, and its ghost vanishes here.
    pub const MAX_TICKS: usize = 600 * TICK_RATE as usize;

    /// The faster of this and `other` with the gems of both, unless that is this one as it is.
    pub fn improved_by(&self, other: &Self) -> Option<Self> {
        let gems = self.gems | other.gems;
        let faster = if other.ticks < self.ticks {
            other
        } else {
            self
        };
        (other.ticks < self.ticks || gems != self.gems).then(|| Self {
            gems,
            ..faster.clone()
        })
    }

    /// An empty one that never has to grow.
    pub(super) fn reserved() -> Self {
        Self {
            ticks: 0,
            tilts: Vec::with_capacity(Self::MAX_TICKS),
            gems: 0,
        }
    }

    pub(super) fn push(&mut self, tilt: Tilt) {
        self.ticks = self.ticks.saturating_add(1);
        if self.tilts.len() < Self::MAX_TICKS {
            self.tilts.push(tilt);
        }
    }
}
