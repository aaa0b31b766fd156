//! Keeps a loud song with drums on top from clipping.

use kira::Frame;
use kira::effect::Effect;
use kira::info::Info;

const CEILING: f32 = 0.99;
/// The time constant with which the gain comes back after a peak.
const RELEASE_SECONDS: f64 = 0.06;
/// Less reduction than this is none, so that a quiet mix passes bit for bit.
const NEGLIGIBLE: f32 = 1e-4;

/// A peak limiter that does not look ahead, and so adds no delay.
#[derive(Default)]
pub(in crate::engine::audio) struct Limiter {
    reduction: f32,
}

impl Effect for Limiter {
    fn process(&mut self, frames: &mut [Frame], dt: f64, _: &Info) {
        let release = (-dt / RELEASE_SECONDS).exp() as f32;
        for frame in frames {
            let peak = frame.left.abs().max(frame.right.abs());
            self.reduction = (self.reduction * release).max(1.0 - CEILING / peak);
            *frame *= 1.0 - self.reduction;
        }
        if self.reduction < NEGLIGIBLE {
            self.reduction = 0.0;
        }
    }
}
