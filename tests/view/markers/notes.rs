//! Notes, rolls, swells and their bursts.

use super::*;

#[test]
fn notes_rolls_and_swells_have_osus_sizes() {
    let objects = [
        don(2000),
        big_don(6000),
        roll(10_000, 1, false),
        roll(14_000, 1, true),
        swell(18_000, 20_000),
    ];
    at_each_size("2.7", &osu("", &objects, ""), |studio, _| {
        let (head, tail) = (ahead(500.0), ahead(1000.0));
        studio.check_at("taikohitcircle", [128, 128], 1500, square(head, 95.0));
        studio.check_at(
            "taikohitcircleoverlay",
            [118, 118],
            1500,
            square(head, 118.0 * 95.0 / 128.0),
        );
        studio.check_at(
            "taikobigcircleoverlay",
            [128, 128],
            5500,
            square(head, 146.15),
        );
        studio.check_at("taiko-don-mark", [128, 128], 1500, square(head, 95.0));
        for (time, height) in [(9500, 95.0), (13_500, 146.15)] {
            let top = TARGET.y - height / 2.0;
            studio.check_at(
                "taiko-roll-middle",
                [1, 128],
                time,
                Rect::new(head.x, top, tail.x - head.x, height),
            );
            studio.check_at(
                "taiko-roll-end",
                [64, 128],
                time,
                Rect::new(tail.x, top, height / 2.0, height),
            );
        }
        studio.check_at(
            "sliderscorepoint",
            [16, 18],
            9500,
            Rect::new(head.x - 8.0, 307.0, 500.0 * SPEED + 16.0, 18.0),
        );
        studio.check_at("spinner-warning", [128, 128], 17_500, square(head, 128.0));
        studio.rig.press(&[]);
        studio.check_at(
            "spinner-circle",
            [400, 400],
            19_000,
            square(vec2(506.0, 416.0), 320.0),
        );
        studio.check_at(
            "spinner-approachcircle",
            [400, 400],
            19_000,
            square(vec2(506.0, 416.0), 200.0 * 1.488),
        );
    });
}

#[test]
fn a_note_that_passes_the_target_is_cut_off_at_the_drum() {
    at_each_size("2.7", &osu("", &[don(2000)], ""), |studio, _| {
        studio.rig.press(&[]);
        let note = square(ahead(-80.0), 95.0);
        studio.check_at(
            "taikohitcircle",
            [128, 128],
            2080,
            note.split_left(180.0 - note.min.x).1,
        );
    });
}

#[test]
fn notes_and_rolls_take_osus_tints_and_their_art_is_first_made_grey() {
    at_each_size(
        "2.7",
        &osu("", &[don(2000), kat(6000), roll(10_000, 2, false)], ""),
        |studio, _| {
            let (white, head) = (plain(128, [255; 3]), ahead(500.0));
            assert_eq!(
                studio.colour("taikohitcircle", &white, 1500, head),
                [235, 69, 44]
            );
            assert_eq!(
                studio.colour("taikohitcircle", &white, 5500, head),
                [67, 142, 172]
            );
            assert_eq!(
                studio.colour("taikohitcircle", &white, 9500, head),
                [238, 170, 0]
            );
            assert_eq!(
                studio.colour("taiko-roll-middle", &white, 10_800, ahead(100.0)),
                [204, 102, 0]
            );
            assert_eq!(
                studio.colour(
                    "taikohitcircleoverlay",
                    &plain(128, [255, 0, 0]),
                    1500,
                    head
                ),
                [76; 3]
            );
            assert_eq!(
                studio.colour(
                    "taiko-bar-right",
                    &plain(200, [0, 255, 0]),
                    0,
                    vec2(900.0, 400.0)
                ),
                [150; 3]
            );
        },
    );
}

#[test]
fn each_judgement_has_its_burst_on_the_target() {
    at_each_size(
        "2.7",
        &osu("", &[don(2000), don(4000), don(6000), big_don(8000)], ""),
        |studio, width| {
            studio.check_at(
                "taiko-hit300",
                [192, 192],
                2096,
                square(TARGET, 192.0 * 1.1),
            );
            studio.check_at("taiko-hit300k", [225, 225], 8200, square(TARGET, 225.0));
            studio.rig.press(&[
                (4050, Key::LeftCentre),
                (6000, Key::LeftRim),
                (8050, Key::LeftCentre),
            ]);
            studio.check_at(
                "taiko-hit100",
                [192, 192],
                4194,
                square(TARGET, 192.0 * 0.9),
            );
            studio.check_at("taiko-hit0", [160, 160], 6200, square(TARGET, 160.0));
            studio.check_at("taiko-hit100", [192, 192], 8250, square(TARGET, 192.0));
            studio.check_at(
                "taiko-slider-fail",
                [776, 162],
                7000,
                Rect::new(0.0, 0.0, width, 226.8),
            );
            studio.check_at(
                "pippidonfail",
                [300, 300],
                7000,
                Rect::new(0.0, 76.0, 180.0, 180.0),
            );
        },
    );
}
