//! The HUD editor: a play whose figures are moved, scaled and hidden with the mouse.

mod draft;
mod screen;
mod stage;

pub use screen::HudEditor;
