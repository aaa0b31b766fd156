//! Who has a seat, and who may take one.

use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Instant;

use super::entrance::Sign;
use super::feed::Feed;
use crate::maze::party::limits::{
    AWAY_AFTER, Allowance, JOIN_RATE, LEVEL_AFTER, MAX_NAME_CHARS, SEAT_RATE, YIELD_SEAT_AFTER,
};
use crate::maze::party::member::{clean_name, free_name};
use crate::maze::party::protocol::{Door, Join, Play, Refusal, Seated, Swatch, Update};
use crate::maze::party::secret::{SeatSecret, Token};
use crate::maze::party::simulation::Wires;
use crate::maze::party::{
    COLOURS, Colour, Controller, Identity, Invitation, Member, Notice, Options, PartyError,
    addresses,
};
use crate::maze::ring::{Command, SEATS, Seat};

const UNNAMED: &str = "Player";

struct Phone {
    seat: Seat,
    secret: SeatSecret,
    /// The name that it asked for, which may be another's too.
    wished_name: String,
    heard_at: Instant,
    away: bool,
    requests: Allowance,
}

pub struct Room {
    origin: Arc<str>,
    token: Token,
    phones: Vec<Phone>,
    joins: Allowance,
    feed: Feed,
    commands: Sender<Command>,
    notice: Notice,
    notices: triple_buffer::Input<Notice>,
}

impl Room {
    pub fn new(
        sign: Sign,
        options: &Options,
        wires: Wires,
        commands: Sender<Command>,
    ) -> (Self, triple_buffer::Output<Notice>) {
        let (token, now) = (Token::random(), Instant::now());
        let notice = Notice {
            invitation: invitation(&sign.origin, token),
            listening: sign.listening,
            addresses: sign.addresses,
            self_signed: matches!(options.identity, Identity::SelfSigned(_)),
            unvisited_since: Some(now),
            fault: None,
            members: Vec::new(),
        };
        let (notices, for_host) = triple_buffer::triple_buffer(&notice);
        let room = Self {
            origin: sign.origin,
            token,
            phones: Vec::new(),
            joins: Allowance::new(JOIN_RATE, now),
            feed: Feed::new(wires, Arc::clone(&options.course)),
            commands,
            notice,
            notices,
        };
        (room, for_host)
    }

    pub fn check_token(&self, token: &str) -> Result<(), Refusal> {
        let matches = self.token.matches(token);
        matches.then_some(()).ok_or(Refusal::WrongToken)
    }

    pub fn door(&self, token: &str) -> Result<Door, Refusal> {
        self.check_token(token)?;
        let swatch = |colour: Colour| Swatch {
            name: colour.name,
            css: colour.css(),
            taken: self.is_taken(colour),
        };
        Ok(Door {
            players: self.notice.members.len(),
            seats: SEATS,
            name_chars: MAX_NAME_CHARS,
            colours: COLOURS.map(swatch).into(),
        })
    }

    pub fn join(&mut self, join: &Join, now: Instant) -> Result<Seated, Refusal> {
        self.check_token(&join.token)?;
        if !self.joins.take(now) {
            return Err(Refusal::TooFast);
        }
        let (name, secret) = (clean_name(&join.name), SeatSecret::random());
        // A second tab of one browser has the same previous secret, but is another player if it
        // gives another name or the first is still playing.
        let is_returning = |phone: &&mut Phone| {
            phone.secret.matches(&join.previous)
                && phone.wished_name == name
                && now - phone.heard_at >= LEVEL_AFTER
        };
        let seat = if let Some(phone) = self.phones.iter_mut().find(is_returning) {
            phone.secret = secret;
            phone.seat
        } else {
            let seat = self.seat(&name, join.colour, Controller::Phone, now)?;
            self.phones.push(Phone {
                seat,
                secret,
                wished_name: name,
                heard_at: now,
                away: false,
                requests: Allowance::new(SEAT_RATE, now),
            });
            seat
        };
        let secret = secret.to_string();
        Ok(Seated { seat, secret })
    }

    pub fn join_local(&mut self, local: u32, name: &str) {
        if self.notice.local_seat(local).is_none() {
            // The host can see that the room is full.
            let _ = self.seat(name, 0, Controller::Local(local), Instant::now());
        }
    }

    pub fn play(&mut self, play: &Play, now: Instant) -> Result<Update<'_>, Refusal> {
        if ![play.x, play.y].iter().all(|sine| sine.abs() <= 1.0) {
            return Err(Refusal::Malformed);
        }
        let seat = self.hear(&play.secret, now)?;
        self.feed.steer(seat, play, now);
        self.feed.catch_up(&self.notice.members);
        Ok(self.feed.update(seat, play))
    }

    pub fn ready(&mut self, secret: &str, ready: bool, now: Instant) -> Result<Seat, Refusal> {
        let seat = self.hear(secret, now)?;
        self.tell(Command::Ready(seat, ready));
        Ok(seat)
    }

    pub fn leave(&mut self, secret: &str, now: Instant) -> Result<(), Refusal> {
        let seat = self.hear(secret, now)?;
        self.vacate(seat);
        Ok(())
    }

    pub fn remove(&mut self, seat: Seat) {
        if self.phones.iter().any(|phone| phone.seat == seat) {
            self.token = Token::random();
            self.notice.invitation = invitation(&self.origin, self.token);
        }
        self.vacate(seat);
    }

    /// Notices phones that have gone quiet.
    pub fn sweep(&mut self, now: Instant) {
        self.feed.catch_up(&self.notice.members);
        for index in 0..self.phones.len() {
            self.set_away(index, now - self.phones[index].heard_at >= AWAY_AFTER);
        }
    }

    /// Until someone connects, the host may still be joining a network.
    pub fn list_addresses(&mut self) {
        if self.notice.unvisited_since.is_some() {
            self.notice.addresses = addresses();
            self.publish();
        }
    }

    pub fn visited(&mut self) {
        if self.notice.unvisited_since.take().is_some() {
            self.publish();
        }
    }

    pub fn moved_to(&mut self, sign: Sign) {
        self.notice.invitation = invitation(&sign.origin, self.token);
        self.origin = sign.origin;
        (self.notice.listening, self.notice.addresses) = (sign.listening, sign.addresses);
        (self.notice.unvisited_since, self.notice.fault) = (Some(Instant::now()), None);
        self.publish();
    }

    pub fn failed_to_move(&mut self, error: &PartyError) {
        self.notice.fault = Some(error.to_string());
        self.publish();
    }

    fn hear(&mut self, secret: &str, now: Instant) -> Result<Seat, Refusal> {
        let owns = |phone: &Phone| phone.secret.matches(secret);
        let index = self.phones.iter().position(owns).ok_or(Refusal::NoSeat)?;
        if !self.phones[index].requests.take(now) {
            return Err(Refusal::TooFast);
        }
        self.phones[index].heard_at = now;
        self.set_away(index, false);
        Ok(self.phones[index].seat)
    }

    fn set_away(&mut self, index: usize, away: bool) {
        if std::mem::replace(&mut self.phones[index].away, away) != away {
            self.tell(Command::Away(self.phones[index].seat, away));
        }
    }

    /// A name or a colour that is taken is changed, not refused.
    fn seat(
        &mut self,
        name: &str,
        colour: usize,
        controller: Controller,
        now: Instant,
    ) -> Result<Seat, Refusal> {
        let free = Seat::all().find(|&seat| self.notice.member(seat).is_none());
        let seat = free.or_else(|| self.abandoned(now)).ok_or(Refusal::Full)?;
        if free.is_none() {
            self.vacate(seat);
        }
        let mut colours = COLOURS.get(colour).into_iter().chain(&COLOURS);
        let colour = colours.find(|&&colour| !self.is_taken(colour));
        let members = &self.notice.members;
        let is_taken = |name: &str| members.iter().any(|member| member.name == name);
        let member = Member {
            seat,
            name: free_name(if name.is_empty() { UNNAMED } else { name }, is_taken),
            colour: *colour.ok_or(Refusal::Full)?,
            controller,
        };
        self.feed.catch_up(&self.notice.members);
        self.feed.forget(seat);
        self.notice.members.push(member);
        self.publish();
        self.tell(Command::Join(seat));
        Ok(seat)
    }

    fn abandoned(&self, now: Instant) -> Option<Seat> {
        let quietest = self.phones.iter().min_by_key(|phone| phone.heard_at)?;
        (now - quietest.heard_at >= YIELD_SEAT_AFTER).then_some(quietest.seat)
    }

    fn vacate(&mut self, seat: Seat) {
        self.phones.retain(|phone| phone.seat != seat);
        self.notice.members.retain(|member| member.seat != seat);
        self.publish();
        self.tell(Command::Leave(seat));
    }

    fn is_taken(&self, colour: Colour) -> bool {
        let mut members = self.notice.members.iter();
        members.any(|member| member.colour == colour)
    }

    fn publish(&mut self) {
        self.notices.write(self.notice.clone());
    }

    fn tell(&self, command: Command) {
        // This fails only once the physics has stopped, and then the party is closing.
        let _ = self.commands.send(command);
    }
}

fn invitation(origin: &str, token: Token) -> Arc<Invitation> {
    Arc::new(Invitation::new(format!("{origin}/{token}")))
}
