//! The game's screens, and the shell that runs them.
//!
//! [`Launch::run`] opens the window. Each [`Screen`] draws with the [`Context`] and the widgets in
//! [`ui`], and says what comes [`Next`].

mod apply;
pub mod benchmark;
mod browser;
pub mod calibrate;
mod context;
mod demo;
mod first_run;
mod fonts;
mod home;
pub mod input_test;
mod jukebox;
mod launch;
pub mod maze;
mod memory;
mod menu_art;
mod opening;
pub mod party;
pub mod play;
pub mod practice;
mod problems;
pub mod results;
mod screen;
mod select;
mod settings;
mod shell;
mod skin_tables;
mod skins;
mod task;
mod timing_overlay;
mod tutorial;
pub mod ui;
mod wardrobe;
pub mod workshop;

pub use context::Context;
pub use launch::Launch;
pub use screen::{Next, Screen};
pub use skin_tables::skin_tables;
pub use task::{Latest, Task};
pub use wardrobe::{Dress, Wardrobe};
