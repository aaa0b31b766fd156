//! Who may hold a connection.
//!
//! A newcomer is never turned away for want of room. Room is made at the cost of the address or
//! the seat that holds the most, so that nobody can crowd out anybody else.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use tokio::sync::oneshot;

use crate::maze::party::limits::{
    Allowance, CONNECTION_RATE, GUEST_RATE, IDLE_CONNECTION, MAX_GUEST_CONNECTIONS,
    MAX_SEAT_CONNECTIONS, MAX_TRACKED_ADDRESSES,
};
use crate::maze::ring::Seat;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ConnectionId(u64);

struct Connection {
    address: IpAddr,
    seat: Option<Seat>,
    active_at: Instant,
    guest_requests: Allowance,
    /// Dropping this closes the connection.
    _open: oneshot::Sender<()>,
}

#[derive(Default)]
pub struct Connections {
    open: HashMap<ConnectionId, Connection>,
    arrivals: HashMap<IpAddr, Allowance>,
    admitted: u64,
}

impl Connections {
    /// `None` if `address` connects too often. The receiver wakes when the connection must close.
    pub fn admit(
        &mut self,
        address: IpAddr,
        now: Instant,
    ) -> Option<(ConnectionId, oneshot::Receiver<()>)> {
        if self.arrivals.len() >= MAX_TRACKED_ADDRESSES && !self.arrivals.contains_key(&address) {
            return None;
        }
        let fresh = Allowance::new(CONNECTION_RATE, now);
        if !self.arrivals.entry(address).or_insert(fresh).take(now) {
            return None;
        }
        if self.of(None).count() >= MAX_GUEST_CONNECTIONS {
            let greediest = self.greediest_guest();
            self.close_idlest(|other| other.seat.is_none() && Some(other.address) == greediest);
        }
        let (open, closed) = oneshot::channel();
        self.admitted += 1;
        let id = ConnectionId(self.admitted);
        let connection = Connection {
            address,
            seat: None,
            active_at: now,
            guest_requests: Allowance::new(GUEST_RATE, now),
            _open: open,
        };
        self.open.insert(id, connection);
        Some((id, closed))
    }

    /// Notes a request that `seat`'s secret vouched for.
    pub fn served_seat(&mut self, id: ConnectionId, seat: Seat, now: Instant) {
        let is_new = self.open.get(&id).is_some_and(|own| own.seat != Some(seat));
        if is_new && self.of(Some(seat)).count() >= MAX_SEAT_CONNECTIONS {
            self.close_idlest(|other| other.seat == Some(seat));
        }
        if let Some(connection) = self.open.get_mut(&id) {
            connection.seat = Some(seat);
            connection.active_at = now;
        }
    }

    /// Notes any other request, and says how long its answer must wait.
    pub fn served_guest(&mut self, id: ConnectionId, now: Instant) -> Duration {
        self.open.get_mut(&id).map_or(Duration::ZERO, |connection| {
            connection.active_at = now;
            connection.guest_requests.borrow(now)
        })
    }

    pub fn closed(&mut self, id: ConnectionId) {
        self.open.remove(&id);
    }

    /// Closes idle connections and forgets quiet addresses.
    pub fn sweep(&mut self, now: Instant) {
        self.open
            .retain(|_, connection| now - connection.active_at < IDLE_CONNECTION);
        self.arrivals.retain(|_, allowance| !allowance.is_full(now));
    }

    fn of(&self, seat: Option<Seat>) -> impl Iterator<Item = &Connection> {
        self.open.values().filter(move |other| other.seat == seat)
    }

    fn greediest_guest(&self) -> Option<IpAddr> {
        let mut held = HashMap::<IpAddr, usize>::new();
        for guest in self.of(None) {
            *held.entry(guest.address).or_default() += 1;
        }
        let most = held.into_iter().max_by_key(|&(_, count)| count);
        most.map(|(address, _)| address)
    }

    fn close_idlest(&mut self, among: impl Fn(&Connection) -> bool) {
        let candidates = self.open.iter().filter(|(_, other)| among(other));
        if let Some((&id, _)) = candidates.min_by_key(|(_, other)| other.active_at) {
            self.closed(id);
        }
    }
}
