//! One attempt at one level.

use std::sync::Arc;

use super::recording::Recording;
use crate::maze::level::limits::MAX_GEMS;
use crate::maze::level::{Level, Rules};
use crate::maze::physics::{Ball, Board, BoardState, Event, EventKind, Fate, Tilt};

/// Lives at the start of each level.
pub const LIVES: u8 = 3;

/// How an attempt stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    /// Nothing moves until the first tilt.
    #[default]
    Ready,
    /// The clock is running.
    Playing,
    /// Every ball reached the goal.
    Cleared,
    /// The last life is gone.
    Lost,
}

/// What happened in a tick.
#[derive(Clone, Debug, PartialEq)]
pub enum GameEvent {
    /// Something happened to a ball.
    Ball(Event),
    /// The last ball reached the goal, by this run.
    Cleared(Recording),
    /// The last life was lost.
    Lost,
}

/// All that is shown of an attempt.
#[derive(Clone, Debug, Default)]
pub struct GameState {
    /// `None` only before the first snapshot.
    pub level: Option<Arc<Level>>,
    /// The balls, and the state of every piece.
    pub board: BoardState,
    /// The best run's ball, until it reaches the goal.
    pub ghost: Option<Ball>,
    /// How the attempt stands.
    pub status: Status,
    /// Lives left, where the level's rules count them.
    pub lives: Option<u8>,
    /// Since the first tilt, without pauses.
    pub ticks: u32,
    /// Balls that have yet to reach the goal.
    pub balls_left: usize,
    /// Whether time stands still.
    pub paused: bool,
}

/// One attempt at one level.
#[derive(Debug)]
pub struct Game {
    board: Board,
    /// The best run, made again on a board of its own.
    ghost: Option<(Board, Arc<Recording>)>,
    /// The run that steers in the player's place.
    script: Option<Arc<Recording>>,
    recording: Recording,
    status: Status,
    lives: Option<u8>,
    ticks: u32,
    balls_left: usize,
    paused: bool,
    happened: Vec<Event>,
}

impl Game {
    /// An attempt to get all of `balls` to the goal, against the `best` run so far.
    pub fn new(level: Arc<Level>, balls: usize, best: Option<Arc<Recording>>) -> Self {
        let lives = (level.rules != Rules::Mokomaze).then_some(LIVES);
        let mut board = Board::new(level);
        for _ in 0..balls {
            board.add_ball();
        }
        Self {
            ghost: best.map(|best| (board.clone(), best)),
            board,
            script: None,
            recording: Recording::reserved(),
            status: Status::Ready,
            lives,
            ticks: 0,
            balls_left: balls,
            paused: false,
            happened: Vec::with_capacity(64),
        }
    }

    /// An attempt that makes `run` again, whatever tilts it is given.
    pub fn replaying(level: Arc<Level>, run: Arc<Recording>) -> Self {
        Self {
            script: Some(run),
            ..Self::new(level, 1, None)
        }
    }

    /// Stops or restarts time.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }

    /// Advances by one tick, and adds what happened to `events`.
    pub fn step(&mut self, tilt: Tilt, events: &mut Vec<GameEvent>) {
        let scripted = |run: &Arc<Recording>| run.tilts.get(self.ticks as usize).copied();
        let tilt = self.script.as_ref().and_then(scripted).unwrap_or(tilt);
        if self.paused || (self.status == Status::Ready && tilt == Tilt::LEVEL) {
            return;
        }
        self.step_ghost();
        if matches!(self.status, Status::Cleared | Status::Lost) {
            return self.wind_down();
        }
        self.status = Status::Playing;
        self.recording.push(tilt);
        self.ticks = self.recording.ticks;
        self.board.step(tilt, &mut self.happened);
        for event in self.happened.drain(..) {
            match event.kind {
                EventKind::Sank(Fate::Goal) => self.balls_left -= 1,
                EventKind::Sank(_) => self.lives = self.lives.map(|lives| lives.saturating_sub(1)),
                EventKind::Gem(gem) if gem < MAX_GEMS => self.recording.gems |= 1 << gem,
                _ => {}
            }
            events.push(GameEvent::Ball(event));
        }
        if self.balls_left == 0 {
            self.status = Status::Cleared;
            events.push(GameEvent::Cleared(std::mem::take(&mut self.recording)));
        } else if self.lives == Some(0) {
            self.status = Status::Lost;
            events.push(GameEvent::Lost);
        }
    }

    /// Overwrites `state`, without allocating once it has held this level.
    pub fn snapshot(&self, state: &mut GameState) {
        state.level = Some(Arc::clone(self.board.level()));
        state.board.clone_from(self.board.state());
        let racing = self
            .ghost
            .iter()
            .filter(|(board, best)| board.state().tick < best.tilts.len() as u64);
        state.ghost = racing
            .filter_map(|(board, _)| board.state().balls.first().copied())
            .next();
        (state.status, state.lives, state.ticks) = (self.status, self.lives, self.ticks);
        (state.balls_left, state.paused) = (self.balls_left, self.paused);
    }

    fn step_ghost(&mut self) {
        if let Some((board, best)) = &mut self.ghost
            && let Some(&tilt) = best.tilts.get(board.state().tick as usize)
        {
            board.step(tilt, &mut self.happened);
            self.happened.clear();
        }
    }

    /// After the end the board levels out, and what is sinking sinks for good.
    fn wind_down(&mut self) {
        self.board.step(Tilt::LEVEL, &mut self.happened);
        for event in self
            .happened
            .drain(..)
            .filter(|event| event.kind == EventKind::Spawned)
        {
            self.board.remove_ball(event.ball);
        }
    }
}
