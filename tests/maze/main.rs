//! The tilt maze for one player.

#[path = "../support/allocations.rs"]
mod allocations;
#[path = "../support/mod.rs"]
mod support;

mod campaign;
mod cli;
mod controls;
mod endless;
mod formats;
mod imports;
mod kit;
mod physics;
mod properties;
mod records;
mod rules;
mod runner;
mod view;
mod window;
