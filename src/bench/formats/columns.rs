//! A scene's figures as text, the same in every table.

use indicatif::{HumanBytes, HumanCount};

use crate::bench::figures::{FRAMES_FOR_LOW, SceneReport};

/// Stands for a figure that was not measured, or that needs more frames.
pub const NO_FIGURE: &str = "-";
/// Explains [`NO_FIGURE`].
pub const DASH_NOTE: &str = "A dash is a figure that was not measured, or that needs more frames: \
    10 for the average, 100 for the 1% low, p99 and stutters, and 1,000 for the 0.1% low and p99.9.";

/// One figure.
#[derive(Clone, Copy)]
pub struct Column {
    /// Its heading.
    pub name: &'static str,
    text: fn(&SceneReport) -> Option<String>,
}

impl Column {
    const fn new(name: &'static str, text: fn(&SceneReport) -> Option<String>) -> Self {
        Self { name, text }
    }

    /// The figure of `scene`.
    pub fn of(&self, scene: &SceneReport) -> String {
        (self.text)(scene).unwrap_or_else(|| NO_FIGURE.into())
    }
}

/// The average frame rate.
pub const AVERAGE: Column = Column::new("Avg fps", |scene| scene.average_fps.map(fps));
/// The frame rate of the slowest 1% of frames.
pub const LOW: Column = Column::new("1% low", |scene| scene.low_fps.map(fps));
const LOWEST: Column = Column::new("0.1% low", |scene| scene.lowest_fps.map(fps));
const STUTTERS: Column = Column::new("Stutters", |scene| scene.stutters.map(count));
const SPREAD: Column = Column::new("Run spread", |scene| {
    (scene.run_spread()).map(|share| format!("{:.1}%", share * 100.0))
});
const FRAMES: Column = Column::new("Frames", |scene| Some(count(scene.frames)));
const SPRITES: Column = Column::new("Sprites", |scene| Some(count(scene.sprites)));
const CALLS: Column = Column::new("Calls", |scene| Some(count(scene.draw_calls)));
const UPLOAD: Column = Column::new("Upload", |scene| {
    Some(HumanBytes(scene.uploaded_bytes).to_string())
});
const CPU: Column = Column::new("CPU ms", |scene| Some(ms(scene.cpu_ms.p50)));
const GPU: Column = Column::new("GPU ms", |scene| scene.gpu_ms.map(|gpu| ms(gpu.p50)));
const FRAME: Column = Column::new("Frame ms", |scene| Some(ms(scene.frame_ms.p50)));
const P99: Column = Column::new("p99", |scene| {
    (scene.frames >= FRAMES_FOR_LOW).then(|| ms(scene.frame_ms.p99))
});
const P999: Column = Column::new("p99.9", |scene| scene.frame_ms.p999.map(ms));
const LONGEST: Column = Column::new("max", |scene| Some(ms(scene.frame_ms.max)));
const MEMORY: Column = Column::new("Memory", |scene| {
    Some(format!("{:.0} MB", scene.peak_memory_mb))
});
const LOAD: Column = Column::new("Load", |scene| Some(format!("{:.0} ms", scene.load_ms)));
const NAME: Column = Column::new("Scene", |scene| Some(scene.name.clone()));

/// How smooth a scene was.
pub const RATES: [Column; 7] = [NAME, AVERAGE, LOW, LOWEST, STUTTERS, SPREAD, FRAMES];
/// Where its time went.
pub const COSTS: [Column; 12] = [
    NAME, SPRITES, CALLS, UPLOAD, CPU, GPU, FRAME, P99, P999, LONGEST, MEMORY, LOAD,
];
/// What stands beside its plots.
pub const BESIDE_PLOTS: [Column; 8] = [AVERAGE, LOW, LOWEST, STUTTERS, FRAME, CPU, SPREAD, FRAMES];
pub(super) const FOR_THE_MANUAL: [Column; 9] =
    [SPRITES, CALLS, CPU, GPU, FRAME, P99, AVERAGE, LOW, LOWEST];

fn count(number: usize) -> String {
    HumanCount(number as u64).to_string()
}

/// A frame rate, with a decimal only if it is low.
pub fn fps(rate: f64) -> String {
    match rate {
        ..100.0 => format!("{rate:.1}"),
        _ => count(rate.round() as usize),
    }
}

/// Milliseconds, with fewer decimals if they are many.
pub fn ms(ms: f64) -> String {
    format!("{ms:.*}", if ms < 10.0 { 3 } else { 1 })
}

/// A ratio of 1.25 as "+25%".
pub fn change(ratio: f64) -> String {
    match ((ratio - 1.0) * 100.0).round() {
        0.0 => "±0%".into(),
        percent if percent.is_finite() => format!("{percent:+}%"),
        _ => NO_FIGURE.into(),
    }
}

/// How the average frame rate has changed from `old` to `new`, as a ratio.
pub fn speed_ratio(old: &SceneReport, new: &SceneReport) -> Option<f64> {
    Some(new.average_fps? / old.average_fps?)
}
