//! Percentiles of some times.

use serde::{Deserialize, Serialize};

/// Below this many frames, the slowest thousandth is not even one frame.
const FRAMES_FOR_P999: usize = 1000;
/// The run is cut into this many parts, whose medians show how steady it was.
const PARTS: usize = 5;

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

pub fn sorted(times: &[f64]) -> Vec<f64> {
    let mut times = times.to_vec();
    times.sort_by(f64::total_cmp);
    times
}

/// The least value that `thousandths` of the values do not exceed.
pub fn rank(sorted: &[f64], thousandths: usize) -> f64 {
    sorted[(sorted.len() * thousandths).div_ceil(1000) - 1]
}
