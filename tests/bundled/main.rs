//! The skins and songs that come with the game.

mod skins;
mod songs;
#[path = "../support/mod.rs"]
mod support;
