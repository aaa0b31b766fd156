//! A level, indexed by place.

use std::sync::Arc;

use glam::DVec2;

use super::grid::Grid;
use super::surroundings::{Fields, Surroundings};
use crate::maze::level::{Disc, Fan, Level, MovingWall, Wall};

/// A ball that travels no further in a tick finds all that it can touch in one cell.
pub(super) const SHORT_TRAVEL: f64 = 0.25;
/// The cosine of the widest angle that counts as straight ahead.
const SQUARELY: f64 = 0.99;

/// Something flat that a ball's centre can be over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Key(usize),
    Checkpoint(usize),
    Goal,
    Hole,
    Gem(usize),
    Switch(usize),
    /// As [`Level::portal_end`] numbers them.
    Portal(usize),
}

/// A level with the indexes that find its parts by place.
#[derive(Clone, Debug)]
pub struct Terrain {
    level: Arc<Level>,
    /// The bumpers, then the walls.
    solids: Vec<Wall>,
    solid_grid: Grid,
    marks: Vec<(Mark, Disc)>,
    mark_grid: Grid,
    /// The doors, then all that each moving wall can cover.
    machine_grid: Grid,
    fields: Fields,
}

impl Terrain {
    /// Indexes `level`.
    pub fn new(level: Arc<Level>) -> Self {
        let solids = [level.bumpers.as_slice(), &level.walls].concat();
        let mut marks = Vec::new();
        let mut add = |discs: &[Disc], mark: fn(usize) -> Mark| {
            marks.extend(
                discs
                    .iter()
                    .enumerate()
                    .map(|(index, &disc)| (mark(index), disc)),
            );
        };
        add(&level.keys, Mark::Key);
        add(&level.checkpoints, Mark::Checkpoint);
        add(&level.goals, |_| Mark::Goal);
        add(&level.holes, |_| Mark::Hole);
        add(&level.gems, Mark::Gem);
        let switches: Vec<Disc> = level.switches.iter().map(|switch| switch.disc).collect();
        add(&switches, Mark::Switch);
        let ends: Vec<Disc> = level
            .portals
            .iter()
            .flat_map(|portal| portal.ends)
            .collect();
        add(&ends, Mark::Portal);
        let doors = level.doors.iter().map(|door| door.shape);
        let machines = doors.chain(level.movers.iter().map(MovingWall::bounds));
        Self {
            machine_grid: Grid::new(level.size, 1.0 + SHORT_TRAVEL, machines),
            fields: Fields::new(&level),
            solid_grid: Grid::new(level.size, 1.0 + SHORT_TRAVEL, solids.iter().copied()),
            mark_grid: Grid::new(
                level.size,
                SHORT_TRAVEL,
                marks.iter().map(|mark| Wall::post(mark.1)),
            ),
            solids,
            marks,
            level,
        }
    }

    /// The level that was indexed.
    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    /// How far a ball at `point` is from touching a fixed wall or bumper, up to `most`. Negative if it
    /// overlaps one.
    pub fn clearance(&self, point: DVec2, most: f64) -> f64 {
        let mut least = most;
        self.visit_solids(point, most, |_, solid| {
            least = least.min(solid.distance(point) - 1.0)
        });
        least
    }

    /// [`clearance`](Self::clearance), counting also the hubs that turning walls always cover.
    pub(crate) fn room(&self, point: DVec2, most: f64) -> f64 {
        let mut least = self.clearance(point, most);
        self.visit_movers(point, most, |mover| {
            if let Some(hub) = mover.hub() {
                least = least.min(hub.centre.distance(point) - hub.radius - 1.0);
            }
        });
        least
    }

    /// What acts on a ball at `point`, with the fans for which `blows` holds.
    #[inline]
    pub(crate) fn surroundings(&self, point: DVec2, blows: impl Fn(&Fan) -> bool) -> Surroundings {
        self.fields.at(&self.level, point, blows)
    }

    /// Where the portal at `point` leads.
    pub(crate) fn portal_exit(&self, point: DVec2) -> Option<DVec2> {
        let mut exit = None;
        self.visit_marks(point, 0.0, |mark, disc| match mark {
            Mark::Portal(end) if disc.contains(point) => {
                exit = Some(self.level.portal_end(end ^ 1).centre)
            }
            _ => {}
        });
        exit
    }

    /// Visits the moving walls that ever come within `gap` of a ball at `point`, some more than once.
    pub(crate) fn visit_passing(&self, point: DVec2, gap: f64, mut visit: impl FnMut(&MovingWall)) {
        self.visit_movers(point, gap, |mover| {
            if mover.passes(point, 1.0 + gap) {
                visit(mover);
            }
        });
    }

    /// Whether a moving wall ever comes within `gap` of a ball at `point`.
    pub(crate) fn is_swept(&self, point: DVec2, gap: f64) -> bool {
        let mut swept = false;
        self.visit_passing(point, gap, |_| swept = true);
        swept
    }

    fn visit_movers(&self, point: DVec2, gap: f64, mut visit: impl FnMut(&MovingWall)) {
        self.visit_machines(point, gap, |machine| {
            if let Some(mover) = machine.checked_sub(self.level.doors.len()) {
                visit(&self.level.movers[mover]);
            }
        });
    }

    /// Visits at least the doors and moving walls that a ball at `point` can ever touch within
    /// `travel`. The doors are numbered first.
    #[inline]
    pub(super) fn visit_machines(&self, point: DVec2, travel: f64, visit: impl FnMut(usize)) {
        self.machine_grid.visit(point, travel - SHORT_TRAVEL, visit);
    }

    /// How far `point` is from a hole's rim, up to `most`. Negative over one.
    pub(crate) fn hole_clearance(&self, point: DVec2, most: f64) -> f64 {
        self.mark_clearance(point, most, |mark| mark == Mark::Hole)
    }

    /// As [`hole_clearance`](Self::hole_clearance), for switches and portals.
    pub(crate) fn trigger_clearance(&self, point: DVec2, most: f64) -> f64 {
        self.mark_clearance(point, most, |mark| {
            matches!(mark, Mark::Switch(_) | Mark::Portal(_))
        })
    }

    fn mark_clearance(&self, point: DVec2, most: f64, counts: impl Fn(Mark) -> bool) -> f64 {
        let mut least = most;
        self.visit_marks(point, most, |mark, disc| {
            if counts(mark) {
                least = least.min(disc.centre.distance(point) - disc.radius);
            }
        });
        least
    }

    /// Whether a ball at `point` is within `gap` of a bumper that would kick it along `direction`.
    pub(crate) fn has_bumper_facing(&self, point: DVec2, direction: DVec2, gap: f64) -> bool {
        let mut found = false;
        self.visit_solids(point, gap, |index, solid| {
            found |= self.is_bumper(index)
                && solid.distance(point) < 1.0 + gap
                && solid.offset(point).normalize_or_zero().dot(direction) > SQUARELY;
        });
        found
    }

    /// Visits at least the solids that a ball at `point` can touch within `travel`.
    #[inline]
    pub(super) fn visit_solids(
        &self,
        point: DVec2,
        travel: f64,
        mut visit: impl FnMut(usize, &Wall),
    ) {
        self.solid_grid
            .visit(point, travel - SHORT_TRAVEL, |index| {
                visit(index, &self.solids[index])
            });
    }

    /// Visits at least the marks within `travel` of `point`.
    #[inline]
    pub(super) fn visit_marks(
        &self,
        point: DVec2,
        travel: f64,
        mut visit: impl FnMut(Mark, &Disc),
    ) {
        self.mark_grid.visit(point, travel - SHORT_TRAVEL, |index| {
            let (mark, disc) = &self.marks[index];
            visit(*mark, disc);
        });
    }

    /// Visits the marks under `trail`, which is at most `travel` long, and says whether its end is
    /// over each.
    #[inline]
    pub(super) fn visit_crossed(
        &self,
        trail: &[DVec2],
        travel: f64,
        mut visit: impl FnMut(Mark, &Disc, bool),
    ) {
        self.visit_marks(trail[0], travel, |mark, disc| {
            let over = disc.contains(trail[trail.len() - 1]);
            if over || trail.windows(2).any(|leg| disc.meets(leg[0], leg[1])) {
                visit(mark, disc, over);
            }
        });
    }

    #[inline]
    pub(super) fn solid(&self, index: usize) -> &Wall {
        &self.solids[index]
    }

    pub(super) fn is_bumper(&self, solid: usize) -> bool {
        solid < self.level.bumpers.len()
    }
}
