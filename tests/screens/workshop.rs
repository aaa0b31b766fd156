//! The skin workshop.

use std::path::{Path, PathBuf};

use image::{Rgb, RgbImage};
use velodon::bundled;
use velodon::engine::files::Source;
use velodon::engine::sprite::{Vec2, vec2};
use velodon::store::songs::{Choice, Song};

use crate::harness::{Game, Route, Scratch};
use crate::maps::put;

pub const MAGENTA: Rgb<u8> = Rgb([255, 0, 255]);
const GREEN: Rgb<u8> = Rgb([0, 255, 0]);
/// The sidebar takes the window's right from this share of its width on.
const SIDEBAR: f32 = 0.72;

pub fn paint(path: &Path, width: u32, height: u32, colour: Rgb<u8>) {
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    RgbImage::from_pixel(width, height, colour)
        .save(path)
        .unwrap();
}

/// The pixels of the screen that have `colour`.
pub fn places(game: &mut Game, colour: Rgb<u8>) -> Vec<Vec2> {
    let picture = game.picture();
    let pixels = picture
        .enumerate_pixels()
        .filter(|pixel| *pixel.2 == colour);
    pixels.map(|(x, y, _)| vec2(x as f32, y as f32)).collect()
}

fn skin(scratch: &Scratch) -> PathBuf {
    put(
        &scratch.path("skin/skin.ini"),
        "[General]\nName: Mine\nVersion: 2.7",
    );
    scratch.path("skin")
}

fn open(scratch: &Scratch, skin: &Path) -> Game {
    let skin = Source::open(skin).unwrap();
    let mut game = scratch.open(Route::Workshop { skin, chart: None });
    game.wait_for_title("Notes - problems").step(400);
    game
}

fn shows_in_sidebar(game: &mut Game, colour: Rgb<u8>) -> bool {
    let left = game.size.x as f32 * SIDEBAR;
    places(game, colour).iter().any(|place| place.x > left)
}

#[test]
fn a_saved_image_shows_in_the_same_scene_and_a_broken_one_is_reported_and_kept() {
    let scratch = Scratch::new();
    let drum = skin(&scratch).join("taiko-bar-left.png");
    paint(&drum, 181, 200, MAGENTA);
    let mut game = open(&scratch, &skin(&scratch));
    game.walk(&[("BracketRight Space", "Rolls")]);
    assert!(places(&mut game, MAGENTA).len() > 500);

    paint(&drum, 181, 200, GREEN);
    game.wait_until("the new image", |game| places(game, GREEN).len() > 500);
    game.assert_title("Rolls");
    put(&drum, "broken");
    game.wait_until("the fault", |game| {
        game.shows("its last good version stays")
    });
    assert!(places(&mut game, GREEN).len() > 500);
}

#[test]
fn the_sd_switch_shows_the_other_file_and_pointing_puts_it_in_the_inspector() {
    let scratch = Scratch::new();
    let skin = skin(&scratch);
    paint(&skin.join("taiko-bar-left@2x.png"), 362, 400, MAGENTA);
    paint(&skin.join("taiko-bar-left.png"), 181, 200, GREEN);
    let mut game = open(&scratch, &skin);
    assert!(places(&mut game, GREEN).is_empty());
    game.click("Pause").click("SD");
    game.wait_until("the SD image", |game| places(game, GREEN).len() > 500);
    let corner = places(&mut game, GREEN)[0] + 2.0;
    game.click_at(corner)
        .assert_shows("@2x images are switched off");
    assert!(shows_in_sidebar(&mut game, GREEN));
    game.assert_shows("Pinned").press("Escape");
    assert!(!game.shows("Pinned") && !game.has_ended);
}

#[test]
fn pointing_at_the_mazes_floor_or_walls_names_their_elements() {
    let scratch = Scratch::new();
    let skin = skin(&scratch);
    paint(&skin.join("maze-floor.png"), 8, 8, GREEN);
    paint(&skin.join("maze-wall-top.png"), 8, 8, MAGENTA);
    let mut game = open(&scratch, &skin);
    let picture = game.click("Maze").step(400).picture();
    for (colour, file) in [(GREEN, "maze-floor.png"), (MAGENTA, "maze-wall-top.png")] {
        let has_hue =
            |pixel: &Rgb<u8>| pixel.0.map(|level| u8::from(level > 160) * 255) == colour.0;
        let is_amid = |&(x, y, _): &(u32, u32, _)| {
            let is_lit =
                |step| (picture.get_pixel_checked(x + step, y + step)).is_some_and(has_hue);
            (0..5).all(is_lit)
        };
        let (x, y, _) = picture.enumerate_pixels().find(is_amid).unwrap();
        game.point_at(vec2(x as f32, y as f32) + 2.0)
            .step(20)
            .assert_shows(file);
    }
}

#[test]
fn a_saved_image_that_the_scene_lacks_shows_in_the_inspector_and_a_saved_sound_is_heard() {
    let scratch = Scratch::new();
    let skin = skin(&scratch);
    let mut game = open(&scratch, &skin);
    game.press("Space");
    paint(&skin.join("taiko-roll-end.png"), 128, 128, GREEN);
    game.wait_until("the thumbnail", |game| shows_in_sidebar(game, GREEN));

    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: 8000,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut wav = hound::WavWriter::create(scratch.path("sound.wav"), spec).unwrap();
    (0..24_000).for_each(|_| wav.write_sample(4000_i16).unwrap());
    wav.finalize().unwrap();
    std::fs::rename(scratch.path("sound.wav"), skin.join("combobreak.wav")).unwrap();
    game.wait_until("the sound", |game| game.shows("3000 ms at 8000 Hz"));
    // No drum stays above zero for this long.
    let mut levels = [[0.0; 2]; 600];
    game.mixer.render(&mut levels);
    assert!(levels[300..].iter().all(|[left, _]| *left > 0.001));
}

#[test]
fn every_scene_and_tab_is_reached_by_keys_mouse_and_drum() {
    let skin = bundled::open_skin(Path::new("contrast")).unwrap();
    let mut game = Scratch::new().open(Route::Workshop { skin, chart: None });
    game.wait_for_title("Notes - problems")
        .assert_picture("workshop-scenes");
    let scenes = "Rolls,Swells,Kiai,Combo,Misses,Low health,Start,Break,Pause,Fail,Results,Maze";
    for scene in scenes.split(',') {
        game.walk(&[("Comma BracketRight", scene)]);
    }
    game.click("Kiai").assert_title("Kiai");
    game.walk(&[("k f", "Combo"), ("a a a a z 2", "Elements")]);
    game.click("In this skin")
        .assert_picture("workshop-elements");
    game.click("Atlas")
        .wait_until("the pages", |game| game.shows("of video memory"));
    game.show_picture("workshop-atlas").press("z o Escape");
    assert!(game.has_ended);
}

#[test]
fn a_chart_that_is_named_or_dropped_plays_over_its_own_picture() {
    let scratch = Scratch::new();
    let [named, dropped] = [("a", MAGENTA), ("b", GREEN)].map(|(name, colour)| {
        paint(&scratch.path(name).join("picture.png"), 64, 36, colour);
        let chart = "osu file format v14\n[General]\nMode:1\n[Events]\n0,0,\"picture.png\"\n\
                     [TimingPoints]\n0,400\n[HitObjects]\n0,0,400,1,0\n";
        put(&scratch.path(name).join("chart.osu"), chart);
        scratch.path(name)
    });
    // The picture is dimmed.
    let shows = |game: &mut Game, colour: Rgb<u8>| {
        let has_hue =
            |pixel: &&Rgb<u8>| pixel.0.map(|level| u8::from(level > 99) * 255) == colour.0;
        game.step(400).picture().pixels().filter(has_hue).count() > 20_000
    };
    let skin = Source::open(&skin(&scratch)).unwrap();
    let chart = Song::open(&named).unwrap().pick(Choice::Easiest).ok();
    let mut game = scratch.open(Route::Workshop { skin, chart });
    assert!(shows(game.wait_for_title("- Chart -"), MAGENTA));

    game.walk(&[("2", "Elements")])
        .drop_file(&dropped.join("chart.osu"));
    assert!(shows(game.assert_title("- Chart -"), GREEN));
    game.drop_file(&dropped.join("picture.png"))
        .assert_shows("picture.png");
    assert!(shows(&mut game, GREEN));
}
