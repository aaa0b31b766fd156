//! Saving, watching and racing a run, and the daily maze.

use std::fs;
use std::path::PathBuf;

use velodon::app::maze::start::Start;
use velodon::engine::input::{Button, Input, KeyCode};
use velodon::store::maze::{LevelId, Origin, Records, open_run};

use crate::harness::{Game, Route, Scratch};

const LEVEL: &str = "velodon maze 1\nlevel Dash\nworld temple\nmedals 3 4 5
+---------------+\n| S   $       G |\n+---------------+";

fn hold_until(game: &mut Game, keys: &[KeyCode], title: &str) {
    keys.iter()
        .for_each(|&key| _ = game.send(Input::Pressed(Button::Key(key))));
    game.step_until(title, |game| game.title().contains(title));
    keys.iter()
        .for_each(|&key| _ = game.send(Input::Released(Button::Key(key))));
    game.settle();
}

fn saved(game: &mut Game, scratch: &Scratch, number: u32) -> PathBuf {
    let file = scratch
        .home()
        .data
        .join(format!("Maze runs/Dash run {number}.mazerun"));
    game.wait_until("the file", |_| file.exists());
    file
}

#[test]
fn a_run_is_saved_and_then_watched_and_raced_by_someone_without_the_level() {
    let sender = Scratch::new().with(|settings| settings.player = "Ada".into());
    fs::write(sender.path("dash.maze"), LEVEL).unwrap();
    let mut game = sender.open(Route::MazeMenu(
        Origin::Path(sender.path("dash.maze")),
        Start::Level(0),
    ));
    game.wait_for_title("Dash");
    hold_until(
        &mut game,
        &[KeyCode::ShiftLeft, KeyCode::ArrowRight],
        "Cleared",
    );
    let file = saved(game.click("Save this run to share"), &sender, 1);
    game.click("Levels").tap(Button::Key(KeyCode::KeyS));
    assert_eq!(
        fs::read(saved(&mut game, &sender, 2)).unwrap(),
        fs::read(&file).unwrap()
    );
    drop(game);

    let (receiver, run) = (Scratch::new(), open_run(&file).unwrap());
    let best = || {
        Records::of(&receiver.home())
            .best(&LevelId::of(&run.level))
            .unwrap()
    };
    let mut game = receiver.open(Route::Home(None));
    game.drop_file(&file).wait_for_title("Dash - A run");
    game.assert_shows("Ada cleared Dash, with 1 of 1 gems.");
    game.assert_picture("maze-run");
    game.click("Watch").assert_title("Watching");
    game.press("Enter").assert_shows("ticks a second");
    hold_until(&mut game, &[KeyCode::ArrowLeft], "A run");
    assert_eq!(best(), None);
    hold_until(game.click("Race"), &[KeyCode::ArrowRight], "You win");
    game.assert_shows("You beat Ada by");
    assert!(best().unwrap().ticks < run.recording.ticks);
    let answer = saved(game.click("Save this run to share"), &receiver, 1);
    assert_eq!(
        Some((*open_run(&answer).unwrap().recording).clone()),
        best()
    );
}

#[test]
fn the_menu_leads_to_the_daily_maze() {
    let scratch = Scratch::new();
    let mut game = scratch.open(Route::MazeMenu(Origin::Campaign, Start::Menu));
    game.wait_until("the menu", |game| game.shows("Daily"));
    game.click("Daily").wait_for_title("Daily 20");
    game.assert_shows("Daily maze");
}
