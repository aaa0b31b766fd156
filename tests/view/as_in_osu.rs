//! Stable's figures and flying notes, and which of the default skin's art shows in another skin.

use std::fs;

use image::{Rgba, RgbaImage};
use velodon::engine::files::Source;
use velodon::engine::skin::Layer;
use velodon::engine::sprite::{Instance, uvec2, vec2};
use velodon::taiko::input::Key;
use velodon::taiko::rules::Rules;
use velodon::taiko::view::elements::*;

use crate::rig::*;
use crate::support::corpus;

#[test]
fn under_stable_rules_a_hit_note_flies_to_the_health_bars_tip_and_lands_over_the_bar() {
    let chart = osu("", &stream(1000, 1000, 10), "");
    let mut rig = Rig::new(&chart, "");
    rig.options.lane_position = 0.2;
    for hit in [2000, 9000] {
        let fill = rig.at(hit + 560).sprites(HEALTH_FILL)[0].rect;
        let is_flying = |note: &&Instance| note.rect.centre().y < 100.0;
        let note = *rig.sprites(NOTE).iter().find(is_flying).unwrap();
        assert!(note.rect.centre().distance(fill.point(vec2(1.0, 0.5))) < 8.0);
        assert!(note.rect.width() < 40.0);
        let mut after_note = rig.canvas.instances().skip_while(|sprite| **sprite != note);
        assert!(after_note.all(|sprite| sprite.rect != fill));
    }
    rig.chart(&chart, Rules::Lazer, "");
    assert!(rig.at(9500).centres(NOTE).iter().all(|note| note.y > 200.0));
}

#[test]
fn stable_shows_the_last_gain_in_red_between_the_score_and_the_accuracy_and_lazer_does_not() {
    let chart = osu("", &[don(1000), don(5000)], "");
    let mut rig = Rig::new(&chart, "");
    let is_red = |digit: &Instance| digit.color.0 == [255, 0, 0, 255];
    let (gain, score): (Vec<_>, Vec<_>) = rig
        .at(1200)
        .sprites(SCORE_FONT)
        .into_iter()
        .partition(is_red);
    assert_eq!(gain.len(), rig.play.score().to_string().len());
    let rows =
        [score[0], gain[0], rig.sprites(ACCURACY_FONT)[0]].map(|digit| digit.rect.centre().y);
    assert!(
        rows[0] + 30.0 < rows[1] && rows[1] + 30.0 < rows[2],
        "{rows:?}"
    );
    assert!(!rig.at(2000).sprites(SCORE_FONT).iter().any(is_red));
    rig.chart(&chart, Rules::Lazer, "");
    assert!(!rig.at(1200).sprites(SCORE_FONT).iter().any(is_red));
}

#[test]
fn a_skin_with_the_first_of_a_family_gets_none_of_the_rest_from_the_default_skin() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        "scorebar-bg",
        "taiko-hit300",
        "taiko-hit100",
        "taiko-slider",
        "taiko-bar-right",
        "pippidonidle0",
    ];
    for name in files {
        let path = folder.path().join(format!("{name}.png"));
        RgbaImage::from_pixel(8, 8, Rgba([255; 4]))
            .save(path)
            .unwrap();
    }
    let mut rig = Rig::with_skin(
        &osu("", &[don(0)], ""),
        "",
        Source::open(folder.path()).ok(),
        WIDE,
    );
    let unlent = [
        HEALTH_MARKER,
        HEALTH_SAFE,
        HEALTH_LOW,
        HEALTH_CRITICAL,
        LANE_GLOW,
    ];
    let stood_in = [
        BURST_BIG_GREAT,
        BURST_BIG_OK,
        RESULTS_BIG_GREAT,
        RESULTS_BIG_OK,
        BANNER_FAIL,
        MASCOT_KIAI,
        MASCOT_FAIL,
        MASCOT_CLEAR,
    ];
    let skin = &rig.assets.installed.skin;
    assert_eq!(unlent.map(|element| skin.layer(element)), [None; 5]);
    assert_eq!(
        stood_in.map(|element| skin.layer(element)),
        [Some(Layer::Skin); 8]
    );

    fs::remove_file(folder.path().join("scorebar-bg.png")).unwrap();
    fs::remove_file(folder.path().join("pippidonidle0.png")).unwrap();
    rig.install_skin(Source::open(folder.path()).ok());
    assert_eq!(
        rig.assets.installed.skin.layer(HEALTH_MARKER),
        Some(Layer::Default)
    );
    assert_eq!(rig.assets.installed.skin.layer(MASCOT_IDLE), None);
}

type IsInk = fn([u8; 4]) -> bool;

/// The left, top, right and bottom of the pixels within `region` that are ink.
fn ink(picture: &RgbaImage, [left, top, right, bottom]: [u32; 4], is_ink: IsInk) -> [u32; 4] {
    let pixels = (top..bottom).flat_map(|y| (left..right).map(move |x| (x, y)));
    let inked = pixels.filter(|&(x, y)| is_ink(picture.get_pixel(x, y).0));
    let bounds = inked.map(|(x, y)| [x, y, x + 1, y + 1]);
    let join = |a: [u32; 4], b: [u32; 4]| {
        [
            a[0].min(b[0]),
            a[1].min(b[1]),
            a[2].max(b[2]),
            a[3].max(b[3]),
        ]
    };
    bounds.reduce(join).expect("the region has ink")
}

#[test]
#[ignore = "needs VELODON_CORPUS"]
fn health_bar_score_accuracy_and_lane_are_within_two_pixels_of_a_screenshot_of_stable() {
    let theirs = image::open(corpus("looks/melanord-in-stable.png"))
        .unwrap()
        .to_rgba8();
    let (size, skin) = (
        uvec2(960, 540),
        Source::open(&corpus("looks/melanord")).ok(),
    );
    // One miss in sixteen gives an accuracy as long as the screenshot's.
    let mut rig = Rig::with_skin(&osu("", &stream(1000, 200, 16), ""), "", skin, size);
    rig.press(&Vec::from_iter(
        (1..16).map(|note| (1000 + 200 * note, Key::LeftCentre)),
    ));
    (rig.options.background_dim, rig.options.flying_notes) = (1.0, false);
    let ours = offscreen(size).picture(&rig.at(4450).canvas).unwrap();

    let is_white: IsInk = |[_, green, ..]| green > 110;
    let is_slate: IsInk = |[red, _, blue, _]| blue > red.saturating_add(10);
    let parts: [(&str, [u32; 4], IsInk); 8] = [
        ("health bar, left end", [0, 0, 100, 45], is_slate),
        ("health bar, right end", [242, 0, 300, 45], is_slate),
        ("health bar's fill", [0, 0, 100, 45], is_white),
        ("score", [830, 0, 960, 28], is_white),
        ("progress pie", [850, 29, 897, 60], is_white),
        ("accuracy", [890, 58, 960, 80], is_white),
        ("lane", [710, 140, 745, 290], |[red, ..]| red > 60),
        ("drum panel", [0, 140, 135, 215], is_slate),
    ];
    let distances = parts.map(|(name, region, is_ink)| {
        let [a, b] = [&theirs, &ours].map(|picture| ink(picture, region, is_ink));
        let distance = (0..4).map(|edge| a[edge].abs_diff(b[edge])).max().unwrap();
        println!("{name}: {distance} px; stable {a:?}, Velodon {b:?}");
        distance
    });
    assert!(distances.iter().all(|&distance| distance <= 2));
}
