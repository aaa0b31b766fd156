//! What the check finds.

use image::{ImageFormat, Rgba, RgbaImage};
use velodon::authoring::check::{Checker, Issue, Problem, why_chosen};
use velodon::engine::skin::load::Request;

use crate::fixture::*;
use crate::svg::set_age;

pub fn all_problems(request: &Request) -> Vec<Problem> {
    let mut game = Game::new();
    let prepared = game.load(request);
    Checker::new(&game.loader).check(request, &prepared)
}

fn lines(problems: &[Problem]) -> Vec<String> {
    let faults = problems
        .iter()
        .filter(|p| !matches!(p.issue, Issue::OsuDefault { .. }));
    faults
        .map(|p| format!("{}: {}", p.file, p.message()))
        .collect()
}

/// The problems other than absent elements, and that the fixture's notes are too dark.
pub fn problems(skin: &Folder) -> Vec<String> {
    let mut problems = all_problems(&skin.request());
    problems.retain(|problem| !matches!(problem.issue, Issue::AlikeNotes { .. }));
    lines(&problems)
}

#[track_caller]
fn assert_one(skin: &Folder, file: &str, words: &str) {
    let found = problems(skin);
    let is_right = |line: &String| line.starts_with(&format!("{file}: ")) && line.contains(words);
    assert!(matches!(&found[..], [line] if is_right(line)), "{found:#?}");
}

#[test]
fn a_near_miss_is_reported_with_the_likely_name() {
    for (file, likely) in [
        ("taikohitcirlce.png", "taikohitcircle.png"),
        ("taiko-hitcircle@2x.png", "taikohitcircle@2x.png"),
        ("taiko_bar_right.png", "taiko-bar-right.png"),
        ("taiko-bar-right@x2.png", "taiko-bar-right@2x.png"),
        ("taiko-bar-right.png.png", "taiko-bar-right.png"),
        ("taiko-bar-right (1).png", "taiko-bar-right.png"),
        ("taiko-bar-right.jpeg", "taiko-bar-right.jpg"),
        ("taiko-bar-right-0.png", "taiko-bar-right.png"),
        ("taiko-hit300@2x-0.png", "taiko-hit300-0@2x.png"),
        ("taiko-hit300-01.png", "taiko-hit300-1.png"),
        ("taiko-hit30.png", "taiko-hit300.png"),
        ("pippidonidle-0.png", "pippidonidle0.png"),
        ("pipidonidle12.png", "pippidonidle12.png"),
        ("score-coma.png", "score-comma.png"),
        ("taiko/taikobigcirle.png", "taiko/taikobigcircle.png"),
        ("taiko-normal-hitnormall.ogg", "taiko-normal-hitnormal.ogg"),
        ("nightcore-kick.flac", "nightcore-kick.wav"),
        ("skin.ini.txt", "skin.ini"),
    ] {
        assert_one(
            &Folder::with(&[(file, 4)]),
            file,
            &format!("did you mean {likely}?"),
        );
    }
}

#[test]
fn files_for_other_modes_and_source_art_are_no_problem() {
    let files = [
        "hitcircle.png",
        "hitcircleoverlay@2x.png",
        "hit300-0.png",
        "lightingN.png",
        "mania-key1.png",
        "fruit-apple.png",
        "score-pp.png",
        "normal-hitnormal.wav",
        "taikohitcircle.psd",
        "extras/taikohitcircle.png",
        "readme.txt",
    ];
    let skin = Folder::with(&[]);
    files
        .iter()
        .for_each(|file| skin.write(file, "not even an image"));
    let mut found = all_problems(&skin.request());
    found.retain(|problem| !matches!(problem.issue, Issue::OsuDefault { .. }));
    let [note] = &found[..] else {
        panic!("{found:#?}");
    };
    assert!(!note.counts() && matches!(&note.issue, Issue::NotDrawn { files } if files.len() == 8));
}

#[test]
fn a_name_of_the_same_kind_as_an_elements_is_no_near_miss() {
    let names = [
        "ranking-F-small.png",
        "ranking-SS.png",
        "taiko-hit200.png",
        "count4.png",
    ];
    let skin = Folder::with(&names.map(|name| (name, 4)));
    let mut loader = velodon::bundled::skin_loader(&velodon::app::skin_tables());
    let request = Request {
        pixels_per_unit: 0.1,
        ..skin.request()
    };
    let problems = Checker::new(&loader).check(&request, &loader.load(&request));
    assert_eq!(lines(&problems), [""; 0]);
}

#[test]
fn the_frames_of_one_element_share_a_line() {
    let skin = Folder::with(&[]);
    for frame in 0..120 {
        skin.put(&format!("taiko-hit300-{frame}.png"), 4);
        skin.put(&format!("taiko-hit300-{frame}@2x.png"), 4);
    }
    assert_one(&skin, "taiko-hit300-0@2x.png", "likewise 119 more");
}

#[test]
fn silence_before_a_hit_sound_is_measured() {
    let late = |silent_frames: usize| {
        let (skin, mut bytes) = (Folder::with(&[]), wav(400));
        let start = bytes.len() - 800;
        bytes[start..][..2 * silent_frames].fill(0);
        skin.write("taiko-normal-hitnormal.wav", bytes);
        skin
    };
    assert_one(&late(240), "taiko-normal-hitnormal.wav", "30 ms of silence");
    assert_eq!([problems(&late(8)), problems(&late(400))], [[""; 0]; 2]);
}

#[test]
fn a_wide_roll_and_notes_that_show_too_little_of_their_tint_are_found() {
    let check = |files: &[(&str, u32, [u8; 4])]| {
        let skin = Folder::with(&[]);
        for &(name, width, colour) in files {
            skin.write(&format!("{name}.png"), png(width, 118, colour));
        }
        let mut loader = velodon::bundled::skin_loader(&velodon::app::skin_tables());
        let request = Request {
            pixels_per_unit: 0.25,
            ..skin.request()
        };
        lines(&Checker::new(&loader).check(&request, &loader.load(&request))).concat()
    };
    let (white, dark) = ([255; 4], [30, 30, 30, 255]);
    assert!(check(&[("taiko-roll-middle", 2, white)]).contains("2 pixels wide"));
    assert_eq!(
        check(&[
            ("taiko-roll-middle@2x", 2, white),
            ("taikohitcircle", 118, white)
        ]),
        ""
    );
    let covered = ("taikohitcircleoverlay", 118, white);
    for hidden in [("taikohitcircle", 118, dark), covered] {
        assert!(check(&[hidden]).contains("colour-blind"), "{hidden:?}");
    }
    assert_eq!(check(&[covered, ("taiko-kat-mark", 30, dark)]), "");
}

#[test]
fn a_skin_one_folder_down_is_pointed_out() {
    let skin = Folder::with(&[("Owl/lighting.png", 4)]);
    skin.write("Owl/skin.ini", "Name: Owl");
    assert_one(&skin, "Owl/skin.ini", "subfolder");
}

#[test]
fn a_gap_names_the_missing_frame() {
    let frames = [
        ("pippidonidle0.png", 4),
        ("pippidonidle2.png", 4),
        ("pippidonidle10.png", 4),
    ];
    assert_one(
        &Folder::with(&frames),
        "pippidonidle2.png",
        "pippidonidle1.png is missing",
    );
    assert_one(
        &Folder::with(&frames[1..]),
        "pippidonidle2.png",
        "pippidonidle0.png is missing",
    );
}

#[test]
fn frames_past_the_last_one_shown_are_noted() {
    let skin = Folder::with(&[]);
    (0..4).for_each(|frame| skin.put(&format!("taikohitcircleoverlay-{frame}.png"), 4));
    assert_one(&skin, "taikohitcircleoverlay-2.png", "first 2 frames");
}

#[test]
fn a_double_image_must_be_twice_its_twin_to_within_rounding() {
    let twins = |double| Folder::with(&[("lighting.png", 10), ("lighting@2x.png", double)]);
    assert_one(
        &twins(30),
        "lighting@2x.png",
        "30×30 is not twice the size of lighting.png (10×10)",
    );
    assert_eq!(problems(&twins(21)), [""; 0]);
}

#[test]
fn a_corrupt_file_is_reported_even_behind_its_double() {
    let skin = Folder::with(&[("lighting@2x.png", 8)]);
    skin.write("lighting.png", "broken");
    assert_one(&skin, "lighting.png", "not a readable PNG, JPEG");
}

#[test]
fn a_bad_ini_line_is_reported_with_its_number() {
    let skin = Folder::with(&[]);
    skin.write("Skin.ini", "[Fonts]\n\nScoreOverlap: wide");
    assert_one(&skin, "Skin.ini", "line 3");
}

#[test]
fn missing_digits_are_listed() {
    let skin = Folder::with(&[]);
    skin.write("skin.ini", "ScorePrefix: digits/n");
    assert_one(&skin, "skin.ini", "there is no digits/n-0.png");
    for digit in [0, 1, 2, 4, 5, 6, 8, 9] {
        skin.put(&format!("digits/n-{digit}.png"), 4);
    }
    assert_one(&skin, "digits/n-3.png", "missing digits 3, 7");
}

#[test]
fn large_transparent_margins_are_waste_but_a_blank_image_is_not() {
    let skin = Folder::with(&[]);
    let dot = RgbaImage::from_fn(400, 400, |x, y| Rgba([u8::from(x < 50 && y < 50) * 255; 4]));
    skin.write("lighting.png", encode(dot, ImageFormat::Png));
    skin.write("taiko-bar-right.png", png(900, 900, [0; 4]));
    assert_one(&skin, "lighting.png", "95% of its 400×400 pixels");
}

#[test]
fn a_note_that_gets_cropped_is_noted() {
    assert_one(
        &Folder::with(&[("taikohitcircle.png", 161)]),
        "taikohitcircle.png",
        "160×160",
    );
}

#[test]
fn a_file_that_nothing_uses_names_the_one_that_shadows_it() {
    for (loser, winner) in [
        ("lighting.jpg", "lighting.png"),
        ("lighting.png", "taiko/lighting.png"),
        ("nightcore-kick.ogg", "nightcore-kick.wav"),
        ("pippidonidle.png", "pippidonidle0.png"),
    ] {
        let skin = Folder::with(&[(loser, 4), (winner, 4)]);
        assert_one(&skin, loser, &format!("shadowed by {winner}"));
    }
    let both_used = Folder::with(&[("taiko-hit300.png", 4), ("taiko-hit300-0.png", 4)]);
    assert_eq!(problems(&both_used), [""; 0]);
}

#[test]
fn an_sd_image_that_differs_from_its_double_is_stale_or_was_saved_in_vain() {
    let skin = Folder::with(&[("lighting.png", 4), ("lighting@2x.png", 8)]);
    set_age(&skin, "lighting@2x.png", 600);
    assert_eq!(problems(&skin), [""; 0]);
    skin.write("lighting.png", png(4, 4, [9; 4]));
    assert_one(&skin, "lighting.png", "saved after lighting@2x.png");
    set_age(&skin, "lighting.png", 900);
    assert_one(&skin, "lighting.png", "no longer matches lighting@2x.png");
}

#[test]
fn twins_may_lie_a_few_pixels_apart_but_not_differ_in_a_detail() {
    let twins = |shift: u32, has_dot: bool| {
        let picture = |scale: u32, shift: u32, has_dot: bool| {
            RgbaImage::from_fn(96 * scale, 96 * scale, |x, y| {
                match (x / scale + shift, y / scale) {
                    (70..82, 70..82) if has_dot => Rgba([0, 0, 255, 255]),
                    (20..50, 20..50) => Rgba([255; 4]),
                    _ => Rgba(RED),
                }
            })
        };
        let skin = Folder::with(&[]);
        skin.write(
            "lighting.png",
            encode(picture(1, shift, false), ImageFormat::Png),
        );
        skin.write(
            "lighting@2x.png",
            encode(picture(2, 0, has_dot), ImageFormat::Png),
        );
        skin
    };
    assert_eq!(problems(&twins(3, false)), [""; 0]);
    assert_one(&twins(0, true), "lighting.png", "no longer matches");
}

#[test]
fn saving_only_the_sd_image_is_reported_until_its_double_is_saved_too() {
    let skin = Folder::with(&[("lighting.png", 4), ("lighting@2x.png", 8)]);
    let mut game = Game::new();
    let mut checker = Checker::new(&game.loader);
    let mut check = || lines(&checker.check(&skin.request(), &game.load(&skin.request()))).len();
    assert_eq!(check(), 0);
    skin.write("lighting.png", [png(4, 4, [9; 4]), vec![0; 99]].concat());
    assert_eq!(check(), 1);
    skin.write("lighting@2x.png", [png(8, 8, [9; 4]), vec![0; 99]].concat());
    assert_eq!(check(), 0);
}

#[test]
fn elements_that_osu_would_fill_in_are_listed_once_each() {
    let skin = Folder::with(&[("taikohitcircle.png", 4), ("pippidonidle0.png", 4)]);
    let files: Vec<_> = (all_problems(&skin.request()).into_iter())
        .filter(|p| matches!(p.issue, Issue::OsuDefault { .. }))
        .map(|p| p.file)
        .collect();
    let expected = "taiko-bar-right.png taikohitcircleoverlay.png taiko-hit300.png score-0.png \
                    taiko-normal-hitnormal.wav nightcore-kick.wav";
    assert_eq!(files.join(" "), expected);
}

#[test]
fn the_list_is_the_same_whichever_half_is_on_screen() {
    let skin = Folder::with(&[
        ("lighting.png", 4),
        ("lighting@2x.png", 20),
        ("lightnig.png", 4),
    ]);
    let in_sd = all_problems(&Request {
        doubles: false,
        ..skin.request()
    });
    assert_eq!(lines(&in_sd), problems(&skin));
    assert_eq!(lines(&in_sd).len(), 2);
}

#[test]
fn the_reason_for_each_choice_names_the_rival() {
    let skin = Folder::with(&[
        ("lighting.png", 4),
        ("lighting@2x.png", 8),
        ("pippidonidle.png", 4),
        ("pippidonidle0.png", 4),
        ("taikohitcircle.png", 4),
    ]);
    skin.write("taiko-bar-right.png", "broken");
    let prepared = Game::new().load(&skin.request());
    for (element, reason) in [
        (LIGHTING, "@2x beats lighting.png."),
        (MASCOT, "Numbered frames beat pippidonidle.png."),
        (NOTE, "It is the skin's only file for this element."),
        (BIG_NOTE, "It stands in for the missing taikobigcircle."),
        (
            LANE,
            "The skin's taiko-bar-right.png is unreadable, so the default is used.",
        ),
        (BALL, "The skin has no maze-ball, so the default is used."),
    ] {
        assert_eq!(
            why_chosen(&prepared, &prepared.find(element).unwrap().choice, 0),
            reason
        );
    }
}
