//! What a board looks like at one tick, and what happened on it.

use glam::{DVec2, Vec2};

use super::constants::{DOOR_TICKS, REST_SPEED, RESTITUTION, TICK_SECONDS};
use super::tilt::Tilt;
use crate::maze::level::{Colour, Door, Floor, Level};

/// Names a ball on one board. Never used twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BallId(pub u32);

/// A ball at one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ball {
    /// Stays the same when it restarts.
    pub id: BallId,
    /// Of its centre, from the board's top left corner.
    pub position: DVec2,
    /// Radii a second.
    pub velocity: DVec2,
    /// What it is doing.
    pub phase: Phase,
    /// The tick at which `phase` began.
    pub since: u64,
    /// For how many ticks it has been over a hole. It drops at [`DROP_TICKS`](super::DROP_TICKS).
    pub dip: u8,
    /// What it rolls on.
    pub floor: Floor,
    /// Whether it came out of a portal and has not left it yet. It jumps in the tick in which this
    /// becomes true.
    pub in_portal: bool,
    /// The normals of the last two things that it touched in this tick, or zero.
    pub contacts: [Vec2; 2],
}

/// What a ball is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Phase {
    /// Off the board, until there is room at the start.
    #[default]
    Waiting,
    /// In play.
    Rolling,
    /// Out of play for [`SINK_TICKS`](super::SINK_TICKS). Then it leaves the board if it reached the goal,
    /// and otherwise restarts.
    Sinking {
        /// The middle of what took it.
        into: Vec2,
        /// What took it.
        fate: Fate,
    },
}

/// What took a ball out of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// The open goal.
    Goal,
    /// It stayed over a hole for long enough to drop.
    Hole,
    /// It came within a raptor's reach.
    Raptor,
    /// A Mokomaze goal, with keys still missing.
    Locked,
    /// A moving wall left it no room.
    Crushed,
}

/// The state of one colour's switches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Circuit {
    /// The first tick in which it is off; `u64::MAX` if it is on for good.
    pub until: u64,
    /// The ball that last pressed one of them.
    pub presser: BallId,
}

/// Everything on a board that changes.
#[derive(Debug, Default, PartialEq)]
pub struct BoardState {
    /// How many steps the board has made.
    pub tick: u64,
    /// The tilt of the last step.
    pub tilt: Tilt,
    /// The tilt's sines, smoothed for the eye. The balls do not feel it.
    pub lean: Vec2,
    /// In order of id.
    pub balls: Vec<Ball>,
    /// Whether each of the level's keys is taken.
    pub keys: Vec<bool>,
    /// The checkpoint passed last.
    pub checkpoint: Option<usize>,
    /// The tick at which each of the level's bumpers last kicked.
    pub kicks: Vec<Option<u64>>,
    /// Whether each of the level's gems is taken.
    pub gems: Vec<bool>,
    /// In the order of [`Colour::ALL`].
    pub circuits: [Circuit; 4],
    /// How far each of the level's doors has sunk, up to [`DOOR_TICKS`].
    pub doors: Vec<u8>,
}

impl BoardState {
    /// Takes the balls away, and sets everything else as `level` begins. The ticks count on.
    pub(super) fn lay_out(&mut self, level: &Level) {
        fn refill<T: Clone + Default>(list: &mut Vec<T>, count: usize) {
            list.clear();
            list.resize(count, T::default());
        }
        self.balls.clear();
        refill(&mut self.keys, level.keys.len());
        refill(&mut self.kicks, level.bumpers.len());
        refill(&mut self.gems, level.gems.len());
        (self.checkpoint, self.circuits) = Default::default();
        let sunk = |door: &Door| u8::from(door.starts_open) * DOOR_TICKS;
        self.doors.clear();
        self.doors.extend(level.doors.iter().map(sunk));
    }

    /// Whether a switch has turned `colour` on.
    pub fn is_on(&self, colour: Colour) -> bool {
        self.tick < self.circuits[colour as usize].until
    }

    /// For how much longer `colour` is on, if a timer is running.
    pub fn seconds_left(&self, colour: Colour) -> Option<f64> {
        let until = self.circuits[colour as usize].until;
        (self.tick < until && until < u64::MAX).then(|| (until - self.tick) as f64 * TICK_SECONDS)
    }

    /// From 0 where the door with this index is shut to 1 where it is level with the floor.
    pub fn openness(&self, door: usize) -> f32 {
        f32::from(self.doors[door]) / f32::from(DOOR_TICKS)
    }

    /// Whether every key is taken.
    pub fn unlocked(&self) -> bool {
        self.keys.iter().all(|&taken| taken)
    }

    /// The board's own time, which raptors, moving walls and gusts keep.
    pub fn seconds(&self) -> f64 {
        self.tick as f64 * TICK_SECONDS
    }
}

/// `clone_from` reuses the lists, so that publishing a state allocates nothing.
impl Clone for BoardState {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        (self.tick, self.tilt, self.checkpoint) = (source.tick, source.tilt, source.checkpoint);
        self.lean = source.lean;
        self.balls.clone_from(&source.balls);
        self.keys.clone_from(&source.keys);
        self.kicks.clone_from(&source.kicks);
        self.gems.clone_from(&source.gems);
        self.circuits = source.circuits;
        self.doors.clone_from(&source.doors);
    }
}

/// Something that happened to a ball.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    /// Which ball. For a door it is the last to press a switch of that colour.
    pub ball: BallId,
    /// Where its centre was, or the door's.
    pub at: DVec2,
    /// What happened.
    pub kind: EventKind,
}

/// What happened to a ball.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EventKind {
    /// It came onto the board, for the first time or again.
    Spawned,
    /// It struck a wall at this many radii a second.
    Wall(f64),
    /// It struck another ball at this many radii a second.
    Ball(f64),
    /// The bumper with this index kicked it.
    Bumper(usize),
    /// It crossed a hole and came out.
    Skimmed,
    /// It took the key with this index.
    Key(usize),
    /// It passed the checkpoint with this index.
    Checkpoint(usize),
    /// It took the gem with this index.
    Gem(usize),
    /// It pressed the switch with this index, and that changed something.
    Switch(usize),
    /// The door with this index began to sink.
    DoorOpens(usize),
    /// The door with this index began to rise.
    DoorCloses(usize),
    /// It came out of the portal with this index.
    Portal(usize),
    /// It began to sink.
    Sank(Fate),
}

impl Ball {
    /// Bounces off a wall that it nears along `normal` at `approach`, or if that is slow, keeps pace.
    pub(super) fn rebound(&mut self, normal: DVec2, approach: f64, events: &mut Vec<Event>) {
        self.velocity += normal * approach;
        if approach > REST_SPEED {
            self.velocity += normal * (RESTITUTION * approach);
            events.push(self.event(EventKind::Wall(approach)));
        }
    }

    pub(super) fn event(&self, kind: EventKind) -> Event {
        Event {
            ball: self.id,
            at: self.position,
            kind,
        }
    }
}
