//! The tilt maze.

pub mod party;
