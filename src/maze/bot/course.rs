//! A route, as stages with a speed for each point.

use glam::DVec2;

use crate::maze::level::{Disc, Raptor};
use crate::maze::physics::Terrain;
use crate::maze::route::Leg;

/// Ball radii a second.
const TOP_SPEED: f64 = 22.0;
/// Ball radii a second squared; full tilt gives 24.
const CORNERING: f64 = 15.0;
const BRAKING: f64 = 16.0;
/// Ball radii a second along a hole's very rim, and the gain for each radius further off.
const RIM_SPEED: (f64, f64) = (3.0, 9.0);
/// How far beyond a raptor's reach to wait for it.
const WAITING_GAP: f64 = 0.8;
/// How far in front of a bumper to stop before backing into it.
const BUMPER_GAP: f64 = 1.0;
/// Ball radii either side of a point, over which its bend is measured.
const BEND_SPAN: f64 = 2.0;
const SMOOTHING_ROUNDS: usize = 8;

pub(super) enum Task {
    Follow(Track, Until),
    Dash {
        from: DVec2,
        to: DVec2,
        kicked: bool,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Until {
    Rest,
    Key(usize),
    Goal,
}

pub(super) struct Track {
    pub points: Vec<DVec2>,
    pub speeds: Vec<f64>,
    /// The mean distance between points.
    pub spacing: f64,
}

/// Each stage but the last ends at rest, out of every raptor's way.
pub(super) fn stages(terrain: &Terrain, legs: Vec<Leg>) -> Vec<Vec<Task>> {
    let mut stages = vec![];
    let mut stage = vec![];
    for (index, leg) in legs.iter().enumerate() {
        let points = match *leg {
            Leg::Roll(ref points) => points,
            Leg::Jump { from, to, kicked } => {
                stage.push(Task::Dash { from, to, kicked });
                continue;
            }
            Leg::Key(_) => continue,
        };
        let mut points = smoothed(terrain, points.clone());
        let until = match legs.get(index + 1) {
            Some(&Leg::Key(key)) => Until::Key(key),
            Some(&Leg::Jump { from, to, kicked }) => {
                if kicked {
                    points.truncate(
                        points
                            .iter()
                            .rposition(|point| point.distance(from) > BUMPER_GAP)
                            .unwrap_or(0)
                            + 1,
                    );
                    points.push(from + (to - from).normalize() * BUMPER_GAP);
                }
                Until::Rest
            }
            _ => Until::Goal,
        };
        let patrolled: Vec<bool> = points
            .iter()
            .map(|&point| is_patrolled(terrain, point))
            .collect();
        let stops = (1..points.len()).filter(|&index| patrolled[index] && !patrolled[index - 1]);
        let ends = stops
            .map(|index| (index - 1, Until::Rest))
            .chain([(points.len() - 1, until)]);
        let mut first = 0;
        for (last, until) in ends {
            stage.push(Task::Follow(
                Track::new(terrain, &points[first..=last]),
                until,
            ));
            if until == Until::Rest {
                stages.push(std::mem::take(&mut stage));
            }
            first = last;
        }
    }
    stages.push(stage);
    stages
}

fn is_patrolled(terrain: &Terrain, point: DVec2) -> bool {
    let around = Disc::new(point, Raptor::REACH + WAITING_GAP);
    let mut legs = terrain
        .level()
        .raptors
        .iter()
        .flat_map(|raptor| raptor.path.windows(2));
    legs.any(|leg| around.meets(leg[0], leg[1]))
}

/// Rounds the lattice's corners, without drawing much nearer to anything that is near.
fn smoothed(terrain: &Terrain, mut points: Vec<DVec2>) -> Vec<DVec2> {
    let room = |point| {
        terrain
            .clearance(point, 0.6)
            .min(terrain.hole_clearance(point, 0.6))
    };
    let least: Vec<f64> = points.iter().map(|&point| 0.8 * room(point)).collect();
    for _ in 0..SMOOTHING_ROUNDS {
        for index in 1..points.len().saturating_sub(1) {
            let eased = points[index - 1].midpoint(points[index + 1]);
            if room(eased) >= least[index] {
                points[index] = eased;
            }
        }
    }
    points
}

impl Track {
    fn new(terrain: &Terrain, points: &[DVec2]) -> Self {
        let last = points.len() - 1;
        let length: f64 = points
            .windows(2)
            .map(|pair| pair[0].distance(pair[1]))
            .sum();
        let spacing = (length / last.max(1) as f64).max(0.01);
        let span = (BEND_SPAN / spacing).ceil() as usize;
        let limit = |index: usize| {
            let [before, here, after] =
                [index.saturating_sub(span), index, (index + span).min(last)].map(|at| points[at]);
            let turn = (here - before)
                .try_normalize()
                .zip((after - here).try_normalize());
            let curvature = turn.map_or(0.0, |(into, out)| into.distance(out) / BEND_SPAN);
            let by_holes = RIM_SPEED.0 + RIM_SPEED.1 * terrain.hole_clearance(here, 2.0);
            (CORNERING / curvature).sqrt().min(by_holes).min(TOP_SPEED)
        };
        let mut speeds: Vec<f64> = (0..last).map(limit).chain([0.0]).collect();
        for index in (0..last).rev() {
            let room = points[index].distance(points[index + 1]);
            speeds[index] = speeds[index]
                .min((speeds[index + 1] * speeds[index + 1] + 2.0 * BRAKING * room).sqrt());
        }
        Self {
            points: points.into(),
            speeds,
            spacing,
        }
    }
}
