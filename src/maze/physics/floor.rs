//! What a ball rolls over: holes, keys, checkpoints and goals.

use glam::DVec2;

use super::constants::{DROP_TICKS, TICK_SECONDS};
use super::state::{Ball, BoardState, Event, EventKind, Fate};
use super::terrain::{Mark, Terrain};
use crate::maze::level::Rules;

/// Radii a second squared with which a hole turns a skimming ball towards its middle.
const RIM_PULL: f64 = 45.0;
/// The share of its speed that a ball loses on the far rim, if it very nearly dropped.
const RIM_LOSS: f64 = 0.35;

/// Applies all that lies under `trail`, which is at most `travel` long, to the ball at `index`.
/// Returns what took the ball and where that is.
#[inline]
pub(super) fn cross(
    terrain: &Terrain,
    state: &mut BoardState,
    index: usize,
    trail: &[DVec2],
    travel: f64,
    events: &mut Vec<Event>,
) -> Option<(Fate, DVec2)> {
    let rules = terrain.level().rules;
    let (mut taken, mut below) = (None, None);
    terrain.visit_crossed(trail, travel, |mark, disc, over| {
        let ball = &state.balls[index];
        let mut take = |fate| taken = taken.or(Some((fate, disc.centre)));
        match mark {
            Mark::Key(key) if !state.keys[key] => {
                state.keys[key] = true;
                events.push(ball.event(EventKind::Key(key)));
            }
            Mark::Checkpoint(checkpoint) if state.checkpoint != Some(checkpoint) => {
                let stays = state
                    .checkpoint
                    .is_some_and(|held| terrain.level().checkpoints[held].contains(ball.position));
                if !stays {
                    state.checkpoint = Some(checkpoint);
                    events.push(ball.event(EventKind::Checkpoint(checkpoint)));
                }
            }
            Mark::Goal if state.unlocked() => take(Fate::Goal),
            Mark::Goal if rules == Rules::Mokomaze => take(Fate::Locked),
            Mark::Hole if rules != Rules::Skim => take(Fate::Hole),
            Mark::Hole if over => {
                let nearer = |other: DVec2| {
                    other.distance_squared(ball.position)
                        < disc.centre.distance_squared(ball.position)
                };
                below = below.filter(|&other| nearer(other)).or(Some(disc.centre));
            }
            _ => {}
        }
    });
    taken.or_else(|| skim(&mut state.balls[index], below, events))
}

/// Lets a ball dip into the hole centred at `below`, or climb out of the one it was in.
#[inline]
fn skim(ball: &mut Ball, below: Option<DVec2>, events: &mut Vec<Event>) -> Option<(Fate, DVec2)> {
    let Some(centre) = below else {
        if ball.dip > 0 {
            let share = f64::from(std::mem::take(&mut ball.dip)) / f64::from(DROP_TICKS);
            ball.velocity *= 1.0 - RIM_LOSS * share * share;
            events.push(ball.event(EventKind::Skimmed));
        }
        return None;
    };
    let pull = (centre - ball.position).normalize_or_zero() * (RIM_PULL * TICK_SECONDS);
    ball.velocity = (ball.velocity + pull).clamp_length_max(ball.velocity.length());
    ball.dip += 1;
    (ball.dip >= DROP_TICKS).then_some((Fate::Hole, centre))
}
