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

/// What a My levels button says while there are none.
pub(super) const NO_OWN_LEVELS: &str = "The levels that you save in the editor appear here.";
