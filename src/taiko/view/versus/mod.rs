//! Up to eight plays of one song side by side, and their results.

mod chart;
mod lanes;
mod layout;
mod results;
mod style;

pub use lanes::{LanesView, draw_picture};
pub use layout::{Slot, slot};
pub use results::Scoreboard;
pub use style::{draw_badge, lane_color};
