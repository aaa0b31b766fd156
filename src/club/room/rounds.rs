//! Beginning and ending rounds and matches.

use super::standings;
use crate::club::protocol::limits::COUNTDOWN_MS;
use crate::club::protocol::{
    Lane, LaneStatus, MemberId, Person, Phase, Readiness, Refusal, Role, RoomState, Round,
    RoundResult,
};
use crate::taiko::rules::Summary;

/// Starts the countdown for the players who are ready and connected.
pub fn start(state: &mut RoomState, now_ms: f64) -> Result<&Round, Refusal> {
    let lane = |person: &Person| match person.readiness {
        Readiness::Ready(mods) if !person.is_away => Some(Lane {
            player: person.id,
            name: person.name.clone(),
            difficulty: person.difficulty,
            mods,
            status: LaneStatus::Playing,
        }),
        _ => None,
    };
    let lanes: Vec<_> = state.all(Role::Player).filter_map(lane).collect();
    let pick = state.pick.clone().filter(|_| !lanes.is_empty());
    let round = Round {
        number: state.round.as_ref().map_or(1, |last| last.number + 1),
        pick: pick.ok_or(Refusal::NobodyReady)?,
        starts_at_ms: now_ms + COUNTDOWN_MS,
        lanes,
        phase: Phase::Playing,
    };
    if state.winners.is_some() {
        begin_match(state);
    }
    Ok(state.round.insert(round))
}

pub fn begin_match(state: &mut RoomState) {
    (state.results, state.winners) = (Vec::new(), None);
    state.people.iter_mut().for_each(|person| person.wins = 0);
}

/// The index of the lane in which `player` is still playing the round with this `number`.
pub fn open_lane(state: &RoomState, player: MemberId, number: u32) -> Option<usize> {
    let round = state.running().filter(|round| round.number == number)?;
    let is_open = |lane: &Lane| lane.player == player && lane.status == LaneStatus::Playing;
    round.lanes.iter().position(is_open)
}

/// Ends one lane, and with the last one the playing.
pub fn end_lane(state: &mut RoomState, lane: usize, status: LaneStatus) {
    let Some(round) = &mut state.round else {
        return;
    };
    round.lanes[lane].status = status;
    if (round.lanes.iter()).all(|lane| lane.status != LaneStatus::Playing) {
        round.phase = Phase::Judging;
    }
}

/// Records the round's result, from a summary for each lane.
pub fn conclude(state: &mut RoomState, summaries: Vec<Summary>) {
    let Some(round) = &mut state.round else {
        return;
    };
    round.phase = Phase::Over;
    state.results.push(RoundResult {
        number: round.number,
        title: round.pick.title.clone(),
        placings: standings::placings(state.settings.goal, round, summaries),
    });
    let wins = standings::wins(&state.results);
    for person in &mut state.people {
        person.wins = wins.get(&person.id).map_or(0, |&(_, count)| count);
        if matches!(person.readiness, Readiness::Ready(_)) {
            person.readiness = Readiness::NotReady;
        }
    }
    state.winners = standings::winners(&state.results, state.settings.best_of);
}
