//! Skins that hold atlases.

use image::{ImageFormat, Rgba, RgbaImage};
use proptest::prelude::*;
use serde_json::{Value, json};
use velodon::authoring::diff::diff;
use velodon::engine::skin::Element;
use velodon::engine::skin::layout::HUD_FILE;
use velodon::engine::skin::load::MAX_SHEET_BYTES;
use velodon::engine::skin::sprite_sheet::{MAX_SHEET_FRAMES, SpriteSheet};

use crate::fixture::*;
use crate::packers::{FORMATS, Format, pack};
use crate::support::cases;

/// No two pixels are alike, and its margins are of four widths.
pub fn lopsided(width: u32, height: u32) -> RgbaImage {
    RgbaImage::from_fn(width + 5, height + 6, |x, y| {
        let is_inside = (1..=width).contains(&x) && (4..height + 4).contains(&y);
        let alpha = if is_inside {
            255 - (x + y) as u8 * 3
        } else {
            0
        };
        Rgba([(x * 17) as u8, (y * 23) as u8, (width * 9) as u8, alpha])
    })
}

pub fn changed(before: &Folder, after: &Folder) -> Vec<String> {
    let default = Game::new().default;
    let changes = diff(&before.source().unwrap(), &after.source().unwrap(), || {
        loader(&default)
    });
    changes.into_iter().map(|change| change.element).collect()
}

/// A page on which the frame at `x` is 1 pixel high and `x + 1` wide, so that widths tell them apart.
fn strip(skin: &Folder, image: &str) {
    skin.write(image, png(64, 1, RED));
}

fn entry(name: &str, index: u32) -> Value {
    json!({ "filename": name, "frame": { "x": index * 8, "y": 0, "w": index + 1, "h": 1 } })
}

fn with_sheet(names: &[&str], mut meta: Value) -> Folder {
    let skin = Folder::with(&[]);
    let frames = Value::from_iter((0..).zip(names).map(|(index, name)| entry(name, index)));
    meta["image"] = "sheet.png".into();
    strip(&skin, "sheet.png");
    skin.write(
        "sheet.json",
        json!({ "frames": frames, "meta": meta }).to_string(),
    );
    skin
}

fn widths(skin: &Folder, element: &Element) -> Vec<u32> {
    Game::of(skin).widths(element)
}

fn warning(skin: &Folder) -> String {
    Game::new()
        .load(&skin.request())
        .warning()
        .unwrap_or_default()
}

proptest! {
    #![proptest_config(cases(12))]

    #[test]
    fn every_format_draws_as_the_loose_files_do(
        sizes in prop::collection::vec((1..24_u32, 1..24_u32), 6),
        side in 20..80_u32,
    ) {
        let names = ["taikohitcircle@2x", "taiko-bar-right", "pippidonidle0", "pippidonidle1", "score-3", "taiko/lighting@2x"];
        let images = names.iter().zip(sizes).map(|(name, (w, h))| (format!("{name}.png"), lopsided(w, h)));
        let mut images: Vec<_> = images.collect();
        images.push(("taiko-hit300.png".into(), RgbaImage::new(9, 7)));
        let loose = Folder::with(&[]);
        images.iter().for_each(|(name, image)| loose.write(name, encode(image.clone(), ImageFormat::Png)));
        for format in FORMATS {
            let packed = Folder::with(&[]);
            pack(&packed.root(), &images, format, side);
            prop_assert_eq!(changed(&loose, &packed), [""; 0], "{:?}", format);
        }
    }

    #[test]
    fn no_damage_to_a_sheet_stops_a_load_or_a_check(
        format in prop::sample::select(&[Format::Hash, Format::Libgdx][..]),
        place in any::<prop::sample::Index>(),
        damage in r"-|9{3,12}|-2147483648|1e30|\n|:|\.\./",
    ) {
        let skin = Folder::with(&[]);
        let images = ["lighting.png", "taikohitcircle.png"].map(|name| (name.into(), lopsided(5, 3)));
        pack(&skin.root(), &images, format, 64);
        let name = if format == Format::Hash { "sheet-0.json" } else { "sheet.atlas" };
        let mut text = std::fs::read_to_string(skin.path(name)).unwrap();
        let digits: Vec<_> = text.match_indices(|c: char| c.is_ascii_digit()).map(|at| at.0).collect();
        text.insert_str(*place.get(&digits), &damage);
        skin.write(name, text);
        crate::problems::problems(&skin);
        prop_assert_eq!(widths(&skin, NOTE).len(), 1);
    }
}

#[test]
fn a_sheet_loads_with_a_byte_order_mark_crlf_and_any_letter_case() {
    let images = [("TAIKO-Bar-Right@2X.PNG".to_owned(), lopsided(15, 4))];
    for (format, name) in [
        (Format::Hash, "sheet-0.json"),
        (Format::OldLibgdx, "sheet.atlas"),
    ] {
        let skin = Folder::with(&[]);
        pack(&skin.root(), &images, format, 64);
        let text = std::fs::read_to_string(skin.path(name)).unwrap();
        std::fs::remove_file(skin.path(name)).unwrap();
        skin.write(
            &name.to_uppercase(),
            format!("\u{feff}{}", text.replace('\n', "\r\n")),
        );
        std::fs::rename(skin.path("sheet-0.png"), skin.path("Sheet-0.PNG")).unwrap();
        assert_eq!(
            (widths(&skin, LANE), warning(&skin)),
            (vec![10], String::new())
        );
    }
}

#[test]
fn a_loose_file_wins_over_a_frame() {
    let skin = with_sheet(
        &["taiko-bar-right.png", "lighting.png", "taikohitcircle"],
        json!({}),
    );
    skin.put("Taiko-Bar-Right.png", 20);
    skin.put("lighting.jpg", 30);
    let game = Game::of(&skin);
    assert_eq!(
        [LANE, LIGHTING, NOTE].map(|element| game.widths(element)),
        [[20], [30], [3]]
    );
}

#[test]
fn aseprites_tags_give_animations_in_their_direction() {
    let names = [
        "cat 0.aseprite",
        "cat 1.aseprite",
        "cat 2.aseprite",
        "cat 3.aseprite",
    ];
    for (direction, expected) in [
        ("forward", &[2, 3, 4][..]),
        ("reverse", &[4, 3, 2]),
        ("pingpong", &[2, 3, 4, 3]),
        ("pingpong_reverse", &[4, 3, 2, 3]),
    ] {
        let tag = |name, from, to| json!({ "name": name, "from": from, "to": to, "direction": direction });
        let tags = [
            tag("pippidonidle", 1, 3),
            tag("taiko-hit300", 1, 3),
            tag("lighting", 0, 0),
        ];
        let game = Game::of(&with_sheet(&names, json!({ "frameTags": tags })));
        assert_eq!([game.widths(MASCOT), game.widths(BURST)], [expected; 2]);
        assert_eq!(game.widths(LIGHTING), [1]);
    }
}

fn with_tags(names: &[&str], tags: &[(&str, u32, u32, &str)]) -> Folder {
    let tags = tags.iter().map(|(name, from, to, direction)| json!({ "name": name, "from": from, "to": to, "direction": direction }));
    with_sheet(names, json!({ "frameTags": Value::from_iter(tags) }))
}

#[test]
fn tags_find_their_frames_on_a_sheet_that_is_not_one_whole_sprite() {
    let tags = [
        ("pippidonidle", 0, 2, "forward"),
        ("taiko-hit300", 3, 5, "reverse"),
    ];
    for (names, mascot, burst) in [
        // Ignore Empty has left out frames 1 and 5.
        ("a 0,a 2,a 3,a 4", &[1, 2][..], &[4, 3][..]),
        ("still,a 0,a 1,a 2,a 3,a 4,a 5", &[2, 3, 4], &[7, 6, 5]),
        (
            "a #taiko-hit300 0,a #taiko-hit300 1,b #pippidonidle",
            &[3],
            &[2, 1],
        ),
    ] {
        let names = Vec::from_iter(names.split(',').map(|name| format!("{name}.aseprite")));
        let skin = with_tags(&Vec::from_iter(names.iter().map(String::as_str)), &tags);
        assert_eq!(
            [widths(&skin, MASCOT), widths(&skin, BURST)],
            [mascot, burst],
            "{names:?}"
        );
    }
    let one_tag = with_tags(&["a #taiko-hit300 0.ase", "a #taiko-hit300 1.ase"], &tags);
    assert_eq!(
        (widths(&one_tag, BURST), warning(&one_tag)),
        (vec![2, 1], String::new())
    );
}

#[test]
fn the_tags_of_several_sprites_are_not_guessed_at() {
    let names = ["a 0.ase", "a 1.ase", "b 0.ase", "b 1.ase"];
    let skin = with_tags(
        &names,
        &[("pippidonidle", 0, 1, ""), ("taiko-hit300", 0, 1, "")],
    );
    assert!(warning(&skin).contains("export it with Split Tags"));
}

#[test]
fn a_page_named_2x_and_its_sibling_are_the_two_sizes_of_plain_names() {
    for (double_scale, sd_scale) in [(1.0, 0.5), (2.0, 1.0), (0.5, 0.25)] {
        let skin = Folder::with(&[]);
        for (stem, scale, width) in [("art-0@2x", double_scale, 8), ("art", sd_scale, 4)] {
            strip(&skin, &format!("{stem}.png"));
            let frames = json!({ "lighting.png": { "frame": { "w": width, "h": 1 } } });
            let sheet = json!({ "frames": frames, "meta": { "scale": scale } });
            skin.write(&format!("{stem}.json"), sheet.to_string());
            assert_eq!(widths(&skin, LIGHTING), [4], "{stem} at {scale}");
        }
        let (mut game, mut in_sd) = (Game::new(), skin.request());
        in_sd.doubles = false;
        game.load(&in_sd);
        assert_eq!(game.widths(LIGHTING), [4], "SD at {sd_scale}");
    }
}

#[test]
fn a_layouts_picture_may_be_a_frame_and_is_no_stranger() {
    let skin = with_sheet(&["lightning.png"], json!({}));
    skin.write(HUD_FILE, layout_showing("lightning"));
    let mut game = Game::new();
    game.load(&skin.request());
    assert_eq!(game.skin().layout_picture("lightning").size.x, 1.0);
    let problems = crate::problems::problems(&skin);
    assert!(
        !problems.iter().any(|line| line.contains("element")),
        "{problems:?}"
    );

    let without = Folder::with(&[]);
    without.write(HUD_FILE, layout_showing("lightning"));
    assert_eq!(changed(&skin, &without), ["lightning"]);
}

#[test]
fn an_aseprite_hash_keeps_its_order_and_its_page_is_no_loose_file() {
    let skin = Folder::with(&[]);
    strip(&skin, "taiko-hit300.png");
    let frames = [9, 10, 11].into_iter().zip(0..);
    let frames = frames.map(|(n, index)| format!(r#""x {n}.aseprite": {}"#, entry("", index)));
    let frames = frames.collect::<Vec<_>>().join(",");
    let meta = r#"{ "image": "C:\\Art\\taiko-hit300.png",
        "frameTags": [{ "name": "taiko-hit300", "from": 0, "to": 2, "direction": "forward" }] }"#;
    skin.write(
        "taiko-hit300.json",
        format!(r#"{{ "frames": {{ {frames} }}, "meta": {meta} }}"#),
    );
    assert_eq!(
        (widths(&skin, BURST), widths(&skin, RESULT)),
        (vec![1, 2, 3], vec![1])
    );

    let untagged = with_sheet(&["pippidonidle 0.ase", "pippidonidle 1.ase"], json!({}));
    assert_eq!(widths(&untagged, MASCOT), [1, 2]);
}

#[test]
fn a_libgdx_index_is_a_frames_number() {
    let skin = Folder::with(&[]);
    strip(&skin, "page.png");
    let frame = |name, index, width| {
        format!(
            "{name}\n  index: {index}\n  bounds: {}, 0, {width}, 1\n",
            width * 4
        )
    };
    let frames = [
        frame("pippidonidle", 1, 2),
        frame("pippidonidle", 0, 1),
        frame("taiko-hit300@2x", 0, 6),
        frame("score", 0, 4),
    ];
    skin.write("art.atlas", format!("page.png\n{}", frames.concat()));
    let game = Game::of(&skin);
    assert_eq!(
        (game.widths(MASCOT), game.widths(BURST)),
        (vec![1, 2], vec![3])
    );
    assert_eq!(game.widths(SCORE)[0], 4);
}

#[test]
fn a_scaled_page_keeps_the_size_that_its_frames_names_stand_for() {
    for (name, scale, units) in [
        ("lighting@2x.png", json!("0.5"), 4),
        ("lighting.png", json!(2), 2),
        ("lighting.png", json!("0.25"), 16),
    ] {
        let skin = with_sheet(&["a", "b", "c", name], json!({ "scale": scale }));
        assert_eq!(widths(&skin, LIGHTING), [units], "{name} at {scale}");
    }
}

#[test]
fn other_json_is_no_atlas() {
    let skin = Folder::with(&[]);
    skin.write("skininfo.json", r#"{ "Name": "frames", "Creator": "" }"#);
    skin.write("MainHUDComponents.json", "[]");
    skin.write("video.json", r#"{ "frames": 24 }"#);
    skin.write("SongSelect.json", "{ cut off");
    assert_eq!(warning(&skin), "");
}

#[test]
fn a_malformed_or_huge_atlas_is_named_with_its_cause() {
    let one = |frame: &str, meta: &str| {
        format!(r#"{{"frames":{{"lighting":{{"frame":{frame}}}}},"meta":{{{meta}}}}}"#)
    };
    let frame = r#"{"x":0,"y":0,"w":2,"h":1}"#;
    let many = json!({ "frames": vec![entry("a", 0); MAX_SHEET_FRAMES + 1] }).to_string();
    for (name, text, cause) in [
        ("sheet.json", r#"{"frames": {"a"#.into(), "line 1 column"),
        ("sheet.json", "nonsense".into(), "not valid JSON"),
        (
            "sheet.json",
            one(r#"{"x":0,"y":0,"w":2}"#, ""),
            "missing field `h`",
        ),
        ("sheet.json", one(r#"{"w":-2,"h":1}"#, ""), "negative size"),
        (
            "sheet.json",
            one(r#"{"w":99999,"h":99999}"#, ""),
            "over the limit",
        ),
        (
            "sheet.json",
            one(r#"{"x":63,"w":2,"h":1}"#, ""),
            "leaves its page",
        ),
        ("sheet.json", one(frame, r#""scale":"0""#), "scale"),
        (
            "sheet.json",
            one(frame, r#""image":"gone.png""#),
            "needs gone.png",
        ),
        (
            "sheet.json",
            one(frame, r#""related_multi_packs":["b.json"]"#),
            "needs b.json",
        ),
        (
            "sheet.json",
            one(frame, r#""frameTags":[{"name":"t","from":0,"to":7}]"#),
            "tag `t`",
        ),
        ("sheet.json", many, "limit of 10000 frames"),
        (
            "sheet.json",
            " ".repeat(MAX_SHEET_BYTES as usize + 1),
            "limit of 16 MB",
        ),
        (
            "sheet.atlas",
            "sheet.png\nlighting\n xy: 1, x\n".into(),
            "line 3",
        ),
        ("sheet.atlas", "sheet.png\n".into(), "no frames"),
    ] {
        let skin = Folder::with(&[]);
        strip(&skin, "sheet.png");
        skin.write(name, text);
        let warning = warning(&skin);
        assert!(
            warning.contains(name) && warning.contains(cause),
            "{cause}: {warning}"
        );
    }
}

#[test]
fn a_broken_page_is_one_fault_however_many_frames_it_has() {
    let skin = with_sheet(&["lighting", "taikohitcircle", "pippidonidle0"], json!({}));
    skin.write("sheet.png", "broken");
    let lines = crate::problems::problems(&skin);
    assert!(
        matches!(&lines[..], [one] if one.starts_with("sheet.png: not a readable")),
        "{lines:?}"
    );
}

#[test]
fn neither_a_frame_nor_a_page_leads_outside_the_skin() {
    let skin = with_sheet(
        &["../lighting", "..\\x", "/tmp/y", "C:/z", "taikohitcircle"],
        json!({}),
    );
    assert!(warning(&skin).contains("leads outside the skin"));
    let archive = skin.outside().join("a.osk");
    let packed =
        velodon::authoring::publish::pack(&skin.source().unwrap(), &archive, Game::new().loader);
    assert_eq!(packed.unwrap().files, ["taikohitcircle.png"]);

    let secret = skin.outside().join("secret.png");
    std::fs::write(&secret, png(64, 1, RED)).unwrap();
    for image in ["../secret.png", secret.to_str().unwrap()] {
        let sheet = json!({ "frames": [entry("lighting", 0)], "meta": { "image": image } });
        skin.write("sheet.json", sheet.to_string());
        assert_eq!(widths(&skin, LIGHTING), [0; 0]);
    }
}

#[test]
fn a_repack_replaces_only_the_frames_that_changed_and_a_broken_one_keeps_the_last() {
    let skin = Folder::with(&[]);
    let images = |lane| {
        [
            ("taiko-bar-right.png", lopsided(lane, 3)),
            ("lighting.png", lopsided(4, 9)),
        ]
        .map(|(name, image)| (name.to_owned(), image))
    };
    pack(&skin.root(), &images(5), Format::Hash, 64);
    let mut game = Game::of(&skin);
    let moved = game.skin().image(LIGHTING);
    pack(&skin.root(), &images(15), Format::Hash, 64);
    game.load(&skin.request());
    assert_eq!(
        (game.widths(LANE), game.skin().image(LIGHTING)),
        (vec![20], moved)
    );
    for name in ["sheet-0.json", "sheet-0.png"] {
        let whole = std::fs::read(skin.path(name)).unwrap();
        skin.write(name, &whole[..whole.len() / 2]);
        let prepared = game.load(&skin.request());
        assert!(matches!(&prepared.bad_files[..], [bad] if bad.kept && bad.file.name == name));
        assert_eq!(game.widths(LANE), [20]);
        skin.write(name, whole);
        assert!(game.load(&skin.request()).bad_files.is_empty());
    }
}

#[test]
fn aseprites_inner_padding_is_no_part_of_a_frame() {
    let text = r#"{ "frames": [{ "filename": "a", "frame": { "x": 0, "y": 0, "w": 12, "h": 10 },
        "trimmed": false, "spriteSourceSize": { "x": 0, "y": 0, "w": 8, "h": 6 } }] }"#;
    let frame = &SpriteSheet::from_json(text).unwrap().unwrap().pages[0].frames[0];
    assert_eq!(
        (frame.position.to_array(), frame.full_size.to_array()),
        ([2, 2], [8, 6])
    );
}
