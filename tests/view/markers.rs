//! Each element is made a white rectangle in an otherwise blank skin, and the pixels that this
//! changes are compared with where osu! draws it.

use std::fs;

use image::{Rgba, RgbaImage};
use velodon::engine::gpu::Offscreen;
use velodon::engine::sprite::{Rect, UVec2, Vec2, uvec2, vec2};
use velodon::taiko::input::Key;
use velodon::taiko::rules::Rules;
use velodon::taiko::view::pause::{self, Choice, Menu};
use velodon::taiko::view::prompts;
use velodon::taiko::view::results::{self, Card};

use crate::rig::*;

/// 16:9 at 720p, and 4:3 at a little over one pixel a unit.
const SIZES: [UVec2; 2] = [uvec2(1280, 720), uvec2(1152, 864)];
const TARGET: Vec2 = vec2(256.0, 316.0);

struct Studio {
    skin: MarkerSkin,
    rig: Rig,
    target: Offscreen,
}

/// Runs `test` at each size, with the screen's width in units.
fn at_each_size(version: &str, chart: &str, test: impl Fn(&mut Studio, f32)) {
    for size in SIZES {
        let skin = MarkerSkin::new(version);
        let rig = Rig::with_skin(chart, "", skin.source(), size);
        test(
            &mut Studio {
                skin,
                rig,
                target: offscreen(size),
            },
            768.0 * size.x as f32 / size.y as f32,
        );
    }
}

impl Studio {
    /// Blue, green, red and alpha.
    fn picture(&mut self, draw: &impl Fn(&mut Rig)) -> Vec<u8> {
        self.rig.dress(self.skin.source());
        self.rig.canvas.begin(self.rig.size);
        draw(&mut self.rig);
        self.target.draw(&self.rig.canvas);
        let mut bytes = Vec::new();
        self.target.read_bgra(&mut bytes).unwrap();
        bytes
    }

    fn scale(&self) -> f32 {
        self.rig.size.y as f32 / 768.0
    }

    /// Checks the bounds of the pixels that change when `file` becomes a marker of `size`.
    #[track_caller]
    fn check(&mut self, file: &str, size: [u32; 2], draw: impl Fn(&mut Rig), expected: Rect) {
        RgbaImage::new(size[0], size[1])
            .save(self.skin.file(file))
            .unwrap();
        let blank = self.picture(&draw);
        self.skin.mark(file, size[0], size[1]);
        let marked = self.picture(&draw);
        if file.ends_with("@2x") {
            fs::remove_file(self.skin.file(file)).unwrap()
        } else {
            self.skin.hide(file)
        }
        let stride = 4 * self.rig.size.x as usize;
        let columns: Vec<_> = (0..stride).collect();
        let rows = blank.chunks(stride).zip(marked.chunks(stride)).enumerate();
        let pixels = rows.filter(|(_, (a, b))| a != b).map(|(y, (a, b))| {
            // Comparing whole slices is fast, so the ends of the change are found by halving.
            let same_before = columns.partition_point(|&x| a[..=x] == b[..=x]) / 4;
            let same_from = columns.partition_point(|&x| a[x..] != b[x..]).div_ceil(4);
            Rect::new(
                same_before as f32,
                y as f32,
                (same_from - same_before) as f32,
                1.0,
            )
        });
        let found = pixels.reduce(|a, b| Rect {
            min: a.min.min(b.min),
            max: a.max.max(b.max),
        });
        let found = found.unwrap_or_else(|| panic!("{file} is not drawn"));
        let expected = Rect {
            min: expected.min * self.scale(),
            max: expected.max * self.scale(),
        };
        let error = (found.min - expected.min)
            .abs()
            .max((found.max - expected.max).abs())
            .max_element();
        assert!(
            error <= 1.0,
            "{file} at {}: {found:?} is not {expected:?}",
            self.rig.size
        );
    }

    #[track_caller]
    fn check_at(&mut self, file: &str, size: [u32; 2], time: i32, expected: Rect) {
        self.check(file, size, |rig| _ = rig.at(time), expected);
    }

    /// The colour at `point` when `file` is `image`.
    fn colour(&mut self, file: &str, image: &RgbaImage, time: i32, point: Vec2) -> [u8; 3] {
        image.save(self.skin.file(file)).unwrap();
        let pixel = (point * self.scale()).as_uvec2();
        let picture = self.picture(&|rig| _ = rig.at(time));
        let [blue, green, red, _] =
            picture.as_chunks().0[(pixel.y * self.rig.size.x + pixel.x) as usize];
        self.skin.hide(file);
        [red, green, blue]
    }
}

fn square(centre: Vec2, side: f32) -> Rect {
    Rect::around(centre, Vec2::splat(side))
}

fn ahead(ms: f32) -> Vec2 {
    TARGET + vec2(ms * SPEED, 0.0)
}

fn plain(side: u32, colour: [u8; 3]) -> RgbaImage {
    RgbaImage::from_pixel(side, side, Rgba([colour[0], colour[1], colour[2], 255]))
}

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

#[test]
fn the_health_bar_is_cropped_and_placed_by_its_style() {
    at_each_size("2.7", &osu("", &stream(1000, 500, 8), ""), |studio, _| {
        // Three of the six Greats that fill the bar.
        let (time, filled) = (2400, 322.5);
        studio.check_at(
            "scorebar-colour",
            [645, 10],
            time,
            Rect::new(12.0, 12.5, filled, 10.0),
        );
        studio.skin.mark("scorebar-colour", 645, 10);
        studio.check_at(
            "scorebar-marker",
            [30, 30],
            time,
            square(vec2(12.0 + filled, 17.5), 24.0),
        );
        fs::remove_file(studio.skin.file("scorebar-marker")).unwrap();
        studio.check_at(
            "scorebar-kidanger2",
            [30, 30],
            1400,
            square(vec2(4.8 + 107.5, 16.0), 24.0),
        );
        studio.check_at(
            "scorebar-kidanger",
            [30, 30],
            1900,
            square(vec2(4.8 + 215.0, 16.0), 24.0),
        );
        studio.check_at(
            "scorebar-ki",
            [30, 30],
            2900,
            square(vec2(4.8 + 430.0, 16.0), 24.0),
        );
        studio.skin.hide("scorebar-colour");
        studio.check_at(
            "scorebar-colour",
            [645, 10],
            time,
            Rect::new(4.8, 16.0, filled, 10.0),
        );
    });
}

#[test]
fn numbers_follow_the_skins_prefixes_and_overlaps() {
    at_each_size(
        "2.7",
        &osu("", &stream(1000, 100, 11), ""),
        |studio, width| {
            studio.skin.ini("[General]\nVersion: 2.7\n[Fonts]\nScoreOverlap: 2\nComboPrefix: big\nComboOverlap: -10\n");
            studio.skin.mark("score-5", 32, 46);
            studio.skin.mark("big-5", 30, 40);
            studio.check_at(
                "big-1",
                [30, 40],
                2500,
                Rect::around(vec2(90.0, 316.0), vec2(70.0, 40.0) * 0.9),
            );
            let top = 10.0 + 46.0 * 0.96 + 9.0;
            let percent = Rect::new(width - 17.0 - 50.0 * 0.576, top, 50.0 * 0.576, 46.0 * 0.576);
            studio.check("score-percent", [50, 46], |rig| _ = rig.at(2500), percent);
            // Eight zeros, and under them those of "100.00%".
            let score_width = (8.0 * 30.0 + 2.0) * 0.96;
            let zeros = Rect::new(
                width - 10.0 - score_width,
                10.0,
                score_width,
                percent.max.y - 10.0,
            );
            studio.check_at("score-0", [32, 46], 0, zeros);
        },
    );
}

#[test]
fn prompts_stand_in_the_corner_and_in_the_middle() {
    at_each_size(
        "2.7",
        &osu("", &[don(1000), don(11_000)], "[Events]\n2,2000,10000"),
        |studio, width| {
            let skip =
                |rig: &mut Rig| _ = prompts::skip(&mut rig.canvas, &rig.stage.installed.skin, 0.0);
            studio.check(
                "play-skip",
                [200, 100],
                skip,
                Rect::new(width - 200.0, 668.0, 200.0, 100.0),
            );
            studio.check_at(
                "section-pass",
                [200, 200],
                6500,
                square(vec2(width / 2.0, 384.0), 200.0),
            );
            studio.rig.press(&[]);
            studio.check_at(
                "section-fail",
                [200, 200],
                6500,
                square(vec2(width / 2.0, 384.0), 200.0),
            );
            studio.check_at(
                "arrow-warning",
                [40, 40],
                9850,
                Rect::new(108.0, 140.0, width - 216.0, 488.0),
            );
        },
    );
}

#[test]
fn the_pause_and_fail_menus_are_laid_out_as_in_osu() {
    at_each_size("2.7", &osu("", &[don(1000)], ""), |studio, width| {
        let menu = |menu, selected| {
            move |rig: &mut Rig| {
                pause::draw(
                    &mut rig.canvas,
                    &rig.stage.installed.skin,
                    menu,
                    selected,
                    1000.0,
                )
            }
        };
        let button = |y| Rect::around(vec2(width / 2.0, y), vec2(300.0, 80.0));
        studio.check(
            "pause-continue",
            [300, 80],
            menu(Menu::Paused, Choice::Back),
            button(224.0),
        );
        studio.check(
            "pause-retry",
            [300, 80],
            menu(Menu::Failed, Choice::Back),
            button(400.0),
        );
        studio.check(
            "pause-back",
            [300, 80],
            menu(Menu::Paused, Choice::Retry),
            button(576.0),
        );
        studio.check(
            "pause-overlay",
            [300, 80],
            menu(Menu::Paused, Choice::Retry),
            button(384.0),
        );
        studio.check(
            "fail-background",
            [200, 200],
            menu(Menu::Failed, Choice::Retry),
            square(vec2(width / 2.0, 384.0), 768.0),
        );
        let area = Rect::at(Vec2::ZERO, studio.rig.size.as_vec2());
        let choice_at = |menu, y| {
            pause::choice_at(
                area,
                &studio.rig.stage.installed.skin,
                menu,
                vec2(width / 2.0, y) * studio.scale(),
            )
        };
        assert_eq!(
            [224.0, 310.0, 576.0].map(|y| choice_at(Menu::Paused, y)),
            [Some(Choice::Continue), None, Some(Choice::Back)]
        );
        assert_eq!(choice_at(Menu::Failed, 224.0), None);
    });
}

#[test]
fn the_results_are_laid_out_by_the_skins_version() {
    let layouts = [
        ("2.0", [102.0, 480.0, 608.0, 320.0, 416.0], "pause"),
        ("1.0", [74.0, 500.0, 576.0, 272.0, 320.0], "ranking"),
    ];
    for (version, [panel, labels, graph, grade, perfect], buttons) in layouts {
        at_each_size(
            version,
            &osu("", &stream(1000, 100, 10), ""),
            |studio, width| {
                studio
                    .rig
                    .chart(&osu("", &stream(1000, 100, 10), ""), Rules::Stable, "HD");
                studio.rig.play.finish();
                let draw = |rig: &mut Rig| {
                    results::draw(
                        &mut rig.canvas,
                        &rig.stage.installed.skin,
                        &Card::of(&rig.play),
                        None,
                        5000.0,
                    )
                };
                let cases = [
                    ("ranking-panel".into(), Rect::new(0.0, panel, 100.0, 60.0)),
                    (
                        "ranking-maxcombo".into(),
                        Rect::new(8.0, labels, 100.0, 60.0),
                    ),
                    (
                        "ranking-accuracy".into(),
                        Rect::new(291.0, labels, 100.0, 60.0),
                    ),
                    ("ranking-graph".into(), Rect::new(256.0, graph, 100.0, 60.0)),
                    (
                        "ranking-XH".into(),
                        Rect::new(width - 242.0, grade - 30.0, 100.0, 60.0),
                    ),
                    (
                        "ranking-perfect".into(),
                        Rect::new(perfect - 50.0, 658.0, 100.0, 60.0),
                    ),
                    (
                        "ranking-title".into(),
                        Rect::new(width - 132.0, 0.0, 100.0, 60.0),
                    ),
                    (
                        "taiko-hit300g".into(),
                        Rect::around(vec2(384.0, 256.0), vec2(50.0, 30.0)),
                    ),
                    ("menu-back".into(), Rect::new(0.0, 708.0, 100.0, 60.0)),
                    (
                        format!("{buttons}-retry"),
                        Rect::new(width - 100.0, 546.0, 100.0, 60.0),
                    ),
                    (
                        format!("{buttons}-replay"),
                        Rect::new(width - 100.0, 642.0, 100.0, 60.0),
                    ),
                ];
                for (file, expected) in cases {
                    studio.check(&file, [100, 60], draw, expected);
                }
            },
        );
    }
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
