//! Song select.

mod bests;
mod card;
mod carousel;
mod club_board;
mod collections;
mod command;
mod footer;
mod goal;
mod launcher;
mod listing;
mod mod_keys;
pub(super) mod mod_picker;
mod options;
mod pattern_marks;
mod pictures;
mod preview;
mod rows;
mod score_line;
mod score_list;
mod screen;
mod search;
mod steering;

pub use screen::SongSelect;
