//! Walls that slide or turn. Where one stands depends only on the time.

use std::f64::consts::TAU;

use glam::DVec2;

use super::shape::{Disc, Wall, patrol, round_length};

/// A wall that never stops, and never waits for a ball.
#[derive(Clone, Debug, PartialEq)]
pub struct MovingWall {
    /// Where it stands before it has moved.
    pub shape: Wall,
    /// How it moves.
    pub motion: Motion,
}

/// How a wall moves.
#[derive(Clone, Debug, PartialEq)]
pub enum Motion {
    /// Round and round a closed path, or there and back along an open one.
    Slide {
        /// Offsets from where it stands, of which the first is zero.
        path: Vec<DVec2>,
        /// Ball radii a second.
        speed: f64,
        /// The share of a round that has passed when the level starts.
        phase: f64,
    },
    /// Round and round a point.
    Turn {
        /// The point.
        pivot: DVec2,
        /// Seconds for one turn: clockwise, or anticlockwise if negative.
        period: f64,
    },
}

impl MovingWall {
    /// Where it stands after `seconds`.
    pub fn pose(&self, seconds: f64) -> Wall {
        match self.motion {
            Motion::Slide {
                ref path,
                speed,
                phase,
            } => self.shifted(patrol(path, speed * seconds, phase).0),
            Motion::Turn { pivot, period } => {
                let turn = direction(seconds / period);
                Wall {
                    centre: pivot + turn.rotate(self.shape.centre - pivot),
                    axis: turn.rotate(self.shape.axis),
                    ..self.shape
                }
            }
        }
    }

    /// The velocity after `seconds` of the part of it that is then at `point`.
    pub fn velocity(&self, seconds: f64, point: DVec2) -> DVec2 {
        match self.motion {
            Motion::Slide {
                ref path,
                speed,
                phase,
            } => patrol(path, speed * seconds, phase).1 * speed,
            Motion::Turn { pivot, period } => (point - pivot).perp() * (TAU / period),
        }
    }

    /// Ball radii a second, of its fastest part.
    pub fn top_speed(&self) -> f64 {
        match self.motion {
            Motion::Slide { speed, .. } => speed,
            Motion::Turn { pivot, period } => self.reach(pivot) * TAU / period.abs(),
        }
    }

    /// A shape that holds it at all times.
    pub fn bounds(&self) -> Wall {
        match self.motion {
            Motion::Slide { ref path, .. } => {
                let low = path.iter().copied().fold(DVec2::ZERO, DVec2::min);
                let high = path.iter().copied().fold(DVec2::ZERO, DVec2::max);
                let (centre, extent) = (self.shape.centre, self.shape.extent());
                Wall::block(centre + low - extent, centre + high + extent)
            }
            Motion::Turn { pivot, .. } => Wall::post(Disc::new(pivot, self.reach(pivot))),
        }
    }

    /// Whether it ever comes within `gap` of `point`.
    pub fn passes(&self, point: DVec2, gap: f64) -> bool {
        self.bounds().distance(point) < gap
            && match self.motion {
                Motion::Slide { ref path, .. } => path
                    .windows(2)
                    .any(|leg| self.passes_between(point, gap, [leg[0], leg[1]])),
                Motion::Turn { pivot, .. } => {
                    point.distance(pivot) + gap > self.shape.distance(pivot)
                }
            }
    }

    /// The seconds after which it stands as before.
    pub fn period(&self) -> f64 {
        match self.motion {
            Motion::Slide {
                ref path, speed, ..
            } => round_length(path) / speed,
            Motion::Turn { period, .. } => period.abs(),
        }
    }

    /// The disc that a turning wall covers at all times, if it turns about a point of its own.
    pub fn hub(&self) -> Option<Disc> {
        let Motion::Turn { pivot, .. } = self.motion else {
            return None;
        };
        let inside = self.shape.half - self.shape.to_local(pivot - self.shape.centre).abs();
        let radius = inside.min_element() + self.shape.round;
        (radius >= 0.0).then_some(Disc::new(pivot, radius))
    }

    fn shifted(&self, offset: DVec2) -> Wall {
        Wall {
            centre: self.shape.centre + offset,
            ..self.shape
        }
    }

    /// How far its farthest part is from `pivot`.
    fn reach(&self, pivot: DVec2) -> f64 {
        let corner = self.shape.to_local(pivot - self.shape.centre).abs() + self.shape.half;
        corner.length() + self.shape.round
    }

    /// Whether it comes within `gap` of `point` on the way from one offset to another. As the wall
    /// sees it, the point moves along a line, which must end near it, pass a corner or cross it.
    fn passes_between(&self, point: DVec2, gap: f64, offsets: [DVec2; 2]) -> bool {
        let Wall {
            centre,
            half,
            round,
            ..
        } = self.shape;
        let [from, to] = offsets.map(|offset| self.shape.to_local(point - centre - offset));
        let corners = [half, -half, half.with_x(-half.x), half.with_y(-half.y)];
        let across = (to - from).perp();
        let crosses = from.min(to).cmple(half).all()
            && from.max(to).cmpge(-half).all()
            && from.dot(across).abs() <= half.dot(across.abs());
        crosses
            || offsets
                .iter()
                .any(|&offset| self.shifted(offset).distance(point) < gap)
            || corners
                .iter()
                .any(|&corner| Disc::new(corner, gap + round).meets(from, to))
    }
}

/// The unit direction that is `turns` round from the x axis. The system's sine and cosine differ
/// from one machine to the next, so this sums their series.
fn direction(turns: f64) -> DVec2 {
    let quarters = (turns * 4.0).round();
    let angle = (turns - quarters / 4.0) * TAU;
    // Within an eighth of a turn, the terms after the 17th power are less than a rounding error.
    let near = (1..=17).rev().fold(DVec2::X, |rest, power| {
        DVec2::X + rest.perp() * (angle / f64::from(power))
    });
    [near, near.perp(), -near, -near.perp()][(quarters as i64).rem_euclid(4) as usize]
}
