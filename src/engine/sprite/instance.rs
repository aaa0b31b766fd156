//! A sprite as the GPU reads it.

use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::image::UV_STEPS;
use super::{Color, Rect, Space, Sprite};

const STEPS_PER_TURN: f32 = 65_536.0;

/// One quad, in 32 bytes. `shaders/sprite.wgsl` reads the fields in this order.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    /// Where it is before rotation, in pixels.
    pub rect: Rect,
    /// The atlas coordinates at the left, top, right and bottom edges.
    pub(super) uv: [u16; 4],
    /// The tint.
    pub color: Color,
    /// Clockwise about the centre, in 65,536ths of a turn.
    pub rotation: u16,
    pub(super) page: u8,
    /// 1 if additive, else 0.
    pub additive: u8,
}

impl Instance {
    #[inline(always)]
    pub(super) fn new(sprite: &Sprite, space: &Space) -> Self {
        let position = space.to_pixels(sprite.position);
        let size = sprite.size * space.scale;
        let [min, max] = sprite
            .image
            .visible
            .map(|corner| (corner - sprite.origin) * size);
        let (mut rect, mut rotation) = (Rect { min, max }, 0);
        if sprite.rotation != 0.0 {
            rotation = (sprite.rotation * (STEPS_PER_TURN / TAU)) as i32 as u16;
            let centre = rect.centre();
            if centre != Vec2::ZERO {
                rect = rect.moved(Vec2::from_angle(sprite.rotation).rotate(centre) - centre);
            }
        }
        Self {
            rect: Rect {
                min: rect.min + position,
                max: rect.max + position,
            },
            uv: sprite.image.uv,
            color: sprite.color,
            rotation,
            page: sprite.image.page,
            additive: sprite.additive.into(),
        }
    }

    /// The texels of its atlas page at its top left and bottom right corners. A flip swaps them.
    pub fn texels(&self) -> Rect {
        let [left, top, right, bottom] = self
            .uv
            .map(|steps| f32::from(steps) / super::UV_STEPS as f32);
        Rect {
            min: Vec2::new(left, top),
            max: Vec2::new(right, bottom),
        }
    }

    /// Whether it changes no pixel, wherever it is.
    #[inline(always)]
    pub(super) fn is_invisible(&self) -> bool {
        self.rect.is_empty() | (self.color.0[3] == 0)
    }

    /// A rectangle that holds it at any rotation that it has.
    #[inline(always)]
    pub fn bounds(&self) -> Rect {
        match self.rotation {
            0 => self.rect,
            _ => Rect::around(
                self.rect.centre(),
                Vec2::splat(self.rect.size().element_sum()),
            ),
        }
    }

    /// The place in its page that it shows at `pixel`, if it covers that.
    pub(super) fn texel_at(&self, pixel: Vec2) -> Option<Vec2> {
        let (centre, angle) = (
            self.rect.centre(),
            f32::from(self.rotation) * (TAU / STEPS_PER_TURN),
        );
        let unturned = centre + Vec2::from_angle(-angle).rotate(pixel - centre);
        let [left, top, right, bottom] = self.uv.map(|steps| f32::from(steps) / UV_STEPS as f32);
        let share = (unturned - self.rect.min) / self.rect.size();
        (self.rect.contains(unturned))
            .then(|| Vec2::new(left, top) + Vec2::new(right - left, bottom - top) * share)
    }

    /// The part of an unrotated instance that lies within `window`.
    pub(super) fn cropped(&self, window: Rect) -> Option<Self> {
        let rect = self.rect.intersection(window);
        if rect.is_empty() || !self.rect.size().is_finite() {
            return None;
        }
        let [left, top, right, bottom] = self.uv.map(f32::from);
        let (from, to) = (Vec2::new(left, top), Vec2::new(right, bottom));
        let uv_at =
            |point: Vec2| from + (to - from) * ((point - self.rect.min) / self.rect.size()) + 0.5;
        let (min, max) = (uv_at(rect.min), uv_at(rect.max));
        Some(Self {
            rect,
            uv: [min.x, min.y, max.x, max.y].map(|steps| steps as u16),
            ..*self
        })
    }
}
