//! The tilt maze for one player.

#[path = "../support/allocations.rs"]
mod allocations;
#[path = "../../benches/maze/rooms.rs"]
mod rooms;
#[path = "../support/mod.rs"]
mod support;

mod campaign;
mod cli;
mod controls;
mod daily;
mod editing;
mod endless;
mod formats;
mod imports;
mod kit;
mod physics;
mod piece_formats;
mod pieces;
mod properties;
mod records;
mod released;
mod routes;
mod rules;
mod runner;
mod shared_runs;
mod sound;
mod view;
mod window;
