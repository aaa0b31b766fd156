//! The figures around the playfield.

mod counters;
pub(super) mod error_bar;
mod health;
pub(super) mod laid_out;
mod mods;
mod score;
mod whole;

pub use mods::{mod_icon, mod_icons};
pub use whole::{Hud, wanted_counters};
