//! Several plays of one song, compared: who leads, by how much, and where that changed.

mod comparison;
mod pace;
mod standing;

pub use comparison::{Comparison, Lead};
pub use pace::{is_personal, with_speed_of};
pub use standing::{Criterion, Standing};

/// The most plays that are shown side by side.
pub const MAX_LANES: usize = 8;
