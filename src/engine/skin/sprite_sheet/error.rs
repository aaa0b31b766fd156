//! Why a sprite sheet cannot be used.

use crate::engine::sprite::MAX_IMAGE_SIDE;

/// The most frames in one sheet, and in all the sheets of a skin.
pub const MAX_SHEET_FRAMES: usize = 10_000;

/// Why a sprite sheet, or one of its frames, cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum SheetError {
    /// It is no JSON, and shows no sign of being a sheet.
    #[error("not valid JSON: {0}")]
    NotJson(serde_json::Error),
    /// It is cut off, or a value is missing or of the wrong type.
    #[error("not a readable atlas: {0}")]
    Json(#[from] serde_json::Error),
    /// A line of a libGDX atlas is wrong.
    #[error("line {number}: expected {expected}")]
    Line {
        /// Counted from 1.
        number: usize,
        /// What should stand there.
        expected: &'static str,
    },
    /// It describes nothing.
    #[error("lists no frames")]
    NoFrames,
    /// Past [`MAX_SHEET_FRAMES`].
    #[error("over the limit of {MAX_SHEET_FRAMES} frames")]
    TooManyFrames,
    /// The frame of this name has a size that no image can have.
    #[error(
        "the frame `{0}` has a negative size, or is over the limit of {MAX_IMAGE_SIDE} pixels a side and 64 megapixels"
    )]
    FrameSize(String),
    /// Its scale is no usable number.
    #[error("its scale must be a number from 0.01 to 100")]
    Scale,
    /// The tag of this name points past the frames.
    #[error("the tag `{0}` names frames that the sheet does not have")]
    Tag(String),
    /// Aseprite's list of tags does not say to which sprite or layer each belongs.
    #[error(
        "its tags could belong to any of its sprites or layers; export it with Split Tags, or without tags"
    )]
    TagsOfSeveralSprites,
    /// A page or another part of a multipack is missing.
    #[error("needs {0}, which is not in the skin")]
    Missing(String),
    /// The frame of this name would be a file outside the skin.
    #[error("the name of the frame `{0}` leads outside the skin")]
    OutsideSkin(String),
    /// The frame of this name reaches past the edge of its page.
    #[error("the frame `{0}` leaves its page")]
    OutsidePage(String),
}
