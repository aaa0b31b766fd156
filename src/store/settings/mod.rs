//! The player's settings, kept in a TOML file that a person can edit.
//!
//! [`Settings`] is the plain data, and a [`Setting`] describes one field of it; both come from the
//! declarations in `declared.rs`. [`SettingsFile`] reads and updates the file, and
//! [`LiveSettings`] does that on a worker for a running game.

mod binding;
mod declared;
mod descriptor;
mod explained;
mod file;
mod hands;
mod key_layout;
mod keys;
mod list;
mod live;
mod merge;
mod outputs;
mod values;

pub use binding::{Binding, UnknownButton};
pub use declared::{Audio, Hud, Keys, Library, Maze, Play, Rooms, Settings, Video};
pub use descriptor::{Group, Kind, Setting, spelled};
pub use explained::manual_table;
pub use file::{SettingsError, SettingsFile};
pub use key_layout::KeyLayout;
pub use live::LiveSettings;
pub use values::{
    Grouping, LaneAspect, MAX_OFFSET_MS, Offsets, Percent, RuleChoice, SortOrder, TiltSource,
};
