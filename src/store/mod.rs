//! What the game keeps between runs.

pub mod author;
pub mod browse;
pub mod coach;
pub mod database;
mod downloads;
pub mod home;
pub(crate) mod hud_file;
mod identity;
pub mod import;
pub mod library;
pub mod maze;
pub mod opening;
pub mod play_files;
pub mod recent_timing;
mod saving;
pub mod scores;
pub mod seats;
pub mod settings;
pub mod skins;
pub mod songs;
pub(crate) mod worker;
