//! The settings, one struct a table of the file.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::values::{frame_cap, within};
use super::{Keys, LaneAspect, Offsets, Percent, RuleChoice, SortOrder, TiltSource};
use crate::engine::gpu::PresentMode;
use crate::engine::host::FrameCap;
use crate::taiko::rules::Mods;

/// The version of the settings file that this build reads and writes.
pub const VERSION: u32 = 1;

/// Everything that the player can choose. A key that the file lacks has its default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The file's format.
    pub version: u32,
    /// The name in scores and replays.
    pub player: String,
    /// Whether the first-run questions were answered or skipped.
    pub first_run_done: bool,
    /// Bindings.
    pub keys: Keys,
    /// Rules and looks of a taiko play.
    pub play: Play,
    /// Figures shown during a play.
    pub hud: Hud,
    /// Sound.
    pub audio: Audio,
    /// Window and frames.
    pub video: Video,
    /// The tilt maze.
    pub maze: Maze,
    /// Songs and skins on disk.
    pub library: Library,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            player: "Player".into(),
            first_run_done: false,
            keys: Keys::default(),
            play: Play::default(),
            hud: Hud::default(),
            audio: Audio::default(),
            video: Video::default(),
            maze: Maze::default(),
            library: Library::default(),
        }
    }
}

/// Rules and looks of a taiko play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Play {
    /// A bundled skin's name, or the path of a folder or an `.osk`.
    pub skin: String,
    /// The rule set.
    pub rules: RuleChoice,
    /// The mods chosen in song select, spelled as for `--mods`.
    pub mods: Mods,
    /// How much of the lane is shown.
    pub lane_aspect: LaneAspect,
    /// How far the lane is moved down from where osu! has it, in percent of the window's height.
    #[serde(deserialize_with = "within::<_, _, -25, 45>")]
    pub lane_position: i32,
    /// How much the background picture is darkened.
    pub background_dim: Percent,
    /// Whether hit notes fly off.
    pub flying_notes: bool,
    /// Whether kiai and hits flash.
    pub flashes: bool,
    /// Whether a map's own images replace the skin's.
    pub map_skin: bool,
    /// Whether a map's own hit sounds replace the skin's.
    pub map_sounds: bool,
}

impl Default for Play {
    fn default() -> Self {
        Self {
            skin: "default".into(),
            rules: RuleChoice::Auto,
            mods: Mods::NONE,
            lane_aspect: LaneAspect::Full,
            lane_position: 0,
            background_dim: Percent::new(40),
            flying_notes: true,
            flashes: true,
            map_skin: true,
            map_sounds: true,
        }
    }
}

/// Figures shown during a play.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Hud {
    /// How early or late the last hits were.
    pub hit_error_bar: bool,
    /// Presses of each key.
    pub key_counters: bool,
    /// Frame rate and frame time.
    pub fps: bool,
    /// Frame-time graph, clock error and audio latency.
    pub timing_overlay: bool,
}

impl Default for Hud {
    fn default() -> Self {
        Self {
            hit_error_bar: true,
            key_counters: true,
            fps: true,
            timing_overlay: false,
        }
    }
}

/// Sound.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Audio {
    /// The output device's name; empty for the system's default.
    pub device: String,
    /// The device buffer in frames; 0 for the smallest that holds.
    #[serde(deserialize_with = "within::<_, _, 0, 16384>")]
    pub buffer_frames: u32,
    /// Scales all sound.
    pub master: Percent,
    /// The song.
    pub music: Percent,
    /// Hit sounds and the rest.
    pub effects: Percent,
    /// Added to judged time, by output device.
    pub offsets: Offsets,
}

impl Default for Audio {
    fn default() -> Self {
        Self {
            device: String::new(),
            buffer_frames: 0,
            master: Percent::new(80),
            music: Percent::new(80),
            effects: Percent::new(80),
            offsets: Offsets::default(),
        }
    }
}

/// Window and frames.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Video {
    /// Whether the game fills the monitor.
    pub fullscreen: bool,
    /// The window's width in pixels.
    #[serde(deserialize_with = "within::<_, _, 16, 16384>")]
    pub width: u32,
    /// The window's height in pixels.
    #[serde(deserialize_with = "within::<_, _, 16, 16384>")]
    pub height: u32,
    /// The monitor's name; empty for the primary one.
    pub monitor: String,
    /// The refresh rate in fullscreen; 0 for the monitor's highest.
    #[serde(deserialize_with = "within::<_, _, 0, 2000>")]
    pub refresh_hz: u32,
    /// The frame cap.
    #[serde(deserialize_with = "frame_cap")]
    pub frame_cap: FrameCap,
    /// The present mode.
    pub present_mode: PresentMode,
    /// The graphics adapter's name; empty for the fastest.
    pub adapter: String,
    /// Added to drawn time, by monitor.
    pub offsets: Offsets,
}

impl Default for Video {
    fn default() -> Self {
        Self {
            fullscreen: false,
            width: 1280,
            height: 720,
            monitor: String::new(),
            refresh_hz: 0,
            frame_cap: FrameCap::Auto,
            present_mode: PresentMode::Auto,
            adapter: String::new(),
            offsets: Offsets::default(),
        }
    }
}

/// The tilt maze.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Maze {
    /// What tilts the board.
    pub tilt_source: TiltSource,
    /// The share of the full tilt that counts as level.
    pub dead_zone: Percent,
}

impl Default for Maze {
    fn default() -> Self {
        Self {
            tilt_source: TiltSource::Auto,
            dead_zone: Percent::new(8),
        }
    }
}

/// Songs and skins on disk.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Library {
    /// Folders and archives whose songs are read in place.
    pub folders: Vec<PathBuf>,
    /// Skins, and folders that hold skins.
    pub skin_folders: Vec<PathBuf>,
    /// Whether osu!standard maps are listed, to be played as taiko.
    pub converts: bool,
    /// Whether titles and artists are shown in their own script, and not in Latin letters.
    pub original_titles: bool,
    /// The order of songs.
    pub sort: SortOrder,
}

impl Library {
    /// Adds a song folder, unless it is there already.
    pub fn add_folder(&mut self, folder: &Path) {
        if !self.folders.iter().any(|known| known == folder) {
            self.folders.push(folder.into());
        }
    }
}
