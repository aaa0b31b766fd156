//! Changing a level file's text as an editor does.
//!
//! The text is the only state. A change rewrites the few lines or characters that it concerns, and
//! the level is then read from the text again, so what is shown is always what would be saved.
//! Lengths here are in the file's own units.

mod change;
mod convert;
mod document;
mod grid;
mod kind;
mod lines;
mod piece;
mod sheet;
mod values;

pub use change::Change;
pub use document::Document;
pub use kind::{Kind, Units};
pub use piece::Piece;
pub use sheet::Sheet;
pub use values::Value;
