//! The JSON files that say where a skin's figures stand.
//!
//! A [`Layout`] has a section for all modes and one for each mode, and each section is a list of
//! [`Component`]s. What a component shows is up to the game. Whatever is not understood here is
//! written back as it was read.

mod component;
mod file;
mod object;
mod placement;

pub use component::Component;
pub use file::{GLOBAL, HUD_FILE, Layout, LayoutError, MAX_LAYOUT_BYTES, PLAYFIELD_FILE};
pub use placement::Placement;
