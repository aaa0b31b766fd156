//! What the game keeps between runs.

pub mod home;
pub mod maze;
pub mod settings;
pub mod songs;
pub mod stage;
pub mod worker;
