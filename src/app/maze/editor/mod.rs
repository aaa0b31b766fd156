//! The level editor.

mod advice;
mod board;
mod desk;
mod filing;
mod hand;
mod marks;
mod opener;
mod palette;
mod panel;
mod screen;
mod shortcuts;
mod tool;
mod trial;

pub use screen::MazeEditor;
