//! The fixed things around one ball, looked up once for many ticks.

use glam::{DVec2, Vec4};

use super::terrain::{SHORT_TRAVEL, Terrain};
use crate::maze::level::Disc;

/// How far from a vicinity's centre a ball may start a move.
const HOME_RADIUS: f64 = 1.05;
/// Far more than single precision loses within a vicinity.
const ROUNDING: f64 = 1e-4;
/// A ball's centre gets no further in such a move.
const RADIUS: f64 = HOME_RADIUS + SHORT_TRAVEL + ROUNDING;
/// As many as one vector instruction tests.
const MAX_SOLIDS: usize = 4;

/// What a ball can touch from within a circle.
///
/// A solid is convex, so it lies wholly behind a straight fence through its nearest point. A ball
/// that does not reach the fence does not reach the solid.
#[derive(Clone, Copy, Debug)]
pub(super) struct Vicinity {
    centre: DVec2,
    /// The highest index first, as the terrain lists them. That decides between two that a ball meets
    /// at once, so recorded runs depend on it.
    solids: [u32; MAX_SOLIDS],
    /// The unit direction from each fence to the centre.
    away_x: Vec4,
    away_y: Vec4,
    /// How far a ball at the centre is from each fence.
    gaps: Vec4,
    lists_all_solids: bool,
    has_marks: bool,
}

impl Vicinity {
    /// Holds no place on any board.
    pub const NOWHERE: Self = Self {
        centre: DVec2::INFINITY,
        solids: [0; MAX_SOLIDS],
        away_x: Vec4::ZERO,
        away_y: Vec4::ZERO,
        gaps: Vec4::INFINITY,
        lists_all_solids: true,
        has_marks: false,
    };

    /// Becomes the vicinity of a ball at `position`, unless it still is.
    #[inline]
    pub fn follow(&mut self, terrain: &Terrain, position: DVec2, velocity: DVec2) {
        if !self.holds(position) {
            // One that lies ahead lasts nearly twice as long.
            let ahead = velocity.normalize_or_zero() * (0.9 * HOME_RADIUS);
            *self = Self::around(terrain, position + ahead);
        }
    }

    /// False where there are too many, and the terrain must be asked.
    #[inline]
    pub fn lists_all_solids(&self) -> bool {
        self.lists_all_solids
    }

    /// Whether a move from `start`, whose length has this square, surely passes over no mark.
    #[inline]
    pub fn is_bare(&self, start: DVec2, travel_squared: f64) -> bool {
        self.holds(start) & (travel_squared <= SHORT_TRAVEL * SHORT_TRAVEL) & !self.has_marks
    }

    /// Whether a listed solid may be in the way of a short, straight `step` from `start`.
    #[inline]
    pub fn may_block(&self, start: DVec2, step: DVec2) -> bool {
        let least = self.gaps + self.gains(start - self.centre) + self.gains(step).min(Vec4::ZERO);
        least.cmplt(Vec4::ZERO).any()
    }

    /// Visits at least the listed solids that a ball at `start` can touch within a short `travel`.
    #[inline]
    pub fn visit_solids(&self, start: DVec2, travel: f64, mut visit: impl FnMut(usize)) {
        let gaps = self.gaps + self.gains(start - self.centre);
        let mut reached = gaps.cmplt(Vec4::splat(travel as f32)).bitmask();
        while reached != 0 {
            visit(self.solids[reached.trailing_zeros() as usize] as usize);
            reached &= reached - 1;
        }
    }

    #[inline]
    fn holds(&self, start: DVec2) -> bool {
        start.distance_squared(self.centre) <= HOME_RADIUS * HOME_RADIUS
    }

    /// How much further from each fence `step` takes a ball.
    #[inline]
    fn gains(&self, step: DVec2) -> Vec4 {
        self.away_x * step.x as f32 + self.away_y * step.y as f32
    }

    #[inline(never)]
    fn around(terrain: &Terrain, centre: DVec2) -> Self {
        let mut vicinity = Self {
            centre,
            ..Self::NOWHERE
        };
        terrain.visit_marks(centre, RADIUS, |_, disc| {
            vicinity.has_marks |= Disc::new(disc.centre, disc.radius + RADIUS).contains(centre);
        });
        let mut count = 0;
        terrain.visit_solids(centre, RADIUS, |solid, shape| {
            let reach = 1.0 + shape.round + RADIUS;
            if shape.local_offset(centre).length_squared() >= reach * reach
                || vicinity.solids[..count].contains(&(solid as u32))
            {
                return;
            }
            if count < MAX_SOLIDS {
                vicinity.solids[count] = solid as u32;
                count += 1;
            } else {
                vicinity.lists_all_solids = false;
            }
        });
        vicinity.solids[..count].sort_unstable_by(|a, b| b.cmp(a));
        for lane in 0..count {
            let shape = terrain.solid(vicinity.solids[lane] as usize);
            let away = shape.offset(centre).normalize_or_zero();
            vicinity.away_x[lane] = away.x as f32;
            vicinity.away_y[lane] = away.y as f32;
            vicinity.gaps[lane] = (shape.distance(centre) - 1.0 - ROUNDING) as f32;
        }
        vicinity
    }
}
