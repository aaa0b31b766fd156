//! Windows that are hidden, tiny or taken away.

use std::fs;

use crate::scene::{assert_draws, configure, open_workshop};
use crate::support::desktop::{Desktop, Game};
use crate::support::{project, wait_for};

/// X has no window without pixels.
const SMALLEST_SIZES: [&str; 3] = ["1 1", "1 700", "1200 1"];

fn workshop(desktop: &Desktop) -> Game<'_> {
    open_workshop(desktop, desktop.command(env!("CARGO_BIN_EXE_velodon")))
}

fn resize(desktop: &Desktop, game: &Game, size: &str) {
    desktop.xdotool(&format!("windowsize --sync {} {size}", game.window));
}

#[test]
fn a_window_that_was_minimised_or_tiny_draws_again() {
    let desktop = Desktop::new();
    let mut game = workshop(&desktop);
    for action in ["windowunmap", "windowmap", "windowfocus"] {
        desktop.xdotool(&format!("{action} --sync {} sleep 0.3", game.window));
    }
    assert_draws(&mut game);
    for size in SMALLEST_SIZES {
        resize(&desktop, &game, size);
        game.walk(&[("2", "Elements"), ("3", "Atlas"), ("1", "Notes")]);
    }
    resize(&desktop, &game, "640 480");
    assert_draws(&mut game);
}

#[test]
fn a_replay_runs_to_its_end_in_a_minimised_window() {
    let desktop = Desktop::new();
    let chart = desktop.path("two.osu");
    let notes = "[TimingPoints]\n0,400\n[HitObjects]\n0,0,0,1,0\n0,0,400,1,0\n";
    let header = "osu file format v14\n[General]\nMode:1\n";
    fs::write(&chart, header.to_owned() + notes).unwrap();
    let chart = chart.to_str().unwrap();
    let game = desktop.start(["play", chart, "--auto", "--json", "--size=320x180"]);
    desktop.xdotool(&format!("windowunmap {}", game.window));
    let result: serde_json::Value = serde_json::from_str(&game.finish()).unwrap();
    assert_eq!(result["great"], 2);
}

#[test]
fn the_screens_work_in_a_window_one_pixel_wide_or_high() {
    let desktop = Desktop::new();
    configure(&desktop, "");
    let game = desktop.start([""; 0]);
    game.wait_for_title("Home");
    for size in SMALLEST_SIZES {
        resize(&desktop, &game, size);
        game.walk(&[
            ("Return", "Song select: "),
            ("Return", "Playing"),
            ("Escape", "Paused"),
            ("Up Return", "Song select"),
            ("F6", "Practice"),
            ("Escape", "Song select"),
            ("Escape", "Home"),
            ("Right", "Home: Maze"),
            ("Return", "Maze levels"),
            ("Return", "First Roll"),
            ("Escape", "Paused"),
            ("Left Return", "Maze levels"),
            ("Escape", "Home"),
            ("Right Right", "Home: Skins"),
            ("Return", "- Skins"),
            ("Escape", "Home"),
            ("Right Right", "Home: Settings"),
            ("Return", "Settings: "),
            ("Escape", "Home"),
            ("Right Right Right", "Home: Taiko"),
        ]);
    }
}

#[test]
fn the_game_ends_well_when_its_window_is_destroyed() {
    let desktop = Desktop::new();
    let song = project("maps/lantern-run");
    let game = desktop.start(["play", song.to_str().unwrap(), "--size=320x180"]);
    game.wait_for_title("Playing");
    desktop.xdotool(&format!("windowclose {}", game.window));
    game.finish();
}

#[test]
fn the_game_ends_with_a_message_when_the_display_goes_away() {
    let desktop = Desktop::new();
    let mut game = workshop(&desktop);
    desktop.xdotool(&format!("windowkill {}", game.window));
    let ended = wait_for("the game to end", || game.process.0.try_wait().unwrap());
    let said = game.stderr();
    assert!(ended.code().is_some_and(|code| code > 0), "{ended}: {said}");
    assert!(
        said.contains("connection") || said.contains(".log"),
        "{said}"
    );
}
