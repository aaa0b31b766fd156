//! Art and sounds that players can replace, for any table of elements.
//!
//! A game declares what it draws and plays with [`elements!`](crate::elements), and its view reads
//! a [`Skin`]. Both are plain data. [`load`] finds and decodes the files: a folder or zip of
//! images and sounds named after the elements, with an optional `skin.ini`. Images may also
//! come from a [`sprite_sheet`] or an SVG.

mod catalogue;
mod element;
mod ini;
pub mod layout;
pub mod load;
mod lookup;
pub(crate) mod raster;
pub mod sprite_sheet;

pub use catalogue::distinct_elements;
pub use element::{Element, Kind, MAX_FRAMES, Need, Table};
pub use ini::{BadLine, Ini, LATEST_VERSION, LineFault};
pub use lookup::{GLYPHS, Layer, NumberFont, Skin};

/// The screen's height in units. One pixel of an SD image is one unit.
pub const SCREEN_HEIGHT: f32 = 768.0;
