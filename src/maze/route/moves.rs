//! The moves that a route can make, and their prices.

use std::collections::BTreeMap;

use glam::{DVec2, IVec2, Vec2};

use super::jump::{Jump, jumps};
use super::lattice::{Ground, Lattice, STEPS};
use super::wiring::Wiring;
use crate::maze::level::{Floor, Motion, MovingWall};
use crate::maze::physics::FULL_PUSH;

/// Ball radii from a wall or hole, beyond which one place is as good as another.
const COMFORT: f64 = 1.2;
/// A jump is as bad as rolling this many radii, so it is made only where it must be.
const JUMP_COST: f64 = 1000.0;
/// What a radius costs more on sand, where a moving wall passes, and where one always stands.
const SAND_TOLL: f64 = 1.5;
const SWEPT_TOLL: f64 = 1.0;
const COVERED_TOLL: f64 = 8.0;
/// How many times more a radius costs against a full tilt's push, and against a turning wall.
const HEADWIND_TOLL: f64 = 3.0;
const WRONG_WAY_TOLL: f64 = 8.0;

/// One move, between two places.
#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    pub place: usize,
    pub price: f32,
    /// The point that it rolled or jumped to, from which a switch or a portal may have sent it on.
    pub entered: usize,
    pub jump: Option<Jump>,
}

/// A lattice with prices. A place is a point's index times the number of layers, plus its layer.
pub(super) struct Moves<'a> {
    pub lattice: Lattice<'a>,
    pub wiring: Wiring<'a>,
    /// What a radius of rolling costs at each point; infinite off the floor.
    pub toll: Vec<f32>,
    /// The way that fans, magnets and turning walls urge a ball at each point, and what it costs to
    /// go against that. Empty on a level with no pieces.
    currents: Vec<Vec2>,
    /// By the index of their origin.
    pub jumps: BTreeMap<usize, Vec<Jump>>,
}

impl<'a> Moves<'a> {
    /// `speed` is that at which timers are raced.
    pub fn new(mut lattice: Lattice<'a>, speed: f64) -> Self {
        let has_pieces = lattice.terrain.level().piece_count() > 0;
        let mut moves = Self {
            wiring: Wiring::new(&mut lattice, speed),
            toll: vec![f32::INFINITY; lattice.count()],
            currents: vec![Vec2::ZERO; if has_pieces { lattice.count() } else { 0 }],
            jumps: BTreeMap::new(),
            lattice,
        };
        for index in 0..moves.lattice.count() {
            if moves.lattice.ground(moves.lattice.node(index)) == Ground::Floor {
                moves.set_toll(index);
                moves.find_jumps(moves.lattice.node(index));
            }
        }
        moves
    }

    pub fn places(&self) -> usize {
        self.lattice.count() * self.wiring.bits.layers()
    }

    pub fn place(&self, layer: u8, index: usize) -> usize {
        index * self.wiring.bits.layers() + usize::from(layer)
    }

    /// The layer and the index of the point.
    pub fn split(&self, place: usize) -> (u8, usize) {
        let layers = self.wiring.bits.layers();
        (
            (place & (layers - 1)) as u8,
            place >> layers.trailing_zeros(),
        )
    }

    pub fn point(&self, place: usize) -> DVec2 {
        self.lattice.point(self.lattice.node(self.split(place).1))
    }

    /// Visits each move from `place`.
    pub fn visit(&self, place: usize, mut visit: impl FnMut(Move)) {
        let (layer, from) = self.split(place);
        let mut go = |entered, price, jump| {
            if let Some(place) = self.arrive(layer, from, entered) {
                visit(Move {
                    place,
                    price,
                    entered,
                    jump,
                });
            }
        };
        for (to, price) in self.rolls_from(from) {
            if let Some(share) = self.hindrance(from, to) {
                go(to, price * share, None);
            }
        }
        for (to, price, jump) in self.jumps_from(from) {
            if self.wiring.is_open(jump.gate, layer) {
                go(to, price, Some(jump));
            }
        }
    }

    /// Each point that one roll leads to and the price of that, if no piece were in the way.
    pub fn rolls_from(&self, from: usize) -> impl Iterator<Item = (usize, f32)> {
        let lattice = &self.lattice;
        let node = lattice.node(from);
        let toll = move |step: IVec2| {
            self.toll
                .get(lattice.index(node + step))
                .copied()
                .unwrap_or(f32::INFINITY)
        };
        let rolls = STEPS.into_iter().flat_map(move |step| {
            let side = step.perp();
            let slant = if toll(step).max(toll(side)).is_finite() || node == lattice.start() {
                toll(step + side)
            } else {
                f32::INFINITY
            };
            [
                (step, toll(step)),
                (step + side, slant * std::f32::consts::SQRT_2),
            ]
        });
        rolls
            .filter(|roll| roll.1.is_finite())
            .map(move |(step, toll)| (lattice.index(node + step), toll * lattice.spacing as f32))
    }

    pub fn jumps_from(&self, from: usize) -> impl Iterator<Item = (usize, f32, Jump)> {
        let lattice = &self.lattice;
        self.jumps
            .get(&from)
            .into_iter()
            .flatten()
            .map(move |&jump| {
                let beyond = lattice.point(jump.landing);
                let cramped = COMFORT - lattice.terrain.room(beyond, COMFORT);
                let price = JUMP_COST * (1.0 + 1.0 / jump.ease + cramped);
                (lattice.index(jump.landing), price as f32, jump)
            })
    }

    /// The switch that is pressed to some effect on entering the point `entered` in `layer`, if that
    /// leads to `next`.
    pub fn pressed(&self, layer: u8, entered: usize, next: u8) -> Option<usize> {
        let switch = self.wiring.at(entered).switch?;
        (self.wiring.unexpired(layer, entered) != next).then_some(usize::from(switch))
    }

    /// Where a move ends. A route goes to the middle of a switch, so that it cannot miss.
    fn arrive(&self, layer: u8, from: usize, to: usize) -> Option<usize> {
        let lattice = &self.lattice;
        let (next, index) = self.wiring.enter(lattice, layer, from, to)?;
        let middle = (self.pressed(layer, to, next).filter(|_| index == to))
            .map(|switch| lattice.terrain.level().switches[switch].disc.centre)
            .map(|centre| lattice.index(lattice.nearest(centre)))
            .filter(|&middle| self.toll[middle].is_finite());
        Some(self.place(next, middle.unwrap_or(index)))
    }

    /// How many times its usual price a roll costs, unless it cannot be made.
    fn hindrance(&self, from: usize, to: usize) -> Option<f32> {
        let Some(&current) = self
            .currents
            .get(from)
            .filter(|&&current| current != Vec2::ZERO)
        else {
            return Some(1.0);
        };
        let node = self.lattice.node(from);
        let step = self.lattice.node(to) - node;
        let against = -current.dot(step.as_vec2().normalize());
        (self.lattice.can_roll(node, step)).then_some(1.0 + against.max(0.0))
    }

    fn set_toll(&mut self, index: usize) {
        let (terrain, point) = (
            self.lattice.terrain,
            self.lattice.point(self.lattice.node(index)),
        );
        let nearness = |clearance: f64| 1.0 - clearance.max(0.0) / COMFORT;
        let wall = nearness(terrain.room(point, COMFORT));
        let hole = nearness(terrain.hole_clearance(point, COMFORT));
        let mut toll = 1.0 + 2.0 * wall * wall + 8.0 * hole * hole;
        if let Some(current) = self.currents.get_mut(index) {
            let trigger = nearness(terrain.trigger_clearance(point, COMFORT));
            let around = terrain.surroundings(point, |fan| fan.gust.is_none());
            let push = around.push / (FULL_PUSH * around.grip);
            let (mut swept, mut turning) = (0.0, DVec2::ZERO);
            terrain.visit_passing(point, 0.0, |mover| {
                swept = f64::max(
                    swept,
                    SWEPT_TOLL + COVERED_TOLL * covered_share(mover, point),
                );
                if matches!(mover.motion, Motion::Turn { .. }) {
                    turning += mover.velocity(0.0, point).normalize_or_zero();
                }
            });
            let sand = if around.floor == Floor::Sand {
                SAND_TOLL
            } else {
                0.0
            };
            toll += 8.0 * trigger * trigger + push.length() + sand + swept;
            *current =
                (push * HEADWIND_TOLL + turning.normalize_or_zero() * WRONG_WAY_TOLL).as_vec2();
        }
        self.toll[index] = toll as f32;
    }

    fn find_jumps(&mut self, rim: IVec2) {
        for step in STEPS {
            if self.lattice.ground(rim + step) == Ground::Hole {
                for jump in jumps(&mut self.lattice, &self.wiring, rim, step)
                    .into_iter()
                    .flatten()
                {
                    let origin = self.lattice.index(jump.origin);
                    self.jumps.entry(origin).or_default().push(jump);
                }
            }
        }
    }
}

/// About what share of the time `mover` leaves no room for a ball at `point`.
fn covered_share(mover: &MovingWall, point: DVec2) -> f64 {
    const MOMENTS: u32 = 16;
    let interval = mover.period() / f64::from(MOMENTS);
    let covers = |&moment: &u32| mover.pose(f64::from(moment) * interval).distance(point) < 1.0;
    (0..MOMENTS).filter(covers).count() as f64 / f64::from(MOMENTS)
}
