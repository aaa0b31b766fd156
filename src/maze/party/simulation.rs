//! The physics thread's side of a party.

use std::sync::Arc;
use std::time::Instant;

use super::limits::LEVEL_AFTER;
use super::picture::{Pieces, UNITS_PER_RADIUS};
use super::protocol::{self, Applied, Cue, Cues, Frame};
use crate::maze::physics::{Ball, BoardState, Phase, SINK_TICKS, Tilt};
use crate::maze::ring::{Command, Course, Event, Ring, RingState, SEATS, Seat};
use crate::maze::runner::{Clock, Simulation};

/// Phones get 120 frames a second, so the line between two stays on the ball's true path.
pub(super) const TICKS_A_FRAME: u64 = 2;
/// Four seconds of a full room. A server that is further behind has no use for the rest.
const FRAME_QUEUE: usize = 8192;
/// Radii a second: the softest impact that a phone feels, and the one that it feels in full.
const FELT_SPEEDS: (f64, f64) = (3.0, 18.0);
/// A sunken ball is left out of its last frames, so that no phone draws it travelling to the start.
const HIDDEN_TICKS: u32 = 12;
/// A sinking ball reaches the middle of its hole in this share of the time.
const CENTRING: f64 = 0.4;

/// A party at one tick.
#[derive(Clone, Debug, Default)]
pub struct Snapshot {
    /// Everything but the boards.
    pub ring: RingState,
    /// By seat.
    pub boards: [BoardState; SEATS],
    /// What the ids of mazes refer to; `None` only before the first snapshot.
    pub(super) course: Option<Arc<Course>>,
}

/// What the physics thread can be told.
pub(super) enum Order {
    Game(Command),
    Course(Arc<Course>),
}

/// A phone's newest tilt.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub tilt: Tilt,
    pub sequence: u32,
    pub arrived: Instant,
}

pub(super) type Samples = [Option<Sample>; SEATS];

/// What the server tells every phone.
#[derive(Clone, Default)]
pub(super) struct Status {
    pub tick: u64,
    pub ring: RingState,
    pub applied: [Applied; SEATS],
}

/// The server's ends of its channels to the physics thread.
pub(super) struct PhysicsChannels {
    pub samples: triple_buffer::Input<Samples>,
    pub status: triple_buffer::Output<Status>,
    pub frames: rtrb::Consumer<(Seat, Frame)>,
}

/// A [`Ring`] that takes tilts from the server, and sends it what phones need.
pub(super) struct NetworkedRing {
    ring: Ring,
    clock: Clock,
    /// Runs on through pauses, since phones pace their playback by it.
    tick: u64,
    samples: triple_buffer::Output<Samples>,
    status: triple_buffer::Input<Status>,
    frames: rtrb::Producer<(Seat, Frame)>,
    applied: [Applied; SEATS],
    /// Since each seat's last frame.
    cues: [Cues; SEATS],
}

impl NetworkedRing {
    pub fn new(ring: Ring, clock: Clock) -> (Self, PhysicsChannels) {
        let (samples_in, samples) = triple_buffer::triple_buffer(&[None; SEATS]);
        let (status, status_out) = triple_buffer::triple_buffer(&Status::default());
        let (frames, frames_out) = rtrb::RingBuffer::new(FRAME_QUEUE);
        let networked = Self {
            ring,
            clock,
            tick: 0,
            samples,
            status,
            frames,
            applied: Default::default(),
            cues: Default::default(),
        };
        let channels = PhysicsChannels {
            samples: samples_in,
            status: status_out,
            frames: frames_out,
        };
        (networked, channels)
    }

    fn tilts(&mut self, local: &[Tilt; SEATS]) -> [Tilt; SEATS] {
        let samples = self.samples.read();
        let now = self.clock.now();
        std::array::from_fn(|seat| {
            let Some(sample) = samples[seat] else {
                return local[seat];
            };
            let age = now.duration_since(sample.arrived);
            if self.applied[seat].sequence != sample.sequence {
                self.applied[seat] = Applied {
                    sequence: sample.sequence,
                    wait_us: age.as_micros().try_into().unwrap_or(u32::MAX),
                };
            }
            match age < LEVEL_AFTER {
                true => sample.tilt,
                false => Tilt::LEVEL,
            }
        })
    }

    fn note_cue(&mut self, event: Event) {
        let (softest, hardest) = FELT_SPEEDS;
        let bump = |speed: f64| Cue::Bump {
            strength: ((speed - softest) / (hardest - softest)).min(1.0) as f32,
        };
        // With no seat, everyone feels it.
        let (seat, slot, cue) = match event {
            Event::Bump(seat, speed) if speed >= softest => (Some(seat), 0, bump(speed)),
            Event::Hole(seat) => (Some(seat), 1, Cue::Hole),
            Event::Goal(seat, to) => (Some(seat), 2, Cue::Goal { to }),
            Event::Gift(seat, from) => (Some(seat), 3, Cue::Gift { from }),
            Event::TeamBump(speed) if speed >= softest => (None, 0, bump(speed)),
            Event::TeamHole => (None, 1, Cue::Hole),
            Event::TeamGoal => (None, 2, Cue::Goal { to: None }),
            _ => return,
        };
        for player in &self.ring.state().players {
            if seat.is_none_or(|seat| seat == player.seat) {
                self.cues[player.seat.index()][slot] = Some(cue);
            }
        }
    }

    fn send_frames(&mut self) {
        for player in &self.ring.state().players {
            let board = self.ring.board(player.seat);
            let (level, board) = (board.level(), board.state());
            let frame = Frame {
                tick: self.tick,
                maze: player.maze,
                balls: std::array::from_fn(|index| seen(board.balls.get(index)?, board.tick)),
                cues: std::mem::take(&mut self.cues[player.seat.index()]),
                pieces: Pieces::new(level, board),
            };
            // See `FRAME_QUEUE`.
            let _ = self.frames.push((player.seat, frame));
        }
    }

    fn send_status(&mut self) {
        let status = self.status.input_buffer_mut();
        status.tick = self.tick;
        status.ring.clone_from(self.ring.state());
        status.applied = self.applied;
        self.status.publish();
    }
}

impl Simulation for NetworkedRing {
    /// The tilts of the seats that no phone steers.
    type Input = [Tilt; SEATS];
    type Command = Order;
    type State = Snapshot;
    type Event = Event;

    fn command(&mut self, order: Order, events: &mut Vec<Event>) {
        match order {
            Order::Game(command) => self.ring.command(command, events),
            Order::Course(course) => self.ring.change_course(course, events),
        }
    }

    fn step(&mut self, local: &Self::Input, events: &mut Vec<Event>) {
        self.tick += 1;
        let tilts = self.tilts(local);
        let first = events.len();
        self.ring.step(&tilts, events);
        for &event in &events[first..] {
            self.note_cue(event);
        }
        if self.tick.is_multiple_of(TICKS_A_FRAME) {
            self.send_frames();
        }
        self.send_status();
    }

    fn snapshot(&self, state: &mut Snapshot) {
        state.ring.clone_from(self.ring.state());
        state.course = Some(Arc::clone(self.ring.course()));
        for seat in state.ring.players.iter().map(|player| player.seat) {
            state.boards[seat.index()].clone_from(self.ring.board(seat).state());
        }
    }
}

fn seen(ball: &Ball, tick: u64) -> Option<protocol::Ball> {
    let (position, depth) = match ball.phase {
        Phase::Waiting => return None,
        Phase::Rolling => (ball.position, 0.0),
        Phase::Sinking { into, .. } => {
            let depth = (tick - ball.since) as f64 / f64::from(SINK_TICKS - HIDDEN_TICKS);
            let centred = (depth / CENTRING).min(1.0);
            (ball.position.lerp(into.as_dvec2(), centred), depth)
        }
    };
    let [x, y, sunk] =
        [position.x, position.y, depth].map(|n| (n * UNITS_PER_RADIUS).round() as i32);
    (depth < 1.0).then_some(protocol::Ball(ball.id.0, x, y, sunk, ball.in_portal.into()))
}
