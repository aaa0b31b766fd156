//! What goes wrong at the edges of a frame and of its art.

use glam::{IVec2, Vec2};
use image::RgbaImage;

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
const BRIGHT: u8 = 96;
/// Fewer pixels than this are a detail of the art, and no pattern.
const FEWEST_SAMPLES: usize = 12;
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
/// a premultiplied page is read as a straight one. Shadows and outlines are wider than such a rim.
pub fn has_dark_fringe(pixels: &RgbaImage) -> bool {
    let width = pixels.width() as usize;
    let pixels = pixels.as_chunks::<4>().0;
    let (mut rim, mut dark_rim) = (0, 0);
    let (mut soft, mut premultiplied, mut follows_alpha) = (0, 0, [false; 256]);
    for (index, pixel) in pixels.iter().enumerate() {
        if !SOFT.contains(&pixel[3]) {
            continue;
        }
        let (level, alpha) = (u32::from(brightness(pixel)), u32::from(pixel[3]));
        soft += 1;
        if level <= alpha + 1 && level * 10 >= alpha * 7 {
            premultiplied += 1;
            follows_alpha[alpha as usize] = true;
        }
        let x = index % width;
        let across = (x > 0 && x + 1 < width).then(|| [index - 1, index + 1]);
        let down = index.checked_sub(width).map(|above| [above, index + width]);
        for [a, b] in across.into_iter().chain(down) {
            let (Some(a), Some(b)) = (pixels.get(a), pixels.get(b)) else {
                continue;
            };
            let (inner, outer) = if a[3] > b[3] { (a, b) } else { (b, a) };
            if inner[3] >= OPAQUE && outer[3] < TRANSPARENT && brightness(inner) >= BRIGHT {
                rim += 1;
                // Nearer to the inner colour times this alpha than to the inner colour.
                dark_rim += usize::from(level * 510 < u32::from(brightness(inner)) * (alpha + 255));
            }
        }
    }
    let alphas = follows_alpha.iter().filter(|seen| **seen).count();
    (dark_rim >= FEWEST_SAMPLES && dark_rim * 3 >= rim * 2)
        || (alphas >= FEWEST_ALPHAS && premultiplied * 20 >= soft * 19)
}

fn brightness([red, green, blue, _]: &[u8; 4]) -> u8 {
    *red.max(green).max(blue)
}
