//! Rooms: matches against other machines.
//!
//! The menu makes a [`RoomClient`](crate::club::client::RoomClient), and the room's screen keeps it
//! for the whole stay. That screen draws the lobby from the room's state alone, so it is right
//! after any drop. It opens song select to pick, and the versus screen for each round.

mod choices;
mod menu;
mod people;
mod results;
mod round;
mod screen;
mod song;
mod stay;
mod words;

pub use menu::RoomsMenu;
pub use screen::RoomScreen;
