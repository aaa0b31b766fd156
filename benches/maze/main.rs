//! The maze's long measurements.
//!
//! ```text
//! cargo bench --bench maze -- scaling
//! cargo bench --bench maze -- escape [MILLIONS OF BALL-STEPS]
//! cargo bench --bench maze -- ticks [SECONDS]
//! ```
//!
//! With no argument it runs all three. It fails if a ball escapes or the tick count is off.

mod scene;

use std::f64::consts::TAU;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::DVec2;
use scene::Layout;
use velodon::maze::level::{Disc, Level, Wall, generate};
use velodon::maze::physics::{Board, TICK_RATE};
use velodon::maze::rules::Game;
use velodon::maze::runner::Runner;

/// Ball radii a second.
const TOP_SPEED: f64 = 1000.0;
const ROOM: f64 = 20.0;
const ROOMS_A_SIDE: u32 = 12;
const STALL: Duration = Duration::from_millis(200);

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| argument != "--bench")
        .collect();
    let amount = |usual| {
        arguments
            .get(1)
            .map_or(usual, |text| text.parse().expect("a whole number"))
    };
    let passed = match arguments.first().map(String::as_str) {
        Some("scaling") => scaling(),
        Some("escape") => escape(amount(100)),
        Some("ticks") => ticks(amount(60)),
        None => scaling() & escape(100) & ticks(60),
        // A filter that was meant for another benchmark.
        Some(_) => true,
    };
    ExitCode::from(u8::from(!passed))
}

/// The cost of a step as the board, its walls and its balls grow together.
fn scaling() -> bool {
    for layout in [Layout::Maze, Layout::Heaps] {
        for balls in [100, 300, 1000, 3000, 10_000] {
            let walls = balls * 2 / 5;
            let [median, p99] = scene::time_board(scene::board(layout, walls, balls));
            let each = median * 1000.0 / balls as f64;
            println!(
                "{layout:?}, {walls} walls, {balls} balls: {median:.1} µs a step (p99 {p99:.1}), {each:.0} ns a ball"
            );
        }
    }
    true
}

/// Sealed rooms with walls of no thickness, each with a slanted wall and a post in it.
fn rooms(random: &mut fastrand::Rng) -> Level {
    let side = ROOM * f64::from(ROOMS_A_SIDE);
    let mut level = Level::enclosed(DVec2::splat(side), 0.0);
    for line in (1..ROOMS_A_SIDE).map(|line| ROOM * f64::from(line)) {
        level.walls.push(Wall::line(
            DVec2::new(line, 0.0),
            DVec2::new(line, side),
            0.0,
        ));
        level.walls.push(Wall::line(
            DVec2::new(0.0, line),
            DVec2::new(side, line),
            0.0,
        ));
    }
    for room in 0..ROOMS_A_SIDE * ROOMS_A_SIDE {
        let corner = DVec2::new((room % ROOMS_A_SIDE).into(), (room / ROOMS_A_SIDE).into()) * ROOM;
        let mut point = || corner + DVec2::new(random.f64(), random.f64()) * ROOM;
        level.walls.push(Wall::line(point(), point(), 0.3));
        level.walls.push(Wall::post(Disc::new(point(), 0.8)));
    }
    level
}

/// Throws balls about sealed rooms, and after every step looks for one in a wall or another room.
fn escape(millions: u64) -> bool {
    let mut random = fastrand::Rng::with_seed(2);
    let mut board = Board::new(Arc::new(rooms(&mut random)));
    while board.state().balls.len() < 1000 {
        board.add_ball_at(
            DVec2::new(random.f64(), random.f64()) * board.level().size,
            DVec2::ZERO,
        );
    }
    let room = |position: DVec2| (position / ROOM).floor();
    let homes: Vec<_> = board
        .state()
        .balls
        .iter()
        .map(|ball| (ball.id, room(ball.position)))
        .collect();
    let (start, mut events, mut escapes, mut impacts) = (Instant::now(), Vec::new(), 0, 0);
    for tick in 0..millions * 1000 {
        for _ in 0..10 {
            let velocity = DVec2::from_angle(random.f64() * TAU) * TOP_SPEED * random.f64();
            board.throw(homes[random.usize(..homes.len())].0, velocity);
        }
        board.step(scene::tilt(tick as u32), &mut events);
        impacts += events.drain(..).count();
        let balls = board.state().balls.iter().zip(&homes);
        escapes += balls
            .filter(|(ball, home)| {
                room(ball.position) != home.1 || board.terrain().clearance(ball.position, 0.1) < 0.0
            })
            .count();
    }
    let seconds = start.elapsed().as_secs_f64();
    println!(
        "{millions} million ball-steps, {impacts} impacts: {escapes} escapes or overlaps with a wall, in {seconds:.1} s"
    );
    escapes == 0
}

/// Counts the thread's ticks against the wall clock, with a smooth reader and with one that stalls.
fn ticks(seconds: u64) -> bool {
    let run = |stall: Duration| {
        let level = Level {
            holes: Vec::new(),
            goals: Vec::new(),
            raptors: Vec::new(),
            ..generate(1, 10)
        };
        let (mut runner, mut steering) =
            Runner::start(Game::new(Arc::new(level), 8, None)).expect("a thread starts");
        let (start, end) = (runner.started(), Duration::from_secs(seconds));
        while let Some(left) = end.checked_sub(start.elapsed()) {
            let tick = runner.frame().counters.ticks;
            steering.set(scene::tilt(tick as u32));
            while runner.next_event().is_some() {}
            // A slow frame keeps its core busy.
            let stalled = Duration::from_millis(400)..Duration::from_millis(400) + stall;
            while stalled.contains(&Duration::new(0, start.elapsed().subsec_nanos())) {}
            std::thread::sleep(
                left.min(Duration::from_millis(4))
                    .min(end.saturating_sub(start.elapsed())),
            );
        }
        let (counters, expected) = (runner.frame().counters, seconds * u64::from(TICK_RATE));
        println!(
            "{seconds} s, frames stalled {stall:?} a second: {} ticks of {expected}, {} skipped, the latest by {:.1?}",
            counters.ticks, counters.skipped, counters.worst_lateness
        );
        counters.ticks.abs_diff(expected) <= 2
    };
    run(Duration::ZERO) & run(STALL)
}
