//! From starting the game to its home screen, against a bare wgpu window. Needs Xvfb and xdotool.
//!
//! ```text
//! cargo bench --bench first_frame -- [RUNS] [HOME]
//! ```
//!
//! Both are watched from outside, in the X server's own frame buffer. `HOME` adds the game with a
//! large library. If that folder does not exist, it is given 100,000 difficulties made from the
//! maps in `VELODON_CORPUS`.

mod bare;
mod select;
#[path = "../library/songs.rs"]
mod songs;
#[path = "../../tests/support/mod.rs"]
mod support;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use support::desktop::{Desktop, Process};
use support::velodon;
use support::xvfb::Screen;
use velodon::store::home::Home;
use velodon::store::settings::SettingsFile;

const WIDTH: u32 = 1280;
const HEIGHT: u32 = 720;
const BARE: &str = "--bare-window";
const LARGE_LIBRARY: usize = 100_000;
/// The library holds no notes, so each map keeps only this many, which saves gigabytes.
const OBJECTS_KEPT: usize = 16;

fn main() {
    let mut arguments = std::env::args()
        .skip(1)
        .filter(|argument| argument != "--bench");
    let runs = match arguments.next().as_deref() {
        Some(BARE) => return bare::run(),
        runs => runs.map_or(15, |runs| runs.parse().expect("RUNS is a number")),
    };
    let screen = Screen::start(WIDTH, HEIGHT);
    let desktop = Desktop::on(&screen.server);
    let mut homes = vec![("no songs", desktop.home())];
    if let Some(large) = arguments.next().map(PathBuf::from) {
        fill_if_new(&large);
        homes.push(("large library", large));
    }
    let mut bare = desktop.command(std::env::current_exe().unwrap().to_str().unwrap());
    // The game switches this layer of Mesa's off too.
    bare.arg(BARE).env("NODEVICE_SELECT", "1");
    let mut entrants = vec![("bare wgpu window".to_owned(), bare, Vec::new())];
    for (name, home) in &homes {
        entrants.push((
            format!("home screen, {name}"),
            game(&desktop, home),
            Vec::new(),
        ));
    }
    for _ in 0..runs {
        for (_, command, times) in &mut entrants {
            times.push(until_lit(command, &screen).0);
        }
    }
    let bare_ms = median_ms(&mut entrants[0].2);
    for (name, _, times) in &mut entrants {
        let ms = median_ms(times);
        println!(
            "{name:<28} {ms:>7.1} ms  {:.2} times the bare window",
            ms / bare_ms
        );
    }
    for (name, home) in &homes {
        println!("song select, {name}");
        select::measure(&desktop, until_lit(&mut game(&desktop, home), &screen));
    }
}

fn game(desktop: &Desktop, home: &Path) -> Command {
    let settings = SettingsFile::of(&Home::at(home));
    settings
        .change(|settings| settings.first_run_done = true)
        .unwrap();
    let mut command = desktop.command(env!("CARGO_BIN_EXE_velodon"));
    command.env("VELODON_HOME", home);
    command
}

fn fill_if_new(home: &Path) {
    if home.exists() {
        return;
    }
    let folder = home.join("Large");
    songs::write(&folder, LARGE_LIBRARY, OBJECTS_KEPT);
    let run =
        |command: &mut Command| assert!(command.stdout(Stdio::null()).status().unwrap().success());
    run(velodon(home).args(["library", "add"]).arg(folder));
    run(velodon(home).args([
        "library",
        "list",
        "--stars",
        "--converts",
        "nothing-is-called-this",
    ]));
}

fn median_ms(times: &mut [Duration]) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1000.0
}

/// How long `command` takes to draw more than black in the bottom row, which is drawn last.
fn until_lit(command: &mut Command, screen: &Screen) -> (Duration, Process) {
    let wait_until = |is_reached: fn([u8; 3]) -> bool| {
        let since = Instant::now();
        while !is_reached(screen.pixels::<1>(WIDTH / 2, HEIGHT - 1)[0]) {
            assert!(since.elapsed().as_secs() < 60, "nothing was drawn");
            std::thread::sleep(Duration::from_micros(500));
        }
        Instant::now()
    };
    let start = wait_until(|pixel| pixel == Screen::UNDRAWN);
    let process = Process::spawn(command.stderr(Stdio::null()));
    let lit = wait_until(|pixel| pixel != Screen::UNDRAWN && pixel != [0; 3]);
    (lit - start, process)
}
