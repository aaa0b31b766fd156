//! The figures as a skin's layout arranges them, in osu!lazer's way.
//!
//! Each part draws itself from (0, 0) at its own size and returns that size, which is lazer's so
//! that anchors and origins agree. What lazer draws with art of its own is drawn in ours.

mod bars;
mod figures;
mod format;
mod items;
mod part;
mod trimmings;
mod usual;

pub use format::{new_component, up_to_date};
pub use items::{LaidOut, shows_pp};
pub use part::{ADDABLE, Part, is_drawn, name_of};
pub use usual::{SECTIONS, TAIKO, usual_section};
