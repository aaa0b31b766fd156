//! The tilt maze.

pub mod bot;
pub mod level;
pub mod music;
pub mod party;
pub mod physics;
pub mod ring;
pub mod route;
pub mod rules;
pub mod run;
pub mod runner;
pub mod tilts;
pub mod view;
