//! The tilt maze.

pub mod level;
pub mod party;
pub mod physics;
pub mod runner;
