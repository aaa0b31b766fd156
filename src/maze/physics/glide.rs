//! The first pass over a crowd, which moves the balls that meet nothing in this tick.
//!
//! Most balls are such, but which ones cannot be guessed. So the pass takes no branch on it, and the
//! processor works on several balls at once. The others are grouped by what lies ahead of them, so
//! that like moves follow each other.

use glam::{DVec2, Vec2};

use super::constants::TICK_SECONDS;
use super::crowd::Crowd;
use super::motion::accelerated;
use super::state::{Ball, Phase};
use super::surroundings::Surroundings;
use super::vicinity::Vicinity;
use crate::maze::level::Disc;

/// With fewer balls, the pass costs more than it saves.
pub(super) const FEWEST_BALLS: usize = 16;

/// The group of the balls that have moved.
const FREE: usize = 0;
/// These two add up for a ball that has both ahead.
const SOLID_AHEAD: usize = 1;
const BALL_AHEAD: usize = 2;
/// The group of the balls for which a quick look is not enough.
const UNSURE: usize = 4;

/// The indices of the balls, by what lies ahead of them.
#[derive(Clone, Debug, Default)]
pub(super) struct Glider {
    groups: [Vec<usize>; UNSURE + 1],
    /// Those that the last pass did not move, group after group.
    pub held_up: Vec<usize>,
}

impl Glider {
    /// Moves each ball that surely touches nothing and passes over nothing, on a level with no
    /// pieces, to where rolling would take it. Returns how many others there are.
    #[inline(never)]
    pub fn glide(
        &mut self,
        balls: &mut [Ball],
        vicinities: &[Vicinity],
        crowd: &mut Crowd,
        jaws: &[Disc],
        downhill: DVec2,
    ) -> usize {
        for group in &mut self.groups {
            group.clear();
            group.reserve(balls.len());
        }
        for (index, (ball, vicinity)) in balls.iter_mut().zip(vicinities).enumerate() {
            if ball.phase != Phase::Rolling {
                self.groups[UNSURE].push(index);
                continue;
            }
            // Drag and rolling resistance only shorten this step, so the look need not wait for them.
            let step = (ball.velocity + downhill * TICK_SECONDS) * TICK_SECONDS;
            let start = ball.position;
            let bites = |jaws: &Disc| jaws.contains(start) || jaws.meets(start, start + step);
            let sure = vicinity.is_bare(start, step.length_squared())
                & vicinity.lists_all_solids()
                & crowd.is_on_leash(index, step)
                & !jaws.iter().any(bites);
            let group = usize::from(vicinity.may_block(start, step)) * SOLID_AHEAD
                + usize::from(crowd.may_block(index, step)) * BALL_AHEAD
                + usize::from(!sure) * UNSURE;
            self.groups[group.min(UNSURE)].push(index);

            let (velocity, _) = accelerated(ball.velocity, downhill, &Surroundings::PLAIN);
            let stays = (start, ball.velocity);
            let moves = (start + velocity * TICK_SECONDS, velocity);
            (ball.position, ball.velocity) = [stays, moves][usize::from(group == FREE)];
            ball.contacts = [Vec2::ZERO; 2];
            crowd.follow_on_leash(index, ball.position);
        }
        self.held_up.clear();
        for group in &self.groups[FREE + 1..] {
            self.held_up.extend_from_slice(group);
        }
        self.held_up.len()
    }
}
