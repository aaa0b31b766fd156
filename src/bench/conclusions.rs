//! What the frame times say about this machine.

use serde::{Deserialize, Serialize};

use super::figures::SceneReport;
use super::scenes::Kind;

const CAPACITY_HZ: [u32; 3] = [60, 240, 360];
const USUAL_REFRESH_HZ: [u32; 12] = [30, 60, 75, 100, 120, 144, 165, 240, 360, 480, 540, 1000];

/// How many moving sprites fit in a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Capacity {
    /// The frame rate.
    pub hz: u32,
    /// Interpolated between the median frame times of the plain sprite scenes.
    pub sprites: u64,
}

pub fn capacity(scenes: &[SceneReport]) -> Vec<Capacity> {
    let is_plain =
        |scene: &&SceneReport| matches!(scene.name.parse(), Ok(Kind::Sprites { mixed: false, .. }));
    let mut points: Vec<_> = scenes
        .iter()
        .filter(is_plain)
        .map(|scene| (scene.sprites as f64, scene.frame_ms.p50))
        .collect();
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    let at = |hz: u32| {
        let budget_ms = 1000.0 / f64::from(hz);
        let rising = || points.array_windows().filter(|[few, many]| many.1 > few.1);
        let [few, many] = rising()
            .find(|[_, many]| many.1 >= budget_ms)
            .or(rising().next_back())?;
        let sprites = few.0 + (many.0 - few.0) * (budget_ms - few.1) / (many.1 - few.1);
        Some(Capacity {
            hz,
            sprites: sprites as u64,
        })
    };
    CAPACITY_HZ.into_iter().filter_map(at).collect()
}

pub fn verdict(taiko: &SceneReport) -> String {
    let (ms, evidence) = match taiko.frame_ms.p999 {
        Some(ms) => (ms, format!("999 frames in 1,000 took {ms:.2} ms or less")),
        None => (
            taiko.frame_ms.max,
            format!(
                "the slowest of only {} frames took {:.2} ms",
                taiko.frames, taiko.frame_ms.max
            ),
        ),
    };
    match USUAL_REFRESH_HZ
        .into_iter()
        .rfind(|hz| 1000.0 / f64::from(*hz) >= ms)
    {
        Some(hz) => format!("Play holds {hz} Hz on this machine: {evidence}."),
        None => format!("Play does not hold even 30 Hz on this machine: {evidence}."),
    }
}
