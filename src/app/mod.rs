//! The game's screens, and the shell that runs them.
//!
//! [`Launch::run`] opens the window. Each [`Screen`] draws with the [`Context`] and the widgets in
//! [`ui`], and says what comes [`Next`].

mod apply;
pub mod benchmark;
pub mod calibrate;
mod context;
pub mod input_test;
mod launch;
pub mod maze;
pub mod party;
pub mod play;
pub mod practice;
pub mod results;
mod screen;
mod shell;
mod skin_tables;
mod task;
mod timing_overlay;
pub mod ui;
mod wardrobe;
pub mod workshop;

pub use context::Context;
pub use launch::Launch;
pub use screen::{Next, Screen};
pub use skin_tables::skin_tables;
pub use task::Task;
pub use wardrobe::Wardrobe;
