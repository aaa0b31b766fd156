//! The real game, with real key events.

use std::ffi::OsStr;
use std::fs;

use glam::DVec2;
use velodon::maze::level::generate;
use velodon::maze::physics::{EventKind, Fate, Tilt};
use velodon::store::home::Home;
use velodon::store::maze::{LevelId, Records};

use crate::kit::{hold, read, started};
use crate::support::desktop::{Desktop, Game};
use crate::support::wait_for;

const BEND: &str = "velodon maze 1
level Bend
+-----------+
| S         |
+-------+   |
|       | G |
+-------+---+
level Pit
+-----------+
| S O       |
|         G |
+-----------+
";

fn start<'a>(desktop: &'a Desktop, arguments: &[&OsStr]) -> Game<'a> {
    let usual = ["maze", "play", "--size", "400x300", "--fps", "30"].map(OsStr::new);
    desktop.start(usual.iter().chain(arguments))
}

#[test]
fn keys_roll_the_ball_to_the_goal_and_the_run_is_kept() {
    let desktop = Desktop::new();
    let file = desktop.path("bend.maze");
    fs::write(&file, BEND).unwrap();
    let game = start(&desktop, &[file.as_os_str()]);
    game.wait_for_title("Bend");
    desktop.xdotool("keydown Right keydown s");
    game.wait_for_title("Bend - Cleared");
    desktop.xdotool("keyup Right keyup s");
    let (records, id) = (
        Records::of(&Home::at(&desktop.home())),
        LevelId::of(&read(BEND).unwrap()[0].level),
    );
    let best = wait_for("the record", || records.best(&id).unwrap());
    assert!(best.ticks > 240 && best.tilts.len() == best.ticks as usize);

    game.keys("Escape");
    game.wait_for_title("Maze levels");
    game.keys("Right Return");
    game.wait_for_title("Pit");
    desktop.xdotool("keydown d");
    game.wait_for_title("Pit - Out of lives");
    desktop.xdotool("keyup d");
    game.keys("Escape");
    game.wait_for_title("Maze levels");
    game.keys("Escape");
    game.finish();
}

#[test]
fn a_saved_level_is_reloaded_and_a_bad_save_names_its_line() {
    let desktop = Desktop::new();
    let file = desktop.path("bend.maze");
    fs::write(&file, BEND).unwrap();
    let game = start(&desktop, &[file.as_os_str()]);
    game.wait_for_title("Bend");
    fs::write(&file, BEND.replace("| G |", "| G  |")).unwrap();
    wait_for("the message", || {
        game.stderr()
            .contains("bend.maze: line 6: ragged row")
            .then_some(())
    });
    fs::write(&file, BEND.replace("Bend", "Mended")).unwrap();
    game.wait_for_title("Mended");
}

#[test]
fn the_campaigns_first_level_is_cleared_by_keys_and_leads_to_the_second() {
    let desktop = Desktop::new();
    let game = start(&desktop, &[]);
    game.wait_for_title("First Roll");
    desktop.xdotool("keydown d keydown s");
    game.wait_for_title("First Roll - Cleared");
    desktop.xdotool("keyup d keyup s");
    game.keys("Return");
    game.wait_for_title("Switchback");
    game.keys("Escape");
    game.wait_for_title("Switchback - Paused");
}

#[test]
fn a_rolling_ball_is_heard() {
    let desktop = Desktop::with_audio();
    let recording = desktop.path("sound.raw");
    let _recorder = desktop.record(&recording);
    let game = start(&desktop, &["--level", "2"].map(OsStr::new));
    game.wait_for_title("Switchback");
    let mut keys = ["keyup a keydown d", "keyup d keydown a"]
        .into_iter()
        .cycle();
    wait_for("a sound", || {
        desktop.xdotool(&format!("{} sleep 0.5", keys.next().unwrap()));
        let bytes = fs::read(&recording).unwrap();
        let samples = bytes
            .as_chunks()
            .0
            .iter()
            .map(|&sample| f32::from_le_bytes(sample));
        (samples.filter(|sample| sample.abs() > 0.005).count() > 24_000).then_some(())
    });
}

#[test]
fn a_cleared_endless_maze_leads_to_the_next_and_is_counted() {
    let turns = [
        ("d", DVec2::X),
        ("s", DVec2::Y),
        ("a", DVec2::NEG_X),
        ("w", DVec2::NEG_Y),
    ];
    let one_round_clears = |seed: &u64| {
        let mut board = started(generate(*seed, 0));
        let events = turns
            .map(|(_, way)| hold(&mut board, Tilt::from_stick(way), 600))
            .concat();
        board.level().holes.is_empty() && events.contains(&EventKind::Sank(Fate::Goal))
    };
    let seed = (0..500)
        .find(one_round_clears)
        .expect("an easy maze")
        .to_string();
    let desktop = Desktop::new();
    let game = start(&desktop, &["--endless", "--seed", &seed].map(OsStr::new));
    game.wait_for_title("Maze 1");
    let (records, mut keys) = (
        Records::of(&Home::at(&desktop.home())),
        turns.iter().cycle(),
    );
    wait_for("the record", || {
        desktop.xdotool(&format!(
            "keydown {0} sleep 2.5 keyup {0}",
            keys.next().unwrap().0
        ));
        (records.longest_chain().unwrap() == 1).then_some(())
    });
    game.wait_for_title("Maze 1 - Cleared");
    game.keys("Return");
    game.wait_for_title("Maze 2");
}
