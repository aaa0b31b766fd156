//! The party's rules: a ring of players, each with a board, who pass balls to one another; or a
//! team that leans one board.

mod constants;
mod course;
mod game;
mod passing;
mod rounds;
mod state;
mod together;

pub use constants::*;
pub use course::{Course, MazeId, PackError};
pub use game::Ring;
pub use state::{
    Command, Event, Flight, Mode, Phase, Player, RingState, Seat, Settings, Standing, Team,
};
