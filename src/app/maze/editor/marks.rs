//! What the editor draws over a board: the grid, outlines, paths and the route.

use std::f64::consts::FRAC_PI_2;

use glam::DVec2;

use crate::app::ui::prelude::*;
use crate::engine::sprite::DrawList;
use crate::maze::level::Wall;
use crate::maze::level::edit::{Kind, Piece, Sheet};
use crate::maze::route::{Blockage, Leg};
use crate::maze::view::Camera;

/// Units between the lines of a grid, below which it is not drawn.
const FINEST_GRID: f32 = 9.0;
/// Units between the dots of a path.
const DOT_SPACING: f32 = 11.0;
const STEPS_IN_A_CORNER: u32 = 8;
pub const HANDLE_RADIUS: f32 = 6.0;

/// Draws in the units of a sheet.
pub struct Marks<'a> {
    pub list: &'a mut DrawList,
    pub camera: &'a Camera,
    pub sheet: &'a Sheet,
}

impl Marks<'_> {
    fn place(&self, point: DVec2) -> Vec2 {
        self.camera.project(point * self.sheet.units.scale)
    }

    fn units_in(&self, length: f64) -> f32 {
        (length * self.sheet.units.scale) as f32 * self.camera.radius
    }

    pub fn grid(&mut self, step: f64, strength: f32) {
        if self.units_in(step) < FINEST_GRID {
            return;
        }
        let (size, width) = (self.sheet.size(), 1.0 / self.list.space().scale);
        let floor = Rect {
            min: self.place(DVec2::ZERO),
            max: self.place(size),
        };
        let color = NIGHT.alpha(strength);
        for count in 1..(size.max_element() / step).ceil() as u32 {
            let at = self.place(DVec2::splat(f64::from(count) * step));
            let down = Rect::new(at.x, floor.min.y, width, floor.height());
            let across = Rect::new(floor.min.x, at.y, floor.width(), width);
            for line in [down, across].map(|line| line.intersection(floor)) {
                if !line.is_empty() {
                    self.list.rect(line, color);
                }
            }
        }
    }

    /// A bright line with a dark edge, which shows on any floor.
    fn polyline(&mut self, places: &[Vec2], color: Color) {
        for (width, color) in [(4.0, NIGHT.alpha(0.5)), (2.0, color)] {
            for ends in places.windows(2).filter(|ends| ends[0] != ends[1]) {
                self.list.line(ends[0], ends[1], width, color);
            }
        }
    }

    pub fn outline(&mut self, shape: &Wall, color: Color) {
        let round = shape.round + 3.0 / f64::from(self.units_in(1.0));
        let corners = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)];
        let mut places = Vec::new();
        for (quarter, corner) in (0..).zip(corners) {
            for step in 0..=STEPS_IN_A_CORNER {
                let quarters = f64::from(quarter) + f64::from(step) / f64::from(STEPS_IN_A_CORNER);
                let local = shape.half * DVec2::from(corner)
                    + DVec2::from_angle(quarters * FRAC_PI_2) * round;
                places.push(self.place(shape.centre + shape.axis.rotate(local)));
            }
        }
        places.push(places[0]);
        self.polyline(&places, color);
    }

    pub fn piece(&mut self, piece: &Piece, color: Color) {
        for shape in piece.shapes(self.sheet.units) {
            self.outline(&shape, color);
        }
    }

    fn dot(&mut self, place: Vec2, radius: f32, color: Color) {
        self.list.disc(place, radius + 1.5, NIGHT.alpha(0.7));
        self.list.disc(place, radius, color);
    }

    pub fn handles(&mut self, piece: &Piece) {
        let stops = piece.points.len()..piece.points.len() + piece.stops().len();
        for (index, handle) in piece.handles(self.sheet.units).into_iter().enumerate() {
            let color = if stops.contains(&index) { TEAL } else { PAPER };
            self.dot(self.place(handle), HANDLE_RADIUS, color);
        }
    }

    /// Evenly spaced dots through `places`.
    fn dotted(&mut self, places: impl IntoIterator<Item = Vec2>, radius: f32, color: Color) {
        let (mut last, mut ahead) = (None::<Vec2>, 0.0);
        for to in places {
            let from = last.replace(to).unwrap_or(to);
            let length = from.distance(to);
            while ahead < length {
                self.dot(from.lerp(to, ahead / length), radius, color);
                ahead += DOT_SPACING;
            }
            ahead -= length;
        }
    }

    /// Where the pieces that move go, and which portals belong together.
    pub fn paths(&mut self) {
        for piece in self.sheet.pieces() {
            let path = match piece.kind {
                Kind::Raptor | Kind::Portal => piece.points.clone(),
                Kind::Slider => [vec![piece.centre()], piece.stops()].concat(),
                _ => continue,
            };
            let places: Vec<_> = path.into_iter().map(|point| self.place(point)).collect();
            self.dotted(places, 1.2, PAPER.alpha(0.8));
        }
    }

    pub fn cursor(&mut self, point: DVec2, color: Color) {
        let at = self.place(point);
        for arm in [Vec2::X, Vec2::Y] {
            self.polyline(&[at - 9.0 * arm, at + 9.0 * arm], color);
        }
    }

    pub fn route(&mut self, legs: &[Leg]) {
        let camera = self.camera;
        for leg in legs {
            match leg {
                Leg::Roll(points) => {
                    self.dotted(points.iter().map(|&at| camera.project(at)), 2.4, TEAL)
                }
                &Leg::Jump { from, to, .. } => {
                    self.dotted([from, to].map(|at| camera.project(at)), 2.4, AMBER)
                }
                _ => {}
            }
        }
    }

    /// Tints the floor that the ball can reach, and points from there to what it cannot.
    pub fn blockage(&mut self, blockage: &Blockage) {
        let spacing = blockage.spacing;
        let is_next = |a: &DVec2, b: &DVec2| a.y == b.y && (b.x - a.x).abs() < 1.5 * spacing;
        for run in blockage.reached.chunk_by(is_next) {
            let strip = Rect {
                min: self.camera.project(run[0] - spacing / 2.0),
                max: self.camera.project(run[run.len() - 1] + spacing / 2.0),
            };
            self.list
                .rect(self.list.space().snap(strip), TEAL.alpha(0.38));
        }
        let [nearest, target] =
            [blockage.nearest, blockage.target].map(|at| self.camera.project(at));
        self.dotted([nearest, target], 2.4, RED);
        let cross = [vec2(8.0, 8.0), vec2(8.0, -8.0)];
        self.dot(nearest, 13.0, RED);
        cross.into_iter().for_each(|arm| {
            self.list
                .line(nearest - 0.7 * arm, nearest + 0.7 * arm, 3.0, PAPER)
        });
    }
}
