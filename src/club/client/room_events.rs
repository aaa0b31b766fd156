//! What a room's client tells the screen.

use crate::club::error::ClubError;
use crate::club::protocol::{Knock, Person, Pick, RoomState, Round, RoundResult};
use crate::store::songs::Loaded;

/// How the connection to a room stands.
#[derive(Debug)]
pub enum Status {
    /// Opening the room, or reaching it.
    Connecting,
    /// Waiting for the host to let the player in.
    Knocking,
    /// In the room.
    Inside,
    /// The connection has dropped, and is being made again.
    Returning,
    /// For good, as when the host has left. The last state stays.
    Closed(ClubError),
}

/// Something that has happened in a room.
#[derive(Debug)]
pub enum RoomEvent {
    /// Someone of this name has entered.
    Came(String),
    /// Someone of this name has left for good.
    Went(String),
    /// In a club, the host has left or is gone, and the person of this name has taken over.
    NewHost(String),
    /// A guest waits to be let in. Only the host can answer.
    Knocked(Knock),
    /// There is a new song. One who enters is told of the present one.
    Picked(Pick),
    /// The fetched song is checked and stored.
    SongArrived(Box<Loaded>),
    /// The countdown has begun. One who enters during a round is told of it too.
    RoundStarted(Round),
    /// A round has been judged. The state's `winners` says whether the match is over.
    RoundOver(RoundResult),
    /// Something that was asked for has failed. The room goes on.
    Failed(ClubError),
}

/// The events that lead from `old` to `new`.
pub(super) fn between(old: Option<&RoomState>, new: &RoomState, events: &mut Vec<RoomEvent>) {
    if let Some(old) = old {
        events.extend(only_in(new, old).map(|person| RoomEvent::Came(person.name.clone())));
        events.extend(only_in(old, new).map(|person| RoomEvent::Went(person.name.clone())));
        let heir = new.person(new.host).filter(|_| new.host != old.host);
        events.extend(heir.map(|heir| RoomEvent::NewHost(heir.name.clone())));
        let last_judged = old.results.last().map_or(0, |result| result.number);
        let judged = (new.results.iter()).filter(|result| result.number > last_judged);
        events.extend(judged.cloned().map(RoomEvent::RoundOver));
    }
    let none = RoomState::default();
    let old = old.unwrap_or(&none);
    let knocks = (new.knocks.iter()).filter(|knock| !old.knocks.contains(knock));
    events.extend(knocks.cloned().map(RoomEvent::Knocked));
    let pick = new.pick.clone().filter(|_| new.pick != old.pick);
    events.extend(pick.map(RoomEvent::Picked));
    let last_started = old.round.as_ref().map_or(0, |round| round.number);
    let started = new.running().filter(|round| round.number > last_started);
    events.extend(started.cloned().map(RoomEvent::RoundStarted));
}

fn only_in<'a>(one: &'a RoomState, other: &'a RoomState) -> impl Iterator<Item = &'a Person> {
    (one.people.iter()).filter(|person| other.person(person.id).is_none())
}
