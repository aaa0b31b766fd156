//! Where a board's points go on the screen, and back.

use glam::{DVec2, Mat3, Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use crate::engine::sprite::{Rect, Space};
use crate::maze::level::{Level, RIM};
use crate::maze::physics::Tilt;

/// Ball radii from the floor up to the walls' tops, and down to the board's underside.
pub(super) const WALL_HEIGHT: f32 = 1.35;
pub(super) const SLAB_DEPTH: f32 = 1.7;
/// Radians by which the eye is south of straight above.
const PITCH: f32 = 0.39;
/// Radians that the board turns for each unit of lean. The true angle would hide the far side.
const TURN: f32 = 0.22;
/// The shadows swing this many times as far as the board turns.
const SHADOW_SWING: f32 = 2.0;
/// The way to the lamp from a level board.
const LAMP: Vec3 = vec3(-0.39, -0.4, 0.83);
/// How far away the eye is, in half widths of what it sees.
const DISTANCE: f32 = 3.2;
/// So far away that no wall shows its side.
const FLAT_DISTANCE: f32 = 2000.0;
/// Ball radii past the picture's edge from which a thing can still reach into it.
const OVERHANG: f32 = 5.0;

/// What a camera looks at, and how closely.
#[derive(Clone, Copy, Debug)]
pub(super) struct Framing {
    /// The point of the floor that the board turns about.
    pub focus: Vec2,
    /// Where that is on the screen.
    pub centre: Vec2,
    /// Units in a ball's radius there.
    pub radius: f32,
    /// Half of what is in the picture, in ball radii.
    pub half: Vec2,
}

impl Framing {
    /// All of `level` within `area`, at any lean.
    pub fn whole(level: &Level, area: Rect) -> Self {
        let focus = level.size.as_vec2() / 2.0;
        let unit = Self {
            focus,
            centre: Vec2::ZERO,
            radius: 1.0,
            half: focus + RIM as f32,
        };
        let (mut min, mut max) = (Vec2::ZERO, Vec2::ZERO);
        // The board is the same on its left as on its right, so half of the leans are enough.
        for lean in [Vec2::NEG_Y, vec2(1.0, -1.0), Vec2::X, Vec2::ONE, Vec2::Y] {
            let camera = Camera::leaning(unit, area, lean);
            for corner in corners(Rect::around(focus, 2.0 * unit.half)) {
                for height in [-SLAB_DEPTH, WALL_HEIGHT] {
                    let at = camera.place(corner.extend(height));
                    (min, max) = (min.min(at), max.max(at.with_x(at.x.abs())));
                }
            }
        }
        let size = vec2(2.0 * max.x, max.y - min.y);
        let radius = (area.size() / size).min_element().max(f32::EPSILON);
        Self {
            centre: area.centre() - vec2(0.0, min.y.midpoint(max.y) * radius),
            radius,
            ..unit
        }
    }

    /// `radius` units to a ball's radius, with `focus` in the middle of `area`.
    pub fn around(focus: Vec2, radius: f32, area: Rect) -> Self {
        let radius = radius.max(f32::EPSILON);
        Self {
            focus,
            centre: area.centre(),
            radius,
            half: (area.size() / (2.0 * radius)).max(Vec2::ONE),
        }
    }
}

/// A view of a board from one place.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    /// Units in a ball's radius, in the middle of the picture.
    pub radius: f32,
    /// The sines of the board's tilt.
    lean: Vec2,
    framing: Framing,
    area: Rect,
    /// From the board's directions to the screen's, with z towards the eye.
    turn: Mat3,
    distance: f32,
}

impl Camera {
    /// Shows all of `level` within `area` in perspective, at any lean.
    pub fn new(level: &Level, area: Rect, lean: Vec2) -> Self {
        Self::leaning(Framing::whole(level, area), area, lean)
    }

    /// Looks straight down with no perspective. `focus` is in the middle of `area`, and a ball's
    /// radius is `radius` units.
    pub fn flat(focus: DVec2, radius: f32, area: Rect) -> Self {
        let framing = Framing::around(focus.as_vec2(), radius, area);
        Self {
            turn: Mat3::IDENTITY,
            distance: FLAT_DISTANCE * framing.half.max_element(),
            ..Self::leaning(framing, area, Vec2::ZERO)
        }
    }

    /// Like [`Self::flat`], with all of `level` as large as fits.
    pub fn flat_whole(level: &Level, area: Rect) -> Self {
        let radius = area.size() / (level.size + 2.0 * RIM).as_vec2();
        Self::flat(level.size / 2.0, radius.min_element(), area)
    }

    pub(super) fn leaning(framing: Framing, area: Rect, lean: Vec2) -> Self {
        let lean = lean.clamp_length_max(Tilt::FULL as f32);
        Self {
            radius: framing.radius,
            lean,
            framing,
            area,
            turn: Mat3::from_rotation_x(PITCH) * tipped(lean * TURN),
            distance: DISTANCE * framing.half.x.max(1.3 * framing.half.y).max(12.0),
        }
    }

    /// Where a point of the floor is on the screen.
    #[inline]
    pub fn project(&self, point: DVec2) -> Vec2 {
        self.place(point.as_vec2().extend(0.0))
    }

    /// The point of the floor that is at a place on the screen.
    pub fn unproject(&self, place: Vec2) -> DVec2 {
        let offset = (place - self.framing.centre) / self.radius;
        let back = self.turn.transpose();
        let through = back * offset.extend(0.0);
        let sight = through / self.distance - back.z_axis;
        (self.framing.focus + (through - sight * (through.z / sight.z)).xy()).as_dvec2()
    }

    /// Where a point at any height is on the screen.
    #[inline]
    pub(super) fn place(&self, point: Vec3) -> Vec2 {
        self.place_and_scale(point).0
    }

    /// Also gives the units in a ball's radius there.
    #[inline]
    pub(super) fn place_and_scale(&self, point: Vec3) -> (Vec2, f32) {
        let turned = self.turn * (point - self.framing.focus.extend(0.0));
        let scale = self.radius / (1.0 - turned.z / self.distance).max(0.01);
        (self.framing.centre + turned.xy() * scale, scale)
    }

    /// How much shorter the floor looks, across and down the screen.
    pub(super) fn foreshortening(&self) -> Vec2 {
        vec2(self.turn.x_axis.x, self.turn.y_axis.y)
    }

    pub(super) fn eye(&self) -> Vec3 {
        self.framing.focus.extend(0.0) + self.turn.row(2) * self.distance
    }

    /// The part of the floor on which things may show.
    pub(super) fn seen(&self) -> Rect {
        let whole = Rect::around(self.framing.focus, 2.0 * self.framing.half);
        // A long, thin area reaches past the horizon.
        let near = Rect::around(
            self.framing.centre,
            Vec2::splat(self.distance * self.radius),
        );
        let points = corners(self.area.intersection(near)).map(|at| self.unproject(at).as_vec2());
        let grown = points.into_iter().fold(whole, |seen, point| Rect {
            min: seen.min.min(point),
            max: seen.max.max(point),
        });
        grown.inset(-OVERHANG)
    }

    /// An upright part of the screen that the floor of `level` hides.
    pub fn hidden(&self, level: &Level) -> Rect {
        let floor = Rect::at(Vec2::ZERO, level.size.as_vec2()).intersection(self.seen());
        let [a, b, c, d] = corners(floor).map(|corner| self.place(corner.extend(0.0)));
        let inner = Rect {
            min: vec2(a.x.max(d.x), a.y.max(b.y)),
            max: vec2(b.x.min(c.x), c.y.min(d.y)),
        };
        inner.intersection(self.area)
    }

    /// What `shaders/maze/board.wgsl` reads first, for a list that is drawing in `space`.
    pub(super) fn parameters(&self, space: Space) -> [[f32; 4]; 6] {
        let Framing { focus, half, .. } = self.framing;
        let (centre, scale) = (
            space.to_pixels(self.framing.centre),
            self.radius * space.scale,
        );
        let [x, y, z] = [0, 1, 2].map(|row| {
            let direction = self.turn.row(row);
            direction.extend(-direction.xy().dot(focus))
        });
        let depth = glam::Vec4::W - z / self.distance;
        let lamp = tipped(self.lean * TURN * SHADOW_SWING).transpose() * LAMP;
        // The lamp's reflection slides towards the raised side.
        let pool = focus + half * (vec2(-0.2, -0.2) - 1.1 * self.lean);
        [
            x * scale + depth * centre.x,
            y * scale + depth * centre.y,
            depth,
            self.eye().extend(1.0 / scale),
            lamp.extend(0.0),
            pool.extend(0.9 / half.length()).extend(0.0),
        ]
        .map(Into::into)
    }
}

/// The turn of a board whose right and near sides are lowered by these angles.
fn tipped(angles: Vec2) -> Mat3 {
    Mat3::from_rotation_x(-angles.y) * Mat3::from_rotation_y(angles.x)
}

/// Clockwise from the top left.
fn corners(Rect { min, max }: Rect) -> [Vec2; 4] {
    [min, vec2(max.x, min.y), max, vec2(min.x, max.y)]
}
