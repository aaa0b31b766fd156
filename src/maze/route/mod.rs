//! Whether a level can be finished, and by which way.

mod jump;
mod lattice;
mod layers;
mod moves;
mod path;
mod reach;
mod search;
mod wiring;

pub(crate) use path::bolder_plans;
pub use path::{Leg, NoPlan, plan};
pub use reach::{Blockage, Unreached, blockage, check, solve};
