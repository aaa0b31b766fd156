//! A scene as Velodon hands it to a peer.

use serde::{Deserialize, Serialize};

/// Every picture's size in pixels.
pub const SIZE: [u32; 2] = [1280, 720];

/// Textures, and the frames that are drawn from them.
#[derive(Default, Serialize, Deserialize)]
pub struct Recording {
    pub textures: Vec<Texture>,
    /// Each frame's quads, back to front.
    pub frames: Vec<Vec<Quad>>,
}

/// Pixels with straight alpha.
#[derive(Serialize, Deserialize)]
pub struct Texture {
    pub size: [u32; 2],
    pub rgba: Vec<u8>,
}

/// A part of a texture on the screen. Rectangles are left, top, right and bottom.
#[derive(Serialize, Deserialize)]
pub struct Quad {
    pub texture: usize,
    /// In texels. A flip swaps two sides.
    pub source: [f32; 4],
    pub rect: [f32; 4],
    /// Clockwise about the centre, in radians.
    pub rotation: f32,
    pub color: [u8; 4],
}
