//! Balls on a tilted board, in steps of 1/240 s.
//!
//! Lengths are ball radii. A step uses only arithmetic that IEEE 754 defines exactly, in a fixed
//! order, so the same tilts give the same states, bit for bit, on every system.

mod board;
mod constants;
mod crowd;
mod floor;
mod glide;
mod grid;
mod machines;
mod motion;
mod shove;
mod spawn;
mod state;
mod surroundings;
mod sweep;
mod terrain;
mod tilt;
mod triggers;
mod vicinity;

pub use board::Board;
pub use constants::*;
pub(crate) use grid::Grid;
pub use state::{Ball, BallId, BoardState, Circuit, Event, EventKind, Fate, Phase};
pub(crate) use surroundings::{FULL_PUSH, Surroundings};
pub use terrain::Terrain;
pub use tilt::Tilt;
