//! Song select, for a player who goes there at once and scrolls.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::support::desktop::{Desktop, Process};
use crate::support::wait_for;

const SCROLLING: [&str; 3] = [
    "key --repeat 100 --delay 15 Right",
    "key --repeat 100 --delay 15 Page_Down",
    "mousemove 1000 400 click --repeat 100 --delay 15 5",
];

/// `game` has just shown its home screen, `until_home` after it was started.
pub fn measure(desktop: &Desktop, (until_home, game): (Duration, Process)) {
    let since_home = Instant::now();
    let window = desktop.xdotool("search --onlyvisible --name Velodon");
    desktop.xdotool(&format!("windowfocus --sync {window} key Return"));
    wait_for("the list", || {
        let title = desktop.xdotool(&format!("getwindowname {window}"));
        title.contains("Song select: ").then_some(())
    });
    let filled = until_home + since_home.elapsed();
    println!(
        "  the list is filled {} ms after the start",
        filled.as_millis()
    );

    let process = PathBuf::from(format!("/proc/{}", game.0.id()));
    let mut threads = fs::read_dir(process.join("task"))
        .unwrap()
        .map(|task| task.unwrap().path());
    let is_frame =
        |task: &PathBuf| fs::read(task.join("comm")).is_ok_and(|name| name == b"frame\n");
    let frame = threads.find(is_frame).unwrap();
    let bytes_read = || [&frame, &process].map(|reader| figure(&reader.join("io"), "rchar:"));
    let before = bytes_read();
    for input in SCROLLING {
        desktop.xdotool(input);
    }
    let [by_frame, by_all] = [0, 1].map(|reader| bytes_read()[reader] - before[reader]);
    println!("  scrolling read {by_all} bytes, {by_frame} of them on the Frame thread");
    let [now, most] = ["VmRSS:", "VmHWM:"].map(|key| figure(&process.join("status"), key) >> 10);
    println!("  memory is then {now} MB, and was {most} MB at most");
}

/// The number after `key` in a file of `/proc`.
fn figure(file: &Path, key: &str) -> u64 {
    let text = fs::read_to_string(file).unwrap();
    let mut words = text.split_whitespace().skip_while(|word| *word != key);
    words.nth(1).unwrap().parse().unwrap()
}
