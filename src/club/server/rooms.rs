//! All of a server's rooms, and who is in which.

use std::collections::HashMap;
use std::time::Instant;

use tokio::sync::mpsc::UnboundedSender;

use super::live_room::{Judging, LiveRoom};
use crate::club::outlet::Outlet;
use crate::club::protocol::limits::{MAX_NAME_CHARS, MAX_ROOMS};
use crate::club::protocol::{
    Action, Destination, MemberId, Refusal, Role, RoomId, RoomListing, ToClient,
};
use crate::club::room::{Room, Tenure};
use crate::net::name;

pub struct Rooms {
    rooms: HashMap<RoomId, LiveRoom>,
    /// The room that each member entered last. It may have closed, or let them go.
    places: HashMap<MemberId, RoomId>,
    tenure: Tenure,
    to_judge: UnboundedSender<(RoomId, Judging)>,
    started: Instant,
}

impl Rooms {
    pub fn new(tenure: Tenure, to_judge: UnboundedSender<(RoomId, Judging)>) -> Self {
        Self {
            rooms: HashMap::new(),
            places: HashMap::new(),
            tenure,
            to_judge,
            started: Instant::now(),
        }
    }

    /// The server's clock.
    pub fn now_ms(&self) -> f64 {
        self.started.elapsed().as_secs_f64() * 1000.0
    }

    /// By name. A room whose people are all away is left out.
    pub fn listings(&self) -> Vec<RoomListing> {
        let open = self.rooms.values().filter(|live| !live.outlets.is_empty());
        let mut listings: Vec<_> = open.map(|live| live.room.state().listing()).collect();
        listings.sort_by(|a, b| (&a.name, a.id).cmp(&(&b.name, b.id)));
        listings
    }

    /// The only room, if this is a player's own server.
    pub fn hosted(&self) -> Result<RoomId, Refusal> {
        let first = self.rooms.keys().next().copied();
        (first.filter(|_| self.tenure == Tenure::Fixed)).ok_or(Refusal::NoSuchRoom)
    }

    /// Does `work` with the time, and shows the room's people what came of it.
    pub fn change<T>(
        &mut self,
        id: RoomId,
        work: impl FnOnce(&mut LiveRoom, f64) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let now_ms = self.now_ms();
        let live = self.rooms.get_mut(&id).ok_or(Refusal::NoSuchRoom)?;
        let outcome = work(live, now_ms);
        if let Some(judging) = live.publish() {
            // This fails only while the server stops.
            _ = self.to_judge.send((id, judging));
        }
        if live.room.state().people.is_empty() {
            self.rooms.remove(&id);
        }
        outcome
    }

    /// As [`change`](Self::change), for the room that `member` is in by the connection `outlet`.
    pub fn change_own<T>(
        &mut self,
        (member, outlet): (MemberId, &Outlet),
        work: impl FnOnce(&mut LiveRoom, f64) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let id = *self.places.get(&member).ok_or(Refusal::NoSuchRoom)?;
        self.change(id, |live, now_ms| {
            match live.outlet_of(member).is_some_and(|own| own.is(outlet)) {
                true => work(live, now_ms),
                false => Err(Refusal::NoSuchRoom),
            }
        })
    }

    pub fn enter(
        &mut self,
        (member, outlet): (MemberId, &Outlet),
        name: &str,
        destination: &Destination,
        role: Role,
    ) -> Result<(), Refusal> {
        let id = match destination {
            Destination::New(room_name) => self.open(room_name, member)?,
            Destination::Room(id) | Destination::Return(id) => *id,
            Destination::Hosted => self.hosted()?,
        };
        let is_return = matches!(destination, Destination::Return(_));
        self.change(id, |live, now_ms| {
            live.room.enter(member, name, role, now_ms)?;
            if let Some(old) = live.detach(member).filter(|old| !old.is(outlet)) {
                old.close_with(&ToClient::Closed(Refusal::Replaced));
            }
            live.outlets.push((member, outlet.clone()));
            let running = live.room.state().running().map(|round| round.number);
            if is_return || running.is_some() {
                live.catch_up(outlet);
            }
            match running {
                // A game that was started anew has lost its play.
                Some(round) if !is_return => live.room.act(member, Action::GiveUp(round), now_ms),
                _ => Ok(()),
            }
        })?;
        if let Some(old) = self.places.insert(member, id).filter(|&old| old != id) {
            let other = self.take_out(old, member).filter(|other| !other.is(outlet));
            other.inspect(|other| other.close_with(&ToClient::Closed(Refusal::Replaced)));
        }
        Ok(())
    }

    fn open(&mut self, room_name: &str, host: MemberId) -> Result<RoomId, Refusal> {
        if self.rooms.len() >= MAX_ROOMS {
            self.rooms.retain(|_, live| !live.outlets.is_empty());
        }
        if self.hosted().is_ok() {
            return Err(Refusal::NotAClub);
        } else if self.rooms.len() >= MAX_ROOMS {
            return Err(Refusal::TooManyRooms);
        }
        let mut ids = std::iter::repeat_with(|| fastrand::u32(..));
        let id = (ids.find(|id| !self.rooms.contains_key(id))).unwrap_or_default();
        let room = Room::new(
            id,
            name::clean(room_name, MAX_NAME_CHARS),
            host,
            self.tenure,
        );
        self.rooms.insert(id, LiveRoom::new(room));
        Ok(id)
    }

    /// Takes a member out of their room for good, and returns their connection.
    pub fn leave(&mut self, member: MemberId) -> Option<Outlet> {
        let id = self.places.remove(&member)?;
        self.take_out(id, member)
    }

    fn take_out(&mut self, id: RoomId, member: MemberId) -> Option<Outlet> {
        let outlet = self.change(id, |live, now_ms| {
            live.room.leave(member, now_ms);
            Ok(live.detach(member))
        });
        outlet.ok().flatten()
    }

    pub fn pass_time(&mut self) {
        for id in self.rooms.keys().copied().collect::<Vec<_>>() {
            _ = self.change(id, |live, now_ms| {
                live.room.pass_time(now_ms);
                Ok(())
            });
        }
    }

    /// Whether anyone is connected to a room.
    pub fn has_people(&self) -> bool {
        self.rooms.values().any(|live| !live.outlets.is_empty())
    }

    pub fn say_goodbye(&self, reason: &Refusal) {
        for (_, outlet) in self.rooms.values().flat_map(|live| &live.outlets) {
            outlet.close_with(&ToClient::Closed(reason.clone()));
        }
    }
}
