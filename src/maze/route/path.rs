//! A comfortable way through a level.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use glam::DVec2;

use super::lattice::{Lattice, spacings};
use super::layers::Bits;
use super::moves::{Move, Moves};
use super::reach::RACING_SPEED;
use super::search::Search;
use crate::maze::level::{Disc, Rules};
use crate::maze::physics::Terrain;

/// Ball radii a second at which timers are raced. Each is tried only if the one before finds no route.
const RACING_SPEEDS: [f64; 3] = [10.0, 16.0, RACING_SPEED];
/// What each radius between the end of a route and the middle of its target costs. The route ends
/// well inside, unless only the edge can be reached.
const OFF_CENTRE_COST: f32 = 4.0;
/// In square ball radii. A larger board is first planned on a lattice with a quarter of the points.
const LARGE_AREA: f64 = 400.0 * 400.0;
const COARSE_SPACING: f64 = 1.0;
/// The most points that one plan's searches visit.
const MAX_VISITS: usize = 40_000_000;
/// A new estimate takes a search of the whole lattice, so it is made only when the searches since
/// the last one have visited this many lattices' worth of points.
const LATTICES_BETWEEN_ESTIMATES: usize = 2;

/// Why no route was planned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoPlan {
    /// The search ended without one.
    #[error("it found no route")]
    NotFound,
    /// The search reached its limit.
    #[error("planning stopped at its limit of {} million places", MAX_VISITS / 1_000_000)]
    Limit,
}

/// One part of a route.
#[derive(Clone, Debug, PartialEq)]
pub enum Leg {
    /// Along these points, which are close together.
    Roll(Vec<DVec2>),
    /// Flat out in a straight line, over holes.
    Jump {
        /// Where the run-up begins.
        from: DVec2,
        /// The first floor beyond the holes.
        to: DVec2,
        /// Whether to back into the bumper behind `from` first.
        kicked: bool,
    },
    /// The key with this index is taken here.
    Key(usize),
    /// The switch with this index is pressed here.
    Switch(usize),
    /// Into one end of a portal.
    Portal {
        /// The middle of the other end.
        exit: DVec2,
    },
}

/// A route from the start to each key, nearest first, and on to a goal. It keeps away from walls
/// and holes where it can.
pub fn plan(terrain: &Terrain) -> Result<Vec<Leg>, NoPlan> {
    plan_at(terrain, racing_speeds(terrain))
}

/// Where there are timers, routes that count on ever faster races against them.
pub(crate) fn bolder_plans(terrain: &Terrain) -> impl Iterator<Item = Vec<Leg>> {
    let speeds = racing_speeds(terrain);
    (1..speeds.len()).map_while(|first| plan_at(terrain, &speeds[first..]).ok())
}

fn racing_speeds(terrain: &Terrain) -> &'static [f64] {
    match Bits::of(terrain.level()).timers() {
        0 => &RACING_SPEEDS[..1],
        _ => &RACING_SPEEDS,
    }
}

fn plan_at(terrain: &Terrain, speeds: &[f64]) -> Result<Vec<Leg>, NoPlan> {
    let level = terrain.level();
    let (spacings, mut visits_left) = (spacings(level), MAX_VISITS);
    let is_large = level.size.element_product() > LARGE_AREA;
    let coarse = (is_large && spacings[0] < COARSE_SPACING).then_some(COARSE_SPACING);
    for spacing in coarse.into_iter().chain(spacings) {
        for &speed in speeds {
            let planner = Planner::new(Moves::new(Lattice::new(terrain, spacing), speed));
            let mut search = Search::new(planner.moves.places(), visits_left);
            let route = planner.any_tour(&mut search);
            visits_left = search.visits_left;
            if route.is_some() || visits_left == 0 {
                return route.ok_or(NoPlan::Limit);
            }
        }
    }
    Err(NoPlan::NotFound)
}

struct Planner<'a> {
    moves: Moves<'a>,
    /// Whether each point is inside a key or a goal.
    in_target: Vec<bool>,
}

impl<'a> Planner<'a> {
    fn new(moves: Moves<'a>) -> Self {
        let lattice = &moves.lattice;
        let mut in_target = vec![false; lattice.count()];
        let level = lattice.terrain.level();
        for disc in level.keys.iter().chain(&level.goals) {
            lattice
                .within(disc)
                .for_each(|node| in_target[lattice.index(node)] = true);
        }
        Self { moves, in_target }
    }

    /// The nearest key may lie beyond a point of no return. Then those that it cut off go first.
    fn any_tour(&self, search: &mut Search) -> Option<Vec<Leg>> {
        let mut urgency = vec![0; self.moves.lattice.terrain.level().keys.len()];
        for _ in 0..=urgency.len() {
            match self.tour(search, &urgency) {
                Ok(legs) => return Some(legs),
                Err(left) if left.is_empty() || left.len() == urgency.len() => break,
                Err(left) => left.into_iter().for_each(|key| urgency[key] += 1),
            }
        }
        None
    }

    /// Takes keys with more `urgency` first. Fails with the keys that are left.
    fn tour(&self, search: &mut Search, urgency: &[usize]) -> Result<Vec<Leg>, Vec<usize>> {
        let lattice = &self.moves.lattice;
        let level = lattice.terrain.level();
        let (mut legs, mut at) = (
            Vec::new(),
            self.moves.place(0, lattice.index(lattice.start())),
        );
        let mut keys: Vec<usize> = (0..level.keys.len()).collect();
        keys.sort_by_key(|&key| Reverse(urgency[key]));
        let avoid: &[Disc] = if level.rules == Rules::Mokomaze {
            &level.goals
        } else {
            &[]
        };
        search.forget_estimates();
        let mut left_at_estimate = search.visits_left;
        while let Some(&first) = keys.first() {
            let discs: Vec<Disc> = keys.iter().map(|&key| level.keys[key]).collect();
            let visits = left_at_estimate - search.visits_left;
            if visits > LATTICES_BETWEEN_ESTIMATES * lattice.count() && self.moves.wiring.is_empty()
            {
                self.estimate(search, discs.iter().chain(&level.goals));
                left_at_estimate = search.visits_left;
            }
            let due = keys.partition_point(|&key| urgency[key] == urgency[first]);
            let Some(nearest) = self.travel(search, &mut at, &discs[..due], avoid, &mut legs)
            else {
                return Err(keys);
            };
            legs.push(Leg::Key(keys.remove(nearest)));
        }
        self.travel(search, &mut at, &level.goals, &[], &mut legs)
            .ok_or(keys)?;
        Ok(legs)
    }

    /// Steers later searches towards `targets`, and so keeps them out of dead ends. It knows no
    /// switches or portals.
    fn estimate<'d>(&self, search: &mut Search, targets: impl Iterator<Item = &'d Disc>) {
        let Moves {
            lattice,
            toll,
            jumps,
            ..
        } = &self.moves;
        let mut jumps_to = BTreeMap::<usize, Vec<(usize, f32)>>::new();
        for &origin in jumps.keys() {
            for (landing, price, _) in self.moves.jumps_from(origin) {
                jumps_to.entry(landing).or_default().push((origin, price));
            }
        }
        let moves_to = |to: usize| {
            // A roll can be made both ways, and pays the toll of the point where it ends.
            let rolls = (self.moves.rolls_from(to))
                .map(move |(from, price)| (from, price * toll[to] / toll[from]));
            rolls.chain(jumps_to.get(&to).into_iter().flatten().copied())
        };
        let points = (targets.flat_map(|disc| lattice.within(disc)))
            .map(|node| lattice.index(node))
            .filter(|&index| toll[index].is_finite());
        search.estimate_for(points, moves_to);
    }

    /// Adds the legs from `at` to the nearest of `targets`, and returns which that is. It counts on a
    /// timer that is already running only if it cannot start that again.
    fn travel(
        &self,
        search: &mut Search,
        at: &mut usize,
        targets: &[Disc],
        avoid: &[Disc],
        legs: &mut Vec<Leg>,
    ) -> Option<usize> {
        let (layer, index) = self.moves.split(*at);
        let expired = self
            .moves
            .place(layer & !self.moves.wiring.bits.timers(), index);
        let mut starts = [expired].into_iter().chain((expired != *at).then_some(*at));
        let (target, end) = starts.find_map(|start| self.nearest(search, start, targets, avoid))?;
        let mut places: Vec<usize> = search.way_back(end).collect();
        places.reverse();
        let mut points = vec![self.moves.point(places[0])];
        for pair in places.windows(2) {
            self.add_move(pair[0], pair[1], &mut points, legs);
        }
        legs.push(Leg::Roll(points));
        *at = end;
        Some(target)
    }

    /// Adds the move between two places to the roll along `points`, or ends that roll with it.
    fn add_move(&self, from: usize, to: usize, points: &mut Vec<DVec2>, legs: &mut Vec<Leg>) {
        let (moves, lattice) = (&self.moves, &self.moves.lattice);
        let mut made: Option<Move> = None;
        moves.visit(from, |found| {
            if found.place == to && made.is_none_or(|made| found.price < made.price) {
                made = Some(found);
            }
        });
        let made = made.expect("the search made this move");
        let mut end_roll = |points: &mut Vec<DVec2>, leg| {
            legs.extend([Leg::Roll(std::mem::take(points)), leg]);
        };
        let entered = lattice.point(lattice.node(made.entered));
        if let Some(jump) = made.jump {
            let (from, kicked) = (lattice.point(jump.origin), jump.kicked);
            end_roll(
                points,
                Leg::Jump {
                    from,
                    to: entered,
                    kicked,
                },
            );
        }
        points.push(entered);
        let ((layer, before), (next, _)) = (moves.split(from), moves.split(to));
        let portal = (moves.wiring.at(made.entered).portal)
            .filter(|_| moves.wiring.at(before).portal.is_none());
        let (middle, leg) = if let Some(end) = portal {
            let exit = moves.wiring.end(end ^ 1).centre;
            (moves.wiring.end(end).centre, Leg::Portal { exit })
        } else if let Some(switch) = moves.pressed(layer, made.entered, next) {
            (moves.point(to), Leg::Switch(switch))
        } else {
            return;
        };
        let steps = (entered.distance(middle) / lattice.spacing).ceil();
        points.extend((1..=steps as u32).map(|step| entered.lerp(middle, f64::from(step) / steps)));
        end_roll(points, leg);
        points.push(moves.point(to));
    }

    /// Which of `targets` is cheapest to reach from `start`, and the place in it to go to. The
    /// search goes no further than that.
    fn nearest(
        &self,
        search: &mut Search,
        start: usize,
        targets: &[Disc],
        avoid: &[Disc],
    ) -> Option<(usize, usize)> {
        let mut best: Option<(f32, usize, usize)> = None;
        search.start_at([start]);
        while let Some((place, cost)) = search.visit()
            && best.is_none_or(|(least, ..)| cost + search.estimate(place) <= least)
        {
            let point = self.moves.point(place);
            let in_target = self.in_target[self.moves.split(place).1];
            let nearby = if in_target { targets } else { &[] };
            for (target, disc) in nearby
                .iter()
                .enumerate()
                .filter(|(_, disc)| disc.contains(point))
            {
                let off_centre = point.distance(disc.centre) as f32;
                let end = (cost + OFF_CENTRE_COST * off_centre, target, place);
                best = best.filter(|&best| best < end).or(Some(end));
            }
            if !avoid.iter().any(|disc| disc.contains(point)) {
                (self.moves).visit(place, |next| {
                    search.offer(place, next.place, cost + next.price)
                });
            }
        }
        best.map(|(_, target, place)| (target, place))
    }
}

#[cfg(test)]
mod tests {
    use std::fmt::Write;
    use std::sync::Arc;

    use super::*;
    use crate::maze::level::Pack;

    #[test]
    fn keys_at_the_ends_of_long_passages_take_only_a_few_searches_of_the_board() {
        const PASSAGES: usize = 64;
        let mut text = String::from("velodon maze 1\nball 1\nthickness 0.2\n");
        writeln!(text, "size {} 200\nstart 2 2\ngoal 6 2", 4 * PASSAGES).unwrap();
        for right in (1..=PASSAGES).map(|passage| 4 * passage) {
            writeln!(text, "wall {right} 6 {right} 200\nkey {} 197", right - 2).unwrap();
        }
        let mut pack = Pack::default();
        pack.read("comb", text.as_bytes()).unwrap();
        let terrain = Terrain::new(Arc::new(pack.entries()[0].level.clone()));
        let planner = Planner::new(Moves::new(
            Lattice::new(&terrain, COARSE_SPACING),
            RACING_SPEED,
        ));
        let points = planner.moves.places();
        let legs = planner.any_tour(&mut Search::new(points, 6 * points));
        let keys = (legs.expect("a route").into_iter()).filter(|leg| matches!(leg, Leg::Key(_)));
        assert!(keys.eq((0..PASSAGES).map(Leg::Key)));
    }
}
