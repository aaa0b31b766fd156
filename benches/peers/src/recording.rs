//! A workload as every contender is given it: one atlas, and what to draw from it.

use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};

/// Every frame's size in pixels.
pub const SIZE: [u32; 2] = [1280, 720];

#[derive(Serialize, Deserialize)]
pub struct Recording {
    pub atlas_size: [u32; 2],
    /// Premultiplied RGBA. It has a file of its own.
    #[serde(skip)]
    pub atlas: Vec<u8>,
    /// Parts of the atlas: left, top, right and bottom, in texels. A flip swaps two sides.
    pub pictures: Vec<[f32; 4]>,
    pub content: Content,
}

#[derive(Serialize, Deserialize)]
pub enum Content {
    /// This many moving sprites of the first picture, at its own size.
    Plain(usize),
    /// This many moving, turning and tinted sprites, of all pictures and many sizes.
    Mixed(usize),
    /// Frames of a game.
    Frames {
        frames: Vec<Vec<Item>>,
        /// Which items of the first frame make up one note.
        note: Vec<usize>,
    },
}

/// One sprite of a list.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Item {
    pub centre: [f32; 2],
    pub size: [f32; 2],
    /// Clockwise about the centre, in radians.
    pub rotation: f32,
    /// Premultiplied, so an alpha of 0 adds its light.
    pub color: [u8; 4],
    pub picture: u16,
    /// Whether it may be drawn with blending off.
    pub opaque: bool,
}

impl Item {
    /// For a contender that cannot add light: the nearest colour that covers instead.
    pub fn covering_color(&self) -> [u8; 4] {
        let [red, green, blue, alpha] = self.color;
        [red, green, blue, alpha.max(red).max(green).max(blue)]
    }
}

impl Recording {
    /// `path` has no extension.
    pub fn read(path: &Path) -> Self {
        let read = |extension| fs::read(path.with_extension(extension)).expect("a recording");
        Self {
            atlas: read("rgba"),
            ..serde_json::from_slice(&read("json")).expect("a recording")
        }
    }

    pub fn write(&self, path: &Path) -> std::io::Result<()> {
        fs::write(path.with_extension("rgba"), &self.atlas)?;
        fs::write(path.with_extension("json"), serde_json::to_vec(self)?)
    }

    /// [`Self::pictures`] as shares of the atlas's size.
    pub fn texture_coordinates(&self) -> Vec<[f32; 4]> {
        let shares = |texels: &[f32; 4]| {
            std::array::from_fn(|side| texels[side] / self.atlas_size[side % 2] as f32)
        };
        self.pictures.iter().map(shares).collect()
    }
}
