//! Colours that several parts of the picture share.

use crate::engine::sprite::Color;

/// What stands out: a difficulty, pp, a golden exam.
pub const GOLD: Color = Color::hex(0xffc857);
