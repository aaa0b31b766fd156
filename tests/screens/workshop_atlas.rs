//! The workshop with an author's own atlas, and its buttons.

use image::{Rgb, RgbaImage};
use velodon::engine::files::Source;

use crate::faulty_sheet::{self, FAULTS};
use crate::harness::{Game, Route, Scratch};
use crate::packers::{Format, pack};
use crate::workshop::{MAGENTA, paint, places};

fn open(scratch: &Scratch) -> Game {
    let skin = Source::open(&scratch.path("Owl")).unwrap();
    let mut game = scratch.open(Route::Workshop { skin, chart: None });
    game.wait_for_title("problems");
    game
}

#[test]
fn each_fault_is_marked_on_the_authors_sheet_until_it_is_mended() {
    let scratch = Scratch::new();
    faulty_sheet::write(&scratch.path("Owl"), &FAULTS);
    let mut game = open(&scratch);
    let marked = |game: &Game| {
        let texts = game.texts();
        FAULTS
            .iter()
            .filter(|fault| texts.iter().any(|text| text == **fault))
            .count()
    };
    game.press("3").wait_until("the page", |game| {
        !places(game, Rgb([250, 160, 160])).is_empty()
    });
    game.assert_shows("sheet.png")
        .assert_shows("Velodon's")
        .show_picture("workshop-sheet");
    assert_eq!(marked(&game), FAULTS.len());
    faulty_sheet::write(&scratch.path("Owl"), &[]);
    game.wait_until("a clean sheet", |game| {
        game.shows("400×160") && game.shows("ready to pack")
    });
    assert_eq!(marked(&game), 0);
}

#[test]
fn the_whole_page_stays_in_view_after_a_repack_and_the_others_can_be_turned_to() {
    let scratch = Scratch::new();
    let repack = |width, corner: [u8; 4]| {
        let mut wide = RgbaImage::from_pixel(width, 200, [9, 9, 9, 255].into());
        let end = RgbaImage::from_pixel(100, 200, corner.into());
        image::imageops::replace(&mut wide, &end, i64::from(width) - 100, 0);
        // No element has these names, so only the author's side shows them.
        let images = [("cursor.png".into(), wide), ("star.png".into(), end)];
        pack(&scratch.path("Owl"), &images, Format::Hash, 250);
    };
    repack(200, [0, 255, 0, 255]);
    let mut game = open(&scratch);
    game.press("3").wait_until("the page", |game| {
        !places(game, Rgb([0, 255, 0])).is_empty()
    });
    repack(2000, [255, 0, 255, 255]);
    game.wait_until("its far end", |game| !places(game, MAGENTA).is_empty());
    game.assert_shows("page 1 of 2")
        .press("BracketRight")
        .assert_shows("sheet-1.png");
}

#[test]
fn pack_writes_a_new_archive_each_time_and_save_picture_a_screenshot() {
    let scratch = Scratch::new();
    paint(&scratch.path("Owl/go@2x.png"), 8, 8, MAGENTA);
    let mut game = open(&scratch);
    for name in ["Owl 1.osk", "Owl 2.osk"] {
        game.click("Pack")
            .wait_until("the archive", |game| game.shows(name));
        assert_eq!(
            Source::open(&scratch.path(name)).unwrap().names(),
            ["go.png", "go@2x.png"]
        );
    }
    game.assert_shows("Open folder").click("Save picture");
    game.wait_until("the picture", |game| game.shows("in screenshots"));
    assert_eq!(
        scratch
            .home()
            .data
            .join("screenshots")
            .read_dir()
            .unwrap()
            .count(),
        1
    );
}
