//! What goes wrong at the edges of a frame and of its art.

use glam::{IVec2, UVec2, Vec2, uvec2};
use image::{Rgba, RgbaImage};

use crate::authoring::twins::difference;
use crate::engine::skin::sprite_sheet::Frame;
use crate::engine::sprite::{Rect, premultiply};

/// A neighbour that differs by less, of 255, does not show once filtering has halved it.
const VISIBLE_DIFFERENCE: u8 = 24;
const OPAQUE: u8 = 248;
const TRANSPARENT: u8 = 16;
/// Alphas at which a pixel's colour is both visible and clearly not its premultiplied colour.
const SOFT: std::ops::RangeInclusive<u8> = 32..=208;
/// Art darker than this shows no fringe.
const BRIGHT: u32 = 96;
/// Fewer pixels than this are a detail of the art, and no pattern.
const FEWEST_SAMPLES: u32 = 24;
const FEWEST_ALPHAS: usize = 8;

/// The strips just outside `frame` that hold pixels which are neither transparent nor its own edge
/// repeated. Bilinear filtering reads one pixel past the edge.
pub fn bleeding(frame: &Frame, page: &RgbaImage) -> Vec<Rect> {
    let pixel = |at: IVec2| {
        let mut pixel = page.get_pixel_checked(at.x as u32, at.y as u32)?.0;
        premultiply(&mut pixel);
        Some(pixel)
    };
    let (first, extent) = (frame.position, frame.extent().as_ivec2());
    let last = first + extent - 1;
    let sides = [
        (first, IVec2::X, extent.x, IVec2::NEG_Y),
        (first.with_y(last.y), IVec2::X, extent.x, IVec2::Y),
        (first, IVec2::Y, extent.y, IVec2::NEG_X),
        (first.with_x(last.x), IVec2::Y, extent.y, IVec2::X),
    ];
    let strips = sides
        .into_iter()
        .filter_map(|(start, along, length, outward)| {
            let bleeds = |inside: &IVec2| {
                let pair = pixel(*inside).zip(pixel(*inside + outward));
                pair.is_some_and(|(own, foreign)| {
                    foreign[3] > VISIBLE_DIFFERENCE && difference(own, foreign) > VISIBLE_DIFFERENCE
                })
            };
            let mut places = (0..length).map(|step| start + along * step).filter(bleeds);
            let from = places.next()?;
            let to = places.next_back().unwrap_or(from);
            Some(Rect {
                min: (from + outward).as_vec2(),
                max: (to + outward).as_vec2() + Vec2::ONE,
            })
        });
    strips.collect()
}

/// Whether the soft edges of `pixels` were mixed with black, as when art is flattened over black or
/// a premultiplied page is read as a straight one. `size` is that of its visible part.
pub fn has_dark_fringe(pixels: &RgbaImage, size: UVec2) -> bool {
    let (mut rim, mut dark_rim) = (0, 0);
    let (mut soft, mut premultiplied, mut follows_alpha) = (0, 0, [false; 256]);
    for (x, y, pixel) in pixels.enumerate_pixels() {
        if !SOFT.contains(&pixel[3]) {
            continue;
        }
        let (level, alpha) = (brightness(pixel), u32::from(pixel[3]));
        soft += 1;
        if level <= alpha + 1 && level * 10 >= alpha * 7 {
            premultiplied += 1;
            follows_alpha[alpha as usize] = true;
        }
        for inward in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
            if let Some(is_dark) = is_dark_rim(pixels, uvec2(x, y).as_ivec2(), inward) {
                (rim, dark_rim) = (rim + 1, dark_rim + u32::from(is_dark));
            }
        }
    }
    // A fringe runs along much of the art, and not just round a corner.
    let fewest = FEWEST_SAMPLES.max(size.element_sum() / 4);
    let alphas = follows_alpha.iter().filter(|seen| **seen).count();
    (dark_rim >= fewest && dark_rim * 3 >= rim * 2)
        || (alphas >= FEWEST_ALPHAS && premultiplied * 20 >= soft * 19)
}

/// `None` unless the pixel `at` is all that lies between nothing and bright, opaque art. A shadow is
/// wider than that, and an outline darkens the opaque pixels too.
fn is_dark_rim(pixels: &RgbaImage, at: IVec2, inward: IVec2) -> Option<bool> {
    let [outer, own, inner, deeper] = [-1, 0, 1, 2].map(|steps| {
        let at = (at + inward * steps).as_uvec2();
        *pixels
            .get_pixel_checked(at.x, at.y)
            .unwrap_or(&Rgba([0; 4]))
    });
    let art = brightness(&inner).max(brightness(&deeper));
    (outer[3] < TRANSPARENT && inner[3].min(deeper[3]) >= OPAQUE && art >= BRIGHT).then(|| {
        let is_outlined = brightness(&inner) * 8 < art * 7;
        // Nearer to the art's colour times this alpha than to the art's colour.
        !is_outlined && brightness(&own) * 510 < art * (u32::from(own[3]) + 255)
    })
}

fn brightness(Rgba([red, green, blue, _]): &Rgba<u8>) -> u32 {
    u32::from(*red.max(green).max(blue))
}
