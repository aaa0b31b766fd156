//! Every cap on what the network can ask of the host.

use std::time::{Duration, Instant};

/// The longest request body. The page's longest is about 200 bytes.
pub const MAX_BODY_BYTES: usize = 1024;
/// The longest request line and headers, with room for cookies that other programs on the same
/// address have set.
pub const MAX_HEAD_BYTES: usize = 16 * 1024;
/// The longest name, in characters. A longer one is cut.
pub const MAX_NAME_CHARS: usize = 16;
/// Connections that have not shown a seat's secret. One more closes the idlest connection of the
/// address that holds the most.
pub const MAX_GUEST_CONNECTIONS: usize = 96;
/// Connections of one seat, which is as many as a browser opens. One more closes the idlest.
pub const MAX_SEAT_CONNECTIONS: usize = 6;
/// A connection that begins no request for this long is closed, whether it is silent, sends too
/// slowly or never reads.
pub const IDLE_CONNECTION: Duration = Duration::from_secs(10);
/// Addresses whose rate of new connections is tracked at once.
pub const MAX_TRACKED_ADDRESSES: usize = 256;

/// New connections from one address. The rest are closed before any TLS work.
pub const CONNECTION_RATE: Rate = Rate::new(100.0, 200.0);
/// Requests on one connection that steer no seat. The rest wait their turn.
pub const GUEST_RATE: Rate = Rate::new(10.0, 30.0);
/// Requests of one seat, twice what the page sends. The rest are refused.
pub const SEAT_RATE: Rate = Rate::new(125.0, 60.0);
/// New seats in the whole room. The rest are refused.
pub const JOIN_RATE: Rate = Rate::new(4.0, 40.0);

/// A phone this silent has its board levelled.
pub const LEVEL_AFTER: Duration = Duration::from_millis(500);
/// A phone this silent is away: the ring skips it, and it keeps its seat.
pub const AWAY_AFTER: Duration = Duration::from_secs(5);
/// A phone this silent loses its seat to a newcomer, if the room is full.
pub const YIELD_SEAT_AFTER: Duration = Duration::from_secs(60);

/// How often something may happen.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    /// In the long run.
    pub per_second: f32,
    /// At once, after a rest.
    pub burst: f32,
}

impl Rate {
    const fn new(per_second: f32, burst: f32) -> Self {
        Self { per_second, burst }
    }
}

/// What is left of a [`Rate`].
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    rate: Rate,
    left: f32,
    counted_at: Instant,
}

impl Allowance {
    /// A full allowance.
    pub const fn new(rate: Rate, now: Instant) -> Self {
        Self {
            rate,
            left: rate.burst,
            counted_at: now,
        }
    }

    /// Uses one turn, if there is one.
    pub fn take(&mut self, now: Instant) -> bool {
        let allowed = self.refill(now) >= 1.0;
        self.left -= f32::from(allowed);
        allowed
    }

    /// Uses one turn, and says how long it is until that turn comes.
    pub fn borrow(&mut self, now: Instant) -> Duration {
        self.left = self.refill(now) - 1.0;
        Duration::from_secs_f32((-self.left).max(0.0) / self.rate.per_second)
    }

    /// Whether it is as good as new.
    pub fn is_full(&mut self, now: Instant) -> bool {
        self.refill(now) >= self.rate.burst
    }

    fn refill(&mut self, now: Instant) -> f32 {
        let earned = now.duration_since(self.counted_at).as_secs_f32() * self.rate.per_second;
        self.left = (self.left + earned).min(self.rate.burst);
        self.counted_at = now;
        self.left
    }
}
