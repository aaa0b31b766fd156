//! A skin's sprite sheets, and the files that their frames stand for.

mod found;
mod naming;
mod page_image;
mod reader;

pub use found::{FrameFile, SheetPage, Sheets};
pub use reader::{MAX_SHEET_BYTES, SheetReader};
