//! Frame times, and the figures that sum them up.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::SceneReport;
use crate::engine::gpu::DrawStats;

/// The first frames compile shaders and fill the atlas. They are left out until both of these pass.
const WARM_UP_FRAMES: usize = 2;
const WARM_UP_SHARE: f64 = 0.1;
/// A scene runs over its time if it must, to have this many frames.
const FEWEST_FRAMES: usize = 3;
/// Below this many frames, the slowest thousandth is not even one frame.
const FRAMES_FOR_P999: usize = 1000;
/// The run is cut into this many parts, whose medians show how steady it was.
const PARTS: usize = 5;
/// The points of a plot.
const TRACE_POINTS: usize = 400;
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

/// How some times are distributed, in milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Spread {
    /// The median.
    pub p50: f64,
    /// The 99th percentile.
    pub p99: f64,
    /// The 99.9th percentile; `None` under 1,000 frames.
    pub p999: Option<f64>,
    /// The longest.
    pub max: f64,
    /// The lowest and highest median among the fifths of the run.
    pub p50_range: [f64; 2],
}

impl Spread {
    /// Of `times`, in the order in which they were taken. `None` if there are none.
    pub fn of(times: &[f64]) -> Option<Self> {
        let all = sorted(times);
        let max = *all.last()?;
        let medians = times
            .chunks(times.len().div_ceil(PARTS))
            .map(|part| rank(&sorted(part), 500));
        Some(Self {
            p50: rank(&all, 500),
            p99: rank(&all, 990),
            p999: (all.len() >= FRAMES_FOR_P999).then(|| rank(&all, 999)),
            max,
            p50_range: medians.fold([max, 0.0], |[low, high], median| {
                [low.min(median), high.max(median)]
            }),
        })
    }
}

fn sorted(times: &[f64]) -> Vec<f64> {
    let mut times = times.to_vec();
    times.sort_by(f64::total_cmp);
    times
}

/// The least value that `thousandths` of the values do not exceed.
fn rank(sorted: &[f64], thousandths: usize) -> f64 {
    sorted[(sorted.len() * thousandths).div_ceil(1000) - 1]
}

/// The frames of one scene, until its time is up.
pub struct Samples {
    length: Duration,
    warm_up: (usize, Duration),
    measured: Duration,
    frames: Vec<Sample>,
    peak_memory: usize,
    memory_due: Duration,
}

impl Samples {
    /// For a scene that is measured for `length`.
    pub fn new(length: Duration) -> Self {
        let (measured, memory_due) = (Duration::ZERO, Duration::ZERO);
        Self {
            length,
            warm_up: (0, Duration::ZERO),
            measured,
            frames: Vec::with_capacity(1 << 14),
            peak_memory: 0,
            memory_due,
        }
    }

    fn is_warming_up(&self) -> bool {
        let (frames, time) = self.warm_up;
        frames < WARM_UP_FRAMES || time < self.length.mul_f64(WARM_UP_SHARE)
    }

    /// Whether the next frame is one of those that the GPU should time.
    pub fn wants_gpu_time(&self) -> bool {
        !self.is_warming_up() && self.frames.len().is_multiple_of(GPU_TIME_EVERY)
    }

    /// Adds a frame, unless the scene is still warming up.
    pub fn push(&mut self, sample: Sample) {
        if self.is_warming_up() {
            self.warm_up = (self.warm_up.0 + 1, self.warm_up.1 + sample.frame);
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
        let by_frames = self.frames.len() as f64 / FEWEST_FRAMES as f64;
        self.measured
            .div_duration_f64(self.length)
            .min(by_frames)
            .min(1.0)
    }

    /// Sums the frames up.
    pub fn report(&self, name: &str) -> SceneReport {
        let ms = |time: Duration| time.as_secs_f64() * 1000.0;
        let times = |of: fn(&Sample) -> Option<Duration>| {
            self.frames
                .iter()
                .filter_map(of)
                .map(ms)
                .collect::<Vec<_>>()
        };
        let frame = times(|sample| Some(sample.frame));
        let slowest = &sorted(&frame)[frame.len() - frame.len().div_ceil(100)..];
        let drawn = || self.frames.iter().map(|sample| sample.drawn);
        let count = self.frames.len().max(1);
        let longest = |run: &[f64]| run.iter().copied().fold(0.0, f64::max) as f32;
        SceneReport {
            name: name.into(),
            frames: self.frames.len(),
            sprites: (drawn().map(|drawn| drawn.sprites).sum::<usize>() + count / 2) / count,
            draw_calls: drawn().map(|drawn| drawn.draw_calls).max().unwrap_or(0),
            uploaded_bytes: drawn().map(|drawn| drawn.uploaded_bytes).sum::<u64>() / count as u64,
            cpu_ms: Spread::of(&times(|sample| Some(sample.cpu))).unwrap_or_default(),
            gpu_ms: Spread::of(&times(|sample| sample.gpu)),
            frame_ms: Spread::of(&frame).unwrap_or_default(),
            low_fps: 1000.0 * slowest.len() as f64 / slowest.iter().sum::<f64>(),
            peak_memory_mb: self.peak_memory as f64 / 1e6,
            trace_ms: frame
                .chunks(count.div_ceil(TRACE_POINTS))
                .map(longest)
                .collect(),
        }
    }
}
