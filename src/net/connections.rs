//! Who may hold a connection.
//!
//! A newcomer is never turned away for want of room. Room is made at the cost of the address or
//! the member that holds the most, so that nobody can crowd out anybody else.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use tokio::sync::oneshot;

use super::rate::{Allowance, Rate};

/// A member is a client that has proved who it is. Every other client is a guest.
#[derive(Clone, Copy, Debug)]
pub struct ConnectionLimits {
    /// The longest request line and headers. At least 8 KiB.
    pub max_head_bytes: usize,
    /// Of all guests together. One more closes the idlest of the address that holds the most.
    pub max_guest_connections: usize,
    /// Of one member. One more closes that member's idlest.
    pub max_member_connections: usize,
    /// A connection that completes no request for this long is closed, whether it is silent, sends
    /// too slowly or never reads.
    pub idle_timeout: Duration,
    /// New connections from one address. The rest are closed before any TLS work.
    pub connection_rate: Rate,
    /// Addresses whose rate of new connections is tracked at once.
    pub max_tracked_addresses: usize,
    /// A guest's requests on one connection. The rest wait their turn.
    pub guest_rate: Rate,
}

/// Names one connection. Never used twice.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ConnectionId(u64);

struct Connection<Member> {
    address: IpAddr,
    member: Option<Member>,
    active_at: Instant,
    guest_requests: Allowance,
    /// Dropping this closes the connection.
    _open: oneshot::Sender<()>,
}

/// A server's open connections, held to its [`ConnectionLimits`].
pub struct Connections<Member> {
    limits: ConnectionLimits,
    open: HashMap<ConnectionId, Connection<Member>>,
    arrivals: HashMap<IpAddr, Allowance>,
    admitted: u64,
}

impl<Member: Copy + PartialEq> Connections<Member> {
    /// With none open.
    pub fn new(limits: ConnectionLimits) -> Self {
        Self {
            limits,
            open: HashMap::new(),
            arrivals: HashMap::new(),
            admitted: 0,
        }
    }

    /// `None` if `address` connects too often. The receiver wakes when the connection must close.
    pub fn admit(
        &mut self,
        address: IpAddr,
        now: Instant,
    ) -> Option<(ConnectionId, oneshot::Receiver<()>)> {
        let limits = self.limits;
        let is_tracked = self.arrivals.contains_key(&address);
        if !is_tracked && self.arrivals.len() >= limits.max_tracked_addresses {
            return None;
        }
        let fresh = Allowance::new(limits.connection_rate, now);
        if !self.arrivals.entry(address).or_insert(fresh).take(now) {
            return None;
        }
        if self.of(None).count() >= limits.max_guest_connections {
            let greediest = self.greediest_guest();
            self.close_idlest(|other| other.member.is_none() && Some(other.address) == greediest);
        }
        let (open, closed) = oneshot::channel();
        self.admitted += 1;
        let id = ConnectionId(self.admitted);
        let connection = Connection {
            address,
            member: None,
            active_at: now,
            guest_requests: Allowance::new(limits.guest_rate, now),
            _open: open,
        };
        self.open.insert(id, connection);
        Some((id, closed))
    }

    /// Notes a request that `member` made.
    pub fn served_member(&mut self, id: ConnectionId, member: Member, now: Instant) {
        let member = Some(member);
        let is_new = self.open.get(&id).is_some_and(|own| own.member != member);
        if is_new && self.of(member).count() >= self.limits.max_member_connections {
            self.close_idlest(|other| other.member == member);
        }
        if let Some(connection) = self.open.get_mut(&id) {
            connection.member = member;
            connection.active_at = now;
        }
    }

    /// Notes any other request, and says when its answer may go out.
    pub fn served_guest(&mut self, id: ConnectionId, now: Instant) -> Instant {
        self.open.get_mut(&id).map_or(now, |connection| {
            connection.active_at = now;
            now + connection.guest_requests.borrow(1.0, now)
        })
    }

    /// Closes idle connections and forgets quiet addresses.
    pub fn sweep(&mut self, now: Instant) {
        let timeout = self.limits.idle_timeout;
        self.open
            .retain(|_, connection| now - connection.active_at < timeout);
        self.arrivals.retain(|_, allowance| !allowance.is_full(now));
    }

    pub(super) fn close(&mut self, id: ConnectionId) {
        self.open.remove(&id);
    }

    fn of(&self, member: Option<Member>) -> impl Iterator<Item = &Connection<Member>> {
        self.open
            .values()
            .filter(move |other| other.member == member)
    }

    fn greediest_guest(&self) -> Option<IpAddr> {
        let mut held = HashMap::<IpAddr, usize>::new();
        for guest in self.of(None) {
            *held.entry(guest.address).or_default() += 1;
        }
        let most = held.into_iter().max_by_key(|&(_, count)| count);
        most.map(|(address, _)| address)
    }

    /// Of equally idle connections, the oldest goes.
    fn close_idlest(&mut self, among: impl Fn(&Connection<Member>) -> bool) {
        let candidates = self.open.iter().filter(|(_, other)| among(other));
        if let Some((&id, _)) = candidates.min_by_key(|(id, other)| (other.active_at, id.0)) {
            self.close(id);
        }
    }
}
