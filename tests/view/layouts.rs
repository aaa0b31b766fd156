//! A skin's layout in osu!lazer's format: reading it, drawing it and writing it back.

use std::fs;

use serde_json::{Value, json};
use velodon::engine::files::Source;
use velodon::engine::skin::layout::{GLOBAL, HUD_FILE, Layout, PLAYFIELD_FILE, Placement};
use velodon::engine::sprite::{Rect, Vec2, vec2};
use velodon::taiko::rules::Rules;
use velodon::taiko::view::elements::*;
use velodon::taiko::view::{
    ADDABLE, Arrangement, CounterData, is_drawn, up_to_date, wanted_counters,
};

use crate::allocations::allocations_of;
use crate::rig::*;
use crate::support::corpus;

/// Lazer's numbers for anchors and origins.
const TOP_LEFT: u32 = 9;
const CENTRE: u32 = 18;
const BOTTOM_RIGHT: u32 = 36;

fn component(class: &str, anchor: u32, [x, y]: [f32; 2]) -> Value {
    json!({
        "Type": format!("osu.Game.{class}, osu.Game, Version=2025.710.0.0"),
        "Position": {"x": x, "y": y}, "Scale": {"x": 1, "y": 1}, "Anchor": anchor, "Origin": anchor,
    })
}

fn layout(sections: Value) -> String {
    json!({"Version": 1, "DrawableInfo": sections}).to_string()
}

/// Autoplay in a skin whose only art is a health bar of 400 by 40, with `text` as its `file`.
fn rig_with(file: &str, text: &str) -> (Rig, MarkerSkin) {
    let skin = MarkerSkin(tempfile::tempdir().unwrap());
    skin.mark("scorebar-bg", 400, 40);
    skin.mark("scorebar-colour", 380, 10);
    skin.mark("logo@2x", 100, 60);
    fs::write(skin.0.path().join(file), text).unwrap();
    let chart = osu("", &stream(1000, 200, 40), "");
    (Rig::with_skin(&chart, "", skin.source(), WIDE), skin)
}

#[track_caller]
fn assert_at(found: Rect, expected: Rect) {
    let is_near =
        found.min.abs_diff_eq(expected.min, 1.0) && found.max.abs_diff_eq(expected.max, 1.0);
    assert!(is_near, "{found:?} is not {expected:?}");
}

#[test]
fn a_part_is_anchored_scaled_mirrored_and_turned_around_its_origin() {
    let cases = [
        (
            BOTTOM_RIGHT,
            [0.5, 0.5],
            0,
            Rect::new(1156.0, 728.0, 200.0, 20.0),
        ),
        (CENTRE, [2.0, 1.0], 0, Rect::new(273.0, 344.0, 800.0, 40.0)),
        (
            BOTTOM_RIGHT,
            [1.0, -1.0],
            180,
            Rect::new(1356.0, 708.0, 400.0, 40.0),
        ),
        (
            BOTTOM_RIGHT,
            [1.0, 1.0],
            90,
            Rect::around(vec2(1376.0, 548.0), vec2(400.0, 40.0)),
        ),
    ];
    for (anchor, [x, y], rotation, expected) in cases {
        // Far enough from the corner for all of it to show.
        let shift = if rotation == 0 { 0.0 } else { -500.0 };
        let mut bar = component(
            "Skinning.LegacyHealthDisplay",
            anchor,
            [shift - 10.0, -20.0],
        );
        (bar["Scale"], bar["Rotation"]) = (json!({"x": x, "y": y}), json!(rotation));
        let (mut rig, _skin) = rig_with(HUD_FILE, &layout(json!({"global": [bar]})));
        let drawn = rig.at(0).sprites(HEALTH_FRAME)[0];
        assert_at(drawn.rect, expected.moved(vec2(shift, 0.0)));
        assert_eq!(i32::from(drawn.rotation), rotation * 65_536 / 360);
    }
}

#[test]
fn a_missing_section_is_lazers_usual_one_and_other_modes_sections_are_not_drawn() {
    let bar = component("Skinning.LegacyHealthDisplay", CENTRE, [0.0, 0.0]);
    let (mut rig, _skin) = rig_with(HUD_FILE, &layout(json!({"global": [], "osu": [bar]})));
    assert!(rig.at(3000).sprites(HEALTH_FRAME).is_empty() && rig.sprites(SCORE_FONT).is_empty());
    assert!(rig.centres(LARGE_COMBO_FONT)[0].y > 700.0 && rig.sprites(COMBO_FONT).is_empty());

    rig.options.arrangement = Arrangement::ByRules;
    assert_eq!(rig.at(3000).sprites(HEALTH_FRAME)[0].rect.min, Vec2::ZERO);
    assert_near(rig.centres(COMBO_FONT)[0].y, 316.0, 10.0);
}

#[test]
fn lazers_usual_layout_has_the_figures_where_lazers_rules_have_them() {
    let chart = osu("", &stream(1000, 200, 40), "");
    let mut rig = Rig::new(&chart, "");
    rig.chart(&chart, Rules::Lazer, "");
    let [by_rules, by_layout] = [Arrangement::ByRules, Arrangement::AsLazer].map(|arrangement| {
        rig.options.arrangement = arrangement;
        [SCORE_FONT, ACCURACY_FONT, HEALTH_FILL]
            .map(|element| rig.at(3000).sprites(element)[0].rect)
    });
    by_rules
        .into_iter()
        .zip(by_layout)
        .for_each(|(a, b)| assert_at(a, b));
}

#[test]
fn the_playfields_layout_puts_a_skins_own_picture_on_the_lane() {
    let mut logo = component("Skinning.SkinnableSprite", TOP_LEFT, [600.0, 10.0]);
    logo["Settings"] = json!({"sprite_name": "Logo.png"});
    let (mut rig, _skin) = rig_with(PLAYFIELD_FILE, &layout(json!({"taiko": [logo]})));
    let image = rig.assets.installed.skin.layout_picture("Logo.png");
    let drawn = rig
        .at(0)
        .canvas
        .instances()
        .find(|sprite| image.is_shown_by(sprite));
    assert_at(drawn.unwrap().rect, Rect::new(600.0, 226.0, 50.0, 30.0));
}

#[test]
fn every_kind_of_part_draws_without_allocating() {
    let others = [
        "ArgonScoreCounter",
        "ArgonAccuracyCounter",
        "ArgonComboCounter",
        "ArgonHealthDisplay",
        "DefaultScoreCounter",
        "DefaultAccuracyCounter",
        "DefaultComboCounter",
        "BoxElement",
        "SkinnableModDisplay",
        "TextElement",
    ];
    let parts = ADDABLE.iter().chain(&others).map(|class| {
        let mut part = component(class, CENTRE, [0.0, 0.0]);
        (part["Settings"], part["Rotation"]) = (json!({"text": "Don"}), json!(30));
        part
    });
    let text = layout(json!({"global": Vec::from_iter(parts)}));
    assert!(
        Layout::parse(text.as_bytes())
            .unwrap()
            .components()
            .all(is_drawn)
    );
    let (mut rig, _skin) = rig_with(HUD_FILE, &text);
    let wanted = wanted_counters(&rig.options, &rig.assets.installed.skin);
    assert!(wanted.pp);
    rig.counter_data = Some(CounterData::new(rig.play.prepared(), wanted, || None));
    rig.at(0).at(0);
    let play = || (0..10_000).step_by(37).for_each(|time| _ = rig.at(time));
    assert_eq!(allocations_of(play), 0);
    assert!(rig.canvas.batches().count() <= 4);
}

#[test]
fn the_first_format_is_brought_up_to_date_with_the_combo_in_each_mode() {
    let old = json!([
        component("Screens.Play.HUD.LegacyComboCounter", TOP_LEFT, [0.0, 0.0]),
        component("Screens.Play.SongProgress", TOP_LEFT, [0.0, 0.0]),
    ]);
    for text in [
        old.to_string(),
        format!("\u{feff}{}", json!({"DrawableInfo": {"global": old}})),
    ] {
        let written = up_to_date(&Layout::parse(text.as_bytes()).unwrap()).to_json();
        let sections = json!({"global": [old[1]], "osu": [old[0]], "taiko": [old[0]], "fruits": [old[0]], "mania": [old[0]]});
        assert_eq!(
            serde_json::from_str::<Value>(&written).unwrap(),
            json!({"Version": 1, "DrawableInfo": sections})
        );
    }
}

#[test]
fn a_broken_layout_is_named_with_its_fault_and_the_last_good_one_stays() {
    let bar = component("Skinning.LegacyHealthDisplay", CENTRE, [0.0, 0.0]);
    let (mut rig, skin) = rig_with(HUD_FILE, &layout(json!({"global": [bar]})));
    let faults = [
        ("{\"Version\": 1,".into(), "line 1"),
        (
            layout(json!({"taiko": [bar, {"Type": "A", "Scale": 2}]})),
            "`taiko`: component 2: `Scale`",
        ),
        (layout(json!({"global": vec![&bar; 501]})), "limit of 500"),
    ];
    for (text, fault) in faults {
        fs::write(skin.0.path().join(HUD_FILE), text).unwrap();
        rig.install_skin(skin.source());
        let warning = &rig.assets.warnings[0];
        assert!(
            warning.contains(HUD_FILE) && warning.contains(fault),
            "{warning}"
        );
        assert_near(rig.at(0).centres(HEALTH_FRAME)[0].x, 683.0, 1.0);
    }
}

#[test]
fn taking_the_closest_anchor_moves_nothing() {
    let (mut random, screen) = (
        fastrand::Rng::with_seed(3),
        Rect::new(0.0, 0.0, 1366.0, 768.0),
    );
    for _ in 0..500 {
        let mut point = || vec2(random.f32(), random.f32());
        let (size, placement) = (
            point() * 300.0,
            Placement {
                position: point() * screen.size(),
                scale: point() * 4.0 - 2.0,
                rotation: point().x * 360.0,
                ..Placement::at(Vec2::ZERO)
            },
        );
        let closest = placement.with_closest_anchor(screen, size);
        let bounds = closest.bounds(screen, size);
        assert_at(bounds, placement.bounds(screen, size));
        let centre = bounds.centre().clamp(screen.min, screen.max) / screen.size();
        assert!(centre.abs_diff_eq(closest.anchor, 0.34));
    }
}

#[test]
#[ignore = "needs VELODON_CORPUS"]
fn real_layouts_are_drawn_and_written_back_byte_for_byte() {
    for skin in corpus("layouts").read_dir().unwrap() {
        let folder = skin.unwrap().path();
        let text = fs::read_to_string(folder.join(HUD_FILE)).unwrap();
        let layout = Layout::parse(text.as_bytes()).unwrap();
        assert_eq!(layout.to_json(), text);
        assert_eq!(
            layout
                .section(GLOBAL)
                .unwrap()
                .iter()
                .filter(|part| !is_drawn(part))
                .count(),
            1
        );
        let mut rig = Rig::with_skin(
            &osu("", &stream(1000, 200, 40), ""),
            "",
            Source::open(&folder).ok(),
            WIDE,
        );
        assert!(rig.at(3000).sprites(HEALTH_FRAME).is_empty());
        assert!(rig.view.part_sizes().all(|size| size.min_element() > 0.0));
    }
}
