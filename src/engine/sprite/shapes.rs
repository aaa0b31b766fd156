//! Shapes that need no art: every atlas has a few white discs and a ramp in its top left corner.

use glam::{Vec2, vec2};
use image::{Rgba, RgbaImage};

use super::image::UV_STEPS;
use super::{Bitmap, Color, DrawList, Image, Rect, Sprite};

/// Each disc's left, top and diameter within the block.
const DISCS: [[u32; 3]; 5] = [
    [131, 101, 8],
    [166, 67, 16],
    [131, 67, 32],
    [131, 1, 64],
    [1, 1, 128],
];
/// The ramp's left, top and length. It is three rows high.
const RAMP: [u32; 3] = [131, 120, 64];

/// The part of the block between these texels, which lies one border texel into the page.
const fn part(left: u32, top: u32, right: u32, bottom: u32, opaque: bool) -> Image {
    const fn steps(texel: u32) -> u16 {
        ((texel + 1) * UV_STEPS) as u16
    }
    let uv = [steps(left), steps(top), steps(right), steps(bottom)];
    Image {
        size: Vec2::ONE,
        visible: [Vec2::ZERO, Vec2::ONE],
        uv,
        opaque,
        ..Image::BLANK
    }
}

impl Image {
    /// An opaque white square of one unit.
    pub const WHITE: Self = part(64, 64, 65, 65, true);
    /// A square of one unit that fades from transparent on the left to white on the right.
    pub const RAMP: Self = part(
        RAMP[0] + 1,
        RAMP[1] + 1,
        RAMP[0] + RAMP[2] - 1,
        RAMP[1] + 2,
        false,
    );
}

pub(super) fn bitmap() -> Bitmap {
    let mut block = RgbaImage::new(196, 130);
    let mut paint =
        |x, y, coverage: f32| block.put_pixel(x, y, Rgba([(coverage * 255.0 + 0.5) as u8; 4]));
    for [left, top, diameter] in DISCS {
        let radius = diameter as f32 / 2.0;
        for (x, y) in (0..diameter * diameter).map(|index| (index % diameter, index / diameter)) {
            let distance = (vec2(x as f32, y as f32) + 0.5 - radius).length();
            paint(left + x, top + y, radius - distance + 0.5);
        }
    }
    let [left, top, length] = RAMP;
    for (x, y) in (0..length * 3).map(|index| (index % length, index / length)) {
        paint(left + x, top + y, (x as f32 - 1.0) / (length - 3) as f32);
    }
    Bitmap::from_premultiplied(&block, Vec2::ONE)
}

impl DrawList {
    /// The smallest disc with enough pixels for `radius` units.
    fn disc_for(&self, radius: f32) -> [u32; 3] {
        let pixels = 2.0 * radius * self.space().scale;
        DISCS
            .into_iter()
            .find(|disc| disc[2] as f32 >= pixels)
            .unwrap_or(DISCS[DISCS.len() - 1])
    }

    /// Draws a rectangle of one colour.
    pub fn rect(&mut self, rect: Rect, color: Color) {
        self.push(Sprite::solid(rect, color));
    }

    /// Draws a filled circle.
    pub fn disc(&mut self, centre: Vec2, radius: f32, color: Color) {
        let [left, top, diameter] = self.disc_for(radius);
        let image = part(
            left - 1,
            top - 1,
            left + diameter + 1,
            top + diameter + 1,
            false,
        );
        let size = 2.0 * radius * (diameter + 2) as f32 / diameter as f32;
        self.push(Sprite::new(image, centre).scale(size).tint(color));
    }

    /// Draws a filled rectangle with round corners, its edges on whole pixels.
    pub fn rounded_rect(&mut self, rect: Rect, radius: f32, color: Color) {
        let rect = self.space().snap(rect);
        let scale = self.space().scale;
        let radius = (radius.min(rect.size().min_element() / 2.0) * scale + 0.01).floor() / scale;
        let [left, top, diameter] = self.disc_for(radius);
        let half = diameter / 2;
        let (inner, corner) = (rect.inset(radius), Vec2::splat(radius));
        for (x, u) in [(rect.min.x, left), (inner.max.x, left + half)] {
            for (y, v) in [(rect.min.y, top), (inner.max.y, top + half)] {
                let quarter = part(u, v, u + half, v + half, false);
                self.push(Sprite::fill(quarter, Rect::at(vec2(x, y), corner)).tint(color));
            }
        }
        self.rect(
            Rect::new(inner.min.x, rect.min.y, inner.width(), radius),
            color,
        );
        self.rect(
            Rect::new(rect.min.x, inner.min.y, rect.width(), inner.height()),
            color,
        );
        self.rect(
            Rect::new(inner.min.x, inner.max.y, inner.width(), radius),
            color,
        );
    }

    /// Draws the four edges of a rectangle, inside it.
    pub fn outline(&mut self, rect: Rect, width: f32, color: Color) {
        let inner = rect.inset(width);
        self.rect(rect.split_top(width).0, color);
        self.rect(rect.split_top(rect.height() - width).1, color);
        self.rect(
            Rect::new(rect.min.x, inner.min.y, width, inner.height()),
            color,
        );
        self.rect(
            Rect::new(inner.max.x, inner.min.y, width, inner.height()),
            color,
        );
    }

    /// Draws a straight line with smooth edges.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) {
        // A slice through the middle of a disc fades out at its top and bottom.
        let [left, top, diameter] = self.disc_for(width / 4.0);
        let middle = left + diameter / 2;
        let slice = part(middle, top - 1, middle, top + diameter + 1, false);
        let size = vec2(
            from.distance(to),
            width * (diameter + 2) as f32 / diameter as f32,
        );
        self.push(
            Sprite::new(slice, from.midpoint(to))
                .size(size)
                .rotation((to - from).to_angle())
                .tint(color),
        );
    }
}
