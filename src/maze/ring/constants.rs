//! The numbers in the party's rules.

use crate::maze::physics::{SINK_TICKS, TICK_RATE};

/// The most players.
pub const SEATS: usize = 16;
/// The most balls on one board.
pub const MAX_BALLS: u8 = 8;
/// Lives at the start, after a goal and after being out.
pub const LIVES: u8 = 3;
/// How long a round lasts unless the host says otherwise.
pub(crate) const ROUND_SECONDS: u32 = 180;
/// How long a passed ball is in the air.
pub const FLIGHT_TICKS: u32 = TICK_RATE;
/// How long a board stays empty before it is given a ball.
pub(crate) const REFILL_TICKS: u32 = 2 * TICK_RATE;
/// How long a player is out.
pub(crate) const OUT_TICKS: u32 = 5 * TICK_RATE;
/// How long the boards are shown, still, before a round.
pub(crate) const COUNTDOWN_TICKS: u32 = 3 * TICK_RATE;
/// How long everyone must have been ready before a round begins.
pub const READY_TICKS: u32 = 3 * TICK_RATE;
/// With no host, how long after the last arrival or the last round the next round begins.
pub const UNATTENDED_TICKS: u32 = 30 * TICK_RATE;
/// Just short of the tick at which a board would restart the sunken ball by itself.
pub(super) const SETTLING_TICKS: u32 = SINK_TICKS - 1;
/// The most keys, gems, raptors, switches, doors, moving walls or fans in a level of a pack. Phones
/// are told of each one 120 times a second.
pub const MAX_PIECES: usize = 64;
/// The most walls, bumpers and holes in a level of a pack.
pub const MAX_SCENERY: usize = 5000;
