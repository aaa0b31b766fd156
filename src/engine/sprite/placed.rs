//! From a sprite to its instance. Every sprite of every frame comes through here, so a rectangle is
//! worked on as one vector of its left, top, right and bottom.

use std::f32::consts::PI;
use std::f64::consts::TAU;

use glam::{Vec2, Vec4, Vec4Swizzles, vec4};

use super::instance::{Instance, QUARTER_TURN, STEPS_PER_TURN};
use super::placement::Sprite;
use super::rect::Rect;
use super::space::Space;

/// Times this, each edge's number grows as the rectangle does.
const OUTWARD: Vec4 = vec4(-1.0, -1.0, 1.0, 1.0);

/// A sprite in pixels.
pub struct Placed {
    /// Before rotation.
    edges: Vec4,
    /// Width and height, twice.
    size: Vec4,
    uv: [u16; 4],
    /// The rest of an [`Instance`], which is stored in one go.
    looks: u64,
}

impl Placed {
    #[inline(always)]
    pub fn new(sprite: &Sprite, space: &Space) -> Self {
        let position = twice(sprite.position) * space.scale + twice(space.offset);
        let visible: Vec4 = bytemuck::cast(sprite.image.visible);
        let around = (visible - twice(sprite.origin)) * (twice(sprite.size) * space.scale);
        let (rotation, off_centre) = (steps(sprite.rotation), around + around.zwxy());
        let mut edges = around + position;
        // The GPU turns it about its centre, so the centre is turned about the origin here.
        if off_centre != Vec4::ZERO && rotation != 0 {
            let arm = off_centre * 0.5;
            edges = around - arm + (position + turned(arm, rotation));
        }
        Self {
            edges,
            size: (around - around.zwxy()) * OUTWARD,
            uv: sprite.image.uv,
            looks: u64::from(u32::from_le_bytes(sprite.color.0))
                | u64::from(rotation) << 32
                | u64::from(sprite.image.page) << 48
                | u64::from(sprite.additive) << 56,
        }
    }

    /// With its position and size as they are.
    #[inline(always)]
    pub fn unplaced(sprite: &Sprite) -> Instance {
        let unchanged = Space {
            scale: 1.0,
            offset: Vec2::ZERO,
            clip: Rect::default(),
        };
        Self::new(sprite, &unchanged).instance()
    }

    /// Whether it has an area, and is not wholly transparent.
    #[inline(always)]
    pub fn is_visible(&self) -> bool {
        self.size.cmpgt(Vec4::ZERO).all() && self.has_alpha()
    }

    /// Whether all of it is surely inside `clip`.
    #[inline(always)]
    pub fn is_within(&self, clip: Rect) -> bool {
        self.reach().cmple(edges_of(clip) * OUTWARD).all()
    }

    /// Whether it is visible, and some of it may be inside `clip`.
    #[inline(always)]
    pub fn shows_in(&self, clip: Rect) -> bool {
        let clip = edges_of(clip).zwxy() * OUTWARD;
        let shows = |reach: Vec4| (reach.cmpgt(clip) & self.size.cmpgt(Vec4::ZERO)).all();
        // Turning only adds to its reach, so most sprites are decided without that.
        let may_show = shows(self.edges * OUTWARD) || {
            std::hint::cold_path();
            shows(self.reach())
        };
        may_show && self.has_alpha()
    }

    /// [`Instance::bounds`], times [`OUTWARD`].
    #[inline(always)]
    fn reach(&self) -> Vec4 {
        let is_turned = (self.looks >> 32) as u16 != 0;
        match is_turned {
            true => self.edges * OUTWARD + self.size.yxwz() * 0.5,
            false => self.edges * OUTWARD,
        }
    }

    #[inline(always)]
    fn has_alpha(&self) -> bool {
        self.looks as u32 >> 24 != 0
    }

    #[inline(always)]
    pub fn instance(&self) -> Instance {
        let rest = [bytemuck::cast(self.uv), self.looks.to_le()];
        bytemuck::cast([self.edges, bytemuck::cast::<[u64; 2], _>(rest)])
    }
}

#[inline(always)]
fn twice(point: Vec2) -> Vec4 {
    vec4(point.x, point.y, point.x, point.y)
}

#[inline(always)]
fn edges_of(rect: Rect) -> Vec4 {
    bytemuck::cast(rect)
}

/// The nearest [`Instance::rotation`].
#[inline(always)]
fn steps(radians: f32) -> u16 {
    /// In a sum with this, a number's nearest integer is the low bits.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    (f64::from(radians) * (f64::from(STEPS_PER_TURN) / TAU) + ROUNDER).to_bits() as u16
}

/// Both points of `arm`, turned clockwise by as many steps as the GPU turns the sprite.
#[inline(always)]
fn turned(arm: Vec4, steps: u16) -> Vec4 {
    let half_turns = |steps: u16| f32::from(steps as i16) * (2.0 / STEPS_PER_TURN);
    let (cosine, sine) = (
        half_turns(steps.wrapping_add(QUARTER_TURN)),
        half_turns(steps),
    );
    let waves = sines(vec4(cosine, cosine, -sine, sine));
    arm * waves.xyxy() + arm.yxwz() * waves.zwzw()
}

/// The sines of angles from -1 to 1 half turns, by Taylor's series, to within a millionth.
#[inline(always)]
fn sines(half_turns: Vec4) -> Vec4 {
    let folded = half_turns.min(1.0 - half_turns).max(-1.0 - half_turns);
    let (angle, square) = (folded * PI, folded * folded * (PI * PI));
    let term = |rest: Vec4, divisor: f32| 1.0 - rest * square * divisor.recip();
    angle
        * [110.0, 72.0, 42.0, 20.0, 6.0]
            .into_iter()
            .fold(Vec4::ONE, term)
}
