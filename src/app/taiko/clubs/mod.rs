//! A joined club: its rooms, and whether it is sent plays. Its boards are in song select.

mod screen;

pub use screen::ClubScreen;
