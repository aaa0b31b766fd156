//! Reading the server's clock.

use std::collections::VecDeque;

/// At one a second, two clocks drift apart by a millisecond or two over this many.
const KEPT_PINGS: usize = 30;

/// How far the server's clock is ahead of ours. Delay only ever adds to a ping's round trip, so the
/// quickest of the latest is the one to believe. Its error is half the difference between the two
/// ways' delays.
#[derive(Clone, Debug, Default)]
pub struct ServerClock {
    /// Each ping's round trip, and the lead that it suggests.
    pings: VecDeque<(f64, f64)>,
}

impl ServerClock {
    /// Notes a ping that left at `sent_ms`, was stamped `server_ms`, and was back at `now_ms`.
    pub fn add(&mut self, sent_ms: f64, server_ms: f64, now_ms: f64) {
        if self.pings.len() == KEPT_PINGS {
            self.pings.pop_front();
        }
        let lead_ms = server_ms - sent_ms.midpoint(now_ms);
        self.pings.push_back((now_ms - sent_ms, lead_ms));
    }

    /// Our time when the server's clock shows `server_ms`, once a ping is back.
    pub fn own_ms(&self, server_ms: f64) -> Option<f64> {
        self.quickest().map(|(_, lead_ms)| server_ms - lead_ms)
    }

    /// The quickest round trip of late.
    pub fn round_trip_ms(&self) -> Option<f64> {
        self.quickest().map(|(round_trip_ms, _)| round_trip_ms)
    }

    /// Whether it has all the pings that it keeps.
    pub fn is_settled(&self) -> bool {
        self.pings.len() == KEPT_PINGS
    }

    fn quickest(&self) -> Option<(f64, f64)> {
        (self.pings.iter().copied()).min_by(|a, b| a.0.total_cmp(&b.0))
    }
}
