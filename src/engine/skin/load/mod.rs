//! From folders and archives to a [`Skin`](super::Skin) and its [`Sounds`].
//!
//! There are two steps. A [`Loader`] decodes on all cores and gives a [`Prepared`] skin; that is
//! slow, and belongs on a worker. [`Installed::install`] then puts it in the atlas, which is quick.
//! Both redo only what differs from last time.

mod asset;
mod cache;
pub(crate) mod choose;
mod fault;
pub(crate) mod file_name;
mod install;
pub(crate) mod layouts;
mod limits;
pub(crate) mod listing;
mod loader;
mod picture;
mod prepared;
pub(crate) mod sheets;
mod sounds;
mod svg;
mod svg_error;

pub use asset::{Asset, Content};
pub use choose::Choice;
pub use fault::FileFault;
pub use install::Installed;
pub use limits::{MAX_FILE_BYTES, MAX_INI_BYTES, MAX_SKIN_BYTES, MAX_SKIN_PIXELS, MemoryBudget};
pub use listing::SkinFile;
pub use loader::{INI_NAME, Loader, Request};
pub use picture::Picture;
pub(crate) use prepared::REDUCED;
pub use prepared::{BadFile, Layouts, Prepared, Supplied};
pub use sheets::MAX_SHEET_BYTES;
pub use sounds::Sounds;
pub use svg_error::SvgError;
