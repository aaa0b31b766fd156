//! Small levels and ways to play them.

use std::sync::Arc;

use glam::DVec2;
use velodon::maze::level::{Entry, Level, LevelError, Pack};
use velodon::maze::physics::{Ball, Board, EventKind, Tilt};
use velodon::maze::rules::{Game, GameEvent, GameState};

pub const RIGHT: Tilt = Tilt { x: 19_660, y: 0 };

pub fn read(bytes: impl AsRef<[u8]>) -> Result<Vec<Entry>, LevelError> {
    let mut pack = Pack::default();
    pack.read("file", bytes.as_ref())
        .map(|()| pack.entries().to_vec())
}

/// The one level of a file in our format, whose first line is added.
pub fn level(text: &str) -> Level {
    read(format!("velodon maze 1\n{text}"))
        .unwrap()
        .remove(0)
        .level
}

/// A corridor along which `row` is drawn.
pub fn corridor(row: &str) -> Level {
    let side = "-".repeat(row.len());
    level(&format!("+{side}+\n|{row}|\n+{side}+"))
}

pub fn open_floor(side: f64) -> Level {
    Level::enclosed(DVec2::splat(side), 0.0)
}

pub fn board_with(level: Level, balls: &[([f64; 2], [f64; 2])]) -> Board {
    let mut board = Board::new(Arc::new(level));
    for &(position, velocity) in balls {
        board
            .add_ball_at(position.into(), velocity.into())
            .expect("room for the ball");
    }
    board
}

pub fn started(level: Level) -> Board {
    let mut board = Board::new(Arc::new(level));
    board.add_ball();
    board
}

pub fn ball(board: &Board) -> Ball {
    board.state().balls[0]
}

pub fn hold(board: &mut Board, tilt: Tilt, ticks: u32) -> Vec<EventKind> {
    let mut events = Vec::new();
    (0..ticks).for_each(|_| board.step(tilt, &mut events));
    events.iter().map(|event| event.kind).collect()
}

/// Steps until an event matches, and returns it.
#[track_caller]
pub fn hold_until(board: &mut Board, tilt: Tilt, wanted: impl Fn(&EventKind) -> bool) -> EventKind {
    (0..5000)
        .find_map(|_| hold(board, tilt, 1).into_iter().find(&wanted))
        .expect("the event")
}

pub fn play(game: &mut Game, tilts: impl IntoIterator<Item = Tilt>) -> (GameState, Vec<GameEvent>) {
    let (mut state, mut events) = (GameState::default(), Vec::new());
    tilts
        .into_iter()
        .for_each(|tilt| game.step(tilt, &mut events));
    game.snapshot(&mut state);
    (state, events)
}
