//! Getting balls out of the way of walls that have just moved.
//!
//! A wall moves so little in a tick that it only dents a ball. The ball is then moved clear by a
//! sweep against everything else, sliding along walls and pushing other balls ahead of it. So it can
//! pass through nothing. If there is nowhere for it to go, it is crushed where it is.

use glam::DVec2;

use super::crowd::Crowd;
use super::machines::Machines;
use super::motion::slide;
use super::state::{Ball, Event};
use super::sweep::{self, SKIN};
use super::terrain::Terrain;
use crate::maze::level::Wall;

/// The square of the sine of the sharpest wedge that a ball slips out of, which is 14.5°.
const SHARPEST_WEDGE: f64 = 1.0 / 16.0;
/// Sweeps for one ball and all that it pushes.
const MAX_SWEEPS: usize = 256;
/// How many things in its way a ball heeds at once.
const MAX_BLOCKERS: usize = 4;

/// The balls and solids of a board, while one ball is moved clear.
pub(super) struct Shove<'a> {
    pub terrain: &'a Terrain,
    pub machines: &'a Machines,
    pub crowd: &'a mut Crowd,
    pub balls: &'a mut [Ball],
}

/// A ball that is being pushed, and the one that pushes it.
struct Chain<'a> {
    ball: usize,
    behind: Option<&'a Chain<'a>>,
}

impl Chain<'_> {
    fn holds(&self, ball: usize) -> bool {
        std::iter::successors(Some(self), |link| link.behind).any(|link| link.ball == ball)
    }
}

/// The first thing in a ball's way.
struct Hit {
    time: f64,
    /// Points at the moving ball.
    normal: DVec2,
    ball: Option<usize>,
}

impl Shove<'_> {
    /// Moves the ball at `index` clear of every moving wall. Returns whether there was room.
    pub fn clear(&mut self, index: usize, events: &mut Vec<Event>) -> bool {
        let mut sweeps_left = MAX_SWEEPS;
        let chain = Chain {
            ball: index,
            behind: None,
        };
        while let Some((machine, depth)) =
            (self.machines).deepest(self.terrain, self.balls[index].position)
        {
            let position = self.balls[index].position;
            let Some(normal) = self
                .machines
                .shape(machine)
                .offset(position)
                .try_normalize()
            else {
                return false;
            };
            if !self.push(&chain, normal, depth + SKIN, &mut sweeps_left) {
                return false;
            }
            let ball = &mut self.balls[index];
            let advance = (self.machines).advance(self.terrain.level(), machine, position, normal);
            let approach = (advance - ball.velocity.dot(normal)).max(0.0);
            ball.rebound(normal, approach, events);
        }
        true
    }

    /// Moves a ball until it has gained `distance` along `direction`. Returns whether it could.
    fn push(
        &mut self,
        chain: &Chain,
        direction: DVec2,
        mut distance: f64,
        sweeps_left: &mut usize,
    ) -> bool {
        let (mut blockers, mut blocked) = ([DVec2::ZERO; MAX_BLOCKERS], 0);
        while *sweeps_left > 0 && blocked < MAX_BLOCKERS {
            *sweeps_left -= 1;
            let heading = slide(direction, &blockers[..blocked]);
            let gain = heading.dot(direction);
            if gain < SHARPEST_WEDGE {
                break;
            }
            let needed = distance / gain;
            let hit = self.first_hit(chain.ball, heading, needed);
            let time = hit.as_ref().map_or(needed, |hit| hit.time);
            if time > 0.0 {
                self.balls[chain.ball].position += heading * time;
                self.crowd
                    .follow(chain.ball, self.balls[chain.ball].position);
                (distance, blocked) = (gain * (needed - time), 0);
            }
            let Some(hit) = hit else { return true };
            let yields = hit.ball.is_some_and(|ball| {
                let room = -heading.dot(hit.normal) * (needed - time) + 4.0 * SKIN;
                let behind = Some(chain);
                !chain.holds(ball)
                    && self.push(&Chain { ball, behind }, -hit.normal, room, sweeps_left)
            });
            if !yields {
                blockers[blocked] = hit.normal;
                blocked += 1;
            }
        }
        false
    }

    fn first_hit(&self, index: usize, heading: DVec2, limit: f64) -> Option<Hit> {
        let position = self.balls[index].position;
        let travel = heading.length() * limit + 2.0 * SKIN;
        let mut first: Option<Hit> = None;
        let mut offer = |time: f64, ball, offset: &dyn Fn(DVec2) -> DVec2| {
            if time < first.as_ref().map_or(limit, |hit| hit.time) {
                let normal = offset(position + heading * time).normalize_or_zero();
                first = Some(Hit { time, normal, ball });
            }
        };
        let mut offer_wall = |_: usize, wall: &Wall| {
            offer(sweep::wall(wall, position, heading), None, &|at| {
                wall.offset(at)
            });
        };
        self.terrain.visit_solids(position, travel, &mut offer_wall);
        self.machines
            .visit(self.terrain, position, travel, &mut offer_wall);
        self.crowd.visit_near(index, travel, |other, centre| {
            let time = sweep::disc(position - centre, heading, 2.0);
            offer(time, Some(other), &|at| at - centre);
        });
        first
    }
}
