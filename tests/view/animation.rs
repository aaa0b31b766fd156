//! What moves, and when.

use velodon::engine::skin::Element;
use velodon::engine::sprite::Instance;
use velodon::taiko::input::Key;
use velodon::taiko::rules::{Prepared, Rules};
use velodon::taiko::view::elements::*;
use velodon::taiko::view::prompts::{self, COUNTDOWN_MS};

use crate::rig::*;

/// A rig in which each of these files is a white square.
fn rig(chart: &str, files: &[&str]) -> Rig {
    let skin = MarkerSkin::new("2.7");
    for (side, file) in (40..).zip(files) {
        skin.mark(file, side, side);
    }
    Rig::with_skin(chart, "", skin.source(), WIDE)
}

fn frame(rig: &Rig, element: &Element) -> Option<usize> {
    rig.frames(element).last().map(|shown| shown.0)
}

#[test]
fn the_lanes_glow_fades_in_and_out_over_200_ms() {
    let mut rig = rig(
        &osu(
            &(green(1000, 1.0, true) + &green(3000, 1.0, false)),
            &[don(9000)],
            "",
        ),
        &["taiko-bar-right-glow", "taiko-glow"],
    );
    for (time, lane, target) in [
        (999, 0.0, 0.0),
        (1050, 0.25, 0.5),
        (2000, 1.0, 1.0),
        (3150, 0.25, 0.75),
        (3600, 0.0, 0.0),
    ] {
        assert_near(rig.at(time).alpha(LANE_GLOW), lane, 0.01);
        assert_near(rig.alpha(TARGET_GLOW), target, 0.01);
    }
}

#[test]
fn a_drum_light_is_full_after_80_ms_and_gone_after_150_and_a_second_press_keeps_it_lit() {
    let mut rig = rig(&osu("", &[don(9000)], ""), &["taiko-drum-inner"]);
    rig.press(&[
        (1000, Key::LeftCentre),
        (2000, Key::LeftCentre),
        (2090, Key::LeftCentre),
    ]);
    for (time, alpha) in [
        (999, 0.0),
        (1080, 1.0),
        (1125, 0.5),
        (1150, 0.0),
        (2091, 1.0),
        (2189, 1.0),
        (2240, 0.0),
    ] {
        assert_near(rig.at(time).alpha(DRUM_CENTRE), alpha, 0.01);
    }
}

#[test]
fn faces_change_on_the_beat_from_combo_50_and_on_the_half_beat_from_150() {
    let mut rig = rig(
        &osu("", &stream(0, 100, 300), ""),
        &["taikohitcircleoverlay-0", "taikohitcircleoverlay-1"],
    );
    let mut faces = |start: i32| {
        [0, 250, 500, 750].map(|offset| frame(rig.at(start + offset + 10), NOTE_FACE).unwrap())
    };
    assert_eq!(
        [faces(1000), faces(6000), faces(16_000)],
        [[0, 0, 0, 0], [1, 1, 0, 0], [1, 0, 1, 0]]
    );
}

#[test]
fn under_lazers_rules_a_hit_note_arcs_off_and_a_missed_one_fades_in_100_ms() {
    let mut rig = rig(
        &osu(&green(0, 0.25, false), &[don(1000)], ""),
        &["taikohitcircle"],
    );
    rig.replay(Prepared::new(
        rig.loaded.chart.clone(),
        Rules::Lazer,
        Default::default(),
    ));
    let top = rig.at(1300).centres(NOTE)[0];
    assert_near(top.x, 256.0 - 75.0 * SPEED, 0.01);
    assert_near(top.y, 116.0, 0.01);
    assert_near(rig.at(1600).centres(NOTE)[0].y, 266.0, 0.01);
    assert_near(rig.alpha(NOTE), 0.25, 0.01);
    assert_eq!(rig.at(1800).alpha(NOTE), 0.0);
    rig.options.flying_notes = false;
    assert_eq!(rig.at(1300).alpha(NOTE), 0.0);
    rig.press(&[(1000, Key::LeftRim)]);
    assert_near(rig.at(1050).alpha(NOTE), 0.5, 0.01);
}

#[test]
fn stable_snaps_a_hit_note_to_the_target_and_lazer_lets_it_fly_from_where_it_is() {
    let chart = osu("", &[don(1000)], "");
    let mut rig = rig(&chart, &["taikohitcircle"]);
    for (rules, mods, x) in [
        (Rules::Stable, "", 256.0),
        (Rules::Lazer, "", 256.0 + 50.0 * SPEED),
        (Rules::Lazer, "CL", 256.0),
    ] {
        rig.chart(&chart, rules, mods);
        rig.press(&[(950, Key::LeftCentre)]);
        assert_near(rig.at(950).centres(NOTE)[0].x, x, 0.01);
    }
}

#[test]
fn an_animated_burst_plays_once_at_60_frames_a_second() {
    let mut rig = rig(
        &osu("", &[don(1000)], ""),
        &["taiko-hit300-0", "taiko-hit300-1", "taiko-hit300-2"],
    );
    assert_eq!(
        [1010, 1020, 1040, 1250, 1300].map(|time| frame(rig.at(time), BURST_GREAT)),
        [Some(0), Some(1), Some(2), Some(2), None]
    );
}

#[test]
fn the_mascot_steps_on_the_beat_cheers_at_50_combo_and_droops_from_a_miss_until_a_hit() {
    let files = [
        "pippidonidle0",
        "pippidonidle1",
        "pippidonfail0",
        "pippidonclear0",
        "pippidonclear1",
        "pippidonclear2",
        "taiko-flower-group",
    ];
    let mut rig = rig(&osu("", &stream(1100, 100, 80), ""), &files);
    assert_eq!(
        [100, 600, 1100].map(|time| frame(rig.at(time), MASCOT_IDLE)),
        [Some(0), Some(1), Some(0)]
    );
    let cheer = [5999, 6050, 6150, 6650, 7450, 7500].map(|time| frame(rig.at(time), MASCOT_CLEAR));
    assert_eq!(cheer, [None, Some(0), Some(1), Some(2), Some(0), None]);
    assert_eq!(rig.at(6700).alpha(FLOWERS), 1.0);
    rig.press(&[(1100, Key::LeftRim), (1200, Key::LeftCentre)]);
    assert_eq!(
        [1150, 1210].map(|time| frame(rig.at(time), MASCOT_FAIL)),
        [Some(0), None]
    );
}

#[test]
fn the_banner_moves_a_tenth_of_a_unit_a_millisecond_and_fades_to_the_failing_one() {
    let skin = MarkerSkin::new("2.7");
    skin.mark("taiko-slider", 500, 162);
    skin.mark("taiko-slider-fail", 500, 161);
    let mut rig = Rig::with_skin(
        &osu("", &[don(2000), don(4000)], ""),
        "",
        skin.source(),
        WIDE,
    );
    rig.press(&[(2000, Key::LeftRim), (4000, Key::LeftCentre)]);
    assert_near(rig.at(1000).sprites(BANNER)[0].rect.max.x, 600.0, 0.1);
    for (time, alpha) in [
        (1999, 0.0),
        (2100, 0.5),
        (3000, 1.0),
        (4150, 0.25),
        (4200, 0.0),
    ] {
        assert_near(rig.at(time).alpha(BANNER_FAIL), alpha, 0.01);
    }
}

#[test]
fn notes_flash_on_the_beat_in_kiai_unless_flashes_are_off() {
    let mut rig = rig(
        &osu(&green(0, 1.0, true), &[don(2000)], ""),
        &["taikohitcircle", "lighting"],
    );
    let flashes = |rig: &Rig| {
        rig.canvas
            .instances()
            .filter(|sprite| sprite.additive == 1)
            .count()
    };
    assert_near(rig.at(1000).alpha(NOTE), 0.3, 0.01);
    assert_eq!(flashes(&rig), 2);
    rig.options.flashes = false;
    assert_eq!(flashes(rig.at(1000)), 0);
}

#[test]
fn the_health_fill_loops_at_the_skins_frame_rate_or_else_once_a_second() {
    let skin = MarkerSkin::new("2.7");
    (0..4).for_each(|index| skin.mark(&format!("scorebar-colour-{index}"), 600 + index, 10));
    let mut rig = Rig::with_skin(&osu("", &[don(0)], ""), "", skin.source(), WIDE);
    assert_eq!(frame(rig.at(1260), HEALTH_FILL), Some(1));
    skin.ini("[General]\nAnimationFramerate: 12\n");
    rig.install_skin(skin.source());
    assert_eq!(frame(rig.at(1260), HEALTH_FILL), Some(3));
}

#[test]
fn the_countdown_sounds_each_step_once_and_a_long_break_its_verdict_once() {
    let lefts = std::iter::once(f64::INFINITY)
        .chain((0..160).map(|frame| COUNTDOWN_MS - 16.0 * f64::from(frame)));
    let lefts: Vec<_> = lefts.collect();
    let heard: Vec<_> = lefts
        .windows(2)
        .filter_map(|pair| Some(prompts::countdown_sound(pair[0], pair[1])?.name))
        .collect();
    assert_eq!(heard, ["readys", "count3s", "count2s", "count1s", "gos"]);

    let mut rig = rig(
        &osu(
            "",
            &[don(1000), don(11_000), don(14_000)],
            "[Events]\n2,2000,10000\n2,12000,13000",
        ),
        &[],
    );
    let play = &rig.at(2000).play;
    let heard: Vec<_> = (0..1400)
        .filter_map(|step| {
            Some((
                step,
                prompts::break_sound(play, ms(step * 10), ms(step * 10 + 10))?.name,
            ))
        })
        .collect();
    assert_eq!(heard, [(599, "sectionpass")]);
}

#[test]
fn the_hit_error_bar_marks_late_hits_to_the_right_and_can_be_switched_off() {
    let mut rig = rig(&osu("", &[don(1000)], ""), &[]);
    rig.press(&[(1050, Key::LeftCentre)]);
    let marks = |rig: &Rig| {
        rig.canvas
            .instances()
            .filter(|sprite| {
                sprite
                    .rect
                    .centre()
                    .abs_diff_eq([683.0 + 80.0, 744.0].into(), 0.1)
            })
            .count()
    };
    assert_eq!(marks(rig.at(1060)), 1);
    rig.options.hit_error_bar = false;
    assert_eq!(marks(rig.at(1060)), 0);
}

#[test]
fn a_seek_gives_the_very_frame_that_playing_up_to_there_gives() {
    let objects = [
        stream(1000, 90, 220),
        vec![
            roll(22_000, 4, true),
            swell(25_000, 27_000),
            big_don(34_000),
        ],
    ]
    .concat();
    let chart = osu(&green(8000, 1.5, true), &objects, "[Events]\n2,28000,33000");
    let presses: Vec<_> = (0..380)
        .map(|index| {
            (
                1000 + index * 90 + index % 7 * 9,
                Key::ALL[[1, 2, 1, 2, 1, 2, 1, 0][index as usize % 8]],
            )
        })
        .collect();
    let mut rig = Rig::new(&chart, "FL");
    rig.press(&presses);
    let picture = |rig: &Rig| rig.canvas.instances().copied().collect::<Vec<Instance>>();
    let played: Vec<_> = (0..700).map(|frame| picture(rig.at(frame * 50))).collect();
    for frame in (0..700).map(|step| step * 277 % 700) {
        assert!(
            picture(rig.at(frame * 50)) == played[frame as usize],
            "at {} ms",
            frame * 50
        );
    }
}
