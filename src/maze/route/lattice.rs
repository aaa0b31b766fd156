//! Evenly spaced places for a ball's centre.

use glam::{DVec2, IVec2};

use super::layers::Bits;
use crate::maze::level::{Disc, Level};
use crate::maze::physics::{Surroundings, Terrain};

pub(super) const STEPS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
/// Lattice spacings in ball radii. Each is tried only if the one before finds no route.
const SPACINGS: [f64; 3] = [1.0 / 2.0, 1.0 / 8.0, 1.0 / 32.0];
/// No lattice is finer than this many points allow, in all its layers together.
const MAX_POINTS: f64 = 4_200_000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ground {
    Floor,
    Hole,
    Solid,
}

/// A square lattice through the start. Each point is looked at when it is first asked for.
pub(super) struct Lattice<'a> {
    pub terrain: &'a Terrain,
    pub spacing: f64,
    origin: DVec2,
    size: IVec2,
    ground: Vec<Option<Ground>>,
}

impl<'a> Lattice<'a> {
    pub fn new(terrain: &'a Terrain, spacing: f64) -> Self {
        let level = terrain.level();
        let origin = level.start % spacing;
        let size = (level.size / spacing).as_ivec2() + 1;
        Self {
            terrain,
            spacing,
            origin,
            size,
            ground: vec![None; size.element_product() as usize],
        }
    }

    pub fn count(&self) -> usize {
        self.ground.len()
    }

    pub fn start(&self) -> IVec2 {
        self.nearest(self.terrain.level().start)
    }

    pub fn index(&self, node: IVec2) -> usize {
        (node.y * self.size.x + node.x) as usize
    }

    pub fn node(&self, index: usize) -> IVec2 {
        IVec2::new(index as i32 % self.size.x, index as i32 / self.size.x)
    }

    pub fn point(&self, node: IVec2) -> DVec2 {
        self.origin + node.as_dvec2() * self.spacing
    }

    pub fn nearest(&self, point: DVec2) -> IVec2 {
        ((point - self.origin) / self.spacing)
            .round()
            .as_ivec2()
            .clamp(IVec2::ZERO, self.size - 1)
    }

    /// The points of the upright rectangle within `extent` of `centre`.
    pub fn around(&self, centre: DVec2, extent: DVec2) -> impl Iterator<Item = IVec2> + use<> {
        let (low, high) = (self.nearest(centre - extent), self.nearest(centre + extent));
        (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| IVec2::new(x, y)))
    }

    pub fn within(&self, disc: &Disc) -> impl Iterator<Item = IVec2> {
        let square = self.around(disc.centre, DVec2::splat(disc.radius));
        square.filter(|&node| disc.contains(self.point(node)))
    }

    /// With this much to spare at both ends, a step cuts no round corner.
    pub fn spare(&self) -> f64 {
        self.spacing * self.spacing / 4.0
    }

    pub fn ground(&mut self, node: IVec2) -> Ground {
        if node.x < 0 || node.y < 0 || node.x >= self.size.x || node.y >= self.size.y {
            return Ground::Solid;
        }
        let index = self.index(node);
        let ground = self.ground[index].unwrap_or_else(|| self.survey(self.point(node)));
        *self.ground[index].insert(ground)
    }

    fn survey(&self, point: DVec2) -> Ground {
        let spare = self.spare();
        if self.terrain.room(point, spare) < spare {
            Ground::Solid
        } else if self.terrain.hole_clearance(point, spare) < spare {
            Ground::Hole
        } else {
            Ground::Floor
        }
    }

    /// What acts on a ball at `node` that wants to go along `direction`. It can wait for a gust that
    /// helps, or for the end of one that does not.
    pub fn surroundings(&self, node: IVec2, direction: DVec2) -> Surroundings {
        self.terrain.surroundings(self.point(node), |fan| {
            fan.gust.is_none() || fan.area.axis.dot(direction) > 0.0
        })
    }

    /// Whether the tilt is enough to move a ball from `node` by `step`.
    pub fn can_roll(&self, node: IVec2, step: IVec2) -> bool {
        let level = self.terrain.level();
        (level.fans.is_empty() && level.magnets.is_empty()) || {
            let direction = step.as_dvec2().normalize();
            self.surroundings(node, direction).thrust(direction) > 0.0
        }
    }

    /// How many points in a row after `from` are `ground`, up to `longest` radii.
    pub fn stretch(&mut self, from: IVec2, step: IVec2, ground: Ground, longest: f64) -> i32 {
        let most = (longest / self.spacing) as i32;
        (1..=most)
            .take_while(|&steps| self.ground(from + step * steps) == ground)
            .count() as i32
    }
}

/// The spacings to try on `level`, coarsest first.
pub(super) fn spacings(level: &Level) -> Vec<f64> {
    let layers = Bits::of(level).layers() as f64;
    let finest = (level.size.element_product() * layers / MAX_POINTS).sqrt();
    let mut spacings: Vec<f64> = SPACINGS.iter().map(|spacing| spacing.max(finest)).collect();
    spacings.dedup_by(|finer, coarser| *finer > 0.75 * *coarser);
    spacings
}
