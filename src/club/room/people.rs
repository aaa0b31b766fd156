//! Who is in a room, who has dropped out of it, and whose turn it is.

use std::collections::{HashMap, HashSet};

use crate::club::protocol::limits::{GRACE_MS, MAX_PLAYERS, MAX_WATCHERS};
use crate::club::protocol::{MemberId, Person, Readiness, Refusal, Role, RoomState};

/// What a room knows of its people and does not show.
#[derive(Debug, Default)]
pub struct Attendance {
    dropped_at_ms: HashMap<MemberId, f64>,
    removed: HashSet<MemberId>,
}

impl Attendance {
    /// Adds a newcomer, or takes back someone who has a place.
    pub fn enter(
        &mut self,
        state: &mut RoomState,
        (id, name): (MemberId, &str),
        wanted: Role,
        now_ms: f64,
    ) -> Result<(), Refusal> {
        if self.removed.contains(&id) {
            return Err(Refusal::RemovedFromRoom);
        }
        self.dropped_at_ms.remove(&id);
        if let Some(person) = state.people.iter_mut().find(|person| person.id == id) {
            person.is_away = false;
            return Ok(());
        }
        let mut roles = [wanted, Role::Watcher].into_iter();
        let role = roles.find(|&role| self.make_space(state, role, now_ms));
        let role = role.ok_or(Refusal::RoomFull)?;
        state.people.push(Person {
            id,
            name: name.into(),
            role,
            is_away: false,
            readiness: Readiness::NotReady,
            difficulty: 0,
            wins: 0,
        });
        Ok(())
    }

    /// Whether one more can have `role`, if need be in the place of someone who is gone.
    pub fn make_space(&mut self, state: &mut RoomState, role: Role, now_ms: f64) -> bool {
        let most = match role {
            Role::Player => MAX_PLAYERS,
            Role::Watcher => MAX_WATCHERS,
        };
        if state.all(role).count() < most {
            return true;
        }
        let gone = state.all(role).find(|other| self.is_gone(other.id, now_ms));
        let gone = gone.map(|person| person.id);
        gone.inspect(|&id| self.leave(state, id)).is_some()
    }

    pub fn drop_out(&mut self, state: &mut RoomState, id: MemberId, now_ms: f64) {
        if let Some(person) = state.people.iter_mut().find(|person| person.id == id) {
            person.is_away = true;
            self.dropped_at_ms.entry(id).or_insert(now_ms);
        }
    }

    pub fn leave(&mut self, state: &mut RoomState, id: MemberId) {
        state.people.retain(|person| person.id != id);
        self.dropped_at_ms.remove(&id);
    }

    pub fn remove(&mut self, state: &mut RoomState, id: MemberId) {
        if state.person(id).is_some() {
            self.removed.insert(id);
            self.leave(state, id);
        }
    }

    /// Someone who dropped out at least `ms` ago.
    pub fn away_for(&self, ms: f64, now_ms: f64) -> Option<MemberId> {
        let mut dropped = self.dropped_at_ms.iter();
        dropped.find_map(|(&id, since)| (now_ms - since >= ms).then_some(id))
    }

    /// Whether the room should still wait for this member.
    pub fn is_expected(&self, state: &RoomState, id: MemberId, now_ms: f64) -> bool {
        state.person(id).is_some() && !self.is_gone(id, now_ms)
    }

    fn is_gone(&self, id: MemberId, now_ms: f64) -> bool {
        (self.dropped_at_ms.get(&id)).is_some_and(|since| now_ms - since >= GRACE_MS)
    }
}

/// The first player after `last` who is connected, going round. It may be `last` again.
pub fn next_player(state: &RoomState, last: MemberId) -> Option<MemberId> {
    let people = &state.people;
    let place = people.iter().position(|person| person.id == last);
    let (before, after) = people.split_at(place.map_or(0, |place| place + 1));
    let mut in_turn = after.iter().chain(before);
    let next = in_turn.find(|person| person.role == Role::Player && !person.is_away);
    next.map(|person| person.id)
}
