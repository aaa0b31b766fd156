//! Pixels made ready for the atlas. This is the slow part of loading, so it needs no atlas and can
//! run on any thread.

use std::io::Cursor;
use std::sync::Arc;

use glam::{UVec2, Vec2, uvec2};
use image::{ColorType, ImageBuffer, ImageDecoder, Pixel, RgbImage, RgbaImage};
use pic_scale::{ImageSize, ImageStore, ImageStoreMut, PicScaleError, ResamplingFunction, Scaler};

use super::image::Image;
use super::rect::Rect;

/// The longest side that [`decode_image`] accepts, in pixels.
pub const MAX_IMAGE_SIDE: u32 = 16_384;
/// The most pixels that [`decode_image`] accepts.
pub const MAX_IMAGE_PIXELS: u64 = 64 << 20;

const FORMATS: &str = match cfg!(feature = "more-formats") {
    true => "PNG, JPEG, GIF, WebP or BMP",
    false => "PNG or JPEG",
};

/// Why some bytes gave no picture.
#[derive(Debug, thiserror::Error)]
pub enum DecodeError {
    /// Past [`MAX_IMAGE_SIDE`] or [`MAX_IMAGE_PIXELS`].
    #[error("{0}×{1} pixels is over the limit of {MAX_IMAGE_SIDE} a side and 64 megapixels")]
    TooLarge(u32, u32),
    /// Past half of [`MAX_IMAGE_PIXELS`], with pixels that take twice the room.
    #[error("{0}×{1} pixels is over the limit of 32 megapixels at 16 bits a channel")]
    TooDeep(u32, u32),
    /// Damaged, or another format.
    #[error("not a readable {FORMATS} image ({0})")]
    Unreadable(#[from] image::ImageError),
}

/// Decodes a PNG, JPEG, GIF, WebP or BMP, recognised by its content. An animation gives its first
/// frame.
pub fn decode_image(bytes: &[u8]) -> Result<RgbaImage, DecodeError> {
    decode_image_into(bytes, RgbaImage::default())
}

/// Like [`decode_image`], but in the memory of `spare` if that has the same size.
pub(crate) fn decode_image_into(
    bytes: &[u8],
    mut spare: RgbaImage,
) -> Result<RgbaImage, DecodeError> {
    let decoder = decoder(bytes)?;
    if (decoder.dimensions(), decoder.color_type()) == (spare.dimensions(), ColorType::Rgba8) {
        decoder.read_image(&mut spare)?;
        return Ok(spare);
    }
    Ok(image::DynamicImage::from_decoder(decoder)?.into_rgba8())
}

/// Like [`decode_image`], but premultiplied and with no more pixels than `at_most`.
pub(super) fn decode_shrunk(bytes: &[u8], at_most: UVec2) -> Result<RgbaImage, DecodeError> {
    Ok(match image::DynamicImage::from_decoder(decoder(bytes)?)? {
        // Shrunk before it gets its alpha, a photograph takes half the time and memory.
        image::DynamicImage::ImageRgb8(photograph) => with_alpha(&shrink_rgb(photograph, at_most)),
        other => {
            let mut pixels = other.into_rgba8();
            premultiply(&mut pixels);
            shrink(pixels, at_most)
        }
    })
}

fn with_alpha(opaque: &RgbImage) -> RgbaImage {
    let pixels = opaque.as_chunks::<3>().0.iter();
    let pixels: Vec<_> = pixels
        .map(|&[red, green, blue]| [red, green, blue, u8::MAX])
        .collect();
    RgbaImage::from_raw(opaque.width(), opaque.height(), pixels.into_flattened())
        .expect("each pixel has become one")
}

/// The size that [`decode_image`] would give, from the header alone.
pub fn image_size(bytes: &[u8]) -> Result<UVec2, DecodeError> {
    Ok(decoder(bytes)?.dimensions().into())
}

/// Whether an image of `size` is within [`MAX_IMAGE_SIDE`] and [`MAX_IMAGE_PIXELS`].
pub(crate) fn is_within_limits(size: UVec2) -> bool {
    size.max_element() <= MAX_IMAGE_SIDE && size.as_u64vec2().element_product() <= MAX_IMAGE_PIXELS
}

fn decoder(bytes: &[u8]) -> Result<impl ImageDecoder, DecodeError> {
    let reader = image::ImageReader::with_format(Cursor::new(bytes), image::guess_format(bytes)?);
    let decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    if !is_within_limits(uvec2(width, height)) {
        return Err(DecodeError::TooLarge(width, height));
    }
    if decoder.total_bytes() > MAX_IMAGE_PIXELS * 4 {
        return Err(DecodeError::TooDeep(width, height));
    }
    Ok(decoder)
}

/// A picture with premultiplied alpha, without its transparent margins, and with its edge pixels
/// repeated once all round so that filtering never reads a neighbour. Clones share the pixels.
#[derive(Clone, Debug)]
pub struct Bitmap {
    size: Vec2,
    visible: [Vec2; 2],
    opaque: bool,
    /// Empty for a fully transparent picture.
    pixels: Arc<RgbaImage>,
}

impl Bitmap {
    /// A picture whose natural size is one unit a pixel.
    pub fn new(pixels: RgbaImage) -> Self {
        let size = UVec2::from(pixels.dimensions());
        Self::scaled(pixels, size.as_vec2(), size)
    }

    /// A picture whose natural size is `size` units, shrunk if it has more pixels than `at_most`.
    ///
    /// The atlas has no mipmaps, so a picture is sharpest when shrunk to the size it is drawn at.
    pub fn scaled(mut pixels: RgbaImage, size: Vec2, at_most: UVec2) -> Self {
        premultiply(&mut pixels);
        Self::from_premultiplied(&shrink(pixels, at_most), size)
    }

    pub(super) fn from_premultiplied(pixels: &RgbaImage, size: Vec2) -> Self {
        let Some((min, max)) = visible_bounds(pixels) else {
            return Self {
                size,
                visible: [Vec2::ZERO; 2],
                opaque: false,
                pixels: Arc::default(),
            };
        };
        // One more pixel all round, which the edges fade into.
        let (min, max) = (
            min.saturating_sub(UVec2::ONE),
            (max + 1).min(pixels.dimensions().into()),
        );
        let whole = UVec2::from(pixels.dimensions()).as_vec2();
        let pixels = extrude(pixels, min, max);
        Self {
            size,
            visible: [min.as_vec2() / whole, max.as_vec2() / whole],
            opaque: is_opaque(&pixels),
            pixels: Arc::new(pixels),
        }
    }

    /// The premultiplied pixels as the atlas holds them, border included.
    pub fn pixels(&self) -> &RgbaImage {
        &self.pixels
    }

    /// The size of [`Self::pixels`].
    pub fn extent(&self) -> UVec2 {
        self.pixels.dimensions().into()
    }

    /// The size of [`Self::pixels`] without the border.
    pub fn inner_size(&self) -> UVec2 {
        self.extent().saturating_sub(UVec2::splat(2))
    }

    /// Where its pixels lie in the whole picture, as fractions of that.
    pub fn visible_part(&self) -> Rect {
        let [min, max] = self.visible;
        Rect { min, max }
    }

    /// An image of its size that draws nothing.
    pub(super) fn blank(&self) -> Image {
        Image {
            size: self.size,
            ..Image::BLANK
        }
    }

    /// Its image, once its pixels are at `uv` on `page`.
    pub(super) fn image(&self, page: u8, uv: [u16; 4]) -> Image {
        Image {
            visible: self.visible,
            uv,
            page,
            opaque: self.opaque,
            ..self.blank()
        }
    }

    /// The same picture with an [extent](Self::extent) of at most `limit`.
    pub(crate) fn fitted(self, limit: UVec2) -> Self {
        if self.extent().cmple(limit).all() {
            return self;
        }
        let inner = self.inner_size();
        let pixels = image::imageops::crop_imm(&*self.pixels, 1, 1, inner.x, inner.y).to_image();
        let pixels = shrink(pixels, limit - 2);
        let pixels = extrude(&pixels, UVec2::ZERO, pixels.dimensions().into());
        Self {
            pixels: Arc::new(pixels),
            ..self
        }
    }
}

/// Four pixels. Most such blocks are wholly opaque or wholly transparent, which one test shows.
type Block = [u8; 16];
const BLOCK_ALPHA: u128 = 0xff000000_ff000000_ff000000_ff000000;

fn alphas(block: &Block) -> u128 {
    u128::from_le_bytes(*block) & BLOCK_ALPHA
}

pub(crate) fn premultiply(pixels: &mut [u8]) {
    let (blocks, rest): (&mut [Block], _) = pixels.as_chunks_mut();
    for block in blocks {
        match alphas(block) {
            BLOCK_ALPHA => {}
            0 => *block = [0; 16],
            _ => premultiply_each(block),
        }
    }
    premultiply_each(rest);
}

/// Rounds to the nearest, with red and blue side by side in one multiplication.
#[inline(always)]
fn premultiply_each(pixels: &mut [u8]) {
    for pixel in pixels.as_chunks_mut().0 {
        let bits = u32::from_le_bytes(*pixel);
        let alpha = bits >> 24;
        let red_blue = (bits & 0x00ff_00ff) * alpha + 0x0080_0080;
        let green = (bits >> 8 & 0xff) * alpha + 0x80;
        let red_blue = (red_blue + (red_blue >> 8 & 0x00ff_00ff)) >> 8 & 0x00ff_00ff;
        let green = (green + (green >> 8)) & 0xff00;
        *pixel = (alpha << 24 | green | red_blue).to_le_bytes();
    }
}

pub(super) fn is_opaque(pixels: &[u8]) -> bool {
    let (blocks, rest) = pixels.as_chunks();
    blocks.iter().all(|block| alphas(block) == BLOCK_ALPHA)
        && rest.chunks(4).all(|pixel| pixel[3] == u8::MAX)
}

pub(super) fn shrink(premultiplied: RgbaImage, at_most: UVec2) -> RgbaImage {
    let size = at_most.min(premultiplied.dimensions().into());
    resize(premultiplied, size)
}

pub(crate) fn resize(premultiplied: RgbaImage, size: UVec2) -> RgbaImage {
    resize_with(premultiplied, size, |scaler, source, target| {
        let plan = scaler.plan_rgba_resampling(source.size(), target.size(), false)?;
        plan.resample(source, target)
    })
}

fn shrink_rgb(pixels: RgbImage, at_most: UVec2) -> RgbImage {
    let size = at_most.min(pixels.dimensions().into());
    resize_with(pixels, size, |scaler, source, target| {
        let plan = scaler.plan_rgb_resampling(source.size(), target.size())?;
        plan.resample(source, target)
    })
}

fn resize_with<P: Pixel<Subpixel = u8>, const CHANNELS: usize>(
    pixels: ImageBuffer<P, Vec<u8>>,
    size: UVec2,
    resample: impl FnOnce(
        Scaler,
        &ImageStore<u8, CHANNELS>,
        &mut ImageStoreMut<u8, CHANNELS>,
    ) -> Result<(), PicScaleError>,
) -> ImageBuffer<P, Vec<u8>> {
    let from = UVec2::from(pixels.dimensions());
    let to = size.max(UVec2::ONE);
    if to == from || from.min_element() == 0 {
        return pixels;
    }
    let mut shrunk = ImageBuffer::<P, Vec<u8>>::new(to.x, to.y);
    let [from, to] = [from, to].map(|size| ImageSize::new(size.x as usize, size.y as usize));
    let run = || {
        let source = ImageStore::borrow(&pixels, from.width, from.height)?;
        let mut target = ImageStoreMut::borrow(&mut shrunk, to.width, to.height)?;
        // Hermite has no negative lobes, so no colour ends up above its alpha and edges get no halo.
        resample(
            Scaler::new(ResamplingFunction::Hermite),
            &source,
            &mut target,
        )
    };
    run().expect("both buffers are sized by their images");
    shrunk
}

/// From the first pixel that is not transparent up to but not including the one after the last.
pub(crate) fn visible_bounds(pixels: &RgbaImage) -> Option<(UVec2, UVec2)> {
    let (mut min, mut max) = (UVec2::MAX, UVec2::ZERO);
    let rows = pixels
        .as_chunks::<4>()
        .0
        .chunks(pixels.width().max(1) as usize);
    for (y, row) in (0..).zip(rows) {
        let shows = |pixel: &[u8; 4]| pixel[3] != 0;
        if let Some((first, last)) = row.iter().position(shows).zip(row.iter().rposition(shows)) {
            min = min.min(uvec2(first as u32, y));
            max = max.max(uvec2(last as u32 + 1, y + 1));
        }
    }
    (max != UVec2::ZERO).then_some((min, max))
}

fn extrude(pixels: &RgbaImage, min: UVec2, max: UVec2) -> RgbaImage {
    let extent = max - min + 2;
    let mut bytes = Vec::with_capacity(extent.element_product() as usize * 4);
    for y in [min.y].into_iter().chain(min.y..max.y).chain([max.y - 1]) {
        let start = (y as usize * pixels.width() as usize + min.x as usize) * 4;
        let row = &pixels.as_raw()[start..][..(max.x - min.x) as usize * 4];
        bytes.extend_from_slice(&row[..4]);
        bytes.extend_from_slice(row);
        bytes.extend_from_slice(&row[row.len() - 4..]);
    }
    RgbaImage::from_raw(extent.x, extent.y, bytes).expect("filled row by row")
}
