//! Choosing a skin, and making one.

pub(super) mod hud_editor;
pub(super) mod picker;
pub(super) mod workshop;
