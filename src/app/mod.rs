//! The game's screens.

mod skin_tables;

pub use skin_tables::skin_tables;
