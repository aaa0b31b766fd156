//! The player's settings, kept in a TOML file that a person can edit.
//!
//! [`Settings`] is the plain data, [`SettingsFile`] reads and updates the file, and
//! [`LiveSettings`] does that on a worker for a running game.

mod binding;
mod file;
mod keys;
mod live;
mod merge;
mod sections;
mod values;

pub use binding::{Binding, UnknownButton};
pub use file::{MAX_SETTINGS_BYTES, SettingsError, SettingsFile};
pub use keys::Keys;
pub use live::{LiveSettings, SettingsNews};
pub use sections::{Audio, Hud, Library, Maze, Play, Settings, VERSION, Video};
pub use values::{LaneAspect, MAX_OFFSET_MS, Offsets, Percent, RuleChoice, SortOrder, TiltSource};
