//! From folders and archives to a [`Skin`](super::Skin) and its [`Sounds`].
//!
//! There are two steps. A [`Loader`] decodes on all cores and gives a [`Prepared`] skin; that is
//! slow, and belongs on a worker. [`Installed::install`] then puts it in the atlas, which is quick.
//! Both redo only what differs from last time.

mod cache;
pub(super) mod choose;
mod install;
pub(super) mod listing;
mod loader;
mod picture;
mod prepared;
mod sounds;

pub use cache::{Asset, Content, FileFault};
pub use choose::Choice;
pub use install::Installed;
pub use listing::SkinFile;
pub use loader::{INI_NAME, Loader, Request};
pub use picture::Picture;
pub use prepared::{BadFile, Prepared, Supplied};
pub use sounds::Sounds;

/// The largest image or sound file, in bytes.
pub const MAX_FILE_BYTES: u64 = 64 << 20;
/// The largest `skin.ini`, in bytes.
pub const MAX_INI_BYTES: u64 = 1 << 20;
/// The most bytes in the files that are used from a skin and a map together.
pub const MAX_SKIN_BYTES: u64 = 240 << 20;
/// The most pixels that those files may decode to. A frame of sound counts as a pixel.
pub const MAX_SKIN_PIXELS: u64 = 320 << 20;
