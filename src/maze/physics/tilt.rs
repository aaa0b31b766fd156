//! The one input.

use glam::DVec2;

const UNIT: f64 = i16::MAX as f64;

/// The sine of the board's tilt, right and down, in whole steps so that it can be recorded exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tilt {
    /// To the right, where `i16::MAX` is a sine of 1.
    pub x: i16,
    /// Down the screen.
    pub y: i16,
}

impl Tilt {
    /// No tilt.
    pub const LEVEL: Self = Self { x: 0, y: 0 };
    /// The sine that a held key or a stick at its rim gives.
    pub const FULL: f64 = 0.6;

    /// The nearest tilt to these sines. One steeper than upright is upright, and NaN is level.
    pub fn new(right: f64, down: f64) -> Self {
        let sines = DVec2::new(right.clamp(-1.0, 1.0), down.clamp(-1.0, 1.0));
        let steps = (sines.clamp_length_max(1.0) * UNIT).round();
        Self {
            x: steps.x as i16,
            y: steps.y as i16,
        }
    }

    /// The tilt of a stick at `position`, whose rim is at 1.
    pub fn from_stick(position: DVec2) -> Self {
        let sines = position.clamp_length_max(1.0) * Self::FULL;
        Self::new(sines.x, sines.y)
    }

    /// The sines, right and down.
    pub fn sines(self) -> DVec2 {
        DVec2::new(self.x.into(), self.y.into()) / UNIT
    }
}
