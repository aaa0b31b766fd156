//! The scenes that our physics and its peers are timed on.

use std::f64::consts::TAU;
use std::sync::Arc;
use std::time::Instant;

use glam::DVec2;
use velodon::maze::level::{Level, Recipe, WALL_THICKNESS, Wall};
use velodon::maze::physics::{Board, TICK_RATE, Tilt};

/// Ticks that are timed: two turns of the tilt.
const TICKS: u32 = 2400;
/// Ticks before them, in which the balls gather.
const WARM_UP: u32 = 600;

/// How the walls stand.
#[derive(Clone, Copy, Debug)]
pub enum Layout {
    /// A maze, whose corners gather the balls in small groups.
    Maze,
    /// Short slanted walls in a box, where the balls form deep heaps.
    Heaps,
}

/// A board with exactly `walls` walls and `balls` balls at seeded places. Its area grows with `walls`.
pub fn board(layout: Layout, walls: usize, balls: usize) -> Board {
    let mut random = fastrand::Rng::with_seed(1);
    let mut level = match layout {
        Layout::Maze => {
            let side = (2.2 * walls as f64).sqrt() as u32 + 1;
            let recipe = Recipe {
                columns: side,
                rows: side,
                pitch: 6.5,
                holes: 0.0,
                keys: 0,
                raptors: 0,
            };
            Level {
                goals: Vec::new(),
                checkpoints: Vec::new(),
                ..recipe.build(1)
            }
        }
        Layout::Heaps => {
            let side = (walls as f64).sqrt().ceil() as usize;
            let mut level = Level::enclosed(DVec2::splat(9.0 * side as f64), WALL_THICKNESS);
            level.walls.extend((0..side * side).map(|index| {
                let centre = (DVec2::new((index % side) as f64, (index / side) as f64) + 0.5) * 9.0;
                let reach = DVec2::from_angle(random.f64() * TAU) * 1.5;
                Wall::line(centre - reach, centre + reach, WALL_THICKNESS)
            }));
            level
        }
    };
    assert!(level.walls.len() >= walls);
    level.walls.truncate(walls);
    let size = level.size;
    let mut board = Board::new(Arc::new(level));
    while board.state().balls.len() < balls {
        board.add_ball_at(DVec2::new(random.f64(), random.f64()) * size, DVec2::ZERO);
    }
    board
}

/// A full tilt that goes round once in five seconds.
pub fn tilt(tick: u32) -> Tilt {
    Tilt::from_stick(DVec2::from_angle(
        TAU * f64::from(tick) / f64::from(5 * TICK_RATE),
    ))
}

/// The median and the 99th percentile of `step`'s time, in microseconds.
pub fn time(mut step: impl FnMut(Tilt)) -> [f64; 2] {
    let mut micros: Vec<f64> = (0..WARM_UP + TICKS)
        .map(|tick| {
            let (tilt, start) = (tilt(tick), Instant::now());
            step(tilt);
            start.elapsed().as_secs_f64() * 1e6
        })
        .collect();
    let timed = &mut micros[WARM_UP as usize..];
    timed.sort_by(f64::total_cmp);
    [50, 99].map(|percent| timed[timed.len() * percent / 100])
}

/// [`time`] for our own board.
pub fn time_board(mut board: Board) -> [f64; 2] {
    let mut events = Vec::new();
    time(|tilt| {
        events.clear();
        board.step(tilt, &mut events);
    })
}

/// The nanoseconds of a step with one ball on `level` without its goals, in the quickest of some runs.
pub fn time_one_ball(level: &Level) -> f64 {
    let goals = Vec::new();
    let mut fresh = Board::new(Arc::new(Level {
        goals,
        ..level.clone()
    }));
    fresh.add_ball();
    let tilts: Vec<Tilt> = (0..TICKS).map(tilt).collect();
    let run = |_| {
        let (mut board, mut events) = (fresh.clone(), Vec::new());
        let start = Instant::now();
        tilts.iter().for_each(|&tilt| board.step(tilt, &mut events));
        start.elapsed().as_secs_f64() * 1e9 / f64::from(TICKS)
    };
    (0..50).map(run).fold(f64::INFINITY, f64::min)
}
