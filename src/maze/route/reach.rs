//! Whether a ball can reach every key and a goal, and if not, where it is blocked.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::{DVec2, IVec2};

use super::jump::jumps;
use super::lattice::{Ground, Lattice, STEPS, spacings};
use super::wiring::Wiring;
use crate::maze::level::{Disc, Entry, Fault, Level, LevelError, Rules};
use crate::maze::physics::Terrain;

/// Ball radii a second, at which a ball is taken to race a timer.
pub(super) const RACING_SPEED: f64 = 30.0;
/// The ball radii between the points that show where a ball can get, unless the lattice is coarser.
const SHOWN_SPACING: f64 = 1.0;

/// What the ball cannot reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreached {
    /// The key with this index.
    Key(usize),
    /// Any goal.
    Goal,
}

/// Why a level has no route, in a form that can be drawn on its board.
#[derive(Clone, Debug, PartialEq)]
pub struct Blockage {
    /// What the ball cannot reach.
    pub unreached: Unreached,
    /// The middle of that.
    pub target: DVec2,
    /// The nearest to it that the ball's centre gets.
    pub nearest: DVec2,
    /// The points of a square lattice that the ball's centre can reach.
    pub reached: Vec<DVec2>,
    /// The distance between those points.
    pub spacing: f64,
}

/// Whether a ball can get from the start to every key and a goal.
///
/// It may jump holes straight across or down, given a run-up or a bumper. It presses switches, goes
/// through portals, and cannot roll against a push that is stronger than the tilt. Raptors are
/// ignored, and so are moving walls but for the hubs that they turn on.
pub fn solve(level: &Level) -> Result<(), Unreached> {
    blockage(level).map_or(Ok(()), |blockage| Err(blockage.unreached))
}

/// Where the way is blocked, if [`solve`] finds none.
pub fn blockage(level: &Level) -> Option<Blockage> {
    let terrain = Terrain::new(Arc::new(level.clone()));
    let mut last = None;
    for spacing in spacings(level) {
        let flood = Flood::new(Lattice::new(&terrain, spacing));
        last = Some((flood.unreached()?, flood));
    }
    last.map(|(unreached, flood)| flood.blockage(unreached))
}

/// [`solve`], with the line of what cannot be reached.
pub fn check(entry: &Entry) -> Result<(), LevelError> {
    solve(&entry.level).map_err(|unreached| match unreached {
        Unreached::Key(key) => Fault::NoRoute("key").at(entry.key_lines[key]),
        Unreached::Goal => Fault::NoRoute("goal").at(entry.goal_line),
    })
}

/// All the places that a ball can reach.
struct Flood<'a> {
    lattice: Lattice<'a>,
    layers: usize,
    /// For each point, whether it is reached in each layer.
    reached: Vec<bool>,
    queue: VecDeque<(u8, IVec2)>,
}

impl<'a> Flood<'a> {
    fn new(mut lattice: Lattice<'a>) -> Self {
        let wiring = Wiring::new(&mut lattice, RACING_SPEED);
        let (layers, start) = (wiring.bits.layers(), lattice.start());
        let mut flood = Self {
            reached: vec![false; lattice.count() * layers],
            queue: VecDeque::new(),
            lattice,
            layers,
        };
        flood.reach(0, start);
        // A start that touches two walls can be left only on a slant.
        for slant in STEPS.map(|step| start + step + step.perp()) {
            if flood.lattice.ground(slant) == Ground::Floor {
                flood.go(&wiring, 0, start, slant);
            }
        }
        while let Some((layer, node)) = flood.queue.pop_front() {
            flood.spread(&wiring, layer, node);
        }
        flood
    }

    fn spread(&mut self, wiring: &Wiring, layer: u8, node: IVec2) {
        let (level, point) = (self.lattice.terrain.level(), self.lattice.point(node));
        // Mokomaze's goal swallows a ball even while it is locked.
        if level.rules == Rules::Mokomaze && level.goals.iter().any(|goal| goal.contains(point)) {
            return;
        }
        for step in STEPS {
            match self.lattice.ground(node + step) {
                Ground::Floor if self.lattice.can_roll(node, step) => {
                    self.go(wiring, layer, node, node + step);
                }
                Ground::Hole => {
                    for jump in jumps(&mut self.lattice, wiring, node, step)
                        .iter()
                        .flatten()
                    {
                        if wiring.is_open(jump.gate, layer) {
                            self.go(wiring, layer, node, jump.landing);
                        }
                    }
                }
                _ => {}
            }
        }
    }

    fn go(&mut self, wiring: &Wiring, layer: u8, from: IVec2, to: IVec2) {
        let lattice = &self.lattice;
        if wiring.is_empty() {
            self.reach(layer, to);
        } else if let Some((layer, index)) =
            wiring.enter(lattice, layer, lattice.index(from), lattice.index(to))
        {
            self.reach(layer, lattice.node(index));
        }
    }

    fn reach(&mut self, layer: u8, node: IVec2) {
        let place = self.lattice.index(node) * self.layers + usize::from(layer);
        if !std::mem::replace(&mut self.reached[place], true) {
            self.queue.push_back((layer, node));
        }
    }

    fn has_reached(&self, index: usize) -> bool {
        self.reached[index * self.layers..][..self.layers].contains(&true)
    }

    fn unreached(&self) -> Option<Unreached> {
        let (lattice, level) = (&self.lattice, self.lattice.terrain.level());
        let reaches = |disc| {
            lattice
                .within(disc)
                .any(|node| self.has_reached(lattice.index(node)))
        };
        if level.goals.iter().any(reaches) {
            (level.keys.iter().position(|key| !reaches(key))).map(Unreached::Key)
        } else {
            Some(Unreached::Goal)
        }
    }

    fn blockage(&self, unreached: Unreached) -> Blockage {
        let (lattice, level) = (&self.lattice, self.lattice.terrain.level());
        let target: Option<&Disc> = match unreached {
            Unreached::Key(key) => level.keys.get(key),
            Unreached::Goal => level.goals.first(),
        };
        let target = target.map_or(level.start, |disc| disc.centre);
        let nodes = (0..lattice.count())
            .filter(|&index| self.has_reached(index))
            .map(|index| lattice.node(index));
        let gap = |point: &DVec2| point.distance_squared(target);
        let points = nodes.clone().map(|node| lattice.point(node));
        let stride = (SHOWN_SPACING / lattice.spacing).round().max(1.0);
        let shown = nodes.filter(|&node| (node - lattice.start()) % stride as i32 == IVec2::ZERO);
        Blockage {
            unreached,
            target,
            nearest: points
                .min_by(|a, b| gap(a).total_cmp(&gap(b)))
                .unwrap_or(level.start),
            reached: shown.map(|node| lattice.point(node)).collect(),
            spacing: stride * lattice.spacing,
        }
    }
}
