//! The maze's long measurements.
//!
//! ```text
//! cargo bench --bench maze -- scaling
//! cargo bench --bench maze -- campaign
//! cargo bench --bench maze -- escape [MILLIONS OF BALL-STEPS]
//! cargo bench --bench maze -- ticks [SECONDS]
//! ```
//!
//! With no argument it runs all four. It fails if a ball escapes or the tick count is off.

mod rooms;
mod scene;

use std::process::ExitCode;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rooms::Rooms;
use scene::Layout;
use velodon::maze::level::{Level, generate};
use velodon::maze::physics::TICK_RATE;
use velodon::maze::rules::Game;
use velodon::maze::runner::Runner;
use velodon::store::maze::{LevelSet, Origin};

/// Ball radii a second.
const TOP_SPEEDS: [f64; 2] = [1000.0, 10.0];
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
        Some("campaign") => campaign(),
        Some("escape") => escape(amount(100)),
        Some("ticks") => ticks(amount(60)),
        None => scaling() & campaign() & escape(100) & ticks(60),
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

/// The cost of a step with one ball, on the levels of each world.
fn campaign() -> bool {
    let set = LevelSet::open(&Origin::Campaign).expect("the campaign opens");
    for world in set
        .entries()
        .chunk_by(|a, b| a.level.world == b.level.world)
    {
        let nanos = world.iter().map(|entry| scene::time_one_ball(&entry.level));
        let (name, mean) = (
            world[0].level.world.name(),
            nanos.sum::<f64>() / world.len() as f64,
        );
        println!("{name}, {} levels: {mean:.1} ns a step", world.len());
    }
    true
}

/// Throws balls about 144 sealed rooms, hard and gently in turn, and after every step looks for one
/// in a wall, in another ball or in another room.
fn escape(millions: u64) -> bool {
    let (mut rooms, start) = (Rooms::new(2, 12), Instant::now());
    let mut tick = 0;
    while rooms.tally.ball_steps < millions * 1_000_000 {
        let top_speed = TOP_SPEEDS[(tick / (5 * TICK_RATE) % 2) as usize];
        rooms.step(scene::tilt(tick), top_speed);
        tick += 1;
    }
    let (tally, seconds) = (rooms.tally, start.elapsed().as_secs_f64());
    println!(
        "{millions} million ball-steps among moving walls, {} impacts, {} balls crushed: {} escapes and {} overlaps, in {seconds:.1} s",
        tally.impacts, tally.crushed, tally.escapes, tally.overlaps
    );
    tally.escapes + tally.overlaps == 0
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
