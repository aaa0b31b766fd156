//! The parts that know neither game.

pub mod audio;
pub mod files;
pub mod gpu;
pub mod host;
pub mod input;
pub mod skin;
pub mod sprite;
pub mod time;
