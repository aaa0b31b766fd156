//! What the game keeps between runs.

pub mod home;
