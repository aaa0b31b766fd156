//! The health bar, numbers, prompts, menus and results.

use super::*;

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
                Rect::around(vec2(90.0, 320.0), vec2(70.0, 40.0) * 0.8),
            );
            let top = 46.0 * 1.76 + 3.3;
            let percent = Rect::new(width - 9.6 - 48.0 * 0.576, top, 50.0 * 0.576, 46.0 * 0.576);
            studio.check("score-percent", [50, 46], |rig| _ = rig.at(2500), percent);
            // Eight zeros, and under them those of "100.00%".
            let score_width = (8.0 * 30.0 + 2.0) * 0.96;
            let zeros = Rect::new(
                width - 9.6 + 2.0 * 0.96 - score_width,
                0.0,
                score_width,
                percent.max.y,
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
                |rig: &mut Rig| _ = prompts::skip(&mut rig.canvas, &rig.assets.installed.skin, 0.0);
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
                    &rig.assets.installed.skin,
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
        let choice_at = |y| {
            let (skin, point) = (&studio.rig.assets.installed.skin, vec2(width / 2.0, y));
            let is_there =
                |choice: &&Choice| choice.button(area, skin).contains(point * studio.scale());
            Menu::Paused.choices().iter().find(is_there).copied()
        };
        assert_eq!(
            [224.0, 310.0, 576.0].map(choice_at),
            [Some(Choice::Continue), None, Some(Choice::Back)]
        );
    });
}

#[test]
fn the_results_are_laid_out_by_the_skins_version() {
    let layouts = [
        ("2.0", [102.0, 480.0, 608.0, 320.0], "pause"),
        ("1.0", [74.0, 500.0, 576.0, 272.0], "ranking"),
    ];
    for (version, [panel, labels, graph, grade], buttons) in layouts {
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
                        &rig.assets.installed.skin,
                        &Card::of(&rig.play, false),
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
                        Rect::new(width - 242.0, 470.0, 100.0, 60.0),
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
