//! A club's server under load, on loopback: how soon a press is relayed, how many scores it takes,
//! and whether its memory grows. With `--starts`, how closely the game's clients agree on a start.
//!
//! `cargo bench --bench club -- --seconds 300`

mod kit;
#[path = "../../tests/support/players.rs"]
#[expect(dead_code, reason = "no player here has a flaw")]
mod players;
#[path = "../../tests/support/poor_network.rs"]
mod poor_network;
mod rooms;
mod scores;
mod starts;

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use clap::Parser;
use velodon::club::Link;
use velodon::store::songs::{Loaded, Song};

const MEMORY_READINGS: u32 = 10;

#[derive(Parser)]
struct Args {
    /// How long to measure, once all are playing
    #[arg(long, default_value_t = 30)]
    seconds: u32,
    /// Rooms of four players
    #[arg(long, default_value_t = 250)]
    rooms: usize,
    /// Scores a second, each on a new connection, while the rooms play
    #[arg(long, default_value_t = 200)]
    scores: u32,
    /// Measure only how closely songs start together
    #[arg(long)]
    starts: bool,
    /// Passed by cargo
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let args = Args::parse();
    let maps = Path::new(env!("CARGO_MANIFEST_DIR")).join("maps");
    let charts_of = |song| {
        Song::open(&maps.join(song))
            .unwrap()
            .charts()
            .unwrap()
            .playable
    };
    let charts: Vec<Loaded> = ["lantern-run", "goldfish-swing"].map(charts_of).concat();
    if args.starts {
        return starts::measure(&charts[0]);
    }
    // Not the temporary folder, which may be in memory, where a commit costs nothing.
    let home = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let mut server = Command::new(env!("CARGO_BIN_EXE_velodon"))
        .args("club serve --bind 127.0.0.1 --port 0".split(' '))
        .env("VELODON_HOME", home.path())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(server.stdout.take().unwrap()).lines();
    let link: Link = lines.next().unwrap().unwrap().parse().unwrap();

    let plays = scores::prepare(&charts, args.scores * args.seconds);
    let hardest = charts
        .iter()
        .max_by_key(|loaded| loaded.chart.objects.len());
    let crowd = rooms::Crowd::prepare(hardest.unwrap(), args.rooms);
    let from = Instant::now() + rooms::WARM_UP;
    let until = from + Duration::from_secs(args.seconds.into());
    let (relayed, sent) = thread::scope(|scope| {
        let relayed = scope.spawn(|| {
            // This thread holds the stopwatch, so its own waits would count as the server's.
            velodon::engine::hurry_this_thread();
            runtime().block_on(crowd.play(&link, from..until))
        });
        let sent = scope.spawn(|| runtime().block_on(scores::send(plays, &link, from..until)));
        watch(server.id(), from, until);
        (relayed.join(), sent.join())
    });
    server.kill().unwrap();
    server.wait().unwrap();
    relayed.unwrap().print();
    sent.unwrap().print();
}

fn runtime() -> tokio::runtime::Runtime {
    let mut builder = tokio::runtime::Builder::new_current_thread();
    builder.enable_all().build().unwrap()
}

/// Prints the server's memory over time, and its share of a core. Only Linux tells them so.
fn watch(server: u32, from: Instant, until: Instant) {
    const TICKS_PER_SECOND: f64 = 100.0;
    const PAGE_MB: f64 = 4096.0 / 1e6;
    let field = |file: &str, index: usize| -> f64 {
        let text = std::fs::read_to_string(format!("/proc/{file}")).unwrap_or_default();
        text.split(' ')
            .nth(index)
            .map_or(f64::NAN, |number| number.parse().unwrap())
    };
    let busy = |process: &str| [13, 14].map(|index| field(&format!("{process}/stat"), index));
    let busy = || [&server.to_string(), "self"].map(|process| busy(process).iter().sum::<f64>());
    thread::sleep(from.saturating_duration_since(Instant::now()));
    let before = busy();
    let readings = (0..=MEMORY_READINGS).map(|reading| {
        let due = from + (until - from) * reading / MEMORY_READINGS;
        thread::sleep(due.saturating_duration_since(Instant::now()));
        format!("{:.0}", field(&format!("{server}/statm"), 1) * PAGE_MB)
    });
    println!(
        "server's memory, MB: {}",
        readings.collect::<Vec<_>>().join(" ")
    );
    let (after, ticks) = (busy(), (until - from).as_secs_f64() * TICKS_PER_SECOND);
    let [server, own] = [0, 1].map(|index| (after[index] - before[index]) / ticks);
    println!("cores used: {server:.2} by the server, {own:.2} by the simulated players");
}
