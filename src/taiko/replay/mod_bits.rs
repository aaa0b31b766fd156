//! The mods in a replay's header.

use super::ReplayError;
use crate::taiko::rules::{Mod, Mods};

/// Touch Device, Spun Out, Autopilot and osu!mania's mods do nothing in taiko.
const UNSUPPORTED: [(u32, &str); 4] = [
    (1 << 21, "Random"),
    (1 << 22, "Cinema"),
    (1 << 23, "Target Practice"),
    (1 << 29, "ScoreV2"),
];

pub fn parse(bits: u32) -> Result<Mods, ReplayError> {
    if let Some((_, name)) = UNSUPPORTED.into_iter().find(|(bit, _)| bits & bit != 0) {
        return Err(ReplayError::UnsupportedMod(name.into()));
    }
    // Nightcore comes with Double Time's bit as well as its own, and Perfect with Sudden Death's.
    let mut left = bits;
    let mut mods = Mods::NONE;
    for one in [Mod::Nightcore, Mod::Perfect].into_iter().chain(Mod::ALL) {
        let own_bit = one
            .replay_bits()
            .checked_ilog2()
            .map_or(0, |highest| 1 << highest);
        if left & own_bit != 0 {
            mods = mods.try_with(one)?;
            left &= !one.replay_bits();
        }
    }
    Ok(mods)
}
