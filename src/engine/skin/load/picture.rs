//! One image file, made ready for the atlas.

use image::RgbaImage;

use super::cache::FileFault;
use crate::engine::skin::SCREEN_HEIGHT;
use crate::engine::sprite::{Bitmap, UVec2, Vec2, decode_image};

/// An image with no more than this much spare detail is sharper left alone than filtered twice.
const SPARE_DETAIL: f32 = 1.15;
/// A 16:9 screen, in units.
const WIDE_SCREEN: Vec2 = Vec2::new(SCREEN_HEIGHT * 16.0 / 9.0, SCREEN_HEIGHT);

/// What is done to an image on loading.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub double: bool,
    pub grey: bool,
    pub crop_units: Option<u32>,
    pub covers_screen: bool,
    /// Screen pixels to a unit of the image, at the largest that it is drawn.
    pub pixels_per_unit: f32,
}

impl Recipe {
    fn file_pixels_per_unit(self) -> u32 {
        if self.double { 2 } else { 1 }
    }

    fn cropped(self, file_size: UVec2) -> UVec2 {
        let limit = |units| file_size.min(UVec2::splat(units * self.file_pixels_per_unit()));
        self.crop_units.map_or(file_size, limit)
    }

    fn shrunk(self, file_size: UVec2) -> UVec2 {
        let size = self.cropped(file_size);
        let factor = match self.covers_screen {
            true => self.pixels_per_unit * (WIDE_SCREEN / size.as_vec2()).max_element(),
            false => self.pixels_per_unit / self.file_pixels_per_unit() as f32,
        };
        if factor * SPARE_DETAIL >= 1.0 {
            return size;
        }
        (size.as_vec2() * factor).round().as_uvec2().max(UVec2::ONE)
    }
}

/// A decoded image.
#[derive(Clone, Debug)]
pub struct Picture {
    /// What goes into the atlas.
    pub bitmap: Bitmap,
    /// The file's width and height in pixels.
    pub file_size: UVec2,
    /// Its size on screen at scale 1.
    pub units: Vec2,
    /// Its size after cropping and shrinking, before its transparent margins were cut off.
    pub shrunk_size: UVec2,
    grey: bool,
}

impl Picture {
    pub(super) fn decode(bytes: &[u8], recipe: Recipe) -> Result<Self, FileFault> {
        if is_cut_off_jpeg(bytes) {
            return Err(FileFault::HalfWritten);
        }
        let pixels = decode_image(bytes)?;
        let file_size = pixels.dimensions().into();
        let size = recipe.cropped(file_size);
        let mut pixels = crop_around_centre(pixels, size);
        if recipe.grey {
            turn_grey(&mut pixels);
        }
        let units = size.as_vec2() / recipe.file_pixels_per_unit() as f32;
        let shrunk_size = recipe.shrunk(file_size);
        Ok(Self {
            bitmap: Bitmap::scaled(pixels, units, shrunk_size),
            file_size,
            units,
            shrunk_size,
            grey: recipe.grey,
        })
    }

    /// Whether decoding the same file with `recipe` would give this picture again.
    pub(super) fn follows(&self, recipe: Recipe) -> bool {
        self.shrunk_size == recipe.shrunk(self.file_size) && self.grey == recipe.grey
    }
}

/// The decoder would fill the rest of such a file with grey.
fn is_cut_off_jpeg(bytes: &[u8]) -> bool {
    const START_OF_IMAGE: &[u8] = b"\xff\xd8";
    const START_OF_SCAN: &[u8] = b"\xff\xda";
    const END_OF_IMAGE: &[u8] = b"\xff\xd9";
    let last = |marker| memchr::memmem::rfind(bytes, marker);
    bytes.starts_with(START_OF_IMAGE) && last(END_OF_IMAGE) < last(START_OF_SCAN)
}

fn crop_around_centre(pixels: RgbaImage, size: UVec2) -> RgbaImage {
    let margin = UVec2::from(pixels.dimensions()) - size;
    if margin == UVec2::ZERO {
        return pixels;
    }
    image::imageops::crop_imm(&pixels, margin.x / 2, margin.y / 2, size.x, size.y).to_image()
}

/// 0.299 R + 0.587 G + 0.114 B, as osu! has it.
fn turn_grey(pixels: &mut RgbaImage) {
    for [red, green, blue, _] in pixels.as_chunks_mut::<4>().0 {
        let thousandths = *red as u32 * 299 + *green as u32 * 587 + *blue as u32 * 114;
        let grey = ((thousandths + 500) / 1000) as u8;
        (*red, *green, *blue) = (grey, grey, grey);
    }
}
