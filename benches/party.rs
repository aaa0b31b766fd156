//! A full room against a headless host, on loopback: how soon tilt reaches the physics, whether
//! ticks are lost, and whether memory grows.
//!
//! `cargo bench --bench party -- --seconds 300`

#[allow(dead_code)]
#[path = "../tests/party/client.rs"]
mod client;

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use clap::Parser;
use serde_json::Value;
use velodon::maze::physics::TICK_SECONDS;
use velodon::maze::ring::SEATS;

use client::{Link, Phone};

const SEND_HZ: f64 = 60.0;
/// Each phone's clock is a little different, so that its tilts arrive at every phase of a tick.
const CLOCK_ERROR: f64 = 0.0002;
const MEMORY_READINGS: u32 = 10;
const TARGET_MS: f64 = TICK_SECONDS * 1000.0 + 2.0;

#[derive(Parser)]
struct Args {
    /// How long to play
    #[arg(long, default_value_t = 20)]
    seconds: u32,
    /// Passed by cargo
    #[arg(long, hide = true)]
    bench: bool,
}

/// One tilt's journey, in milliseconds.
struct Journey {
    sent: f64,
    round_trip: f64,
    /// From its arrival to the tick that used it. `None` if the next overtook it, or came too soon
    /// for the host to say.
    wait: Option<f64>,
}

#[derive(Default)]
struct Tally {
    waits: Vec<f64>,
    round_trips: Vec<f64>,
    bounds: Vec<f64>,
    missing_frames: u64,
}

fn main() {
    let length = Duration::from_secs(Args::parse().seconds.into());
    let home = tempfile::tempdir().unwrap();
    let mut host = Command::new(env!("CARGO_BIN_EXE_velodon"))
        .args(["maze", "party", "--headless", "--json", "--endless"])
        .args(["--bind", "127.0.0.1", "--port", "0"])
        .env("VELODON_HOME", home.path())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (printed, lines) = mpsc::channel::<Value>();
    let output = BufReader::new(host.stdout.take().unwrap());
    thread::spawn(move || {
        let mut parsed = output
            .lines()
            .map(|line| serde_json::from_str(&line.unwrap()).unwrap());
        parsed.try_for_each(|line| printed.send(line))
    });
    let link = Link::new(lines.recv().unwrap()["url"].as_str().unwrap(), home.path());

    let phones: Vec<_> = (0..SEATS)
        .map(|index| {
            let phone = link.join("Load");
            thread::spawn(move || play(phone, index, length))
        })
        .collect();
    let memory: Vec<_> = (0..MEMORY_READINGS)
        .map(|_| {
            thread::sleep(length / MEMORY_READINGS);
            resident_kib(host.id())
        })
        .collect();
    let mut tally = Tally::default();
    for phone in phones {
        let (journeys, missing_frames) = phone.join().unwrap();
        tally.add(&journeys);
        tally.missing_frames += missing_frames;
    }
    writeln!(host.stdin.as_ref().unwrap(), "status\nquit").unwrap();
    let status = lines.iter().find(|line| line["event"] == "status").unwrap();
    host.wait().unwrap();

    println!(
        "{SEATS} phones at {SEND_HZ} Hz for {length:?}: {} tilts",
        tally.round_trips.len()
    );
    report("arrival to tick", tally.waits);
    report("round trip", tally.round_trips);
    report("sending to tick, at most", tally.bounds);
    println!("target for p99: {TARGET_MS:.2} ms");
    println!("ticks: {}, lost: {}", status["ticks"], status["ticks_lost"]);
    println!("frames that a phone missed: {}", tally.missing_frames);
    println!("host's resident KiB at each tenth: {}", memory.join(" "));
}

/// Swirls the board, and returns each tilt's journey and the number of frames that never came.
fn play(mut phone: Phone, index: usize, length: Duration) -> (Vec<Journey>, u64) {
    let period = Duration::from_secs_f64((1.0 + CLOCK_ERROR * (index + 1) as f64) / SEND_HZ);
    let began = Instant::now();
    let now_ms = || began.elapsed().as_secs_f64() * 1000.0;
    let (mut journeys, mut missing) = (Vec::<Journey>::new(), 0);
    let mut due = period * index as u32 / SEATS as u32;
    while due < length {
        thread::sleep(due.saturating_sub(began.elapsed()));
        let (sine, cosine) = (due.as_secs_f64() * (0.7 + 0.1 * index as f64)).sin_cos();
        let (known, sent) = (phone.frame["tick"].as_u64().unwrap(), now_ms());
        let update = phone.play(0.4 * cosine, 0.4 * sine);
        journeys.push(Journey {
            sent,
            round_trip: now_ms() - sent,
            wait: None,
        });
        let number = |key| update["applied"][key].as_u64().unwrap();
        if let Some(applied) = number("sequence").checked_sub(1) {
            journeys[applied as usize].wait = Some(number("wait_us") as f64 / 1000.0);
        }
        if known > 0 {
            let owed = (phone.frame["tick"].as_u64().unwrap() - known) / 2;
            missing += owed - update["frames"].as_array().unwrap().len() as u64;
        }
        // As a browser's timer does, it drops the turns that it has missed.
        while due <= began.elapsed() {
            due += period;
        }
    }
    (journeys, missing)
}

impl Tally {
    /// The way to the host takes less than the round trip, so that plus the wait bounds the whole.
    /// A tilt with no known wait counts until the tick that used a later one.
    fn add(&mut self, journeys: &[Journey]) {
        let mut used_by = None;
        for journey in journeys.iter().rev() {
            if let Some(wait) = journey.wait {
                used_by = Some(journey.sent + journey.round_trip + wait);
                self.waits.push(wait);
            }
            self.round_trips.push(journey.round_trip);
            self.bounds.extend(used_by.map(|at| at - journey.sent));
        }
    }
}

fn report(what: &str, mut times: Vec<f64>) {
    times.sort_by(f64::total_cmp);
    let [p50, p99, max] =
        [0.5, 0.99, 1.0].map(|share| times[((times.len() - 1) as f64 * share) as usize]);
    println!("{what:<26} p50 {p50:6.2}  p99 {p99:6.2}  max {max:7.2} ms");
}

/// A question mark except on Linux.
fn resident_kib(process: u32) -> String {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"));
    line.and_then(|line| line.split_whitespace().next())
        .unwrap_or("?")
        .to_owned()
}
