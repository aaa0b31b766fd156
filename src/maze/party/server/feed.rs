//! What passes between the phones and the physics thread: tilts one way, frames the other.

use std::collections::VecDeque;
use std::time::Instant;

use glam::DVec2;

use crate::maze::party::limits::LEVEL_AFTER;
use crate::maze::party::notice::Notice;
use crate::maze::party::picture::Maze;
use crate::maze::party::protocol::{Entry, Frame, Play, Presence, Ranked, Roster, Update};
use crate::maze::party::simulation::{PhysicsChannels, Sample, Samples, TICKS_A_FRAME};
use crate::maze::physics::{TICK_RATE, Tilt};
use crate::maze::ring::{Player, RingState, SEATS, Seat, Standing};

/// The page gives up on a gap of two seconds, so a longer record would never be played.
const KEPT_FRAMES: usize = (TICK_RATE as u64 * 5 / 2 / TICKS_A_FRAME) as usize;

pub struct Feed {
    physics: PhysicsChannels,
    samples: Samples,
    /// By seat, oldest first.
    records: [VecDeque<Frame>; SEATS],
    roster: Roster,
    /// The tick that the roster was last checked against.
    checked: u64,
}

impl Feed {
    pub fn new(physics: PhysicsChannels) -> Self {
        Self {
            physics,
            samples: [None; SEATS],
            records: std::array::from_fn(|_| VecDeque::with_capacity(KEPT_FRAMES)),
            roster: Roster::default(),
            checked: 0,
        }
    }

    /// Hands a tilt to the physics, unless a later one has overtaken it. After a silence any number
    /// is believed, since a reloaded page counts from the start again.
    pub fn steer(&mut self, seat: Seat, play: &Play, now: Instant) {
        let is_later =
            |held: Sample| held.sequence >= play.sequence && now - held.arrived < LEVEL_AFTER;
        if !self.samples[seat.index()].is_some_and(is_later) {
            let sample = Sample {
                tilt: Tilt::from_stick(DVec2::new(play.x, play.y) / Tilt::FULL),
                sequence: play.sequence,
                arrived: now,
            };
            self.samples[seat.index()] = Some(sample);
            self.physics.samples.write(self.samples);
        }
    }

    /// Leaves nothing of a seat's last player for its next.
    pub fn forget(&mut self, seat: Seat) {
        self.samples[seat.index()] = None;
        self.physics.samples.write(self.samples);
        self.records[seat.index()].clear();
    }

    /// The game as the physics last left it.
    pub fn ring(&mut self) -> &RingState {
        &self.physics.status.read().ring
    }

    /// Takes in what the physics has done.
    pub fn catch_up(&mut self, notice: &Notice) {
        while let Ok((seat, frame)) = self.physics.frames.pop() {
            let record = &mut self.records[seat.index()];
            if record.len() == KEPT_FRAMES {
                record.pop_front();
            }
            record.push_back(frame);
        }
        let status = self.physics.status.read();
        if std::mem::replace(&mut self.checked, status.tick) != status.tick {
            let roster = roster(self.roster.version, &status.ring, notice);
            if roster != self.roster {
                self.roster = roster;
                self.roster.version += 1;
            }
        }
    }

    /// What a page that says `play` does not know yet.
    pub fn update(&mut self, seat: Seat, play: &Play) -> Update<'_> {
        let record = &mut self.records[seat.index()];
        let known = match play.tick {
            0 => record.len().saturating_sub(1),
            tick => record.partition_point(|frame| frame.tick <= tick),
        };
        let frames = &record.make_contiguous()[known..];
        let unknown = frames
            .chunk_by(|a, b| a.maze == b.maze)
            .map(|run| &run[0])
            .filter(|frame| !play.mazes.contains(&frame.maze));
        let status = self.physics.status.read();
        let out_for = status.ring.player(seat).and_then(|player| player.out_for);
        Update {
            seat,
            tick: status.tick,
            mazes: unknown
                .map(|frame| Maze::new(frame.maze, &frame.pieces.level))
                .collect(),
            frames,
            roster: Some(&self.roster).filter(|roster| roster.version != play.roster),
            left_ms: status.ring.ticks_left.map(milliseconds),
            rejoin_ms: out_for.map(milliseconds),
            applied: status.applied[seat.index()],
        }
    }
}

fn roster(version: u64, ring: &RingState, notice: &Notice) -> Roster {
    let entry = |player: &Player| {
        let member = notice.member(player.seat)?;
        Some(Entry {
            seat: player.seat,
            name: member.name.clone(),
            colour: member.colour.css(),
            lives: player.lives,
            goals: player.goals,
            balls: player.balls,
            ready: player.ready,
            state: match (player.away, player.out_for) {
                (true, _) => Presence::Away,
                (false, Some(_)) => Presence::Out,
                (false, None) => Presence::Playing,
            },
        })
    };
    let ranked = |&Standing { place, seat, goals }: &Standing| {
        let member = notice.member(seat)?;
        Some(Ranked {
            place,
            seat,
            name: member.name.clone(),
            colour: member.colour.css(),
            goals,
        })
    };
    Roster {
        version,
        mode: ring.mode,
        phase: ring.phase,
        paused: ring.paused,
        timed_out: ring.timed_out,
        players: ring.players.iter().filter_map(entry).collect(),
        standings: ring.standings.iter().filter_map(ranked).collect(),
    }
}

fn milliseconds(ticks: u32) -> u64 {
    u64::from(ticks) * 1000 / u64::from(TICK_RATE)
}
