//! Where a component stands.

use crate::engine::sprite::{Rect, Vec2, vec2};

/// How a box of some size is put into an area, such as the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// The point of the area that `position` is measured from, as shares of the area's size.
    pub anchor: Vec2,
    /// The point of the box that is at `position`, as shares of the box's size.
    pub origin: Vec2,
    /// In units.
    pub position: Vec2,
    /// Around the origin. A negative factor mirrors.
    pub scale: Vec2,
    /// Clockwise around the origin, in degrees.
    pub rotation: f32,
    /// Whether an editor must keep the anchor, where it would otherwise pick the closest.
    pub has_fixed_anchor: bool,
}

impl Placement {
    /// At its own size in a corner, on an edge or in the middle of the area.
    pub const fn at(anchor: Vec2) -> Self {
        Self {
            anchor,
            origin: anchor,
            position: Vec2::ZERO,
            scale: Vec2::ONE,
            rotation: 0.0,
            has_fixed_anchor: false,
        }
    }

    /// Where the origin is.
    pub fn pivot(&self, area: Rect) -> Vec2 {
        area.point(self.anchor) + self.position
    }

    /// Where a `point` of a box of `size` is, given as shares of that size.
    pub fn point(&self, area: Rect, size: Vec2, point: Vec2) -> Vec2 {
        let turn = Vec2::from_angle(self.rotation.to_radians());
        self.pivot(area) + turn.rotate((point - self.origin) * size * self.scale)
    }

    /// The upright rectangle around a box of `size`.
    pub fn bounds(&self, area: Rect, size: Vec2) -> Rect {
        let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];
        let [a, b, c, d] = corners.map(|corner| self.point(area, size, corner));
        Rect {
            min: a.min(b).min(c).min(d),
            max: a.max(b).max(c).max(d),
        }
    }

    /// The same place, measured from the closest of the area's nine anchors unless the anchor is
    /// fixed. That keeps a part near its edge on a screen of another shape.
    pub fn with_closest_anchor(self, area: Rect, size: Vec2) -> Self {
        if self.has_fixed_anchor {
            return self;
        }
        let bounds = self.bounds(area, size);
        let thirds = (3.0 * (bounds.centre() - area.min) / area.size()).floor();
        let anchor = thirds.clamp(Vec2::ZERO, Vec2::splat(2.0)) / 2.0;
        let distance = |point| self.point(area, size, point).distance(bounds.point(anchor));
        let points = (0..9_u8).map(|index| vec2((index % 3).into(), (index / 3).into()) / 2.0);
        let closest = points.min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        let origin = closest.unwrap_or(self.origin);
        Self {
            anchor,
            origin,
            position: self.point(area, size, origin) - area.point(anchor),
            ..self
        }
    }
}
