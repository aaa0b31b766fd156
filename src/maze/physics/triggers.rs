//! What a ball sets off by rolling over it: gems, switches and portals.

use glam::DVec2;

use super::constants::TICK_RATE;
use super::state::{BoardState, Event, EventKind};
use super::terrain::{Mark, Terrain};
use crate::maze::level::{Action, Switch};

/// Takes the gems and presses the switches under `trail`, which is at most `travel` long, for the
/// ball at `index`. Returns the portal that it entered, and where that leads.
pub(super) fn cross(
    terrain: &Terrain,
    state: &mut BoardState,
    index: usize,
    trail: &[DVec2],
    travel: f64,
    events: &mut Vec<Event>,
) -> Option<(usize, DVec2)> {
    let (level, ball) = (terrain.level(), state.balls[index]);
    let (mut entered, mut over_portal) = (None, false);
    terrain.visit_crossed(trail, travel, |mark, _, over| match mark {
        Mark::Gem(gem) if !state.gems[gem] => {
            state.gems[gem] = true;
            events.push(ball.event(EventKind::Gem(gem)));
        }
        Mark::Switch(switch) if press(&level.switches[switch], state) => {
            state.circuits[level.switches[switch].colour as usize].presser = ball.id;
            events.push(ball.event(EventKind::Switch(switch)));
        }
        Mark::Portal(_) if ball.in_portal => {
            over_portal |= over;
        }
        Mark::Portal(end) => {
            entered = entered.or(Some((end / 2, level.portal_end(end ^ 1).centre)));
        }
        _ => {}
    });
    state.balls[index].in_portal = over_portal;
    entered
}

/// Returns whether that was news, as it is not while a ball stays on the switch.
fn press(switch: &Switch, state: &mut BoardState) -> bool {
    let (tick, was_on) = (state.tick, state.is_on(switch.colour));
    let until = &mut state.circuits[switch.colour as usize].until;
    let before = *until;
    *until = match switch.action {
        Action::On => u64::MAX,
        Action::Off => 0,
        Action::For(seconds) => before.max(tick + (seconds * f64::from(TICK_RATE)) as u64),
    };
    *until > before.saturating_add(1) || (was_on && *until == 0)
}
