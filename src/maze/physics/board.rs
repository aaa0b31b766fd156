//! A level with balls on it.

use std::sync::Arc;

use glam::DVec2;

use super::constants::{ACCELERATION, SINK_TICKS, TICK_RATE};
use super::crowd::Crowd;
use super::glide::{self, Glider};
use super::machines::{self, Machines};
use super::motion::{Roller, Scene};
use super::shove::Shove;
use super::state::{Ball, BallId, BoardState, Event, EventKind, Fate, Phase};
use super::terrain::Terrain;
use super::tilt::Tilt;
use super::vicinity::Vicinity;
use super::{floor, spawn, triggers};
use crate::maze::level::{Disc, Level, Raptor, Rules};

/// Raptors ignore a ball for this long after it restarts.
const GRACE_TICKS: u64 = TICK_RATE as u64;
/// The share of the way to the tilt that the drawn lean goes in a tick.
const LEAN_EASING: f32 = 0.045;

/// A level with balls on it. It holds the rules of every piece, and knows nothing of lives or scores.
#[derive(Clone, Debug)]
pub struct Board {
    terrain: Arc<Terrain>,
    state: BoardState,
    crowd: Crowd,
    /// By the ball's index. Each is checked against the ball's place, so renumbering does no harm.
    vicinities: Vec<Vicinity>,
    glider: Glider,
    roller: Roller,
    machines: Machines,
    /// Where each ball was before the walls moved in this tick; empty if no wall moves.
    origins: Vec<DVec2>,
    /// Where each raptor can catch a ball in this tick.
    jaws: Vec<Disc>,
    /// Where a lost ball restarts.
    home: DVec2,
    next_id: u32,
}

impl Board {
    /// `level` with no balls.
    pub fn new(level: Arc<Level>) -> Self {
        let mut board = Self {
            state: BoardState::default(),
            crowd: Crowd::new(level.size),
            vicinities: Vec::new(),
            glider: Glider::default(),
            roller: Roller::default(),
            machines: Machines::default(),
            origins: Vec::new(),
            jaws: Vec::with_capacity(level.raptors.len()),
            home: level.start,
            next_id: 0,
            terrain: Arc::new(Terrain::new(level)),
        };
        board.restart_on(&Arc::clone(&board.terrain));
        board
    }

    /// Becomes an empty board on another level, reusing its lists. Ticks and ball ids count on.
    pub(crate) fn restart_on(&mut self, terrain: &Arc<Terrain>) {
        let level = terrain.level();
        self.state.lay_out(level);
        self.machines.pose(level, &self.state);
        self.crowd.cover(level.size);
        self.vicinities.clear();
        self.home = level.start;
        self.terrain = Arc::clone(terrain);
    }

    /// The level that it is laid out as.
    pub fn level(&self) -> &Arc<Level> {
        self.terrain.level()
    }

    /// The level, indexed.
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// Everything that changes.
    pub fn state(&self) -> &BoardState {
        &self.state
    }

    /// Adds a ball at the start or the last checkpoint, or beside it if that is taken. Where there
    /// is no room at all, it waits for some.
    pub fn add_ball(&mut self) -> BallId {
        let id = self.push_ball();
        self.spawn(self.state.balls.len() - 1);
        id
    }

    /// Adds a moving ball, unless it would be off the board or overlap a wall or another ball.
    pub fn add_ball_at(&mut self, position: DVec2, velocity: DVec2) -> Option<BallId> {
        let inside = position.cmpgt(DVec2::ZERO).all() && position.cmplt(self.level().size).all();
        let mut free =
            inside && velocity.is_finite() && self.terrain.clearance(position, 0.1) >= 0.0;
        self.crowd.visit(position, 2.0, |_, _| free = false);
        free &= self.machines.deepest(&self.terrain, position).is_none();
        free.then(|| {
            let id = self.push_ball();
            self.place(self.state.balls.len() - 1, position, velocity);
            id
        })
    }

    /// Takes a ball off the board. Returns whether it was there.
    pub fn remove_ball(&mut self, id: BallId) -> bool {
        let before = self.state.balls.len();
        self.retain(|ball| ball.id != id);
        self.state.balls.len() < before
    }

    /// Makes a rolling ball move at `velocity`.
    pub fn throw(&mut self, id: BallId, velocity: DVec2) {
        if let Ok(index) = self.state.balls.binary_search_by_key(&id, |ball| ball.id)
            && velocity.is_finite()
        {
            self.state.balls[index].velocity = velocity;
        }
    }

    /// Advances by one tick, and adds what happened to `events`.
    pub fn step(&mut self, tilt: Tilt, events: &mut Vec<Event>) {
        self.state.tick += 1;
        self.state.tilt = tilt;
        self.state.lean += (tilt.sines().as_vec2() - self.state.lean) * LEAN_EASING;
        let seconds = self.state.seconds();
        let raptors = self.terrain.level().raptors.iter();
        self.jaws.clear();
        self.jaws
            .extend(raptors.map(|raptor| Disc::new(raptor.pose(seconds).0, Raptor::REACH)));

        let downhill = tilt.sines() * ACCELERATION;
        if self.level().piece_count() == 0 {
            self.move_balls::<false>(downhill, events);
        } else {
            self.move_machines(events);
            self.move_balls::<true>(downhill, events);
        }
    }

    /// Moves the doors and walls, and the balls that are in their way.
    fn move_machines(&mut self, events: &mut Vec<Event>) {
        let level = self.terrain.level();
        machines::move_doors(level, &self.crowd, &mut self.state, events);
        self.machines.pose(level, &self.state);
        self.origins.clear();
        if level.movers.is_empty() {
            return;
        }
        self.origins
            .extend(self.state.balls.iter().map(|ball| ball.position));
        for index in 0..self.state.balls.len() {
            let mut shove = Shove {
                terrain: &self.terrain,
                machines: &self.machines,
                crowd: &mut self.crowd,
                balls: &mut self.state.balls,
            };
            if shove.balls[index].phase == Phase::Rolling && !shove.clear(index, events) {
                self.sink(
                    index,
                    Fate::Crushed,
                    self.state.balls[index].position,
                    events,
                );
            }
        }
    }

    /// `PIECES` is false on a level with none, which then pays nothing for them.
    #[inline(never)]
    fn move_balls<const PIECES: bool>(&mut self, downhill: DVec2, events: &mut Vec<Event>) {
        let (tick, mut room, mut leaving) = (self.state.tick, true, false);
        let mut count = self.state.balls.len();
        self.vicinities.resize(count, Vicinity::NOWHERE);
        let glides = !PIECES && count >= glide::FEWEST_BALLS;
        if glides {
            let (balls, crowd) = (&mut self.state.balls, &mut self.crowd);
            count = (self.glider).glide(balls, &self.vicinities, crowd, &self.jaws, downhill);
        }
        for turn in 0..count {
            let index = if glides {
                self.glider.held_up[turn]
            } else {
                turn
            };
            let ball = &self.state.balls[index];
            match ball.phase {
                Phase::Rolling => self.roll::<PIECES>(index, downhill, events),
                Phase::Sinking { .. } if !has_sunk(ball, tick) => {}
                Phase::Sinking {
                    fate: Fate::Goal, ..
                } => leaving = true,
                Phase::Sinking { .. } | Phase::Waiting => {
                    self.state.balls[index].phase = Phase::Waiting;
                    room = room && self.spawn(index);
                    if room {
                        events.push(self.state.balls[index].event(EventKind::Spawned));
                    }
                }
            }
        }
        if leaving {
            self.retain(|ball| {
                !(matches!(ball.phase, Phase::Sinking { .. }) && has_sunk(ball, tick))
            });
        }
    }

    #[inline]
    fn roll<const PIECES: bool>(&mut self, index: usize, downhill: DVec2, events: &mut Vec<Event>) {
        let (balls, first_event) = (&mut self.state.balls, events.len());
        let (start, vicinity) = (balls[index].position, &mut self.vicinities[index]);
        vicinity.follow(&self.terrain, start, balls[index].velocity);
        let scene = Scene {
            terrain: &self.terrain,
            machines: &self.machines,
            crowd: &self.crowd,
            vicinity,
        };
        let mut travel = (self.roller).roll::<PIECES>(scene, balls, index, downhill, events);
        self.crowd.follow(index, balls[index].position);
        let trail = &mut self.roller.trail;
        let mut portal = None;
        if PIECES {
            if let Some(&origin) = self.origins.get(index).filter(|&&at| at != trail[0]) {
                travel += origin.distance(trail[0]);
                trail.insert(0, origin);
            }
            portal = triggers::cross(&self.terrain, &mut self.state, index, trail, travel, events);
        }
        let taken = if PIECES || !vicinity.is_bare(start, travel * travel) {
            floor::cross(&self.terrain, &mut self.state, index, trail, travel, events)
        } else {
            None
        };
        events[first_event..]
            .iter()
            .for_each(|event| self.remember(event));
        if let Some((fate, into)) = taken.or_else(|| self.caught(index)) {
            self.sink(index, fate, into, events);
        } else if let Some((portal, exit)) = portal {
            self.send(index, portal, exit, events);
        }
    }

    /// Sends a ball through a portal, unless something stands at its `exit`.
    fn send(&mut self, index: usize, portal: usize, exit: DVec2, events: &mut Vec<Event>) {
        let ball = &mut self.state.balls[index];
        self.crowd.remove(index);
        if self.terrain.clearance(exit, 0.1) >= 0.0
            && spawn::is_vacant(&self.terrain, &self.machines, &self.crowd, exit)
        {
            (ball.position, ball.in_portal) = (exit, true);
            events.push(ball.event(EventKind::Portal(portal)));
        }
        self.crowd.insert(index, ball.position);
    }

    fn remember(&mut self, event: &Event) {
        let level = self.terrain.level();
        match event.kind {
            EventKind::Bumper(bumper) => self.state.kicks[bumper] = Some(self.state.tick),
            EventKind::Checkpoint(checkpoint) => self.home = level.checkpoints[checkpoint].centre,
            EventKind::Key(key) if level.rules == Rules::Mokomaze => {
                // A key may lie closer to a wall or a hole than a ball can.
                let centre = level.keys[key].centre;
                let fits = self.terrain.clearance(centre, 0.1) > 0.0
                    && self.terrain.hole_clearance(centre, 0.1) > 0.0;
                self.home = if fits { centre } else { event.at };
            }
            _ => {}
        }
    }

    #[inline]
    fn caught(&self, index: usize) -> Option<(Fate, DVec2)> {
        let ball = &self.state.balls[index];
        let in_grace = ball.since > 0 && self.state.tick < ball.since + GRACE_TICKS;
        let trail = &self.roller.trail;
        let bites = |jaws: &&Disc| {
            jaws.contains(ball.position) || trail.windows(2).any(|leg| jaws.meets(leg[0], leg[1]))
        };
        let jaws = self.jaws.iter().find(bites).filter(|_| !in_grace)?;
        Some((Fate::Raptor, jaws.centre))
    }

    fn sink(&mut self, index: usize, fate: Fate, into: DVec2, events: &mut Vec<Event>) {
        self.crowd.remove(index);
        let ball = &mut self.state.balls[index];
        ball.phase = Phase::Sinking {
            into: into.as_vec2(),
            fate,
        };
        ball.since = self.state.tick;
        events.push(ball.event(EventKind::Sank(fate)));
        if fate == Fate::Hole && self.level().rules == Rules::Mokomaze {
            self.state.keys.fill(false);
            self.home = self.level().start;
        }
    }

    fn push_ball(&mut self) -> BallId {
        let id = BallId(self.next_id);
        self.next_id += 1;
        self.state.balls.push(Ball {
            id,
            position: self.home,
            ..Ball::default()
        });
        id
    }

    fn spawn(&mut self, index: usize) -> bool {
        let place = spawn::free_place(&self.terrain, &self.machines, &self.crowd, self.home);
        place
            .inspect(|&place| self.place(index, place, DVec2::ZERO))
            .is_some()
    }

    fn place(&mut self, index: usize, position: DVec2, velocity: DVec2) {
        self.state.balls[index] = Ball {
            id: self.state.balls[index].id,
            position,
            velocity,
            phase: Phase::Rolling,
            since: self.state.tick,
            ..Ball::default()
        };
        self.crowd.insert(index, position);
    }

    /// Removing a ball renumbers the rest, so the broad phase is filled again.
    fn retain(&mut self, keep: impl Fn(&Ball) -> bool) {
        self.state.balls.retain(keep);
        self.crowd.clear();
        for (index, ball) in self.state.balls.iter().enumerate() {
            if ball.phase == Phase::Rolling {
                self.crowd.insert(index, ball.position);
            }
        }
    }
}

fn has_sunk(ball: &Ball, tick: u64) -> bool {
    tick >= ball.since + u64::from(SINK_TICKS)
}
