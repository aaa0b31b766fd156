//! The figures that sum up a scene's frames.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::samples::{Sample, Samples, ms};
use super::spread::{Spread, rank, sorted};

pub const FRAMES_FOR_AVERAGE: usize = 10;
/// Below this, the slowest hundredth is not even one frame.
pub const FRAMES_FOR_LOW: usize = 100;
/// A stutter takes this many times the median of the frames about it, and at least this much more.
const STUTTER_FACTOR: f64 = 2.5;
const SMALLEST_STUTTER_MS: f64 = 1.0;
const STUTTER_STRETCH: usize = 100;
const TRACE_POINTS: usize = 400;
/// The points of the percentile plot, in thousandths.
const PERCENTILES: [usize; 15] = [
    500, 600, 700, 750, 800, 850, 900, 930, 950, 970, 980, 990, 995, 998, 999,
];

/// One scene's figures, over all its runs. Those that need more frames than it has are `None`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SceneReport {
    /// The scene.
    pub name: String,
    /// Reading and decoding its files, before the first frame of the first run.
    #[serde(default)]
    pub load_ms: f64,
    /// The frames that were measured.
    pub frames: usize,
    /// Sprites in a mean frame.
    pub sprites: usize,
    /// The most draw calls in one frame.
    pub draw_calls: usize,
    /// Bytes sent to the GPU in a mean frame.
    pub uploaded_bytes: u64,
    /// Building, uploading and submitting a frame.
    pub cpu_ms: Spread,
    /// By the GPU's timestamps; `None` in a window, and on adapters without them.
    pub gpu_ms: Option<Spread>,
    /// Offscreen, until the GPU has finished; in a window, from one frame to the next.
    pub frame_ms: Spread,
    /// The frames over the time that they took.
    pub average_fps: Option<f64>,
    /// The same for the slowest 1% of them.
    pub low_fps: Option<f64>,
    /// The same for the slowest 0.1%.
    pub lowest_fps: Option<f64>,
    /// How many frames took far longer than those about them.
    pub stutters: Option<usize>,
    /// The frame rate of each run.
    #[serde(default)]
    pub run_fps: Vec<f64>,
    /// The most resident memory of the process, looked at four times a second.
    pub peak_memory_mb: f64,
    /// Frame times from start to end, each the longest of its stretch.
    pub trace_ms: Vec<f32>,
    /// When each of those stretches ended, in seconds.
    #[serde(default)]
    pub trace_seconds: Vec<f32>,
    /// Pairs of a percentage, and the time that so many frames stayed within.
    #[serde(default)]
    pub percentiles_ms: Vec<[f64; 2]>,
    /// Every frame of each run. It is not saved.
    #[serde(skip)]
    pub(super) log: Vec<Vec<Sample>>,
}

impl SceneReport {
    pub(super) fn new(name: String, load_time: Duration, runs: Vec<Samples>) -> Self {
        let peak_memory = runs.iter().map(|run| run.peak_memory).max().unwrap_or(0);
        let log: Vec<_> = runs.into_iter().map(|run| run.frames).collect();
        let all = || log.iter().flatten();
        let times = |of: fn(&Sample) -> Option<Duration>| -> Vec<f64> {
            all().filter_map(of).map(ms).collect()
        };
        let by_run: Vec<Vec<f64>> = (log.iter())
            .map(|run| run.iter().map(|sample| ms(sample.frame)).collect())
            .collect();
        let frame = by_run.concat();
        let (frames, rising) = (frame.len(), sorted(&frame));
        let low =
            |one_in: usize| (frames >= one_in).then(|| fps(&rising[frames - frames / one_in..]));
        let (drawn, count) = (|| all().map(|sample| sample.drawn), frames.max(1));
        let stretches = || frame.chunks(count.div_ceil(TRACE_POINTS));
        Self {
            name,
            load_ms: ms(load_time),
            frames,
            sprites: (drawn().map(|drawn| drawn.sprites).sum::<usize>() + count / 2) / count,
            draw_calls: drawn().map(|drawn| drawn.draw_calls).max().unwrap_or(0),
            uploaded_bytes: drawn().map(|drawn| drawn.uploaded_bytes).sum::<u64>() / count as u64,
            cpu_ms: Spread::of(&times(|sample| Some(sample.cpu))).unwrap_or_default(),
            gpu_ms: Spread::of(&times(|sample| sample.gpu)),
            frame_ms: Spread::of(&frame).unwrap_or_default(),
            average_fps: (frames >= FRAMES_FOR_AVERAGE).then(|| fps(&frame)),
            low_fps: low(FRAMES_FOR_LOW),
            lowest_fps: low(1000),
            stutters: (frames >= STUTTER_STRETCH).then(|| stutters(&frame)),
            run_fps: by_run.iter().map(|run| fps(run)).collect(),
            peak_memory_mb: peak_memory as f64 / 1e6,
            trace_ms: stretches()
                .map(|stretch| stretch.iter().copied().fold(0.0, f64::max) as f32)
                .collect(),
            trace_seconds: ends_in_seconds(stretches().map(|stretch| stretch.iter().sum())),
            percentiles_ms: (PERCENTILES.into_iter())
                .filter(|thousandths| frames * (1000 - thousandths) >= 1000)
                .map(|thousandths| [thousandths as f64 / 10.0, rank(&rising, thousandths)])
                .collect(),
            log,
        }
    }

    /// Works out what the plots need for a result that has only the figures of release 0.1.0.
    pub(super) fn fill_in(&mut self) {
        self.low_fps = self.low_fps.filter(|_| self.frames >= FRAMES_FOR_LOW);
        if self.trace_seconds.is_empty() {
            let frames_each = self.frames as f64 / self.trace_ms.len() as f64;
            let length =
                |longest: &f32| f64::from(*longest) + (frames_each - 1.0) * self.frame_ms.p50;
            self.trace_seconds = ends_in_seconds(self.trace_ms.iter().map(length));
        }
        if self.percentiles_ms.is_empty() {
            let Spread { p50, p99, p999, .. } = self.frame_ms;
            let p99 = (self.frames >= FRAMES_FOR_LOW).then_some(p99);
            let known = [(50.0, Some(p50)), (99.0, p99), (99.9, p999)].into_iter();
            self.percentiles_ms = known.filter_map(|(at, ms)| Some([at, ms?])).collect();
        }
    }

    /// How far apart the fastest and the slowest run were, as a share of the average.
    pub fn run_spread(&self) -> Option<f64> {
        let rising = sorted(&self.run_fps);
        let [slowest, .., fastest] = rising[..] else {
            return None;
        };
        Some((fastest - slowest) / self.average_fps?)
    }
}

fn fps(times_ms: &[f64]) -> f64 {
    1000.0 * times_ms.len() as f64 / times_ms.iter().sum::<f64>()
}

fn ends_in_seconds(lengths_ms: impl Iterator<Item = f64>) -> Vec<f32> {
    let end = |passed: &mut f64, length: f64| {
        *passed += length / 1000.0;
        Some(*passed as f32)
    };
    lengths_ms.scan(0.0, end).collect()
}

fn stutters(times_ms: &[f64]) -> usize {
    let in_stretch = |(index, stretch): (usize, &[f64])| {
        // The last stretch may be short, and then also looks back.
        let end = index * STUTTER_STRETCH + stretch.len();
        let median = rank(&sorted(&times_ms[end - STUTTER_STRETCH..end]), 500);
        let limit = (median * STUTTER_FACTOR).max(median + SMALLEST_STUTTER_MS);
        stretch.iter().filter(|time| **time > limit).count()
    };
    let stretches = times_ms.chunks(STUTTER_STRETCH).enumerate();
    stretches.map(in_stretch).sum()
}
