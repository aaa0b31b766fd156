//! Which image a view gets.

use image::{ImageFormat, Rgba, RgbaImage};
use velodon::engine::skin::Layer;
use velodon::engine::skin::load::Request;
use velodon::engine::sprite::{Image, vec2};

use crate::fixture::*;

#[test]
fn each_element_falls_back_on_its_own() {
    let game = Game::with(&[("taiko-bar-right.png", 10)]);
    assert_eq!(
        (game.widths(LANE), game.widths(NOTE)),
        (vec![10], vec![DEFAULT_SIZE])
    );
    assert_eq!(game.skin().layer(LANE), Some(Layer::Skin));
    assert_eq!(game.skin().layer(NOTE), Some(Layer::Default));
    assert!(game.skin().layer_has(Layer::Default, LANE));
    assert!(!game.skin().layer_has(Layer::Skin, NOTE));
}

#[test]
fn an_element_that_no_skin_has_is_blank() {
    let game = Game::with(&[]);
    assert_eq!(game.skin().frame(LIGHTING, 3), Image::BLANK);
    assert_eq!(game.skin().layer(LIGHTING), None);
}

#[test]
fn a_flourish_of_the_default_skin_does_not_appear_in_another() {
    let mut game = Game::with(&[]);
    assert_eq!(game.skin().layer(FLOWERS), None);
    game.load(&Request::default());
    assert_eq!(game.widths(FLOWERS), [DEFAULT_SIZE]);
}

#[test]
fn names_ignore_case_and_png_beats_jpg() {
    let game = Game::with(&[("Taiko-Bar-Right.PNG", 10), ("taiko-bar-right.jpg", 20)]);
    assert_eq!(game.widths(LANE), [10]);
}

#[test]
fn images_are_recognised_by_content() {
    let skin = Folder::with(&[]);
    let jpeg = encode(RgbaImage::from_pixel(16, 16, Rgba(RED)), ImageFormat::Jpeg);
    skin.write("taiko-bar-right.png", jpeg);
    assert_eq!(Game::of(&skin).widths(LANE), [16]);
}

#[test]
fn a_double_image_wins_frame_by_frame_and_draws_at_half_size() {
    let skin = Folder::with(&[
        ("taiko-hit300-0.png", 10),
        ("taiko-hit300-0@2x.png", 60),
        ("taiko-hit300-1.png", 12),
    ]);
    let mut game = Game::of(&skin);
    assert_eq!(game.widths(BURST), [30, 12]);
    game.load(&Request {
        doubles: false,
        ..skin.request()
    });
    assert_eq!(game.widths(BURST), [10, 12]);
}

#[test]
fn a_blank_image_hides_the_element_and_keeps_its_size() {
    let skin = Folder::with(&[]);
    skin.write("taiko-bar-right.png", png(1, 1, [0; 4]));
    let game = Game::of(&skin);
    assert!(game.skin().image(LANE).is_blank());
    assert_eq!(game.widths(LANE), [1]);
    assert_eq!(game.skin().layer(LANE), Some(Layer::Skin));
}

#[test]
fn frames_run_to_the_first_gap_and_beat_the_plain_image_except_on_a_poster() {
    let game = Game::with(&[
        ("taiko-hit300.png", 5),
        ("taiko-hit300-0.png", 10),
        ("taiko-hit300-1.png", 11),
        ("taiko-hit300-3.png", 13),
    ]);
    assert_eq!(game.widths(BURST), [10, 11]);
    assert_eq!(game.skin().frame(BURST, 3).size.x, 11.0);
    assert_eq!(game.widths(RESULT), [5]);
    assert_eq!(
        Game::with(&[("taiko-hit300-0.png", 10)]).widths(RESULT),
        [10]
    );
}

#[test]
fn frames_without_a_frame_zero_do_not_count() {
    assert_eq!(
        Game::with(&[("taiko-hit300-1.png", 11)]).widths(BURST),
        [DEFAULT_SIZE]
    );
}

#[test]
fn mascot_frames_have_no_hyphen() {
    let files = [
        ("pippidonidle0.png", 10),
        ("pippidonidle1.png", 11),
        ("pippidonidle-2.png", 12),
    ];
    assert_eq!(Game::with(&files).widths(MASCOT), [10, 11]);
}

#[test]
fn a_stand_in_from_the_skin_beats_the_defaults_own_image() {
    let game = Game::with(&[("taikohitcircle.png", 10)]);
    assert_eq!(game.widths(BIG_NOTE), [10]);
    assert!(game.skin().stood_in(BIG_NOTE));
}

#[test]
fn the_taiko_folder_beats_the_files_beside_it() {
    let game = Game::with(&[
        ("Taiko/taiko-bar-right.png", 10),
        ("taiko-bar-right@2x.png", 40),
    ]);
    assert_eq!(game.widths(LANE), [10]);
}

#[test]
fn a_map_overrides_what_it_may_and_never_with_double_images() {
    let skin = Folder::with(&[("taiko-hit300-0.png", 10), ("taiko-hit300-1.png", 11)]);
    let map = Folder::with(&[
        ("taiko-hit300.png", 20),
        ("taiko-bar-right.png", 21),
        ("taikohitcircle@2x.png", 22),
    ]);
    let mut game = Game::new();
    game.load(&Request {
        map_images: map.source(),
        ..skin.request()
    });
    assert_eq!(game.widths(BURST), [20]);
    assert_eq!(game.skin().layer(BURST), Some(Layer::Map));
    assert_eq!([game.widths(LANE), game.widths(NOTE)], [[DEFAULT_SIZE]; 2]);
    game.load(&skin.request());
    assert_eq!(game.widths(BURST), [10, 11]);
}

#[test]
fn grey_applies_to_the_unnumbered_image_and_follows_it_as_a_stand_in() {
    let middle = |game: &Game, element| game.pixels(element).get_pixel(3, 3).0;
    let plain = Game::with(&[("taikohitcircle.png", 8), ("taikohitcircleoverlay.png", 8)]);
    for element in [NOTE, BIG_NOTE, FACE] {
        assert_eq!(middle(&plain, element), [60, 60, 60, 255]);
    }
    assert_eq!(
        middle(&Game::with(&[("taikohitcircleoverlay-0.png", 8)]), FACE),
        RED
    );
}

#[test]
fn a_note_over_its_limit_is_cropped_around_its_centre_and_other_art_is_not() {
    let skin = Folder::with(&[("taiko-bar-right.png", 400)]);
    let framed = RgbaImage::from_fn(400, 100, |x, _| match x {
        40..360 => Rgba([255; 4]),
        _ => Rgba([0, 0, 0, 255]),
    });
    skin.write("taikohitcircle@2x.png", encode(framed, ImageFormat::Png));
    let game = Game::of(&skin);
    assert_eq!(game.skin().image(NOTE).size, vec2(160.0, 50.0));
    assert!(game.pixels(NOTE).pixels().all(|pixel| pixel.0 == [255; 4]));
    assert_eq!(game.widths(LANE), [400]);
}

#[test]
fn images_shrink_to_the_size_they_are_drawn_at_and_never_grow() {
    let skin = Folder::with(&[("pippidonidle@2x.png", 200), ("taiko-bar-right.png", 50)]);
    let mut game = Game::new();
    for (pixels_per_unit, pixels) in [(1.0, 50), (2.0, 100), (8.0, 200)] {
        game.load(&Request {
            pixels_per_unit,
            ..skin.request()
        });
        assert_eq!(game.widths(MASCOT), [100]);
        assert_eq!(game.pixels(MASCOT).width(), pixels + 2);
        assert_eq!(game.pixels(LANE).width(), 50 + 2);
    }
}

#[test]
fn shrinking_takes_no_colour_from_transparent_pixels() {
    let skin = Folder::with(&[]);
    let stripes = RgbaImage::from_fn(90, 90, |x, _| match x % 7 {
        0..3 => Rgba([255, 0, 0, 255]),
        _ => Rgba([0, 255, 0, 0]),
    });
    skin.write("pippidonidle@2x.png", encode(stripes, ImageFormat::Png));
    let game = Game::of(&skin);
    for &Rgba([red, green, _, alpha]) in game.pixels(MASCOT).pixels() {
        assert_eq!((red, green), (alpha, 0));
    }
}

#[test]
fn a_font_follows_its_prefix_and_takes_missing_glyphs_from_the_default() {
    let skin = Folder::with(&[("Fonts/Big/n-0.png", 10), ("score-1.png", 11)]);
    skin.write(
        "skin.ini",
        "[Fonts]\nScorePrefix: fonts\\big\\n\nScoreOverlap: -3",
    );
    let game = Game::of(&skin);
    let font = game.skin().font(SCORE);
    assert_eq!(
        ['0', '1', '?'].map(|c| font.glyph(c).size.x as u32),
        [10, DEFAULT_SIZE, 0]
    );
    assert_eq!(font.overlap, -3.0);
}

#[test]
fn art_from_the_default_keeps_the_defaults_version_and_overlap() {
    let skin = Folder::with(&[("taiko-bar-right.png", 10)]);
    skin.write("SKIN.INI", "[General]\nName: Old\nScoreOverlap: 20");
    let game = Game::of(&skin);
    assert_eq!(game.skin().ini_of(LANE).version, 1.0);
    assert_eq!(game.skin().ini_of(NOTE).version, 2.7);
    assert_eq!(game.skin().font(SCORE).overlap, 6.0);
}

#[test]
fn a_corrupt_image_gives_way_to_its_twin_and_then_to_the_default() {
    let skin = Folder::with(&[("taiko-bar-right.png", 10)]);
    skin.write("taiko-bar-right@2x.png", &png(40, 40, RED)[..60]);
    skin.write("taikohitcircle.png", "");
    let mut game = Game::new();
    let prepared = game.load(&skin.request());
    assert_eq!(
        (game.widths(LANE), game.widths(NOTE)),
        (vec![10], vec![DEFAULT_SIZE])
    );
    let bad: Vec<_> = prepared
        .bad_files
        .iter()
        .map(|bad| &bad.file.name)
        .collect();
    assert_eq!(bad, ["taiko-bar-right@2x.png", "taikohitcircle.png"]);
    let warning = prepared.warning().unwrap();
    assert!(
        warning.contains("taiko-bar-right@2x.png: not a readable") && warning.contains("1 more")
    );
}
