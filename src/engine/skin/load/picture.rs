//! One image file, made ready for the atlas.

use glam::IVec2;
use image::RgbaImage;

use super::fault::FileFault;
use crate::engine::skin::SCREEN_HEIGHT;
use crate::engine::skin::raster::window;
use crate::engine::sprite::{Bitmap, UVec2, Vec2, decode_image_into, resize};

/// An image with no more than this much spare detail is sharper left alone than filtered twice.
const SPARE_DETAIL: f32 = 1.15;
/// A 16:9 screen, in units.
const WIDE_SCREEN: Vec2 = Vec2::new(SCREEN_HEIGHT * 16.0 / 9.0, SCREEN_HEIGHT);

/// Two pictures of this size fit an atlas page, one above the other.
const LARGEST: UVec2 = UVec2::new(3854, 4093);
/// A picture that is over its allowance is shrunk to this share of it, so that a small change to
/// another file does not have it decoded again.
const ALLOWANCE_USED: f64 = 0.9;

/// What is done to an image on loading.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub double: bool,
    pub grey: bool,
    pub crop_units: Option<u32>,
    pub covers_screen: bool,
    /// Screen pixels to a unit of the image, at the largest that it is drawn.
    pub pixels_per_unit: f32,
    /// The most pixels that it may keep, if the skin is short of memory.
    pub allowance: Option<u64>,
}

impl Recipe {
    fn file_pixels_per_unit(self) -> u32 {
        if self.double { 2 } else { 1 }
    }

    fn cropped(self, file_size: UVec2) -> UVec2 {
        let limit = |units| file_size.min(UVec2::splat(units * self.file_pixels_per_unit()));
        self.crop_units.map_or(file_size, limit)
    }

    /// The size that is kept of a file, before its transparent margins are cut off.
    pub fn shrunk(self, file_size: UVec2) -> UVec2 {
        let size = self.cropped(file_size);
        let factor = match self.covers_screen {
            true => self.pixels_per_unit * (WIDE_SCREEN / size.as_vec2()).max_element(),
            false => self.pixels_per_unit / self.file_pixels_per_unit() as f32,
        };
        if factor * SPARE_DETAIL >= 1.0 {
            return size.min(LARGEST);
        }
        ((size.as_vec2() * factor).round().as_uvec2()).clamp(UVec2::ONE, LARGEST)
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
    /// Whether it has less detail than the screen can show, to keep within the memory budget.
    pub reduced: bool,
    grey: bool,
}

impl Picture {
    pub(super) fn new(pixels: RgbaImage, recipe: Recipe) -> Self {
        let file_size = pixels.dimensions().into();
        let size = recipe.cropped(file_size);
        let mut pixels = crop_around_centre(pixels, size);
        if recipe.grey {
            turn_grey(&mut pixels);
        }
        let units = size.as_vec2() / recipe.file_pixels_per_unit() as f32;
        let shrunk_size = recipe.shrunk(file_size);
        let mut bitmap = Bitmap::scaled(pixels, units, shrunk_size);
        let kept = pixels_in(bitmap.inner_size());
        let exceeded = recipe.allowance.filter(|allowance| kept > *allowance);
        if let Some(allowance) = exceeded {
            let factor = (ALLOWANCE_USED * allowance as f64 / kept as f64).sqrt();
            let size = (bitmap.inner_size().as_dvec2() * factor).as_uvec2();
            let border = bitmap.extent() - bitmap.inner_size();
            bitmap = bitmap.fitted(size.max(UVec2::ONE) + border);
        }
        Self {
            bitmap,
            reduced: exceeded.is_some(),
            file_size,
            units,
            shrunk_size,
            grey: recipe.grey,
        }
    }

    /// Its premultiplied pixels at [`Self::shrunk_size`], with the transparent margins put back.
    pub fn whole(&self) -> RgbaImage {
        let (part, size) = (self.bitmap.visible_part(), self.shrunk_size.as_vec2());
        let (min, max) = ((part.min * size).round(), (part.max * size).round());
        let inner = window(self.bitmap.pixels(), IVec2::ONE, self.bitmap.inner_size());
        window(
            &resize(inner, (max - min).as_uvec2()),
            -min.as_ivec2(),
            self.shrunk_size,
        )
    }

    /// Whether decoding the same file with `recipe` would give much the same picture again.
    pub(super) fn follows(&self, recipe: Recipe) -> bool {
        let kept = pixels_in(self.bitmap.inner_size());
        let allowance = recipe.allowance.unwrap_or(u64::MAX);
        let suits_allowance = kept <= allowance && (!self.reduced || kept >= allowance / 2);
        suits_allowance
            && self.shrunk_size == recipe.shrunk(self.file_size)
            && self.grey == recipe.grey
    }
}

/// Decodes an image, unless it is still being written.
pub(super) fn decode_whole(bytes: &[u8]) -> Result<RgbaImage, FileFault> {
    decode_whole_into(bytes, RgbaImage::default())
}

/// Like [`decode_whole`], but in the memory of `spare` if that suits.
pub(super) fn decode_whole_into(bytes: &[u8], spare: RgbaImage) -> Result<RgbaImage, FileFault> {
    if is_cut_off_jpeg(bytes) {
        return Err(FileFault::HalfWritten);
    }
    Ok(decode_image_into(bytes, spare)?)
}

pub(super) fn pixels_in(size: UVec2) -> u64 {
    size.as_u64vec2().element_product()
}

/// The decoder would fill the rest of such a file with grey.
///
/// The headers are stepped over, as a thumbnail among them has an end marker of its own. What
/// follows the picture's end, such as a phone's depth map or video, does not matter.
fn is_cut_off_jpeg(bytes: &[u8]) -> bool {
    const START_OF_IMAGE: &[u8] = b"\xff\xd8";
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: &[u8] = b"\xff\xd9";
    let Some(mut rest) = bytes.strip_prefix(START_OF_IMAGE) else {
        return false;
    };
    while let [0xff, marker, high, low, ..] = *rest
        && !matches!(marker, START_OF_SCAN | 0xff)
    {
        let length = usize::from(u16::from_be_bytes([high, low]));
        rest = rest.get(2 + length..).unwrap_or_default();
    }
    memchr::memmem::find(rest, END_OF_IMAGE).is_none()
}

fn crop_around_centre(pixels: RgbaImage, size: UVec2) -> RgbaImage {
    let margin = UVec2::from(pixels.dimensions()) - size;
    if margin == UVec2::ZERO {
        return pixels;
    }
    image::imageops::crop_imm(&pixels, margin.x / 2, margin.y / 2, size.x, size.y).to_image()
}

/// Rec. 601 luma: 0.299 R + 0.587 G + 0.114 B.
fn turn_grey(pixels: &mut RgbaImage) {
    for [red, green, blue, _] in pixels.as_chunks_mut::<4>().0 {
        let thousandths = *red as u32 * 299 + *green as u32 * 587 + *blue as u32 * 114;
        let grey = ((thousandths + 500) / 1000) as u8;
        (*red, *green, *blue) = (grey, grey, grey);
    }
}
