//! The maze's editor.

use std::fs;
use std::path::{Path, PathBuf};

use glam::{DVec2, dvec2};
use velodon::app::maze::start::Start;
use velodon::engine::input::{Button, Input, KeyCode, MouseButton};
use velodon::engine::sprite::Vec2;
use velodon::maze::level::{Action, Colour, Level, Motion, World};
use velodon::maze::view::Camera;
use velodon::store::maze::editing::{Subject, own_levels, unsaved_files};
use velodon::store::maze::{LevelSet, Origin};

use crate::harness::{Game, Route, Scratch};

const SMALL: &str = "velodon maze 1\r
# Mine\r
level Small\r
+-----------------------+\r
|                       |\r
|   S               G   |\r
|                       |\r
+-----------------------+\r
";

fn edit(scratch: &Scratch, file: &Path) -> Game {
    scratch.open(Route::EditMaze(Subject::Level(
        Origin::Path(file.into()),
        0,
    )))
}

fn edit_small(scratch: &Scratch) -> (Game, PathBuf) {
    let file = scratch.path("small.maze");
    fs::write(&file, SMALL).unwrap();
    (edit(scratch, &file), file)
}

/// [`SMALL`] with a key two cells right of the start, as the keys of [`add_key`] make it.
fn with_key() -> String {
    SMALL.replace("S        ", "S       K")
}

fn add_key(game: &mut Game) -> &mut Game {
    game.press("k Right Right Right Right Space")
        .assert_title("small.maze*")
}

fn read(file: &Path) -> Level {
    let set = LevelSet::open(&Origin::Path(file.into())).unwrap();
    set.entries()[0].level.clone()
}

/// The pixel of a point, in cells, on a board of `size` cells.
fn pixel(game: &mut Game, size: DVec2, (x, y): (f64, f64)) -> Vec2 {
    let (_, area) = (game.cx().ui.widgets().find(|widget| widget.0 == "Board")).unwrap();
    Camera::flat_whole(&Level::enclosed(size * 5.0, 0.8), area).project(dvec2(x, y) * 5.0)
}

/// Drags on a new level's board.
fn stroke(game: &mut Game, from: (f64, f64), to: (f64, f64)) -> &mut Game {
    let [from, to] = [from, to].map(|point| pixel(game, dvec2(11.0, 7.0), point));
    game.drag(from, to)
}

fn open_menu(scratch: &Scratch) -> Game {
    let mut game = scratch.open(Route::MazeMenu(Origin::Campaign, Start::Menu));
    game.wait_until("the levels", |game| game.shows("Endless"));
    game
}

fn roll_right_until(game: &mut Game, text: &str) {
    let key = Button::Key(KeyCode::ArrowRight);
    game.send(Input::Pressed(key));
    game.step_until(text, |game| game.shows(text))
        .send(Input::Released(key))
        .settle();
}

#[test]
fn a_level_with_every_piece_is_made_saved_opened_again_and_cleared() {
    let scratch = Scratch::new();
    let mut game = open_menu(&scratch);
    game.click("Editor").assert_title("Editing My level 1.maze");
    game.click("Name")
        .press("ctrl+a")
        .type_text("Everything ")
        .type_text("at once");
    game.raise("World");

    // The ball's way is along the top, through the portal, and along the bottom.
    let strokes = [
        ("Wall", (0.0, 2.0), (11.0, 2.0)),
        ("Start", (0.5, 1.0), (0.5, 1.0)),
        ("Ice", (1.0, 0.5), (2.5, 1.5)),
        ("Key", (3.0, 1.0), (3.0, 1.0)),
        ("Checkpoint", (4.0, 1.0), (4.0, 1.0)),
        ("Gem", (5.0, 1.0), (5.0, 1.0)),
        ("Door", (8.5, 0.0), (8.5, 2.0)),
        ("Portal", (10.0, 1.0), (1.0, 6.0)),
        ("Sand", (6.5, 5.5), (8.0, 6.5)),
        ("Fan", (2.5, 6.0), (6.0, 6.0)),
        ("Block", (0.5, 3.0), (1.5, 4.0)),
        ("Post", (2.5, 3.0), (2.5, 3.0)),
        ("Hole", (2.5, 4.5), (4.0, 4.5)),
        ("Bumper", (3.5, 3.0), (3.5, 3.5)),
        ("Raptor", (5.0, 3.0), (5.0, 4.5)),
        ("Slider", (6.0, 3.0), (7.0, 3.0)),
        ("Turner", (7.5, 3.5), (9.0, 3.5)),
        ("Magnet", (10.0, 3.5), (10.0, 3.5)),
        ("Goal", (9.0, 6.0), (9.0, 6.0)),
    ];
    for (tool, from, to) in strokes {
        stroke(game.click(tool), from, to);
    }
    game.assert_shows("The way to the goal is blocked")
        .show_picture("maze-editor-blocked");
    stroke(game.click("Switch"), (6.0, 1.0), (6.0, 1.0)).assert_shows("There is a route");
    game.raise("Colour").raise("Action").raise("Timer");
    game.assert_shows("The way to the goal is blocked")
        .assert_shows("3.5 s");
    stroke(game.click("Select"), (8.5, 0.5), (8.0, 0.5)).raise("Colour");
    stroke(&mut game, (6.5, 3.0), (6.5, 3.0));
    stroke(&mut game, (6.5, 4.0), (6.5, 4.5))
        .raise("Speed")
        .click("Turn");
    game.click("Undo").click("Undo").click("Redo");
    stroke(&mut game, (4.5, 6.0), (4.5, 6.0)).raise("Wind");
    game.assert_shows("There is a route")
        .show_picture("maze-editor");
    game.click("Done")
        .click("Let the bot set medals")
        .click("Save");
    game.assert_shows("Saved My level 1.maze")
        .show_picture("maze-editor-level");
    game.press("F1")
        .show_picture("maze-editor-keys")
        .press("Escape");
    game.press("ctrl+o")
        .show_picture("maze-editor-open")
        .press("Escape");

    let file = own_levels(&scratch.home()).join("My level 1.maze");
    let (level, text) = (read(&file), fs::read_to_string(&file).unwrap());
    assert_eq!(
        (&*level.name, level.world),
        ("Everything at once", World::Temple)
    );
    let counts = [
        level.walls.len() - 4,
        level.holes.len(),
        level.goals.len(),
        level.keys.len(),
        level.checkpoints.len(),
        level.bumpers.len(),
        level.raptors.len(),
        level.piece_count(),
    ];
    assert_eq!(counts, [3, 7, 2, 1, 1, 1, 1, 10], "{text}");
    assert_eq!(
        (level.switches[0].colour, level.switches[0].action),
        (Colour::Green, Action::For(3.5))
    );
    assert!(
        matches!(&level.movers[0].motion, Motion::Slide { path, speed: 6.0, .. } if path[1].y == 7.5)
    );
    assert!(
        level.medals.is_some() && text.contains("door 8 0 8 2 green\n"),
        "{text}"
    );
    drop(game);

    let mut game = open_menu(&scratch);
    game.click("My levels")
        .wait_until("the level", |game| game.shows("Everything at once"));
    game.show_picture("maze-my-levels")
        .press("e")
        .assert_title("Editing My level 1.maze");
    game.press("ctrl+s p")
        .assert_title("Trying")
        .show_picture("maze-editor-trial");
    roll_right_until(&mut game, "Esc: back");
    game.press("Enter").assert_shows("ticks a second");
    roll_right_until(&mut game, "Cleared in");
    game.step(1000).assert_title("Editing");
    assert_eq!(fs::read_to_string(&file).unwrap(), text);
    game.press("Escape Enter")
        .assert_title("Everything at once");
    roll_right_until(&mut game, "Your ghost will race you");
}

#[test]
fn the_keys_alone_draw_move_turn_and_delete() {
    let scratch = Scratch::new();
    let (mut game, file) = edit_small(&scratch);
    game.press("w Right Right Up Space Right Right Space r shift+Right");
    game.press("Down Down d Space Right Space Delete ctrl+s");
    let expected = SMALL.replacen("+-----------------------+", "+-----------+-----------+", 1);
    let expected = expected.replacen("|                       |", "|           |           |", 1);
    assert_eq!(
        fs::read_to_string(&file).unwrap(),
        expected.replace("S        ", "S       +")
    );

    game.press("v Left Up Space Left Left Left Left")
        .assert_shows("The start is in a wall");
    game.press("Space")
        .assert_shows("Not done. The start would be in a wall")
        .assert_shows("No changes to save");
    let wall = pixel(&mut game, dvec2(6.0, 2.0), (3.0, 0.5));
    game.point_at(wall)
        .tap(Button::Mouse(MouseButton::Right))
        .press("ctrl+s");
    assert_eq!(fs::read_to_string(&file).unwrap(), SMALL);
}

#[test]
fn leaving_asks_about_unsaved_work() {
    let scratch = Scratch::new();
    let (mut game, file) = edit_small(&scratch);
    add_key(&mut game)
        .click("Back")
        .click("Cancel")
        .click("Back")
        .click("Discard them");
    assert!(game.has_ended);
    drop(game);
    assert_eq!(fs::read_to_string(&file).unwrap(), SMALL);

    let mut game = edit(&scratch, &file);
    game.assert_shows("No changes to save");
    assert!(add_key(&mut game).press("Escape Escape Enter").has_ended);
    assert_eq!(fs::read_to_string(&file).unwrap(), with_key());
    assert!(unsaved_files(&scratch.home()).is_empty());
}

#[test]
fn unsaved_work_outlasts_a_closed_window_and_a_crash() {
    let scratch = Scratch::new();
    let (mut game, file) = edit_small(&scratch);
    add_key(&mut game);
    // A crash leaves just what is on the disk now.
    let folder = scratch.home().data.join("unsaved");
    let copy = fs::read_dir(&folder)
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    let at_the_crash = fs::read(&copy).unwrap();
    game.press("j Right Right");
    game.send(Input::Pressed(Button::Key(KeyCode::Space)))
        .frame(0);
    drop(game);

    let mut game = open_menu(&scratch);
    game.click("Editor")
        .assert_shows("Your unsaved work is back")
        .press("ctrl+s");
    assert_eq!(
        fs::read_to_string(&file).unwrap(),
        with_key().replace("K    ", "K   $")
    );
    drop(game);

    fs::write(&file, SMALL).unwrap();
    fs::create_dir_all(&folder).unwrap();
    fs::write(&copy, at_the_crash).unwrap();
    edit(&scratch, &file)
        .assert_title("small.maze*")
        .press("ctrl+s");
    assert_eq!(fs::read_to_string(&file).unwrap(), with_key());
}

#[test]
fn no_windows_unsaved_work_is_lost_and_the_newest_comes_back_first() {
    let scratch = Scratch::new();
    let home = scratch.home();
    let open = |name: &str| {
        let file = scratch.path(name);
        fs::write(&file, SMALL).unwrap();
        Subject::Level(Origin::Path(file), 0).open(&home).unwrap()
    };
    let work = |comment: &str| format!("{SMALL}# {comment}").into_bytes();
    let names = ["b.maze", "c.maze", "d.maze", "a.maze", "a.maze"];
    for (index, mut window) in names.map(open).into_iter().enumerate() {
        window.file.follow(work(&index.to_string()));
    }
    let newest_first = ["a.maze", "d.maze", "c.maze", "b.maze"].map(|name| scratch.path(name));
    assert_eq!(unsaved_files(&home), newest_first);

    for _ in 0..2 {
        let resumed = Subject::Resume.open(&home).unwrap();
        assert_eq!(resumed.document.bytes(), work("4"));
    }
    let recovered = own_levels(&home).join("a recovered 1.maze");
    assert_eq!(fs::read(recovered).unwrap(), work("3"));
    assert_eq!(fs::read_dir(own_levels(&home)).unwrap().count(), 1);
}

#[test]
fn another_programs_change_is_loaded_or_else_kept_beside_ours() {
    let scratch = Scratch::new();
    let (mut game, file) = edit_small(&scratch);
    fs::write(&file, SMALL.replace("Small", "Theirs")).unwrap();
    game.step(1000)
        .assert_shows("Reloaded")
        .assert_shows("Theirs")
        .press("ctrl+z");

    let theirs = SMALL.replace("Mine", "Theirs again");
    fs::write(&file, &theirs).unwrap();
    add_key(&mut game)
        .press("ctrl+s")
        .assert_shows("The file has changed");
    assert_eq!(fs::read_to_string(&file).unwrap(), theirs);
    game.click("Replace it");
    assert_eq!(fs::read_to_string(&file).unwrap(), with_key());
    assert_eq!(
        fs::read_to_string(scratch.path("small.maze 1.bak")).unwrap(),
        theirs
    );
}

#[test]
fn after_a_failed_write_the_editor_stays_open_and_saves_a_copy() {
    let scratch = Scratch::new();
    let (mut game, file) = edit_small(&scratch);
    fs::remove_file(&file).unwrap();
    fs::create_dir(&file).unwrap();
    add_key(&mut game)
        .click("Back")
        .press("Enter")
        .assert_shows("The level was not saved");
    assert!(!game.has_ended && game.click("Save a copy in My levels").has_ended);
    let copy = own_levels(&scratch.home()).join("small copy 1.maze");
    assert_eq!(fs::read_to_string(copy).unwrap(), with_key());
}

#[test]
fn the_campaign_and_other_games_files_are_edited_as_copies() {
    let scratch = Scratch::new();
    let mut game = open_menu(&scratch);
    game.press("e")
        .assert_shows("This is a copy")
        .press("ctrl+s");
    let own = Origin::Path(own_levels(&scratch.home()));
    let first = LevelSet::open(&Origin::Campaign).unwrap().entries()[0]
        .level
        .clone();
    assert_eq!(read(&own.files().unwrap()[0]), first);

    let (mouse, text) = (
        scratch.path("mouse.txt"),
        "o---o---o\n|       |\no---o---o\n",
    );
    fs::write(&mouse, text).unwrap();
    game.drop_file(&mouse)
        .press("ctrl+s")
        .assert_title("mouse 1.maze");
    assert_eq!(
        read(&own_levels(&scratch.home()).join("mouse 1.maze")),
        read(&mouse)
    );
    assert_eq!(fs::read_to_string(&mouse).unwrap(), text);
}

#[test]
fn a_dropped_level_opens_in_the_editor_if_it_cannot_be_finished() {
    let scratch = Scratch::new();
    let (mut game, file) = (open_menu(&scratch), scratch.path("dropped.maze"));
    for (more, message) in [
        ("wall 3 0 3 2", "The way to the goal is blocked"),
        ("post 1 1", "The start is in a wall"),
    ] {
        fs::write(&file, format!("{SMALL}{more}")).unwrap();
        game.drop_file(&file)
            .assert_title("Editing dropped.maze")
            .assert_shows(message);
        game.press("Escape").assert_title("Maze levels");
    }
    fs::write(&file, format!("{SMALL}wal 3 0 3 2")).unwrap();
    game.click("Editor")
        .drop_file(&file)
        .assert_title("My level 1.maze");
    game.assert_shows("line 9: unknown word");
}

#[test]
fn the_wheel_zooms_about_the_pointer_and_dragging_the_floor_moves_the_view() {
    let scratch = Scratch::new();
    let mut game = scratch.open(Route::EditMaze(Subject::New));
    let [middle, left, right] =
        [(5.5, 3.5), (4.0, 3.0), (7.0, 3.0)].map(|point| pixel(&mut game, dvec2(11.0, 7.0), point));
    game.point_at(left).wheel(5.0).point_at(left + 0.5);
    game.assert_shows("4, 3");
    game.point_at(right).assert_shows("5, 3");
    game.drag(right, left).point_at(right).assert_shows("6, 3");
    game.press("0").point_at(middle).assert_shows("5.5, 3.5");
    game.assert_shows("No changes to save");
}
