//! Choosing when to send the player's own presses.

use crate::club::protocol::limits::MAX_KEY_CHANGES_AT_ONCE;
use crate::club::protocol::{KeyChange, Presses};
use crate::engine::time::SongTime;
use crate::taiko::input::InputFrame;

/// A play's log can still change this far back: a stamp may be on its way from Main, and a big
/// note's second key joins the frame of its first.
const SETTLE_MS: f64 = 50.0;
/// The least song time between two messages.
const LEAST_STEP_MS: i32 = 20;
/// The most, if no key goes down.
const IDLE_STEP_MS: i32 = 100;

/// How much of one round's log has been sent.
pub struct Sent {
    pub round: u32,
    count: usize,
    until_ms: i32,
}

impl Sent {
    pub fn nothing(round: u32) -> Self {
        Self {
            round,
            count: 0,
            until_ms: Presses::UNKNOWN,
        }
    }

    /// The next stretch of `log`, if it is time for one. `SongTime::MAX` completes it.
    pub fn next(&mut self, log: &[InputFrame], now: SongTime) -> Option<Presses> {
        let until_ms = (now.ms() - SETTLE_MS).floor() as i32;
        let unsent = log.iter().skip(self.count).copied().map(KeyChange::from);
        let changes: Vec<_> = unsent.take_while(|change| change.ms <= until_ms).collect();
        let step_ms = match changes.iter().any(|change| change.held != 0) {
            true => LEAST_STEP_MS,
            false => IDLE_STEP_MS,
        };
        if until_ms.saturating_sub(self.until_ms) < step_ms {
            return None;
        }
        let from = self.count as u32;
        (self.count, self.until_ms) = (self.count + changes.len(), until_ms);
        Some(Presses {
            round: self.round,
            from,
            changes,
            until_ms,
        })
    }
}

/// `presses` in stretches that each fit in a message.
pub fn in_messages(mut presses: Presses) -> Vec<Presses> {
    let mut messages = Vec::new();
    while presses.changes.len() > MAX_KEY_CHANGES_AT_ONCE {
        let rest = presses.changes.split_off(MAX_KEY_CHANGES_AT_ONCE);
        messages.push(Presses {
            changes: std::mem::replace(&mut presses.changes, rest),
            until_ms: Presses::UNKNOWN,
            ..presses
        });
        presses.from += MAX_KEY_CHANGES_AT_ONCE as u32;
    }
    messages.push(presses);
    messages
}
