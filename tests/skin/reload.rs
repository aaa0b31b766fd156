//! Loading again while the files change.

use std::fs;
use std::time::Duration;

use image::{ImageFormat, Rgba, RgbaImage};
use velodon::authoring::live::{Live, Update};
use velodon::authoring::publish::pack;
use velodon::engine::files::Source;
use velodon::engine::skin::load::Request;

use crate::fixture::*;
use crate::support::wait_for;

#[test]
fn only_the_changed_image_is_replaced_in_the_atlas() {
    let skin = Folder::with(&[("taiko-bar-right.png", 10), ("taikohitcircle.png", 10)]);
    let mut game = Game::of(&skin);
    let (note, entries) = (game.skin().image(NOTE), game.atlas.entries().count());
    skin.put("taiko-bar-right.png", 20);
    skin.put("taikohitcircle.png", 10);
    game.load(&skin.request());
    assert_eq!(game.widths(LANE), [20]);
    assert_eq!(
        (game.skin().image(NOTE), game.atlas.entries().count()),
        (note, entries)
    );
}

#[test]
fn a_change_that_keeps_the_length_and_time_is_noticed() {
    let skin = Folder::with(&[]);
    let mut game = Game::new();
    for colour in [[1, 2, 3, 255], [3, 2, 1, 255]] {
        let mut bytes = png(4, 4, colour);
        bytes.resize(500, 0);
        skin.write("draft", bytes);
        let draft = fs::File::options()
            .write(true)
            .open(skin.path("draft"))
            .unwrap();
        draft
            .set_modified(std::time::UNIX_EPOCH + Duration::from_secs(1 << 30))
            .unwrap();
        fs::rename(skin.path("draft"), skin.path("taiko-bar-right.png")).unwrap();
        game.load(&skin.request());
        assert_eq!(game.pixels(LANE).get_pixel(2, 2).0, colour);
    }
}

#[test]
fn a_half_written_file_keeps_its_last_good_version_until_it_is_whole() {
    let noise = RgbaImage::from_fn(64, 64, |x, y| Rgba([(x * y) as u8, (x ^ y) as u8, 0, 255]));
    for format in [ImageFormat::Png, ImageFormat::Jpeg] {
        let skin = Folder::with(&[("taiko-bar-right.png", 10)]);
        let mut game = Game::of(&skin);
        let whole = encode(noise.clone(), format);
        for length in [0, 20, whole.len() * 3 / 4] {
            skin.write("taiko-bar-right.png", &whole[..length]);
            let prepared = game.load(&skin.request());
            assert_eq!(game.widths(LANE), [10], "{format:?} cut at {length}");
            assert!(matches!(&prepared.bad_files[..], [bad] if bad.kept));
        }
        skin.write("taiko-bar-right.png", whole);
        assert!(game.load(&skin.request()).bad_files.is_empty());
        assert_eq!(game.widths(LANE), [64]);
    }
}

#[test]
fn a_half_written_ini_keeps_its_last_good_values() {
    let skin = Folder::with(&[]);
    skin.write("skin.ini", "[General]\nVersion: 2.5");
    let mut game = Game::of(&skin);
    for text in ["", "[General]\nVersion:"] {
        skin.write("skin.ini", text);
        let prepared = game.load(&skin.request());
        assert_eq!(prepared.ini().version, 2.5);
        assert_eq!(prepared.bad_files.len() + prepared.bad_lines.len(), 1);
    }
}

#[test]
fn another_skin_inherits_nothing_and_leaves_nothing_behind() {
    let mut game = Game::with(&[("taiko-bar-right.png", 10), ("lighting.png", 10)]);
    let other = Folder::with(&[]);
    other.write("taiko-bar-right.png", "broken");
    game.load(&other.request());
    assert_eq!(
        (game.widths(LANE), game.widths(LIGHTING)),
        (vec![DEFAULT_SIZE], vec![])
    );
    game.installed = Default::default();
    assert!(game.atlas.insert_all([]).is_empty());
    assert_eq!(
        game.atlas.entries().count(),
        1,
        "only the built-in shapes stay"
    );
}

struct Watcher(Game, Live);

impl Watcher {
    fn start(request: Request) -> Self {
        let game = Game::new();
        let live = Live::start(loader(&game.default), request);
        Self(game, live)
    }

    #[track_caller]
    fn wait_for_lane(&mut self, width: u32) {
        let Self(game, live) = self;
        wait_for("the lane to change", || {
            while let Some(update) = live.poll() {
                if let Update::Loaded(prepared, _) = update {
                    game.installed.install(&prepared, &mut game.atlas);
                }
            }
            (game.widths(LANE) == [width]).then_some(())
        });
    }
}

#[test]
fn a_live_skin_follows_adding_saving_renaming_and_deleting() {
    let skin = Folder::with(&[]);
    let mut watcher = Watcher::start(skin.request());
    watcher.wait_for_lane(DEFAULT_SIZE);
    skin.put("taiko-bar-right.png", 10);
    watcher.wait_for_lane(10);
    skin.put("taiko-bar-right.png", 20);
    watcher.wait_for_lane(20);
    fs::write(skin.outside().join("draft"), png(60, 60, RED)).unwrap();
    fs::rename(
        skin.outside().join("draft"),
        skin.path("taiko-bar-right@2x.png"),
    )
    .unwrap();
    watcher.wait_for_lane(30);
    fs::remove_file(skin.path("taiko-bar-right@2x.png")).unwrap();
    watcher.wait_for_lane(20);
    skin.put("taiko/taiko-bar-right.png", 40);
    watcher.wait_for_lane(40);
}

#[test]
fn a_live_skin_outlasts_its_folder_being_replaced() {
    let skin = Folder::with(&[("taiko-bar-right.png", 10)]);
    let mut watcher = Watcher::start(skin.request());
    watcher.wait_for_lane(10);
    fs::remove_dir_all(skin.root()).unwrap();
    skin.put("taiko-bar-right.png", 20);
    watcher.wait_for_lane(20);
    skin.put("taiko-bar-right.png", 30);
    watcher.wait_for_lane(30);
}

#[test]
fn a_live_archive_follows_being_packed_again() {
    let skin = Folder::with(&[("taiko-bar-right.png", 10)]);
    let osk = skin.outside().join("skin.osk");
    pack(&skin.source().unwrap(), &osk, Game::new().loader).unwrap();
    let mut watcher = Watcher::start(Request {
        skin: Some(Source::open(&osk).unwrap()),
        ..Request::default()
    });
    watcher.wait_for_lane(10);
    skin.put("taiko-bar-right.png", 20);
    pack(&skin.source().unwrap(), &osk, Game::new().loader).unwrap();
    watcher.wait_for_lane(20);
}
