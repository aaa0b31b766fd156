//! Every image and sound that taiko asks of a skin. Loading, checking and the docs read this table.
//!
//! Positions are in units of a screen 768 high, from its top left corner.

mod hud;
mod playfield;
mod screens;
pub mod sounds;

pub use hud::*;
pub use playfield::*;
pub use screens::*;

use crate::engine::skin::Table;

/// All of taiko's elements.
pub const TABLES: &[&Table] = &[
    PLAYFIELD,
    OBJECTS,
    BURSTS,
    MASCOT,
    HUD,
    PROMPTS,
    MOD_ICONS,
    PAUSE,
    RESULTS,
    GRADES,
    sounds::HITS,
    sounds::EVENTS,
    sounds::MENUS,
];
