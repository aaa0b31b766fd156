//! Trying each stage of a route until it works.

use std::sync::Arc;

use super::course::{self, Task};
use super::pilot::Pilot;
use crate::maze::level::Level;
use crate::maze::physics::{Board, EventKind, Fate, TICK_RATE, Tilt};
use crate::maze::route::{self, Leg, NoPlan};

/// Gold, silver and bronze, as multiples of the bot's time.
const MEDAL_FACTORS: [f64; 3] = [1.25, 1.75, 2.6];
/// Shares of the planned speed, in the order they are tried.
const PACES: [f64; 4] = [1.0, 0.75, 0.5, 0.3];
const WAIT_TICKS: usize = TICK_RATE as usize / 4;
/// Waits before giving a stage up, on a level where things come and go.
const MAX_WAITS: usize = 80;
/// A stage is given up when the ball gets no further along it for this long.
const STUCK_TICKS: usize = 4 * TICK_RATE as usize;

/// Why the bot did not finish a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GaveUp {
    /// It has no route to follow.
    #[error(transparent)]
    NoPlan(#[from] NoPlan),
    /// At every pace it lost the ball or got stuck.
    #[error("it could not follow its route")]
    Steering,
}

/// The tilts, one a tick, that take a ball from the start of `level` to its goal with no life lost.
pub fn play(level: &Arc<Level>) -> Option<Vec<Tilt>> {
    try_to_play(level).ok()
}

/// Like [`play`], but says why there is no run.
pub fn try_to_play(level: &Arc<Level>) -> Result<Vec<Tilt>, GaveUp> {
    let mut board = Board::new(Arc::clone(level));
    board.add_ball();
    let first = route::plan(board.terrain())?;
    let mut plans = std::iter::once(first).chain(route::bolder_plans(board.terrain()));
    plans
        .find_map(|legs| follow(&board, legs))
        .ok_or(GaveUp::Steering)
}

/// The tilts that take the ball on `board` along `legs` to the goal.
fn follow(board: &Board, legs: Vec<Leg>) -> Option<Vec<Tilt>> {
    let (level, stages) = (board.level(), course::stages(board.terrain(), legs));
    let mut run = Run {
        pilot: Pilot::new(level.start),
        board: board.clone(),
        tilts: Vec::new(),
        finished: false,
    };
    let waits = if course::is_still(level) {
        1
    } else {
        MAX_WAITS
    };
    let mut tilts = Vec::new();
    for stage in &stages {
        run = run.practise(stage, waits)?;
        tilts.append(&mut run.tilts);
        if run.finished {
            return Some(tilts);
        }
    }
    None
}

/// The seconds for gold, silver and bronze that follow from the bot's run, rounded up to halves.
pub fn medals(run: &[Tilt]) -> [f64; 3] {
    let seconds = run.len() as f64 / f64::from(TICK_RATE);
    MEDAL_FACTORS.map(|factor| (2.0 * seconds * factor).ceil() / 2.0)
}

#[derive(Clone)]
struct Run {
    board: Board,
    pilot: Pilot,
    tilts: Vec<Tilt>,
    finished: bool,
}

impl Run {
    /// Tries `stage` at each pace after each wait, and keeps the first try that works, or the
    /// quickest where the ball can be held up.
    fn practise(mut self, stage: &[Task], waits: usize) -> Option<Self> {
        let (spot, is_choosy) = (
            self.pilot.position(),
            course::can_hold_up(self.board.level()),
        );
        let mut best: Option<Self> = None;
        for _ in 0..waits {
            for pace in PACES {
                let limit = best.as_ref().map_or(usize::MAX, |best| best.tilts.len());
                if let Some(run) = self.clone().attempt(stage, pace, limit) {
                    if !is_choosy {
                        return Some(run);
                    }
                    best = Some(run);
                    break;
                }
            }
            let is_late = |ticks| best.as_ref().is_some_and(|best| ticks >= best.tilts.len());
            let waited = (0..WAIT_TICKS).try_for_each(|_| self.tick(self.pilot.hold(spot)));
            if waited.is_none() || is_late(self.tilts.len()) {
                break;
            }
        }
        best
    }

    /// Nothing if the ball is lost or stuck, or if it has taken `limit` ticks.
    fn attempt(mut self, stage: &[Task], pace: f64, limit: usize) -> Option<Self> {
        for task in stage {
            let (mut progress, mut idle) = (0, 0);
            while !self.finished && !self.pilot.has_done(task, progress, self.board.state()) {
                let before = progress;
                let tilt = self.pilot.steer(task, &mut progress, pace);
                idle = if progress > before { 0 } else { idle + 1 };
                self.tick(tilt)?;
                if idle >= STUCK_TICKS || self.tilts.len() >= limit {
                    return None;
                }
            }
        }
        Some(self)
    }

    /// Nothing if the ball is lost.
    fn tick(&mut self, tilt: Tilt) -> Option<()> {
        let mut events = Vec::new();
        self.board.step(tilt, &mut events);
        self.tilts.push(tilt);
        self.board.state().balls.first()?;
        self.pilot.observe(&self.board);
        for event in events {
            match event.kind {
                EventKind::Sank(Fate::Goal) => self.finished = true,
                EventKind::Sank(_) => return None,
                _ => {}
            }
        }
        Some(())
    }
}
