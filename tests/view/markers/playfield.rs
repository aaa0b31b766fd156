//! The banner, lane, drum and target.

use super::*;

#[test]
fn banner_lane_panel_target_and_mascot_are_where_osu_has_them() {
    at_each_size(
        "2.7",
        &osu(&green(4000, 1.0, true), &[don(9000)], ""),
        |studio, width| {
            studio.check_at(
                "taiko-slider",
                [776, 162],
                1234,
                Rect::new(0.0, 0.0, width, 226.8),
            );
            studio.check_at(
                "taiko-bar-right",
                [1024, 200],
                1000,
                Rect::new(0.0, 216.0, width, 200.0),
            );
            studio.check_at(
                "taiko-bar-right-glow",
                [1024, 200],
                5000,
                Rect::new(0.0, 216.0, width, 200.0),
            );
            studio.check_at(
                "taiko-bar-left",
                [181, 200],
                1000,
                Rect::new(0.0, 216.0, 181.0, 200.0),
            );
            studio.check_at(
                "taikobigcircle",
                [118, 118],
                1000,
                square(TARGET, 118.0 * 0.8),
            );
            studio.check_at(
                "approachcircle",
                [126, 126],
                1000,
                square(TARGET, 126.0 * 0.83),
            );
            studio.check_at("taiko-glow", [232, 232], 5000, square(TARGET, 232.0 * 0.8));
            studio.check_at("lighting", [100, 100], 5000, square(TARGET, 200.0));
            studio.check_at(
                "taiko-barline",
                [4, 175],
                1000,
                Rect::around(ahead(1000.0), vec2(4.0, 175.0)),
            );
            studio.check_at(
                "pippidonidle",
                [300, 350],
                1000,
                Rect::new(0.0, 46.0, 180.0, 210.0),
            );
            studio.check_at(
                "pippidonkiai",
                [400, 300],
                5000,
                Rect::new(0.0, 76.0, 240.0, 180.0),
            );
        },
    );
}

#[test]
fn double_size_art_is_drawn_at_half_its_size_and_oversized_art_at_its_own() {
    at_each_size("2.7", &osu("", &[don(9000)], ""), |studio, _| {
        studio.check_at(
            "taiko-bar-left@2x",
            [362, 400],
            1000,
            Rect::new(0.0, 216.0, 181.0, 200.0),
        );
        studio.check_at(
            "taiko-bar-left",
            [400, 500],
            1000,
            Rect::new(0.0, 216.0, 400.0, 500.0),
        );
        studio.check_at(
            "scorebar-bg",
            [1000, 700],
            1000,
            Rect::new(0.0, 0.0, 1000.0, 700.0),
        );
        studio.check_at(
            "taikohitcircle",
            [300, 300],
            8000,
            square(ahead(1000.0), 160.0 * 95.0 / 128.0),
        );
    });
}

#[test]
fn each_key_lights_its_quarter_of_the_drum_by_the_skins_version() {
    let corners = [
        (
            "2.1",
            [(0.0, 216.0), (0.0, 216.0), (90.0, 216.0), (90.0, 216.0)],
        ),
        (
            "2.0",
            [(13.0, 253.0), (29.0, 266.0), (86.0, 266.0), (85.0, 253.0)],
        ),
    ];
    for (version, corners) in corners {
        at_each_size(version, &osu("", &[don(9000)], ""), |studio, _| {
            for (key, (x, y)) in Key::ALL.into_iter().zip(corners) {
                let file = if matches!(key, Key::LeftRim | Key::RightRim) {
                    "taiko-drum-outer"
                } else {
                    "taiko-drum-inner"
                };
                studio.rig.press(&[(1000, key)]);
                studio.check_at(file, [56, 100], 1090, Rect::new(x, y, 56.0, 100.0));
            }
        });
    }
}

#[test]
fn the_left_rim_and_the_right_centre_are_mirrored() {
    let left_half = RgbaImage::from_fn(90, 200, |x, _| {
        Rgba([255, 255, 255, if x < 45 { 255 } else { 0 }])
    });
    let lit = [
        ("taiko-drum-outer", 70.0),
        ("taiko-drum-inner", 20.0),
        ("taiko-drum-inner", 160.0),
        ("taiko-drum-outer", 110.0),
    ];
    at_each_size("2.7", &osu("", &[don(9000)], ""), |studio, _| {
        for (key, (file, x)) in Key::ALL.into_iter().zip(lit) {
            studio.rig.press(&[(1000, key)]);
            assert_eq!(
                studio.colour(file, &left_half, 1090, vec2(x, 316.0)),
                [255; 3],
                "{key:?}"
            );
        }
    });
}

#[test]
fn before_version_2_1_the_lane_starts_beside_the_drum() {
    at_each_size("2.0", &osu("", &[don(9000)], ""), |studio, width| {
        studio.check_at(
            "taiko-bar-right",
            [843, 200],
            1000,
            Rect::new(181.0, 216.0, width - 181.0, 200.0),
        );
    });
}

#[test]
fn a_maps_own_image_replaces_the_skins_only_where_osu_allows_it() {
    at_each_size("2.7", &osu("", &[don(2000)], ""), |studio, _| {
        for file in ["taikohitcircleoverlay", "taiko-bar-left"] {
            plain(128, [200; 3])
                .save(studio.rig.folder.path().join(format!("{file}.png")))
                .unwrap();
        }
        let white = plain(128, [255; 3]);
        assert_eq!(
            studio.colour("taikohitcircleoverlay", &white, 1500, ahead(500.0)),
            [200; 3]
        );
        assert_eq!(
            studio.colour("taiko-bar-left", &white, 1500, vec2(20.0, 300.0)),
            [255; 3]
        );
    });
}
