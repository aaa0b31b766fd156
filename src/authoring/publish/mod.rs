//! Starting a skin from another, packing one as an `.osk`, and turning one into atlases.

mod error;
mod folder;
mod halves;
mod listing;
mod loose;
mod pack;
mod start;
mod texture_packer;

pub use error::{BrokenFile, PublishError};
pub use pack::{Packed, pack};
pub use start::start_skin;
pub use texture_packer::{Exported, export_texture_packer};
