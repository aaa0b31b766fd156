//! Benchmark mode.

mod command;
mod figures;
mod formats;
mod made_up;
mod scenes;
