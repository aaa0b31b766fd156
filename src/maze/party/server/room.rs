//! What each request of a phone or the host does.

use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::feed::Feed;
use super::phones::Phones;
use super::seating::{self, FreeSeats};
use crate::maze::party::limits::{JOIN_RATE, MAX_NAME_CHARS};
use crate::maze::party::member::{COLOURS, Colour, Controller};
use crate::maze::party::notice::Notice;
use crate::maze::party::protocol::{
    Join, KeptSeat, LobbyInfo, LobbyRequest, Play, Refusal, Seated, Swatch, Update,
};
use crate::maze::party::simulation::Order;
use crate::maze::ring::{Command, SEATS, Seat};
use crate::maze::runner::Clock;
use crate::net::name;
use crate::net::{Allowance, Endpoint, Secret, addresses};

/// The last part of the join link: 80 bits.
type Token = Secret<16>;

/// The server's tasks all run on one thread, so the lock is never contended.
#[derive(Clone)]
pub struct SharedRoom(Arc<Mutex<Room>>);

impl SharedRoom {
    pub fn lock(&self) -> MutexGuard<'_, Room> {
        // A request that panicked ends its own connection, not the party.
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Room {
    clock: Clock,
    token: Token,
    phones: Phones,
    free_seats: FreeSeats,
    joins: Allowance,
    last_seen_paused: Instant,
    has_ended: bool,
    feed: Feed,
    commands: Sender<Order>,
    notice: Notice,
    notices: triple_buffer::Input<Notice>,
}

impl Room {
    pub fn open(
        endpoint: Endpoint,
        clock: Clock,
        feed: Feed,
        commands: Sender<Order>,
    ) -> (SharedRoom, triple_buffer::Output<Notice>) {
        let (token, now) = (Token::random(), clock.now());
        let notice = Notice {
            invitation: Arc::new(endpoint.invitation(token)),
            endpoint,
            fault: None,
            members: Vec::new(),
            former_members: Vec::new(),
            unvisited_since: Some(now),
        };
        let (notices, for_host) = triple_buffer::triple_buffer(&notice);
        let room = Self {
            clock,
            token,
            phones: Phones::default(),
            free_seats: FreeSeats::new(),
            joins: Allowance::new(JOIN_RATE, now),
            last_seen_paused: now,
            has_ended: false,
            feed,
            commands,
            notice,
            notices,
        };
        (SharedRoom(Arc::new(Mutex::new(room))), for_host)
    }

    pub fn check_token(&self, token: &str) -> Result<(), Refusal> {
        match self.token.matches(token) {
            false => Err(Refusal::WrongToken),
            true if self.has_ended => Err(Refusal::Ended),
            true => Ok(()),
        }
    }

    pub fn lobby(&mut self, request: &LobbyRequest) -> Result<LobbyInfo, Refusal> {
        self.check_token(&request.token)?;
        let (notice, ring) = (&self.notice, self.feed.ring());
        let swatch = |colour: Colour| Swatch {
            name: colour.name,
            css: colour.css(),
            taken: seating::is_taken(notice, colour),
        };
        let phones = self.phones.kept_for(&request.browser, self.clock.now());
        let members = phones.iter().filter_map(|phone| notice.member(phone.seat));
        let kept = members.map(|member| KeptSeat {
            name: member.name.clone(),
            colour: member.colour.index(),
            goals: ring.player(member.seat).map_or(0, |player| player.goals),
        });
        Ok(LobbyInfo {
            players: notice.members.len(),
            seats: SEATS,
            name_chars: MAX_NAME_CHARS,
            colours: COLOURS.map(swatch).into(),
            kept: kept.collect(),
        })
    }

    pub fn join(&mut self, join: &Join) -> Result<Seated, Refusal> {
        self.check_token(&join.lobby.token)?;
        let (browser, now) = (&join.lobby.browser, self.clock.now());
        if !self.joins.take(now) {
            return Err(Refusal::TooFast);
        }
        let name = name::clean(&join.name, MAX_NAME_CHARS);
        let seat = match self.kept_seat(browser, &name) {
            Some(seat) => {
                seating::recolour(&mut self.notice, seat, join.colour);
                self.publish();
                seat
            }
            None => self.new_seat(&name, join.colour, Controller::Phone)?,
        };
        let member = self.notice.member(seat).ok_or(Refusal::NoSeat)?;
        Ok(Seated {
            seat,
            secret: self.phones.admit(seat, browser, name, now),
            name: member.name.clone(),
            colour: member.colour.index(),
        })
    }

    pub fn join_local(&mut self, local: u32, name: &str) {
        if self.notice.local_seat(local).is_none() {
            // The host can see that the room is full.
            let _ = self.new_seat(
                &name::clean(name, MAX_NAME_CHARS),
                0,
                Controller::Local(local),
            );
        }
    }

    pub fn play(&mut self, play: &Play) -> Result<Update<'_>, Refusal> {
        if ![play.x, play.y].iter().all(|sine| sine.abs() <= 1.0) {
            return Err(Refusal::Malformed);
        }
        let seat = self.hear(&play.secret)?;
        self.feed.steer(seat, play, self.clock.now());
        self.catch_up();
        Ok(self.feed.update(seat, play))
    }

    pub fn ready(&mut self, secret: &str, ready: bool) -> Result<Seat, Refusal> {
        let seat = self.hear(secret)?;
        self.tell(Command::Ready(seat, ready));
        Ok(seat)
    }

    pub fn leave(&mut self, secret: &str) -> Result<(), Refusal> {
        let (seat, _) = self.phones.hear(secret, self.clock.now())?;
        self.vacate(seat, Refusal::Left);
        Ok(())
    }

    pub fn remove(&mut self, seat: Seat) {
        if self.phones.revoke(seat, Refusal::Removed).is_some() {
            self.token = Token::random();
            self.notice.invitation = Arc::new(self.notice.endpoint.invitation(self.token));
        }
        self.vacate(seat, Refusal::Removed);
    }

    /// From now on, each phone is told that the party has ended.
    pub fn end(&mut self) {
        self.has_ended = true;
    }

    /// After the end, whether a phone that was playing has yet to be told.
    pub fn has_phones_to_tell(&self) -> bool {
        self.phones.any_active(self.clock.now())
    }

    /// Takes in what the physics has done, and notices phones that have gone quiet.
    pub fn catch_up(&mut self) {
        let now = self.clock.now();
        self.feed.catch_up(&self.notice);
        if self.feed.ring().paused {
            self.last_seen_paused = now;
        }
        let gone: Vec<_> = self.phones.mark_away(self.last_seen_paused, now).collect();
        gone.into_iter()
            .for_each(|seat| self.tell(Command::Away(seat, true)));
    }

    /// Until someone connects, the host may still be joining a network.
    pub fn list_addresses(&mut self) {
        if self.notice.unvisited_since.is_some() {
            self.notice.endpoint.addresses = addresses();
            self.publish();
        }
    }

    pub fn visited(&mut self) {
        if self.notice.unvisited_since.take().is_some() {
            self.publish();
        }
    }

    pub fn moved_to(&mut self, endpoint: Endpoint) {
        self.notice.invitation = Arc::new(endpoint.invitation(self.token));
        self.notice.endpoint = endpoint;
        (self.notice.unvisited_since, self.notice.fault) = (Some(self.clock.now()), None);
        self.publish();
    }

    pub fn failed_to_move(&mut self, why: String) {
        self.notice.fault = Some(why);
        self.publish();
    }

    fn hear(&mut self, secret: &str) -> Result<Seat, Refusal> {
        let (seat, was_away) = self.phones.hear(secret, self.clock.now())?;
        if self.has_ended {
            self.phones.revoke(seat, Refusal::Ended);
            return Err(Refusal::Ended);
        }
        if was_away {
            self.tell(Command::Away(seat, false));
        }
        Ok(seat)
    }

    /// The seat that `browser` had under `name`, as it was shown or else as it was asked for.
    fn kept_seat(&self, browser: &str, name: &str) -> Option<Seat> {
        let phones = self.phones.kept_for(browser, self.clock.now());
        let members = phones
            .iter()
            .filter_map(|phone| self.notice.member(phone.seat));
        let shown = members.map(|member| (member.seat, &member.name));
        let wished = phones.iter().map(|phone| (phone.seat, &phone.wished_name));
        let found = shown
            .chain(wished)
            .find(|(_, known)| name::are_alike(known, name));
        found.map(|(seat, _)| seat)
    }

    fn new_seat(
        &mut self,
        name: &str,
        colour: usize,
        controller: Controller,
    ) -> Result<Seat, Refusal> {
        self.catch_up();
        if self.notice.members.len() == SEATS
            && let Some(abandoned) = self.phones.abandoned_seat(self.clock.now())
        {
            self.vacate(abandoned, Refusal::Yielded);
        }
        let seat = self
            .free_seats
            .seat(&mut self.notice, name, colour, controller);
        let seat = seat.ok_or(Refusal::Full)?;
        self.feed.forget(seat);
        self.publish();
        self.tell(Command::Join(seat));
        Ok(seat)
    }

    fn vacate(&mut self, seat: Seat, why: Refusal) {
        self.phones.revoke(seat, why);
        self.free_seats
            .vacate(&mut self.notice, seat, &self.feed.ring().standings);
        self.publish();
        self.tell(Command::Leave(seat));
    }

    fn publish(&mut self) {
        self.notices.write(self.notice.clone());
    }

    fn tell(&self, command: Command) {
        // This fails only once the physics has stopped, and then the party is closing.
        let _ = self.commands.send(Order::Game(command));
    }
}
