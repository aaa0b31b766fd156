//! The frames of one run of one scene.

use std::time::Duration;

use crate::engine::gpu::DrawStats;

/// The first frames compile shaders and fill the atlas, so no warm-up is shorter than this.
const WARM_UP_FRAMES: usize = 2;
/// A scene runs over its time if it must, to have this many frames.
const FEWEST_FRAMES: usize = 3;
const GPU_TIME_EVERY: usize = 8;
const MEMORY_EVERY: Duration = Duration::from_millis(250);

/// One frame.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// Building, uploading and submitting it.
    pub cpu: Duration,
    /// Drawing it, by the GPU's own timestamps.
    pub gpu: Option<Duration>,
    /// The whole frame.
    pub frame: Duration,
    /// What it asked of the GPU.
    pub drawn: DrawStats,
}

/// Takes frames until its time is up.
#[derive(Clone, Debug)]
pub struct Samples {
    warm_up_frames_left: usize,
    warm_up_left: Duration,
    length: Duration,
    fewest_frames: usize,
    measured: Duration,
    memory_due: Duration,
    pub(super) frames: Vec<Sample>,
    pub(super) peak_memory: usize,
}

impl Samples {
    /// After `warm_up`, it takes frames for `length` and until it has `fewest_frames`.
    pub(super) fn new(warm_up: Duration, length: Duration, fewest_frames: usize) -> Self {
        Self {
            warm_up_frames_left: WARM_UP_FRAMES,
            warm_up_left: warm_up,
            length,
            fewest_frames: fewest_frames.max(FEWEST_FRAMES),
            measured: Duration::ZERO,
            memory_due: Duration::ZERO,
            frames: Vec::with_capacity(1 << 14),
            peak_memory: 0,
        }
    }

    /// Whether frames are still left out.
    pub fn is_warming_up(&self) -> bool {
        self.warm_up_frames_left > 0 || !self.warm_up_left.is_zero()
    }

    /// Whether the next frame is one of those that the GPU should time.
    pub(super) fn wants_gpu_time(&self) -> bool {
        !self.is_warming_up() && self.frames.len().is_multiple_of(GPU_TIME_EVERY)
    }

    /// Adds a frame, unless the scene is still warming up.
    pub fn push(&mut self, sample: Sample) {
        if self.is_warming_up() {
            self.warm_up_frames_left = self.warm_up_frames_left.saturating_sub(1);
            self.warm_up_left = self.warm_up_left.saturating_sub(sample.frame);
            return;
        }
        self.measured += sample.frame;
        self.frames.push(sample);
        if self.measured >= self.memory_due {
            self.memory_due = self.measured + MEMORY_EVERY;
            let resident = memory_stats::memory_stats().map_or(0, |memory| memory.physical_mem);
            self.peak_memory = self.peak_memory.max(resident);
        }
    }

    /// How much of the scene has run, from 0 to 1. It is done at 1.
    pub fn progress(&self) -> f64 {
        let by_frames = self.frames.len() as f64 / self.fewest_frames as f64;
        self.measured
            .div_duration_f64(self.length)
            .min(by_frames)
            .min(1.0)
    }
}

pub fn ms(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}
