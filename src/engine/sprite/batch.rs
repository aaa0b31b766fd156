//! Sprites that one draw call can draw.

use std::ops::Range;

use super::image::TextureId;
use super::rect::Rect;

/// One draw call.
#[derive(Clone, Debug, PartialEq)]
pub struct Batch {
    /// Which of [`DrawList::instances`](super::DrawList::instances) it draws.
    pub instances: Range<u32>,
    /// What they have in common.
    pub style: BatchStyle,
}

/// What cannot change within a draw call.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BatchStyle {
    /// Where the images are.
    pub texture: TextureId,
    /// Whether the sprites replace what is behind them, with no blending.
    pub opaque: bool,
    /// The pixels that they are limited to, if not the whole target.
    pub scissor: Option<Rect>,
    /// Which of the frame's shaders and parameters colour them, if not the usual shader.
    pub(in crate::engine) shader: Option<u32>,
    /// Which of the frame's lists that stay on the GPU they are, if any.
    pub(in crate::engine) kept: Option<u32>,
}
