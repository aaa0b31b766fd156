//! `skin.ini`.

use proptest::prelude::*;
use velodon::engine::skin::{Ini, LATEST_VERSION, LineFault};

use crate::fixture::*;
use crate::support::cases;

const CLEAN: &str = "[General]\nName: 太鼓\nAuthor: Ann\nVersion: 2.5\nAnimationFramerate: 24\n\
                     [Fonts]\nScorePrefix: digits/n\nScoreOverlap: 3\n";

fn parse(text: &str) -> Ini {
    Ini::parse(text, &["Score"]).0
}

fn faults(text: &str) -> Vec<(usize, LineFault)> {
    let lines = Ini::parse(text, &["Score"]).1.into_iter();
    lines.map(|line| (line.number, line.fault)).collect()
}

#[test]
fn every_key_is_read() {
    let ini = parse(CLEAN);
    assert_eq!((&*ini.name, &*ini.author), ("太鼓", "Ann"));
    assert_eq!((ini.version, ini.animation_framerate), (2.5, Some(24.0)));
    assert_eq!(
        (ini.prefix("Score"), ini.overlap("Score")),
        (Some("digits/n"), 3.0)
    );
}

#[test]
fn the_version_is_1_without_the_key_and_the_latest_without_the_file() {
    assert_eq!(parse("[General]\nName: a").version, 1.0);
    assert_eq!(parse("[General]\nVersion: latest").version, LATEST_VERSION);
    assert_eq!(Game::with(&[]).skin().ini().version, LATEST_VERSION);
    assert_eq!(parse("AnimationFramerate: -1").animation_framerate, None);
}

#[test]
fn files_as_people_save_them_read_like_the_clean_one() {
    let utf16 = "\u{feff}".encode_utf16().chain(CLEAN.encode_utf16());
    let variants = [
        format!("\u{feff}{CLEAN}").into_bytes(),
        CLEAN.replace('\n', "\r\n").into_bytes(),
        CLEAN.replace('\n', "\r").into_bytes(),
        CLEAN.replace('\n', " // note: this\n\n\t ").into_bytes(),
        CLEAN.replace(": ", " :").replace('/', "\\").into_bytes(),
        CLEAN.replace("[General]", "[general]").into_bytes(),
        utf16.flat_map(u16::to_le_bytes).collect(),
    ];
    for bytes in variants {
        let skin = Folder::with(&[]);
        skin.write("skin.ini", bytes);
        let prepared = Game::new().load(&skin.request());
        assert_eq!(
            (prepared.ini(), &prepared.bad_lines[..]),
            (&parse(CLEAN), &[][..])
        );
    }
}

#[test]
fn bad_lines_are_skipped_and_numbered() {
    let text = "[General]\nVersion: 2,5\nhello\nversion: 2\n[Colours]\nScoreOverlap: 1\n\
                [Fonts]\nScorePrefx: a\nScorePrefix: ../../a\nScoreOverlap: NaN\nScoreOverlap: 4";
    assert!(matches!(
        &faults(text)[..],
        [
            (2, LineFault::NotANumber { .. }),
            (3, LineFault::NoColon),
            (4, LineFault::NearMiss { .. }),
            (6, LineFault::WrongSection { .. }),
            (8, LineFault::NearMiss { likely, .. }),
            (9, LineFault::OutsideSkin { .. }),
            (10, LineFault::NotANumber { .. }),
        ] if likely == "ScorePrefix"
    ));
    assert_eq!(
        (parse(text).overlap("Score"), parse(text).prefix("Score")),
        (4.0, None)
    );
}

#[test]
fn settings_for_other_modes_are_no_fault() {
    let text = "[General]\nCursorExpand: 1\n[Colours]\nCombo1: 300,x\n[Fonts]\nHitCirclePrefix: a\n\
                [Mania]\nKeys: 4\nScorePosition: 300\n====";
    assert_eq!(faults(text), []);
}

proptest! {
    #![proptest_config(cases(500))]

    #[test]
    fn any_text_gives_finite_numbers_and_a_prefix_inside_the_skin(
        text in r"((Version|ScorePrefix|ScoreOverlap|AnimationFramerate|\[Fonts\]|\PC{0,3}):? ?(\.\.|/|\\|C:|inf|1e99|-2|\PC){0,5}\n){0,8}"
    ) {
        let ini = parse(&text);
        prop_assert!(ini.version.is_finite() && ini.overlap("Score").is_finite());
        prop_assert!(ini.animation_framerate.is_none_or(|rate| rate > 0.0 && rate.is_finite()));
        let first = format!("{}-0.png", ini.prefix("Score").unwrap_or("score"));
        prop_assert!(!first.starts_with('/') && first.split('/').all(|part| part != ".."));
    }
}
