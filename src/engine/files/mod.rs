//! A folder or a zip as one case-blind source, and the rest of the engine's file handling.

mod archive;
#[cfg_attr(
    not(feature = "audio"),
    expect(dead_code, reason = "only sound is streamed")
)]
mod contents;
mod draft;
mod error;
mod folder;
mod fonts;
mod index;
mod inputs;
mod language;
mod links;
pub(crate) mod name;
mod place;
mod source;
mod stamp;
pub mod text;
mod whole;

pub(crate) use contents::Contents;
pub use draft::{Draft, HiddenFolder, discard_drafts, discard_drafts_and_exit, owner_only};
pub use error::{Cause, FileError};
pub use folder::in_any_case;
pub use fonts::system_fonts;
pub use index::MAX_FILES;
pub use inputs::refuse_to_overwrite;
pub use language::{LANGUAGE_FILE, Language};
pub use links::{LINKS_EXTENSION, hashed_path, links_text};
pub use name::has_extension;
pub use source::Source;
pub use stamp::Stamp;
pub use whole::{read_file, unused_path, write_file};
