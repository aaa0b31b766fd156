//! Sprite sheets from TexturePacker, Aseprite and libGDX: where each image lies on its page.
//!
//! ```
//! use velodon::engine::skin::sprite_sheet::SpriteSheet;
//!
//! let text = "pieces.png\nball\n  bounds: 2, 2, 30, 20\n  rotate: true\n";
//! let sheet = SpriteSheet::from_libgdx(text).unwrap();
//! let ball = sheet.pages[0].frames[0].cut(&image::RgbaImage::new(64, 64));
//! assert_eq!(ball.dimensions(), (30, 20));
//! ```

mod aseprite;
mod error;
mod json;
mod layout;
mod libgdx;

pub use error::{MAX_SHEET_FRAMES, SheetError};
pub use layout::{Frame, Page, SpriteSheet, Tag, Turn};
