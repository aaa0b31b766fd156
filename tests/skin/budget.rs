//! Skins that would take more memory than they may.

use image::{ImageFormat, Rgba, RgbaImage};
use proptest::prelude::*;
use velodon::authoring::check::{Checker, Issue};
use velodon::engine::skin::load::{FileFault, MemoryBudget, Prepared, Request};

use crate::fixture::*;
use crate::support::cases;

fn game_with(pixels: u64, sound_frames: u64) -> Game {
    let mut game = Game::new();
    game.loader = loader(&game.default).with_budget(MemoryBudget {
        pixels,
        sound_frames,
    });
    game
}

fn pixels_kept(prepared: &Prepared) -> u64 {
    let pictures = prepared
        .supplied
        .iter()
        .flat_map(|supplied| supplied.pictures());
    let own = pictures.filter(|(_, file, _)| file.layer == velodon::engine::skin::Layer::Skin);
    own.map(|(.., picture)| u64::from(picture.bitmap.inner_size().element_product()))
        .sum()
}

#[test]
fn the_largest_element_loses_detail_but_not_its_size_and_is_reported_once() {
    let skin = Folder::with(&[("taiko-bar-right.png", 30)]);
    (0..5).for_each(|frame| skin.put(&format!("pippidonidle{frame}.png"), 100));
    let mut game = game_with(10_000, 1000);
    let prepared = game.load(&skin.request());
    assert_eq!(game.widths(MASCOT), [100; 5]);
    assert_eq!(game.pixels(LANE).width(), 32);
    assert!((8000..=10_000).contains(&pixels_kept(&prepared)));
    let warning = prepared.warning().unwrap();
    assert!(
        warning.contains("pippidonidle0.png: shown with less detail") && warning.contains("4 more"),
        "{warning}"
    );
    let mut problems = Checker::new(&game.loader).check(&skin.request(), &prepared);
    problems.retain(|problem| problem.file.starts_with("pippidonidle"));
    assert!(matches!(&problems[..], [one] if matches!(one.issue, Issue::Reduced { others: 4 })));
}

#[test]
fn a_mostly_transparent_animation_gets_one_line_whether_or_not_it_loses_detail() {
    let skin = Folder::with(&[]);
    let patch = RgbaImage::from_fn(400, 400, |x, y| Rgba([u8::from(x < 80 && y < 80) * 255; 4]));
    let frame = encode(patch, ImageFormat::Png);
    (0..3).for_each(|number| skin.write(&format!("pippidonidle{number}.png"), &frame));
    for budget in [1000, 100_000] {
        let mut game = game_with(budget, 1000);
        let prepared = game.load(&skin.request());
        let mut problems = Checker::new(&game.loader).check(&skin.request(), &prepared);
        problems.retain(|problem| problem.file.starts_with("pippidonidle"));
        assert_eq!(problems.len(), 1, "{problems:?}");
    }
}

#[test]
fn transparent_margins_cost_nothing() {
    let (skin, mut frame) = (Folder::with(&[]), RgbaImage::new(200, 200));
    frame.put_pixel(150, 150, Rgba(RED));
    let frame = encode(frame, ImageFormat::Png);
    (0..5).for_each(|number| skin.write(&format!("pippidonidle{number}.png"), &frame));
    assert_eq!(game_with(1000, 1000).load(&skin.request()).warning(), None);
}

#[test]
fn detail_returns_when_there_is_room_again() {
    let skin = Folder::with(&[("taiko-bar-right.png", 90), ("pippidonidle.png", 90)]);
    let mut game = game_with(9000, 1000);
    assert_eq!(game.load(&skin.request()).reduced().count(), 2);
    std::fs::remove_file(skin.path("pippidonidle.png")).unwrap();
    assert_eq!(game.load(&skin.request()).reduced().count(), 0);
    assert_eq!(game.pixels(LANE).width(), 92);
}

#[test]
fn the_longest_sounds_are_left_out() {
    let map = Folder::with(&[]);
    for (number, frames) in [(2, 900), (3, 300), (4, 600), (5, 800)] {
        map.put(&format!("taiko-normal-hitnormal{number}.wav"), frames);
    }
    let prepared = game_with(1000, 1000).load(&Request {
        map_sounds: map.source(),
        ..Request::default()
    });
    let bad = prepared.bad_files.iter();
    assert!(
        bad.clone()
            .all(|bad| matches!(*bad.fault, FileFault::SkinSounds))
    );
    let names: Vec<_> = bad.map(|bad| bad.file.name.as_str()).collect();
    assert_eq!(
        names,
        ["taiko-normal-hitnormal2.wav", "taiko-normal-hitnormal5.wav"]
    );
}

proptest! {
    #![proptest_config(cases(20))]

    #[test]
    fn every_image_is_shown_and_the_budget_holds(
        frames in prop::collection::vec(1..80_u32, 1..6),
        lane in 1..80_u32,
        budget in 100..10_000_u64,
    ) {
        let skin = Folder::with(&[("taiko-bar-right.png", lane)]);
        for (number, size) in frames.iter().enumerate() {
            skin.put(&format!("pippidonidle{number}.png"), *size);
        }
        let mut game = game_with(budget, 1000);
        let prepared = game.load(&skin.request());
        // However little is left, each image keeps a pixel.
        prop_assert!(pixels_kept(&prepared) <= budget + frames.len() as u64);
        prop_assert_eq!((game.widths(MASCOT), game.widths(LANE)), (frames, vec![lane]));
    }
}
