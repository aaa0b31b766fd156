//! A sprite as the GPU reads it.

use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, vec2};

use super::color::Color;
use super::image::{Image, TRANSPOSED, UV_STEPS, crop_uv};
use super::rect::Rect;

pub(super) const STEPS_PER_TURN: f32 = 65_536.0;
pub(super) const QUARTER_TURN: u16 = 1 << 14;

/// One quad, in 32 bytes. `shaders/sprite.wgsl` reads the fields in this order.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Instance {
    /// Where it is before rotation, in pixels.
    pub rect: Rect,
    /// The texture coordinates at the left, top, right and bottom edges.
    pub(super) uv: [u16; 4],
    /// What its image is multiplied by.
    pub color: Color,
    /// Clockwise about the centre, in 65,536ths of a turn.
    pub rotation: u16,
    pub(super) page: u8,
    /// 1 if additive, else 0.
    pub additive: u8,
}

impl Instance {
    /// The texels of its texture at its top left and bottom right corners. A flip swaps them.
    pub fn texels(&self) -> Rect {
        texels(self.uv, self.page)
    }

    /// Whether it is turned by whole quarters, if at all.
    pub(in crate::engine) fn is_upright(&self) -> bool {
        self.rotation.is_multiple_of(QUARTER_TURN)
    }

    /// Whether it hides what is behind it if its image does.
    pub(in crate::engine) fn keeps_opacity(&self) -> bool {
        self.color.0[3] == u8::MAX && self.additive == 0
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
        let share = (unturned - self.rect.min) / self.rect.size();
        (self.rect.contains(unturned)).then(|| self.texels().point(as_on_page(share, self.page)))
    }

    /// The part of an unrotated instance that lies within `window`.
    pub(super) fn cropped(&self, window: Rect) -> Option<Self> {
        let rect = self.rect.intersection(window);
        if rect.is_empty() || !self.rect.size().is_finite() {
            return None;
        }
        let uv = crop_uv(self.uv, self.rect, rect);
        Some(Self { rect, uv, ..*self })
    }
}

impl Image {
    /// Whether it is in the atlas, and `instance` shows it or a part of it.
    pub fn is_shown_by(&self, instance: &Instance) -> bool {
        let Rect { min, max } = texels(self.uv, self.page);
        let own = Rect {
            min: min.min(max),
            max: min.max(max),
        };
        self.texture.slot().is_none()
            && (instance.page ^ self.page) & !TRANSPOSED == 0
            && own.contains(instance.texels().centre())
    }
}

fn texels(uv: [u16; 4], page: u8) -> Rect {
    let [left, top, right, bottom] = uv.map(|steps| f32::from(steps) / UV_STEPS as f32);
    Rect {
        min: as_on_page(vec2(left, top), page),
        max: as_on_page(vec2(right, bottom), page),
    }
}

fn as_on_page(point: Vec2, page: u8) -> Vec2 {
    match page & TRANSPOSED {
        0 => point,
        _ => vec2(point.y, point.x),
    }
}
