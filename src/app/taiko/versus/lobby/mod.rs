//! The lobby of one song: players join by a strike, choose how they play, and add rivals.

mod capture;
mod player_dialog;
mod rival_dialog;
mod roster;
mod rows;
mod screen;

pub use screen::LobbyScreen;
