//! Skins in osu!'s format, for any table of elements.
//!
//! A game declares what it draws and plays with [`elements!`](crate::elements), and its view reads
//! a [`Skin`]. Both are plain data.

mod element;
mod ini;

mod lookup;

pub use element::{Element, Kind, MAX_FRAMES, Need, Table};
pub use ini::{BadLine, Ini, LATEST_VERSION, LineFault};
pub use lookup::{GLYPHS, Layer, NumberFont, Skin};
