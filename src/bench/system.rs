//! What a result was measured on.

use serde::{Deserialize, Serialize};

use super::machine::Machine;
use super::scenes::Material;
use crate::engine::files::Source;
use crate::engine::gpu::{Adapter, PresentMode};
use crate::engine::sprite::UVec2;
use crate::engine::time::SongTime;

/// Where the frames were drawn.
#[derive(Clone, Debug, Default)]
pub struct Target {
    /// What drew them.
    pub adapter: Adapter,
    /// In pixels.
    pub size: UVec2,
    /// `None` offscreen.
    pub window: Option<WindowMode>,
}

/// How a window showed its frames.
#[derive(Clone, Copy, Debug, Default)]
pub struct WindowMode {
    /// The one that the system granted.
    pub present_mode: PresentMode,
    /// Whether it filled the monitor.
    pub fullscreen: bool,
}

/// The circumstances of a result. It holds no path.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct System {
    /// The computer and Velodon's version.
    #[serde(flatten)]
    pub machine: Machine,
    /// The graphics driver's name and version.
    pub driver: String,
    /// `None` offscreen.
    pub present_mode: Option<PresentMode>,
    /// Whether a window filled the monitor.
    pub fullscreen: bool,
    /// The skin's name.
    pub skin: String,
    /// The title and difficulty of the user's own chart.
    pub chart: Option<String>,
    /// Where the user had the songs start.
    pub from_ms: Option<f64>,
    /// When the benchmark ended, in UTC, such as `2027-01-31T18:30:00Z`.
    pub date: String,
}

impl System {
    pub(super) fn examine(target: &Target, material: &Material) -> Self {
        let info = material.chart.as_ref().map(|loaded| &loaded.chart.info);
        Self {
            machine: Machine::examine(),
            driver: target.adapter.driver.clone(),
            present_mode: target.window.map(|window| window.present_mode),
            fullscreen: target.window.is_some_and(|window| window.fullscreen),
            skin: material.skin.as_ref().map_or("default".into(), skin_name),
            chart: info.map(|info| format!("{} [{}]", info.title, info.difficulty)),
            from_ms: material.from.map(SongTime::ms),
            date: (jiff::Timestamp::now().strftime("%Y-%m-%dT%H:%M:%SZ")).to_string(),
        }
    }
}

/// The last part of its path, or the name of a bundled one.
fn skin_name(skin: &Source) -> String {
    let Some(path) = skin.path() else {
        return skin.describe("").trim_end_matches('!').into();
    };
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    (path.file_name().unwrap_or_default().to_string_lossy()).into()
}
