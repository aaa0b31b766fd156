//! One player's game on the thread.

use super::Simulation;
use crate::maze::physics::Tilt;
use crate::maze::rules::{Game, GameEvent, GameState};

/// An order to a running [`Game`].
#[derive(Debug)]
pub enum GameCommand {
    /// Gives up the attempt for this one.
    Replace(Box<Game>),
    /// Stops or restarts time.
    Pause(bool),
}

impl Simulation for Game {
    type Input = Tilt;
    type Command = GameCommand;
    type State = GameState;
    type Event = GameEvent;

    fn command(&mut self, command: GameCommand, _: &mut Vec<GameEvent>) {
        match command {
            GameCommand::Replace(game) => *self = *game,
            GameCommand::Pause(paused) => self.set_paused(paused),
        }
    }

    fn step(&mut self, tilt: &Tilt, events: &mut Vec<GameEvent>) {
        Game::step(self, *tilt, events);
    }

    fn snapshot(&self, state: &mut GameState) {
        Game::snapshot(self, state);
    }
}
