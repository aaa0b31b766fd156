//! Where a board's points go on the screen.
//!
//! Sprites cannot be trapezoids, so each axis gets a perspective of its own: the lowered side draws
//! together, the raised side spreads, and upright rectangles stay upright.

use glam::{DVec2, Vec2, vec2};

use crate::engine::sprite::Rect;
use crate::maze::level::{Level, RIM};

/// Ball radii around the border, for the board's thickness and for leaning into.
const MARGIN: f32 = 0.9;
/// How much nearer the raised edge comes, for each unit of lean.
const PERSPECTIVE: f32 = 0.05;
/// How much narrower the board looks, for each unit of lean squared.
const FORESHORTENING: f32 = 0.09;
/// How far the top of a wall is from its foot, in ball radii: the eye is a little to the south.
const RISE: Vec2 = vec2(0.0, -0.26);
/// How far it shifts for each unit of lean.
const PARALLAX: f32 = 0.6;
/// Where a wall's shadow falls on a level board.
const SHADOW: Vec2 = vec2(0.34, 0.42);

/// Fits a leaning board into a rectangle.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    /// Units in a ball's radius.
    pub radius: f32,
    /// The sines of the board's tilt.
    pub lean: Vec2,
    centre: Vec2,
    half: Vec2,
    stretch: Vec2,
    warp: Vec2,
}

impl Camera {
    /// Shows all of `level` within `area`, at any lean.
    pub fn new(level: &Level, area: Rect, lean: Vec2) -> Self {
        let half = level.size.as_vec2() / 2.0;
        let outer = (half + RIM as f32 + MARGIN) * (1.0 + PERSPECTIVE / 5.0);
        let radius = (area.size() / (2.0 * outer)).min_element().max(0.0);
        Self {
            radius,
            lean,
            centre: area.centre(),
            half,
            stretch: (1.0 - lean * lean * FORESHORTENING) * radius,
            warp: lean * PERSPECTIVE / half,
        }
    }

    /// Where a point of the floor is.
    #[inline]
    pub fn project(&self, point: DVec2) -> Vec2 {
        let offset = point.as_vec2() - self.half;
        self.centre + offset * self.stretch / (1.0 + offset * self.warp)
    }

    /// Where an upright rectangle of the floor is.
    #[inline]
    pub fn rect(&self, min: DVec2, max: DVec2) -> Rect {
        Rect {
            min: self.project(min),
            max: self.project(max),
        }
    }

    /// From the foot of a wall to its top.
    #[inline]
    pub(super) fn rise(&self) -> Vec2 {
        (RISE + self.lean * PARALLAX) * self.radius
    }

    /// From the foot of a wall to the shadow of its top.
    #[inline]
    pub(super) fn shadow(&self) -> Vec2 {
        (SHADOW + self.lean * PARALLAX) * self.radius
    }
}
