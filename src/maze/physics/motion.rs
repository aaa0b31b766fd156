//! Moving one ball through one tick.
//!
//! Balls move one at a time, each swept against the walls and against the other balls where they
//! stand. So no two things ever overlap, and there is nothing to push apart. Every response but a
//! bumper's or a moving wall's takes energy away.
//!
//! `PIECES` says whether the level may have doors or moving walls. Other levels never look for them.

use glam::{DVec2, Vec2};

use super::constants::{BUMPER_KICK, REST_SPEED, RESTITUTION, TICK_SECONDS};
use super::crowd::Crowd;
use super::machines::Machines;
use super::state::{Ball, Event, EventKind};
use super::surroundings::Surroundings;
use super::sweep::{self, NO_APPROACH, SKIN};
use super::terrain::{SHORT_TRAVEL, Terrain};
use super::vicinity::Vicinity;
use crate::maze::level::Wall;

/// Contacts in one tick. After the last, the rest of the tick's motion is dropped.
const MAX_ROUNDS: usize = 8;
/// The share of a lean that the ball leant on receives.
const LEAN_SHARE: f64 = 0.25;
/// Radii a second. A wall that nears or leaves a ball more slowly stands still for it.
const STILL: f64 = 1e-6;

/// All that a ball can run into.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub terrain: &'a Terrain,
    pub machines: &'a Machines,
    pub crowd: &'a Crowd,
    /// Of the ball that moves.
    pub vicinity: &'a Vicinity,
}

/// Scratch lists for a move.
#[derive(Clone, Debug, Default)]
pub(super) struct Roller {
    solids: Vec<usize>,
    machines: Vec<usize>,
    balls: Vec<(usize, DVec2)>,
    /// The normals of what the ball leans on where it now is.
    supports: [DVec2; MAX_ROUNDS],
    /// Those, and the normals of moving balls that are in the way for this tick.
    blockers: [DVec2; MAX_ROUNDS],
    /// Where the last move began, turned and ended.
    pub trail: Vec<DVec2>,
}

#[derive(Clone, Copy)]
enum Obstacle {
    Solid(usize),
    Machine(usize),
    Ball(usize),
}

impl Roller {
    /// Accelerates and moves `balls[index]`. Returns a length that its trail does not exceed.
    #[inline]
    pub fn roll<const PIECES: bool>(
        &mut self,
        scene: Scene,
        balls: &mut [Ball],
        index: usize,
        downhill: DVec2,
        events: &mut Vec<Event>,
    ) -> f64 {
        let ball = &mut balls[index];
        let (start, energy) = (ball.position, kinetic(ball.velocity));
        let (around, acceleration) = if PIECES {
            let seconds = scene.machines.seconds();
            let around = scene.terrain.surroundings(start, |fan| fan.blows(seconds));
            ball.floor = around.floor;
            (around, downhill * around.grip + around.push)
        } else {
            (Surroundings::PLAIN, downhill)
        };
        let (velocity, speed) = accelerated(ball.velocity, acceleration, &around);
        ball.velocity = velocity;
        ball.contacts = [Vec2::ZERO; 2];
        let travel = speed * TICK_SECONDS + 2.0 * SKIN;
        self.gather::<PIECES>(scene, index, start, travel);
        let given = self.travel::<PIECES>(scene, balls, index, speed, events);

        // A ball that was held up has the speed of a whole tick downhill without having gone there.
        let ball = &mut balls[index];
        let earned = (energy + acceleration.dot(ball.position - start) - given).max(0.0);
        if kinetic(ball.velocity) > earned {
            ball.velocity *= (earned / kinetic(ball.velocity)).sqrt();
        }
        travel
    }

    /// Moves a ball from contact to contact. Returns the energy that it gave to other things.
    #[inline]
    fn travel<const PIECES: bool>(
        &mut self,
        scene: Scene,
        balls: &mut [Ball],
        index: usize,
        speed: f64,
        events: &mut Vec<Event>,
    ) -> f64 {
        let (mut position, velocity) = (balls[index].position, balls[index].velocity);
        // Each lean is worked out afresh from `wanted`. Sliding along one wall of an obtuse corner
        // and then along the other would never come to rest.
        let (mut wanted, mut heading, mut left) = (velocity, velocity, TICK_SECONDS);
        let (mut pace, mut given) = (speed, 0.0);
        let (mut support_count, mut blocker_count) = (0, 0);
        for _ in 0..MAX_ROUNDS {
            let (time, obstacle) = self.first_hit::<PIECES>(scene, position, heading, left);
            if time > 0.0 {
                position += heading * time;
                left -= time;
                balls[index].position = position;
                self.trail.push(position);
                (support_count, blocker_count) = (0, 0);
            }
            let Some(obstacle) = obstacle else { break };
            let contact = match obstacle {
                Obstacle::Solid(solid) => {
                    meet_solid(scene.terrain, solid, &mut balls[index], events)
                }
                Obstacle::Machine(machine) => {
                    meet_machine(scene, machine, &mut balls[index], events)
                }
                Obstacle::Ball(other) => meet_ball(balls, index, other, events),
            };
            let ball = &mut balls[index];
            ball.contacts = [contact.normal.as_vec2(), ball.contacts[0]];
            given += contact.given;
            self.blockers[blocker_count] = contact.normal;
            blocker_count += 1;
            if contact.leans {
                self.supports[support_count] = contact.normal;
                support_count += 1;
                ball.velocity = slide(wanted, &self.supports[..support_count]);
            } else {
                wanted = ball.velocity;
                if wanted.length_squared() > pace * pace {
                    // It was knocked faster, and must stay among what was gathered.
                    let faster = wanted.length();
                    left *= pace / faster;
                    pace = faster;
                }
            }
            heading = if contact.leans && support_count == blocker_count {
                ball.velocity
            } else {
                slide(ball.velocity, &self.blockers[..blocker_count])
            };
            if heading == DVec2::ZERO {
                break;
            }
        }
        given
    }

    /// Starts a move with all that the ball at `index` and `position` can touch within `travel`.
    #[inline]
    fn gather<const PIECES: bool>(
        &mut self,
        scene: Scene,
        index: usize,
        position: DVec2,
        travel: f64,
    ) {
        self.solids.clear();
        self.balls.clear();
        self.trail.clear();
        self.trail.push(position);
        let note = |list: &mut Vec<usize>, index, shape: &Wall| {
            let reach = 1.0 + shape.round + travel;
            if shape.local_offset(position).length_squared() < reach * reach
                && !list.contains(&index)
            {
                list.push(index);
            }
        };
        if travel <= SHORT_TRAVEL && scene.vicinity.lists_all_solids() {
            (scene.vicinity).visit_solids(position, travel, |solid| self.solids.push(solid));
        } else {
            (scene.terrain).visit_solids(position, travel, |solid, shape| {
                note(&mut self.solids, solid, shape)
            });
        }
        (scene.crowd).visit_near(index, travel, |other, at| self.balls.push((other, at)));
        if PIECES {
            self.machines.clear();
            scene
                .machines
                .visit(scene.terrain, position, travel, |machine, shape| {
                    note(&mut self.machines, machine, shape)
                });
        }
    }

    /// The first thing met within `limit` seconds and when, or else `limit`.
    #[inline]
    fn first_hit<const PIECES: bool>(
        &self,
        scene: Scene,
        position: DVec2,
        heading: DVec2,
        limit: f64,
    ) -> (f64, Option<Obstacle>) {
        let mut first = (limit, None);
        for &solid in &self.solids {
            let time = sweep::wall(scene.terrain.solid(solid), position, heading);
            if time < first.0 {
                first = (time, Some(Obstacle::Solid(solid)));
            }
        }
        if PIECES {
            for &machine in &self.machines {
                let time = sweep::wall(scene.machines.shape(machine), position, heading);
                if time < first.0 {
                    first = (time, Some(Obstacle::Machine(machine)));
                }
            }
        }
        for &(other, at) in &self.balls {
            let time = sweep::disc(position - at, heading, 2.0);
            if time < first.0 {
                first = (time, Some(Obstacle::Ball(other)));
            }
        }
        first
    }
}

#[inline]
fn kinetic(velocity: DVec2) -> f64 {
    velocity.length_squared() / 2.0
}

/// The velocity and the speed after a tick of the tilt, drag and rolling resistance.
#[inline(always)]
pub(super) fn accelerated(
    velocity: DVec2,
    acceleration: DVec2,
    around: &Surroundings,
) -> (DVec2, f64) {
    let pushed = (velocity + acceleration * TICK_SECONDS) * (1.0 - around.drag * TICK_SECONDS);
    let before = pushed.length();
    let speed = (before - around.resistance * TICK_SECONDS).max(0.0);
    let velocity = if speed > 0.0 {
        pushed * (speed / before)
    } else {
        DVec2::ZERO
    };
    (velocity, speed)
}

struct Contact {
    /// The energy that the other thing got. A bumper's or an advancing wall's is negative, and has no bound.
    given: f64,
    /// Points at the moving ball.
    normal: DVec2,
    /// Whether it rests against something still. If not, its velocity has been changed already.
    leans: bool,
}

#[inline(always)]
fn meet_solid(
    terrain: &Terrain,
    solid: usize,
    ball: &mut Ball,
    events: &mut Vec<Event>,
) -> Contact {
    let normal = direction(terrain.solid(solid).offset(ball.position));
    let approach = -ball.velocity.dot(normal);
    let (rebound, given, kind) = if terrain.is_bumper(solid) {
        (
            BUMPER_KICK.max(RESTITUTION * approach),
            f64::NEG_INFINITY,
            EventKind::Bumper(solid),
        )
    } else if approach > REST_SPEED {
        (RESTITUTION * approach, 0.0, EventKind::Wall(approach))
    } else {
        return Contact {
            given: 0.0,
            normal,
            leans: true,
        };
    };
    ball.velocity += normal * (approach + rebound);
    events.push(ball.event(kind));
    Contact {
        given,
        normal,
        leans: false,
    }
}

/// `offset.normalize()`, bit for bit. At the face of an upright wall it needs no root or division:
/// a number this near to 1, times its rounded reciprocal, always rounds to 1.
#[inline(always)]
fn direction(offset: DVec2) -> DVec2 {
    let size = offset.abs();
    if size.min_element() == 0.0 && (1.0..1.0 + 3.0 * SKIN).contains(&size.max_element()) {
        DVec2::select(size.cmpgt(DVec2::ZERO), DVec2::ONE.copysign(offset), offset)
    } else {
        offset.normalize()
    }
}

/// The wall is where it will stand until the next tick, but answers as one that moves.
fn meet_machine(scene: Scene, machine: usize, ball: &mut Ball, events: &mut Vec<Event>) -> Contact {
    let normal = scene
        .machines
        .shape(machine)
        .offset(ball.position)
        .normalize();
    let advance = (scene.machines).advance(scene.terrain.level(), machine, ball.position, normal);
    let approach = (advance - ball.velocity.dot(normal)).max(0.0);
    let leans = approach <= REST_SPEED && advance.abs() < STILL;
    if !leans {
        ball.rebound(normal, approach, events);
    }
    Contact {
        given: if advance >= STILL {
            f64::NEG_INFINITY
        } else {
            0.0
        },
        normal,
        leans,
    }
}

#[inline(always)]
fn meet_ball(balls: &mut [Ball], index: usize, other: usize, events: &mut Vec<Event>) -> Contact {
    // They touch, so half the offset is so nearly a unit long that one Newton step makes it exact.
    let half = (balls[index].position - balls[other].position) / 2.0;
    let normal = half * (1.5 - half.length_squared() / 2.0);
    let theirs = balls[other].velocity;
    let approach = (theirs - balls[index].velocity).dot(normal).max(0.0);
    let strikes = approach > REST_SPEED;
    let leans = !strikes && theirs.length_squared() < REST_SPEED * REST_SPEED;
    if strikes {
        events.push(balls[index].event(EventKind::Ball(approach)));
    }
    // A ball that leans on a slow one stops as at a wall, which lets a heap come to rest, and still
    // passes its weight on, which lets the heap spread. It passes on no more than it loses.
    let impulse = if leans {
        approach.min(-balls[index].velocity.dot(normal)).max(0.0) * LEAN_SHARE
    } else {
        approach * if strikes { 1.0 + RESTITUTION } else { 1.0 } / 2.0
    };
    balls[other].velocity -= normal * impulse;
    if !leans {
        balls[index].velocity += normal * impulse;
    }
    let given = kinetic(balls[other].velocity) - kinetic(theirs);
    Contact {
        given,
        normal,
        leans,
    }
}

/// The velocity nearest to `wanted` that approaches none of `normals`.
#[inline(always)]
pub(super) fn slide(wanted: DVec2, normals: &[DVec2]) -> DVec2 {
    let mut blocked = false;
    for &normal in normals {
        let approach = -wanted.dot(normal);
        if approach > NO_APPROACH {
            let along = wanted + normal * approach;
            if normals
                .iter()
                .all(|other| along.dot(*other) >= -NO_APPROACH)
            {
                return along;
            }
            blocked = true;
        }
    }
    if blocked { DVec2::ZERO } else { wanted }
}
