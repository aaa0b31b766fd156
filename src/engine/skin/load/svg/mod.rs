//! SVG sources, which are drawn in place of PNGs that are missing or older.

mod document;
mod render;
mod sources;

pub use document::Document;
pub use sources::{SvgSource, sources_in_use};
