//! A route, as stages with a speed for each point.

use glam::DVec2;

use crate::maze::level::{Action, Disc, Level, Raptor, Switch};
use crate::maze::physics::{FULL_PUSH, Terrain};
use crate::maze::route::Leg;

/// Ball radii a second.
const TOP_SPEED: f64 = 22.0;
/// Ball radii a second squared; full tilt gives 24.
const CORNERING: f64 = 15.0;
const BRAKING: f64 = 16.0;
/// The least of either that is counted on, whatever pushes the ball.
const LEAST_CONTROL: f64 = 2.0;
/// Ball radii a second along a hole's very rim, and the gain for each radius further off.
const RIM_SPEED: (f64, f64) = (3.0, 9.0);
/// How far beyond the reach of a raptor, a moving wall or a gust to wait for it.
const WAITING_GAP: f64 = 0.8;
/// How far from a door's face the race against its timer ends.
const DOOR_GAP: f64 = 1.5;
/// The share of the tilt that may go on holding the ball still while it waits.
const RESTING_TILT: f64 = 0.7;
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
    /// The ball is on this switch.
    Pressed(Disc),
    /// It has come out of a portal here.
    Exit(DVec2),
    Goal,
}

pub(super) struct Track {
    pub points: Vec<DVec2>,
    pub speeds: Vec<f64>,
    /// The mean distance between points.
    pub spacing: f64,
}

/// Each stage but the last ends at rest, out of the way of all that comes and goes.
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
            Leg::Key(_) | Leg::Switch(_) | Leg::Portal { .. } => continue,
        };
        let mut points = smoothed(terrain, points.clone());
        let until = match legs.get(index + 1) {
            Some(&Leg::Key(key)) => Until::Key(key),
            Some(&Leg::Switch(switch)) => {
                let Switch { disc, action, .. } = terrain.level().switches[switch];
                // A timer stands still while the ball waits on its switch.
                let waits = matches!(action, Action::For(_))
                    && !is_still(terrain.level())
                    && can_rest(terrain, disc.centre);
                if waits {
                    Until::Rest
                } else {
                    Until::Pressed(disc)
                }
            }
            Some(&Leg::Portal { exit }) => Until::Exit(exit),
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
        let raced = index
            .checked_sub(1)
            .map_or(0, |before| raced(terrain, &legs[before], &points));
        let stops = (raced + 1..points.len()).filter(|&index| {
            patrolled[index] && !patrolled[index - 1] && can_rest(terrain, points[index - 1])
        });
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

/// Whether one moment is as good as another to set off.
pub(super) fn is_still(level: &Level) -> bool {
    level.raptors.is_empty() && !can_hold_up(level)
}

/// Whether a try at a bad moment can be slow and still work, because of a moving wall or a gust.
pub(super) fn can_hold_up(level: &Level) -> bool {
    !level.movers.is_empty() || level.fans.iter().any(|fan| fan.gust.is_some())
}

fn is_patrolled(terrain: &Terrain, point: DVec2) -> bool {
    let around = Disc::new(point, Raptor::REACH + WAITING_GAP);
    let mut legs = terrain
        .level()
        .raptors
        .iter()
        .flat_map(|raptor| raptor.path.windows(2));
    let mut gusts = terrain.level().fans.iter().filter(|fan| fan.gust.is_some());
    legs.any(|leg| around.meets(leg[0], leg[1]))
        || terrain.is_swept(point, WAITING_GAP)
        || gusts.any(|fan| fan.area.distance(point) < WAITING_GAP)
}

fn can_rest(terrain: &Terrain, point: DVec2) -> bool {
    let around = terrain.surroundings(point, |_| true);
    around.push.length() < RESTING_TILT * FULL_PUSH * around.grip
}

/// How many of `points` are a race against a timer that the leg `before` them started.
fn raced(terrain: &Terrain, before: &Leg, points: &[DVec2]) -> usize {
    let level = terrain.level();
    let &Leg::Switch(switch) = before else {
        return 0;
    };
    let switch = &level.switches[switch];
    let doors =
        (level.doors.iter()).filter(|door| door.colour == switch.colour && !door.starts_open);
    let at_door = |&point: &DVec2| {
        doors
            .clone()
            .any(|door| door.shape.distance(point) < DOOR_GAP)
    };
    let last = points.iter().rposition(at_door);
    last.filter(|_| matches!(switch.action, Action::For(_)))
        .unwrap_or(0)
}

/// Rounds the lattice's corners, without drawing much nearer to anything that is near.
fn smoothed(terrain: &Terrain, mut points: Vec<DVec2>) -> Vec<DVec2> {
    let room = |point| {
        terrain
            .room(point, 0.6)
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
            let around = terrain.surroundings(here, |fan| fan.gust.is_none());
            let cornering =
                (CORNERING * around.grip - around.push.length() / 2.0).max(LEAST_CONTROL);
            (cornering / curvature).sqrt().min(by_holes).min(TOP_SPEED)
        };
        let mut speeds: Vec<f64> = (0..last).map(limit).chain([0.0]).collect();
        for index in (0..last).rev() {
            let room = points[index].distance(points[index + 1]);
            let around = terrain.surroundings(points[index], |fan| fan.gust.is_none());
            let ahead = (points[index + 1] - points[index]).normalize_or_zero();
            let braking = (BRAKING * around.grip - around.push.dot(ahead)).max(LEAST_CONTROL);
            speeds[index] = speeds[index]
                .min((speeds[index + 1] * speeds[index + 1] + 2.0 * braking * room).sqrt());
        }
        Self {
            points: points.into(),
            speeds,
            spacing,
        }
    }
}
