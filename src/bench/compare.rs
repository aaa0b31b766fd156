//! What differs between two results, and telling a regression from noise.

use serde::Serialize;

use super::figures::SceneReport;
use super::report::Report;
use super::spread::Spread;

/// Two runs of one build differ by up to this much on a GPU, and by far more on a software adapter,
/// which shares the cores with everything else.
const NOISE: f64 = 0.1;
const SOFTWARE_NOISE: f64 = 0.3;
/// Differences shorter than this are within the timer's and the scheduler's reach.
const SMALLEST_MS: f64 = 0.02;

/// What a difference means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Slower beyond doubt.
    Regression,
    /// Faster beyond doubt.
    Improvement,
    /// No more than two runs of one build differ by.
    Noise,
}

/// One median, then and now.
#[derive(Clone, Debug, Serialize)]
pub struct Comparison {
    /// The name of the scene that both runs measured.
    pub scene: String,
    /// `cpu_ms` or `frame_ms`.
    pub measure: &'static str,
    /// The old median.
    pub old: f64,
    /// The new median.
    pub new: f64,
    /// What the difference means.
    pub verdict: Verdict,
}

/// Compares the scenes that both runs have. A change counts only if every fifth of one run was
/// slower than every fifth of the other, and the medians differ by more than runs usually do.
pub fn compare(old: &Report, new: &Report) -> Vec<Comparison> {
    let noise = if old.software || new.software {
        SOFTWARE_NOISE
    } else {
        NOISE
    };
    let slower = |a: Spread, b: Spread| {
        a.p50_range[0] > b.p50_range[1] && a.p50 > (b.p50 * (1.0 + noise)).max(b.p50 + SMALLEST_MS)
    };
    let both = |(old, new): (&SceneReport, &SceneReport)| {
        [
            ("cpu_ms", old.cpu_ms, new.cpu_ms),
            ("frame_ms", old.frame_ms, new.frame_ms),
        ]
        .map(|(measure, then, now)| Comparison {
            scene: new.name.clone(),
            measure,
            old: then.p50,
            new: now.p50,
            verdict: match (slower(now, then), slower(then, now)) {
                (true, _) => Verdict::Regression,
                (_, true) => Verdict::Improvement,
                _ => Verdict::Noise,
            },
        })
    };
    let pairs = new
        .scenes
        .iter()
        .filter_map(|new| Some((old.scenes.iter().find(|old| old.name == new.name)?, new)));
    pairs.flat_map(both).collect()
}

/// One of the [circumstances](Report::details) of two results, which is not the same in both.
#[derive(Clone, Debug, Serialize)]
pub struct Difference {
    /// Such as "Driver".
    pub name: &'static str,
    /// What it was.
    pub old: String,
    /// What it is.
    pub new: String,
}

/// Whatever differs in how two results were measured.
pub fn differences(old: &Report, new: &Report) -> Vec<Difference> {
    (old.details().into_iter().zip(new.details()))
        .filter(|(old, new)| old != new)
        .map(|((name, old), (_, new))| Difference { name, old, new })
        .collect()
}
