//! The maze's menu, and playing alone.

use std::fs;
use std::path::PathBuf;

use glam::DVec2;
use velodon::app::maze::start::Start;
use velodon::engine::input::{Button, Input, KeyCode, PadButton};
use velodon::maze::level::{Pack, generate};
use velodon::maze::physics::{Board, EventKind, Fate, Tilt};
use velodon::store::maze::{LevelId, Origin, Records};
use velodon::store::settings::{Percent, TiltSource};

use crate::harness::{Game, Route, Scratch};

const LEVELS: &str = "velodon maze 1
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
const RIGHT_AND_DOWN: [KeyCode; 2] = [KeyCode::ArrowRight, KeyCode::KeyS];

fn open(scratch: &Scratch, origin: Origin, start: Start, title: &str) -> Game {
    let mut game = scratch.open(Route::MazeMenu(origin, start));
    game.wait_for_title(title);
    game
}

fn open_file(scratch: &Scratch) -> (Game, PathBuf) {
    let file = scratch.path("bend.maze");
    fs::write(&file, LEVELS).unwrap();
    (
        open(
            scratch,
            Origin::Path(file.clone()),
            Start::Unfinished,
            "Bend",
        ),
        file,
    )
}

fn hold(game: &mut Game, keys: &[KeyCode], meanwhile: impl FnOnce(&mut Game)) {
    keys.iter()
        .for_each(|&key| _ = game.send(Input::Pressed(Button::Key(key))));
    meanwhile(game);
    keys.iter()
        .for_each(|&key| _ = game.send(Input::Released(Button::Key(key))));
    game.settle();
}

fn hold_until(game: &mut Game, keys: &[KeyCode], title: &str) {
    hold(game, keys, |game| {
        _ = game.step_until(title, |game| game.title().contains(title))
    });
}

#[test]
fn keys_roll_the_ball_to_the_goal_and_the_run_is_kept() {
    let scratch = Scratch::new();
    let (mut game, _) = open_file(&scratch);
    hold_until(&mut game, &RIGHT_AND_DOWN, "Bend - Cleared");
    let mut pack = Pack::default();
    pack.read("", LEVELS.as_bytes()).unwrap();
    let best = Records::of(&scratch.home()).best(&LevelId::of(&pack.entries()[0].level));
    let best = best.unwrap().unwrap();
    assert!(best.ticks > 240 && best.tilts.len() == best.ticks as usize);
    game.assert_shows("Your ghost will race you")
        .click("Play again");
    hold_until(&mut game, &RIGHT_AND_DOWN, "Bend - Cleared");
    game.assert_shows("Your best is").press("Escape");
    game.assert_title("Maze levels")
        .assert_shows("1 of 2 cleared");

    game.assert_focus("Bend").walk(&[("Right Enter", "Pit")]);
    hold_until(&mut game, &[KeyCode::KeyD], "Pit - Out of lives");
    assert_eq!(game.labels(), ["Try again", "Levels"]);
    game.walk(&[("Escape", "Maze levels")]).press("Escape");
    assert!(game.has_ended);
}

#[test]
fn a_key_that_is_still_held_for_the_ball_does_not_work_the_dialog() {
    let (mut game, _) = open_file(&Scratch::new());
    hold(&mut game, &[KeyCode::KeyD, KeyCode::ArrowDown], |game| {
        game.step_until("the dialog", |game| game.title().contains("Cleared"));
        game.step(100).send(Input::Repeated(KeyCode::ArrowDown));
        game.step(100).assert_focus("Next level");
    });
    game.press("Down").send(Input::Repeated(KeyCode::ArrowDown));
    game.step(100).assert_focus("Save this run to share");
}

#[test]
fn the_campaigns_first_level_earns_a_medal_and_leads_to_the_second() {
    let mut game = open(
        &Scratch::new(),
        Origin::Campaign,
        Start::Unfinished,
        "First Roll",
    );
    hold_until(&mut game, &RIGHT_AND_DOWN, "First Roll - Cleared");
    game.assert_picture("maze-cleared")
        .walk(&[("Enter", "Switchback")]);
    hold(&mut game, &[KeyCode::KeyD], |game| _ = game.step(500));
    game.assert_picture("maze-play")
        .walk(&[("Escape", "Switchback - Paused")]);
    game.click("Levels").assert_picture("maze-menu");
    game.press("Down Enter").assert_shows("6 of ");
}

#[test]
fn the_menu_opens_on_the_first_level_that_was_never_finished() {
    let scratch = Scratch::new();
    let open_menu = || {
        let mut game = open(&scratch, Origin::Campaign, Start::Menu, "Maze levels");
        game.wait_until("the levels", |game| game.shows("Endless"));
        game
    };
    let mut game = open_menu();
    game.assert_focus("First Roll").press("Enter");
    hold_until(&mut game, &RIGHT_AND_DOWN, "First Roll - Cleared");
    drop(game);
    open_menu().assert_focus("Switchback");
}

#[test]
fn a_pause_or_a_lost_focus_stops_the_clock_and_r_starts_again() {
    let (mut game, _) = open_file(&Scratch::new());
    hold(&mut game, &[KeyCode::KeyA], |game| _ = game.step(1000));
    game.assert_shows("0:01.00").press("Escape").step(2000);
    game.press("Escape").step(500).assert_shows("0:01.50");
    game.send(Input::Focus(false)).step(2000);
    game.assert_title("Paused").assert_shows("0:01.50");
    game.send(Input::Focus(true))
        .press("r")
        .assert_shows("0:00.00");
    game.press("Enter").assert_shows("ticks a second");
}

#[test]
fn a_saved_level_is_reloaded_and_a_bad_save_names_its_line() {
    let (mut game, file) = open_file(&Scratch::new());
    fs::write(&file, LEVELS.replace("| G |", "| G  |")).unwrap();
    game.wait_until("the message", |game| {
        game.shows("bend.maze: line 6: ragged row")
    });
    fs::write(&file, LEVELS.replace("Bend", "Mended")).unwrap();
    game.wait_for_title("Mended");
}

fn loudness(game: &mut Game) -> f32 {
    let mut sound = [[0.0; 2]; 300];
    game.step(300).mixer.render(&mut sound);
    let levels = sound.as_flattened().iter().map(|sample| sample.abs());
    levels.fold(0.0, f32::max)
}

#[test]
fn a_ball_is_heard_while_it_rolls() {
    let scratch = Scratch::new().with(|settings| settings.audio.music = Percent::new(0));
    let (mut game, _) = open_file(&scratch);
    assert_eq!(loudness(&mut game), 0.0);
    hold(&mut game, &[KeyCode::KeyD], |game| {
        assert!(loudness(game) > 0.0)
    });
}

#[test]
fn the_music_plays_on_from_a_level_to_the_menu() {
    let (mut game, _) = open_file(&Scratch::new());
    game.wait_until("the music", |game| !game.cx().audio.is_paused());
    // Time that is only stepped over silences a song, until it is paused.
    game.step(1000).cx().audio.pause();
    game.cx().audio.play();
    let mut sound = [[0.0; 2]; 300];
    game.mixer.render(&mut sound);
    assert!(sound.iter().any(|frame| frame[0].abs() > 0.01));
    let before = game.cx().audio.now();
    game.press("Escape").click("Levels").step(500);
    assert!(game.cx().audio.now() > before + 400.0);
}

#[test]
fn the_first_level_teaches_the_device_in_hand() {
    let scratch = Scratch::new();
    let mut game = open(&scratch, Origin::Campaign, Start::Menu, "Maze levels");
    game.wait_until("the levels", |game| game.shows("Endless"));
    game.tap(Button::Pad(PadButton::South)).step(100);
    game.assert_shows("left stick").show_picture("lesson-pad");
    hold(&mut game, &[KeyCode::KeyD], |game| {
        game.step(100).assert_shows("arrow keys");
    });
    game.click_at(glam::Vec2::splat(300.0)).step(100);
    game.assert_shows("move the mouse")
        .show_picture("lesson-mouse");
    let settings = &mut game.cx().settings;
    settings.change(|settings| settings.maze.tilt_source = TiltSource::Accelerometer);
    game.step(100).assert_shows("Tilt the laptop");
    game.show_picture("lesson-laptop");
}

#[test]
fn the_menu_shows_the_levels_of_one_world_at_a_time() {
    let scratch = Scratch::new();
    let file = scratch.path("worlds.maze");
    let levels = LEVELS.replace("level Pit", "level Pit\nworld glacier");
    fs::write(&file, levels).unwrap();
    let mut game = open(&scratch, Origin::Path(file), Start::Menu, "Maze levels");
    game.wait_until("the levels", |game| game.shows("Bend"));
    assert_eq!(game.labels()[..4], ["Workshop", "Glacier", "Bend", "Back"]);
    game.click("Glacier").assert_focus("Pit");
    assert_eq!(game.labels()[..4], ["Workshop", "Glacier", "Pit", "Back"]);
    game.press("Enter").assert_shows("Glacier  ·  2 of 2");
}

#[test]
fn a_cleared_endless_maze_leads_to_the_next_and_is_counted() {
    use KeyCode::{KeyA, KeyD, KeyS, KeyW};
    let turns = [
        (KeyD, DVec2::X),
        (KeyS, DVec2::Y),
        (KeyA, DVec2::NEG_X),
        (KeyW, DVec2::NEG_Y),
    ];
    let one_round_clears = |seed: &u64| {
        let (mut board, mut events) = (Board::new(generate(*seed, 0).into()), Vec::new());
        board.add_ball();
        let ways = turns.iter().flat_map(|turn| [turn.1; 600]);
        ways.for_each(|way| board.step(Tilt::from_stick(way), &mut events));
        let scored = events
            .iter()
            .any(|event| event.kind == EventKind::Sank(Fate::Goal));
        board.level().holes.is_empty() && scored
    };
    let (scratch, seed) = (Scratch::new(), (0..500).find(one_round_clears).unwrap());
    let mut game = open(
        &scratch,
        Origin::Campaign,
        Start::Endless(Some(seed)),
        "Maze 1",
    );
    for (key, _) in turns {
        if !game.title().contains("Cleared") {
            hold(&mut game, &[key], |game| _ = game.step(2500));
        }
    }
    game.step(1000)
        .assert_title("Maze 1 - Cleared")
        .assert_shows("has 2 balls");
    assert_eq!(Records::of(&scratch.home()).longest_chain().unwrap(), 1);
    game.walk(&[("r", "Cleared"), ("Enter", "Maze 2"), ("r", "Maze 2")]);
    game.press("Escape")
        .click("Levels")
        .assert_shows("Best: 1 cleared");
}
