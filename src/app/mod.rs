//! The game's screens.
