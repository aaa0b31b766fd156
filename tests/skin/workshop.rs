//! `velodon skin view`, in a real window.

use std::ffi::OsStr;

use image::Rgba;

use crate::fixture::{Folder, chart, png};
use crate::support::desktop::{Desktop, Game};
use crate::support::wait_for;

const MAGENTA: [u8; 4] = [255, 0, 255, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];

fn open<'a>(desktop: &'a Desktop, skin: &Folder) -> Game<'a> {
    let arguments = ["skin", "view", "--size=640x480"].map(OsStr::new);
    let game = desktop.start(arguments.into_iter().chain([skin.root().as_os_str()]));
    game.wait_for_title("Notes - problems");
    game
}

/// Waits until `colour` covers some of the window, and returns the middle one of those pixels.
#[track_caller]
fn wait_for_colour(game: &Game, colour: [u8; 4]) -> (u32, u32) {
    wait_for("the colour", || {
        let picture = game.screenshot();
        let places = picture
            .enumerate_pixels()
            .filter(|place| place.2.0 == colour);
        let places: Vec<_> = places.map(|(x, y, _)| (x, y)).collect();
        (places.len() > 500).then(|| places[places.len() / 2])
    })
}

fn problem_count(desktop: &Desktop, game: &Game) -> usize {
    let title = desktop.xdotool(&format!("getwindowname {}", game.window));
    title.rsplit(' ').next().unwrap().parse().unwrap()
}

#[test]
fn a_saved_image_shows_in_the_same_scene_and_a_broken_one_is_reported_and_kept() {
    let (desktop, skin) = (Desktop::new(), Folder::with(&[]));
    skin.write("taiko-bar-left.png", png(181, 200, MAGENTA));
    let game = open(&desktop, &skin);
    game.keys("bracketright space");
    game.wait_for_title("Rolls");
    wait_for_colour(&game, MAGENTA);
    skin.write("taiko-bar-left.png", png(181, 200, GREEN));
    wait_for_colour(&game, GREEN);

    let problems = problem_count(&desktop, &game);
    skin.write("taiko-bar-left.png", "half written");
    game.wait_for_title(&format!("Rolls - problems: {}", problems + 1));
    wait_for_colour(&game, GREEN);
}

#[test]
fn the_sd_switch_shows_the_other_file_and_pointing_puts_it_in_the_inspector() {
    let (desktop, skin) = (Desktop::new(), Folder::with(&[]));
    skin.write("taiko-bar-left@2x.png", png(362, 400, MAGENTA));
    skin.write("taiko-bar-left.png", png(181, 200, GREEN));
    let game = open(&desktop, &skin);
    wait_for_colour(&game, MAGENTA);
    game.keys("space s");
    let (_, y) = wait_for_colour(&game, GREEN);
    desktop.xdotool(&format!("mousemove 14 {y}"));
    wait_for("the thumbnail", || {
        let picture = game.screenshot();
        let mut sidebar = picture.enumerate_pixels().filter(|place| place.0 > 420);
        sidebar.any(|place| place.2.0 == GREEN).then_some(())
    });
}

#[test]
fn a_saved_sound_is_heard_at_once() {
    let (desktop, skin) = (Desktop::with_audio(), Folder::with(&[]));
    let game = open(&desktop, &skin);
    game.keys("space");
    let recording = desktop.path("recording");
    let _recorder = desktop.record(&recording);
    wait_for("the recording", || {
        (recording.metadata().unwrap().len() > 0).then_some(())
    });
    // No drum stays above zero for a tenth of a second, as this sound does.
    skin.put("combobreak.wav", 24_000);
    wait_for("the sound", || {
        let bytes = std::fs::read(&recording).unwrap();
        let levels: Vec<_> = bytes
            .as_chunks()
            .0
            .iter()
            .map(|level| f32::from_le_bytes(*level))
            .collect();
        levels
            .split(|level| *level < 0.001)
            .any(|run| run.len() > 4800)
            .then_some(())
    });
}

#[test]
fn the_keys_reach_every_scene_and_tab_and_escape_leaves() {
    let (desktop, skin) = (Desktop::new(), Folder::with(&[]));
    let game = open(&desktop, &skin);
    let scenes = "Rolls,Swells,Kiai,Combo,Misses,Low health,Start,Break,Pause,Fail,Results,Maze";
    for scene in scenes.split(',') {
        game.keys("comma bracketright");
        game.wait_for_title(scene);
    }
    game.keys("a a a a r z 2");
    game.wait_for_title("Elements");
    game.keys("3 z o");
    game.wait_for_title("Atlas");
    desktop.xdotool("key Escape");
    game.finish();
}

#[test]
fn a_saved_image_that_the_scene_lacks_shows_in_the_inspector() {
    let (desktop, skin) = (Desktop::new(), Folder::with(&[]));
    let game = open(&desktop, &skin);
    skin.write("taiko-roll-end.png", png(128, 128, GREEN));
    let (x, _) = wait_for_colour(&game, GREEN);
    assert!(x > 420, "{x}");
}

#[test]
fn a_chart_that_is_named_or_dropped_plays_over_its_own_picture() {
    let (desktop, skin) = (Desktop::new(), Folder::with(&[]));
    let [named, dropped] = [MAGENTA, GREEN].map(|colour| {
        let song = Folder::with(&[]);
        song.write("picture.png", png(64, 36, colour));
        song.write("chart.osu", chart("[Events]\n0,0,\"picture.png\"\n"));
        song
    });
    // The picture is dimmed.
    let wait_for_hue = |game: &Game, colour: [u8; 4]| {
        let has_hue = |pixel: &&Rgba<u8>| pixel.0.map(|level| u8::from(level > 99) * 255) == colour;
        wait_for("the picture", || {
            (game.screenshot().pixels().filter(has_hue).count() > 20_000).then_some(())
        });
    };
    let mut view = desktop.command(env!("CARGO_BIN_EXE_velodon"));
    view.args(["skin", "view", "--size=640x480", "--chart"]);
    let game = desktop.open(view.arg(named.root()).arg(skin.root()));
    game.wait_for_title("- Chart -");
    wait_for_hue(&game, MAGENTA);

    game.walk(&[("2", "Elements")]);
    game.drop_file(&dropped.root().join("chart.osu"));
    game.wait_for_title("- Chart -");
    wait_for_hue(&game, GREEN);

    game.drop_file(&dropped.root().join("picture.png"));
    wait_for("the message", || {
        game.stderr().contains("picture.png").then_some(())
    });
    wait_for_hue(&game, GREEN);
}
