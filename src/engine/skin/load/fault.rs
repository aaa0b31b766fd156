//! Why a skin's file cannot be used.

use super::limits::{MAX_SKIN_BYTES, MAX_SKIN_PIXELS};
use super::svg_error::SvgError;
use crate::engine::files::Cause;
use crate::engine::skin::sprite_sheet::SheetError;
use crate::engine::sprite::DecodeError;

/// Why a file cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum FileFault {
    /// It could not be read.
    #[error(transparent)]
    Read(#[from] Cause),
    /// It is no usable image.
    #[error(transparent)]
    Image(#[from] DecodeError),
    /// It is no usable sound.
    #[error(transparent)]
    Sound(#[from] crate::engine::audio::DecodeError),
    /// It is no usable layout.
    #[error(transparent)]
    Layout(#[from] crate::engine::skin::layout::LayoutError),
    /// It is no usable sprite sheet, or has a frame that cannot be used.
    #[error(transparent)]
    Sheet(#[from] SheetError),
    /// It is no usable SVG.
    #[error(transparent)]
    Svg(#[from] SvgError),
    /// It was cut off while being saved.
    #[error("empty or only partly written")]
    HalfWritten,
    /// Its element is the largest in a skin over [`MAX_SKIN_BYTES`].
    #[error("left out, as the skin's files are over the limit of {} MB", MAX_SKIN_BYTES >> 20)]
    SkinBytes,
    /// Its element is the largest in a skin over [`MAX_SKIN_PIXELS`].
    #[error("left out, as the skin would decode to over the limit of {} megapixels", MAX_SKIN_PIXELS >> 20)]
    SkinPixels,
    /// It is among the longest sounds of a skin over its [budget](super::MemoryBudget).
    #[error("left out, as the skin's sounds are over their limit on memory")]
    SkinSounds,
}

impl FileFault {
    /// Whether the fault is the whole skin's, and the file itself may be good.
    pub fn is_of_whole_skin(&self) -> bool {
        matches!(self, Self::SkinBytes | Self::SkinPixels | Self::SkinSounds)
    }
}
