//! A player's presses, as they travel.

use serde::{Deserialize, Serialize};

use super::limits::MAX_KEY_CHANGES;
use super::refusal::Refusal;
use crate::engine::time::SongTime;
use crate::taiko::input::{InputFrame, Keys};

/// An [`InputFrame`] in few bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeyChange {
    /// Song time.
    pub ms: i32,
    /// [`Keys::bits`].
    pub held: u8,
}

impl From<InputFrame> for KeyChange {
    fn from(frame: InputFrame) -> Self {
        Self {
            ms: frame.time.ms() as i32,
            held: frame.held.bits(),
        }
    }
}

impl From<KeyChange> for InputFrame {
    fn from(KeyChange { ms, held }: KeyChange) -> Self {
        Self::new(SongTime::from_ms(ms.into()), Keys::from_bits(held.into()))
    }
}

/// A stretch of one player's [`PressLog`]. Receiving it twice does no harm, so after a drop each
/// side simply sends all that it has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Presses {
    /// [`Round::number`](super::Round::number).
    pub round: u32,
    /// The place of the first of `changes` in the log.
    pub from: u32,
    /// In time order.
    pub changes: Vec<KeyChange>,
    /// With these, the log is complete up to and including this song time.
    pub until_ms: i32,
}

impl Presses {
    /// The `until_ms` of a play that has ended.
    pub const COMPLETE: i32 = i32::MAX;
    /// The `until_ms` that promises nothing.
    pub const UNKNOWN: i32 = i32::MIN;
}

/// All that is known of one player's presses in one round. It only grows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PressLog {
    changes: Vec<KeyChange>,
    until_ms: i32,
}

impl Default for PressLog {
    fn default() -> Self {
        Self {
            changes: Vec::new(),
            until_ms: Presses::UNKNOWN,
        }
    }
}

impl PressLog {
    /// Adds what is new in `presses`, and returns that part, if there is one.
    pub fn add(&mut self, mut presses: Presses) -> Result<Option<Presses>, Refusal> {
        let known = self.changes.len();
        let repeated = (known.checked_sub(presses.from as usize)).ok_or(Refusal::Malformed)?;
        let count = presses.from as usize + presses.changes.len();
        if count > MAX_KEY_CHANGES {
            return Err(Refusal::Malformed);
        }
        let is_old = count < known || count == known && presses.until_ms <= self.until_ms;
        if is_old || self.is_complete() {
            return Ok(None);
        }
        presses.changes.drain(..repeated);
        presses.from = known as u32;
        self.changes.extend(&presses.changes);
        self.until_ms = self.until_ms.max(presses.until_ms);
        Ok(Some(presses))
    }

    /// The whole log as one stretch.
    pub fn whole(&self, round: u32) -> Presses {
        Presses {
            round,
            from: 0,
            changes: self.changes.clone(),
            until_ms: self.until_ms,
        }
    }

    /// In time order.
    pub fn changes(&self) -> &[KeyChange] {
        &self.changes
    }

    /// Its changes from the place `from` on, as the rules read them.
    pub fn frames(&self, from: usize) -> Vec<InputFrame> {
        let changes = self.changes.iter().skip(from);
        changes.map(|&change| change.into()).collect()
    }

    /// Every press up to and including this time is in it.
    pub fn known_until(&self) -> SongTime {
        match self.until_ms {
            Presses::UNKNOWN => SongTime::MIN,
            Presses::COMPLETE => SongTime::MAX,
            ms => SongTime::from_ms(ms.into()),
        }
    }

    /// Whether the play has ended.
    pub fn is_complete(&self) -> bool {
        self.until_ms == Presses::COMPLETE
    }
}
