//! The shapes that a level is made of.

use glam::DVec2;

/// A circle on the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Disc {
    /// From the board's top left corner.
    pub centre: DVec2,
    /// In ball radii.
    pub radius: f64,
}

impl Disc {
    /// A circle of `radius` around `centre`.
    pub const fn new(centre: DVec2, radius: f64) -> Self {
        Self { centre, radius }
    }

    /// Whether `point` is inside.
    pub fn contains(&self, point: DVec2) -> bool {
        self.centre.distance_squared(point) < self.radius * self.radius
    }

    /// Whether any of the segment is inside.
    pub fn meets(&self, from: DVec2, to: DVec2) -> bool {
        let along = to - from;
        let length_squared = along.length_squared().max(f64::MIN_POSITIVE);
        let share = ((self.centre - from).dot(along) / length_squared).clamp(0.0, 1.0);
        self.contains(from + along * share)
    }
}

/// A turned rectangle, grown on every side by `round`. A post has only `round`, and a plain wall
/// has none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wall {
    /// From the board's top left corner.
    pub centre: DVec2,
    /// The unit direction of its own x axis.
    pub axis: DVec2,
    /// Half its size along and across `axis`, before rounding.
    pub half: DVec2,
    /// The radius of its corners.
    pub round: f64,
}

impl Wall {
    /// The upright rectangle with these opposite corners.
    pub fn block(a: DVec2, b: DVec2) -> Self {
        Self {
            centre: (a + b) / 2.0,
            axis: DVec2::X,
            half: (b - a).abs() / 2.0,
            round: 0.0,
        }
    }

    /// A line with round ends.
    pub fn capsule(from: DVec2, to: DVec2, radius: f64) -> Self {
        let length = from.distance(to);
        Self {
            centre: (from + to) / 2.0,
            axis: if length > 0.0 {
                (to - from) / length
            } else {
                DVec2::X
            },
            half: DVec2::new(length / 2.0, 0.0),
            round: radius,
        }
    }

    /// A line whose square ends overhang by half its thickness, so that two meet in a clean corner.
    pub fn line(from: DVec2, to: DVec2, thickness: f64) -> Self {
        let core = Self::capsule(from, to, 0.0);
        Self {
            half: core.half + thickness / 2.0,
            ..core
        }
    }

    /// A solid that fills `disc`.
    pub fn post(disc: Disc) -> Self {
        Self::capsule(disc.centre, disc.centre, disc.radius)
    }

    /// A board direction along and across the wall.
    #[inline]
    pub fn to_local(&self, direction: DVec2) -> DVec2 {
        DVec2::new(self.axis.dot(direction), self.axis.perp_dot(direction))
    }

    /// The way to `point` from the nearest point of the unrounded rectangle; zero inside it.
    #[inline]
    pub fn offset(&self, point: DVec2) -> DVec2 {
        self.axis.rotate(self.local_offset(point))
    }

    /// [`offset`](Self::offset), along and across the wall.
    #[inline]
    pub(crate) fn local_offset(&self, point: DVec2) -> DVec2 {
        let local = self.to_local(point - self.centre);
        local - local.max(-self.half).min(self.half)
    }

    /// How far `point` is from the surface; zero or less inside.
    #[inline]
    pub fn distance(&self, point: DVec2) -> f64 {
        self.offset(point).length() - self.round
    }

    /// Whether `point` is inside or on the edge.
    #[inline]
    pub fn covers(&self, point: DVec2) -> bool {
        self.local_offset(point).length_squared() <= self.round * self.round
    }

    /// Half the size of the upright rectangle that holds it.
    pub fn extent(&self) -> DVec2 {
        self.axis.abs() * self.half.x + self.axis.perp().abs() * self.half.y + self.round
    }
}

/// A raptor's patrol. It walks a closed path round and round, and an open one there and back.
#[derive(Clone, Debug, PartialEq)]
pub struct Raptor {
    /// At least one point.
    pub path: Vec<DVec2>,
    /// Ball radii a second.
    pub speed: f64,
}

impl Raptor {
    /// How near a ball's centre may come before it is caught.
    pub const REACH: f64 = 1.9;

    /// Where it is after `seconds`, and the unit direction it faces.
    pub fn pose(&self, seconds: f64) -> (DVec2, DVec2) {
        patrol(&self.path, self.speed * seconds, 0.0)
    }
}

/// The place and unit direction after `distance` and `phase` rounds more, going round and round a
/// closed `path` or there and back along an open one.
pub(super) fn patrol(path: &[DVec2], distance: f64, phase: f64) -> (DVec2, DVec2) {
    let length = length(path);
    let round = length * crossings(path);
    let walked = (distance + phase * round) % round;
    let (mut ahead, sense) = if walked > length {
        (2.0 * length - walked, -1.0)
    } else {
        (walked, 1.0)
    };
    let mut pose = (path.first().copied().unwrap_or_default(), DVec2::X);
    for (from, to, leg) in legs(path).filter(|leg| leg.2 > 0.0) {
        let direction = (to - from) / leg;
        pose = (from + direction * ahead.min(leg), direction * sense);
        if ahead <= leg {
            break;
        }
        ahead -= leg;
    }
    pose
}

/// How far it is once round a closed `path`, or there and back along an open one.
pub(super) fn round_length(path: &[DVec2]) -> f64 {
    length(path) * crossings(path)
}

fn crossings(path: &[DVec2]) -> f64 {
    if path.first() == path.last() {
        1.0
    } else {
        2.0
    }
}

fn length(path: &[DVec2]) -> f64 {
    legs(path).map(|leg| leg.2).sum()
}

fn legs(path: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2, f64)> {
    path.windows(2)
        .map(|leg| (leg[0], leg[1], leg[0].distance(leg[1])))
}
