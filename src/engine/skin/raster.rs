//! Whole images: cutting, resizing and undoing premultiplied alpha.

use std::array::from_fn;
use std::sync::LazyLock;

use glam::{I64Vec2, IVec2, UVec2};
use image::RgbaImage;

use crate::engine::sprite::{premultiply, resize};

/// The `size` pixels of `source` from `corner` on. What lies outside it is transparent.
pub fn window(source: &RgbaImage, corner: IVec2, size: UVec2) -> RgbaImage {
    let mut target = RgbaImage::new(size.x, size.y);
    paste(&mut target, source, -corner.as_i64vec2());
    target
}

/// Copies as much of `source` as fits onto `target`, with its top left corner at `corner`.
pub fn paste(target: &mut RgbaImage, source: &RgbaImage, corner: I64Vec2) {
    let [room, size] = [&*target, source].map(|image| UVec2::from(image.dimensions()).as_i64vec2());
    let (min, max) = (corner.max(I64Vec2::ZERO), (corner + size).min(room));
    if min.x >= max.x {
        return;
    }
    let (target, source): (&mut [u8], &[u8]) = (target, source);
    let length = (max.x - min.x) as usize * 4;
    for y in min.y..max.y {
        let from = ((y - corner.y) * size.x + min.x - corner.x) as usize * 4;
        let to = (y * room.x + min.x) as usize * 4;
        target[to..][..length].copy_from_slice(&source[from..][..length]);
    }
}

/// `pixels` at another size, with no dark edges from the colour of transparent pixels.
pub fn resized(mut pixels: RgbaImage, size: UVec2) -> RgbaImage {
    if UVec2::from(pixels.dimensions()) == size {
        return pixels;
    }
    premultiply(&mut pixels);
    let mut pixels = resize(pixels, size);
    unpremultiply(&mut pixels);
    pixels
}

/// Gives straight alpha, as a PNG has. Premultiplying the result gives the same pixels again.
pub fn unpremultiply(pixels: &mut [u8]) {
    static BY_ALPHA: LazyLock<[[u8; 256]; 256]> = LazyLock::new(|| {
        let straight = |level: usize, alpha: usize| (level * 255 + alpha / 2) / alpha.max(1);
        from_fn(|alpha| from_fn(|level| straight(level, alpha).min(255) as u8))
    });
    let by_alpha = &*BY_ALPHA;
    for [colour @ .., alpha] in pixels.as_chunks_mut::<4>().0 {
        if !matches!(*alpha, 0 | u8::MAX) {
            *colour = colour.map(|level| by_alpha[usize::from(*alpha)][usize::from(level)]);
        }
    }
}
