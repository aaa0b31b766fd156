//! Steering by a late view of the ball.

use std::collections::VecDeque;

use glam::DVec2;

use super::course::{Task, Track, Until};
use crate::maze::physics::{
    ACCELERATION, BUMPER_KICK, Board, BoardState, FULL_PUSH, Surroundings, TICK_RATE, TICK_SECONDS,
    Terrain, Tilt,
};

/// How late the bot sees the ball.
const REACTION_TICKS: usize = TICK_RATE as usize / 5;
/// How many times a second an error in velocity is made up.
const VELOCITY_GAIN: f64 = 12.0;
/// Radii a second towards a spot, for each radius away from it.
const POSITION_GAIN: f64 = 4.0;
/// Radii from the end of a track, and radii a second, that count as resting there.
const REST: (f64, f64) = (0.35, 1.5);

#[derive(Clone, Copy)]
struct Sighting {
    position: DVec2,
    velocity: DVec2,
    in_portal: bool,
    /// The tilt that led to it.
    tilt: Tilt,
}

/// Sees where the ball was [`REACTION_TICKS`] ago, and guesses where its own tilts have taken it
/// since. The guess knows floors, fans, magnets and portals but no walls, so each bounce is a surprise.
#[derive(Clone)]
pub(super) struct Pilot {
    /// Oldest first. Of all but the oldest, only the tilt is looked at.
    unseen: VecDeque<Sighting>,
    position: DVec2,
    velocity: DVec2,
    in_portal: bool,
    around: Surroundings,
}

impl Pilot {
    pub fn new(position: DVec2) -> Self {
        let velocity = DVec2::ZERO;
        let still = Sighting {
            position,
            velocity,
            in_portal: false,
            tilt: Tilt::LEVEL,
        };
        Self {
            unseen: vec![still; REACTION_TICKS + 1].into(),
            position,
            velocity,
            in_portal: false,
            around: Surroundings::PLAIN,
        }
    }

    pub fn position(&self) -> DVec2 {
        self.position
    }

    /// Takes note of the board after a step with its one ball.
    pub fn observe(&mut self, board: &Board) {
        let (state, terrain) = (board.state(), board.terrain());
        let ball = &state.balls[0];
        self.unseen.pop_front();
        self.unseen.push_back(Sighting {
            position: ball.position,
            velocity: ball.velocity,
            in_portal: ball.in_portal,
            tilt: state.tilt,
        });
        let seen = self.unseen[0];
        (self.position, self.velocity, self.in_portal) =
            (seen.position, seen.velocity, seen.in_portal);
        let level = board.level();
        let is_plain = level.patches.len() + level.fans.len() + level.magnets.len() == 0;
        for later in 1..self.unseen.len() {
            if !is_plain {
                let seconds = state.seconds() - (REACTION_TICKS - later) as f64 * TICK_SECONDS;
                self.around = terrain.surroundings(self.position, |fan| fan.blows(seconds));
            }
            let Surroundings {
                grip, drag, push, ..
            } = self.around;
            let downhill = self.unseen[later].tilt.sines() * ACCELERATION;
            self.velocity += (downhill * grip + push - self.velocity * drag) * TICK_SECONDS;
            self.position += self.velocity * TICK_SECONDS;
            if !level.portals.is_empty() {
                self.guess_portal(terrain);
            }
        }
    }

    fn guess_portal(&mut self, terrain: &Terrain) {
        let exit = terrain.portal_exit(self.position);
        if let Some(exit) = exit.filter(|_| !self.in_portal) {
            self.position = exit;
        }
        self.in_portal = exit.is_some();
    }

    pub fn has_done(&self, task: &Task, progress: usize, board: &BoardState) -> bool {
        match task {
            Task::Follow(_, Until::Goal) => false,
            Task::Follow(_, Until::Key(key)) => board.keys[*key],
            Task::Follow(_, Until::Pressed(switch)) => switch.contains(board.balls[0].position),
            Task::Follow(_, Until::Exit(exit)) => {
                self.in_portal && exit.distance(self.position) < 1.0
            }
            Task::Follow(track, Until::Rest) => {
                let end = track.points[track.points.len() - 1];
                end.distance(self.position) < REST.0 && self.velocity.length() < REST.1
            }
            Task::Dash { from, to, kicked } => {
                (!kicked || progress > 0) && (self.position - *to).dot(*to - *from) > 0.0
            }
        }
    }

    /// The next tilt for `task`. `progress` starts at zero, and rises as the task gets done.
    pub fn steer(&self, task: &Task, progress: &mut usize, pace: f64) -> Tilt {
        match *task {
            Task::Follow(ref track, _) => self.follow(track, progress, pace),
            Task::Dash { from, to, kicked } => {
                let ahead = (to - from).normalize();
                // Past the bumper, as far as the pilot knows, means that it has been hit.
                let struck = (self.position - from).dot(ahead) < -1.0
                    || self.velocity.dot(ahead) > BUMPER_KICK / 2.0;
                *progress |= usize::from(struck);
                let sense = if kicked && *progress == 0 { -1.0 } else { 1.0 };
                let side = ahead.perp();
                let drift =
                    (from - self.position).dot(side) * POSITION_GAIN - self.velocity.dot(side);
                let steering = (drift * VELOCITY_GAIN / ACCELERATION).clamp(-0.4, 0.4);
                Tilt::from_stick(ahead * sense + side * (steering + self.balance().dot(side)))
            }
        }
    }

    pub fn hold(&self, spot: DVec2) -> Tilt {
        self.match_velocity((spot - self.position) * POSITION_GAIN)
    }

    fn follow(&self, track: &Track, progress: &mut usize, pace: f64) -> Tilt {
        let last = track.points.len() - 1;
        let onward =
            |from: usize, radii: f64| (from + (radii / track.spacing).ceil() as usize).min(last);
        let gap = |index: &usize| track.points[*index].distance_squared(self.position);
        *progress = (*progress..=onward(*progress, 2.0))
            .min_by(|a, b| gap(a).total_cmp(&gap(b)))
            .unwrap_or(last);
        let speed = self.velocity.length();
        let aim = onward(*progress, 0.4 + 0.2 * speed);
        let to_aim = track.points[aim] - self.position;
        let mut wanted = track.speeds[onward(*progress, speed / VELOCITY_GAIN)] * pace;
        if aim == last {
            wanted = wanted.max((to_aim.length() * POSITION_GAIN).min(3.0));
        }
        self.match_velocity(to_aim.normalize_or_zero() * wanted)
    }

    fn match_velocity(&self, wanted: DVec2) -> Tilt {
        let Surroundings { grip, drag, .. } = self.around;
        let push = (wanted - self.velocity) * VELOCITY_GAIN + self.velocity * drag;
        let (balance, steering) = (self.balance(), push / (FULL_PUSH * grip));
        if balance == DVec2::ZERO || balance.length() >= 1.0 {
            return Tilt::from_stick(balance + steering);
        }
        // Holding the line comes first, and the steering gets what is left of the stick's reach.
        let along = balance.dot(steering.normalize_or_zero());
        let left = (along * along + 1.0 - balance.length_squared()).sqrt() - along;
        Tilt::from_stick(balance + steering.clamp_length_max(left))
    }

    /// The stick position that cancels the fans and magnets.
    fn balance(&self) -> DVec2 {
        -self.around.push / (FULL_PUSH * self.around.grip)
    }
}
