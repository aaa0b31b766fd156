//! Skins in osu!'s format, for any table of elements.
//!
//! A game declares what it draws and plays with [`elements!`](crate::elements), and its view reads
//! a [`Skin`]. Both are plain data. The public modules work on files: [`load`] finds and decodes
//! them, [`check`] says what is wrong with them, [`live`] follows them as they are edited, and
//! [`publish`] copies and packs them.

mod catalogue;
pub mod check;
mod element;
mod ini;
pub mod live;
pub mod load;
mod lookup;
pub mod publish;
pub mod sheet;

pub use catalogue::distinct_elements;
pub use element::{Element, Kind, MAX_FRAMES, Need, Table};
pub use ini::{BadLine, Ini, LATEST_VERSION, LineFault};
pub use lookup::{GLYPHS, Layer, NumberFont, Skin};

/// The screen's height in units. One pixel of an SD image is one unit.
pub const SCREEN_HEIGHT: f32 = 768.0;
