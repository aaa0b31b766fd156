//! Benchmark mode in the window: its presets, its run and its results.

mod menu;
mod progress;
mod results;
mod screen;

pub(super) use menu::BenchmarkMenu;
pub(super) use screen::BenchmarkScreen;
