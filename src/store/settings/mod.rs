//! The player's settings, kept in a TOML file that a person can edit.
//!
//! [`Settings`] is the plain data, [`SettingsFile`] reads and updates the file, and
//! [`LiveSettings`] does that on a worker for a running game.

mod binding;
mod file;
mod live;
mod merge;
mod sections;
mod values;

pub use binding::{Binding, UnknownButton};
pub use file::{MAX_SETTINGS_BYTES, SettingsError, SettingsFile};
pub use live::{LiveSettings, SettingsNews};
pub use sections::{Audio, Hud, Keys, Library, Maze, Play, Settings, VERSION, Video};
pub use values::{
    FrameCap, LaneAspect, MAX_OFFSET_MS, Offsets, Percent, PresentMode, RuleChoice, SortOrder,
    TiltSource,
};
