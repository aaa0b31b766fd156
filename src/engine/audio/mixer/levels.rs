//! Volumes and fades.

use bytemuck::{Pod, Zeroable};

/// How long a change of volume takes from silence to full, so that it does not click.
pub(super) const GLIDE_MS: f32 = 20.0;

/// The gains that the handle has asked for.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(in crate::engine::audio) struct Levels {
    pub music: f32,
    pub effects: f32,
    /// The loaded song's own gain.
    pub song: f32,
    /// Counts the fades that start from a given level.
    pub(super) fade_starts: u32,
    pub(super) fade_from: f32,
    pub(super) fade_to: f32,
    pub(super) fade_ms: f32,
}

impl Levels {
    pub const FULL: Self = Self {
        music: 1.0,
        effects: 1.0,
        song: 1.0,
        fade_starts: 0,
        fade_from: 1.0,
        fade_to: 1.0,
        fade_ms: 0.0,
    };

    /// Fades the song from `from`, or else from wherever it is.
    pub fn start_fade(&mut self, from: Option<f32>, to: f32, ms: f32) {
        if let Some(from) = from {
            self.fade_starts = self.fade_starts.wrapping_add(1);
            self.fade_from = from;
        }
        (self.fade_to, self.fade_ms) = (to, ms);
    }
}

/// A gain that moves to its target at a limited speed. It starts at its first target.
#[derive(Clone, Copy, Default)]
pub(super) struct Glide(Option<f32>);

impl Glide {
    pub fn at(gain: f32) -> Self {
        Self(Some(gain))
    }

    /// Moves on by `elapsed_ms`, at a speed that covers 0 to 1 in `full_ms`. Returns the gain
    /// before and after.
    pub fn advance(&mut self, target: f32, elapsed_ms: f32, full_ms: f32) -> (f32, f32) {
        let before = self.0.unwrap_or(target);
        let reach = elapsed_ms / full_ms.max(f32::EPSILON);
        let after = match (target - before).abs() > reach {
            true => before + reach.copysign(target - before),
            false => target,
        };
        self.0 = Some(after);
        (before, after)
    }
}

/// Multiplies `frames` by a gain that goes from `start` to `end`.
pub(super) fn apply_ramp(frames: &mut [kira::Frame], start: f32, end: f32) {
    let step = (end - start) / frames.len() as f32;
    let mut gain = start;
    for frame in frames {
        *frame *= gain;
        gain += step;
    }
}

/// Clamps `value`, and takes NaN as the least.
pub(in crate::engine::audio) fn within(value: f32, range: std::ops::RangeInclusive<f32>) -> f32 {
    value.max(*range.start()).min(*range.end())
}
