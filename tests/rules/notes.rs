//! Hit windows, and which note a press reaches.

use velodon::taiko::rules::Judgement::{Great, Miss, Ok};
use velodon::taiko::rules::{EventKind, Judgement, Outcome, Rules};

use crate::fixture::*;

#[test]
fn windows_are_floored_from_a_single_precision_od() {
    let ods = [
        0.0, 1.0, 2.0, 2.5, 3.0, 4.0, 5.0, 5.5, 6.0, 6.4, 6.5, 7.0, 7.8, 8.0, 9.0, 10.0,
    ];
    let great = [
        50, 47, 44, 42, 41, 38, 35, 33, 32, 30, 30, 29, 26, 26, 23, 20,
    ];
    let ok = [
        120, 112, 104, 100, 96, 88, 80, 77, 74, 71, 71, 68, 63, 62, 56, 50,
    ];
    let miss = [
        135, 127, 119, 115, 111, 103, 95, 92, 90, 87, 87, 85, 80, 80, 75, 70,
    ];
    for (index, od) in ods.into_iter().enumerate() {
        let [great, ok, miss] = [great[index], ok[index], miss[index]];
        for rules in OSU_RULES {
            let judge = |early: i32| {
                let play = Map::of([don(1000)])
                    .od(od)
                    .play(rules, &[(1000 - early, DON)]);
                play.events()[0].key.map(|_| judgements(&play)[0])
            };
            let at_the_edge = (rules == Rules::Stable).then_some(Miss);
            assert_eq!(
                [
                    great - 1,
                    great,
                    ok - 1,
                    ok,
                    miss - 1,
                    miss,
                    miss + 1,
                    1 - great,
                    -great,
                    1 - ok
                ]
                .map(judge),
                [
                    Some(Great),
                    Some(Ok),
                    Some(Ok),
                    Some(Miss),
                    Some(Miss),
                    at_the_edge,
                    None,
                    Some(Great),
                    Some(Ok),
                    Some(Ok)
                ],
                "OD {od}, {rules}"
            );
        }
    }
}

#[test]
fn the_cases_in_osus_own_tests_hold_for_both_rule_sets() {
    type Errors = &'static [(f64, Judgement)];
    let cases: [(f64, &str, Errors); 4] = [
        (
            5.0,
            "",
            &[
                (-34.0, Great),
                (-34.2, Great),
                (-34.7, Ok),
                (-35.0, Ok),
                (-79.0, Ok),
                (-79.3, Ok),
                (-79.7, Miss),
                (-80.0, Miss),
            ],
        ),
        (
            7.8,
            "",
            &[(-25.4, Great), (-25.8, Ok), (-62.4, Ok), (-62.7, Miss)],
        ),
        (
            5.0,
            "HR",
            &[(-28.0, Great), (-29.0, Ok), (-67.0, Ok), (-68.0, Miss)],
        ),
        (
            5.0,
            "EZ",
            &[(-41.0, Great), (-42.0, Ok), (-99.0, Ok), (-100.0, Miss)],
        ),
    ];
    for (od, mods, errors) in cases {
        for (rules, &(error, expected)) in OSU_RULES
            .into_iter()
            .flat_map(|rules| errors.iter().map(move |case| (rules, case)))
        {
            let prepared = Map::of([don(1000)]).od(od).prepare(rules, mods);
            assert_eq!(prepared.windows().judge(error), expected);
            let press = velodon::taiko::input::InputFrame::new(ms(1000.0 + error), DON.into());
            assert_eq!(
                judgements(&finished(prepared, &[press])),
                [expected],
                "{rules} {mods} {error}"
            );
        }
    }
}

#[test]
fn single_precision_takes_a_millisecond_off_some_miss_windows() {
    for (od, mods, miss) in [
        (5.4, "", 92.0),
        (6.8, "", 85.0),
        (9.8, "", 70.0),
        (7.0, "HR", 70.0),
    ] {
        assert_eq!(
            Map::of([don(0)])
                .od(od)
                .prepare(Rules::Stable, mods)
                .windows()
                .miss,
            miss
        );
    }
}

#[test]
fn rate_mods_leave_the_windows_in_song_time() {
    let windows = |mods| *Map::of([don(0)]).prepare(Rules::Stable, mods).windows();
    assert_eq!([windows("DT"), windows("HT")], [windows(""); 2]);
}

#[test]
fn the_oldest_note_takes_a_press_even_of_the_wrong_colour() {
    for rules in OSU_RULES {
        let play = Map::of([don(1000), kat(1040)]).play(rules, &[(1040, KAT), (1041, KAT)]);
        assert_eq!(judgements(&play), [Miss, Great]);
    }
}

#[test]
fn a_press_on_an_empty_lane_keeps_the_combo() {
    for rules in Rules::ALL {
        let play = Map::of(dons(2)).play(rules, &[(1000, DON), (1500, KAT), (2000, DON)]);
        assert_eq!(play.tally().combo, 2);
        assert_eq!(
            (play.key(DON).presses, play.key(KAT).last_press),
            (2, Some(ms(1500)))
        );
    }
}

#[test]
fn a_press_just_past_the_ok_window_is_taken_by_the_stale_note_only_in_stable() {
    let map = Map::of([don(1000), don(1090)]);
    assert_eq!(
        judgements(&map.play(Rules::Stable, &[(1082, DON)])),
        [Miss, Miss]
    );
    assert_eq!(
        judgements(&map.play(Rules::Stable, &[(1096, DON)])),
        [Miss, Great]
    );
    assert_eq!(
        judgements(&map.play(Rules::Lazer, &[(1080, DON)])),
        [Miss, Great]
    );
}

#[test]
fn don_and_kat_in_one_frame_miss_in_stable_while_the_rim_decides_in_lazer() {
    let both = |object: String, rules| {
        judgements(&finished(
            Map::of([object]).prepare(rules, ""),
            &[frame(1000, &[DON, KAT2])],
        ))
    };
    assert_eq!(
        [
            both(don(1000), Rules::Stable),
            both(kat(1000), Rules::Stable)
        ],
        [[Miss]; 2]
    );
    assert_eq!(
        [both(don(1000), Rules::Lazer), both(kat(1000), Rules::Lazer)],
        [[Miss], [Great]]
    );
}

#[test]
fn both_keys_on_a_small_note_reach_the_next_note_only_from_another_moment() {
    let map = Map::of([don(1000), don(1020)]);
    for rules in OSU_RULES {
        let play = |frames: &[_]| judgements(&finished(map.prepare(rules, ""), frames));
        assert_eq!(play(&[frame(1000, &[DON, DON2])]), [Great, Miss]);
        assert_eq!(
            play(&[frame(1000, &[DON]), frame(1001, &[DON, DON2])]),
            [Great, Great]
        );
    }
}

#[test]
fn two_frames_of_one_millisecond_are_two_presses_only_in_stable() {
    let map = Map::of([don(1000), don(1020)]);
    let presses = [(1000, DON), (1000, DON2)];
    assert_eq!(
        judgements(&map.play(Rules::Stable, &presses)),
        [Great, Great]
    );
    assert_eq!(judgements(&map.play(Rules::Lazer, &presses)), [Great, Miss]);
}

fn second_key_counts(rules: Rules, first_held: bool, gap: i32) -> bool {
    let held: &[_] = if first_held { &[DON, DON2] } else { &[DON2] };
    let play = finished(
        Map::of([big_don(1000)]).prepare(rules, ""),
        &[frame(1000, &[DON]), frame(1000 + gap, held)],
    );
    assert_eq!(play.tally().combo, 1);
    matches!(
        play.outcome(0),
        Outcome::Note {
            second_key: Some(_),
            ..
        }
    )
}

#[test]
fn the_second_key_has_under_30_ms_in_stable_and_30_in_lazer() {
    assert_eq!(
        [29, 30].map(|gap| second_key_counts(Rules::Stable, true, gap)),
        [true, false]
    );
    assert_eq!(
        [30, 31].map(|gap| second_key_counts(Rules::Lazer, true, gap)),
        [true, false]
    );
}

#[test]
fn only_lazer_needs_the_first_key_held() {
    assert_eq!(
        OSU_RULES.map(|rules| second_key_counts(rules, false, 10)),
        [true, false]
    );
}

#[test]
fn the_second_key_does_not_reach_the_next_note() {
    for rules in OSU_RULES {
        let frames = [
            frame(1000, &[DON]),
            frame(1020, &[DON, DON2]),
            frame(1050, &[KAT]),
        ];
        let play = finished(
            Map::of([big_don(1000), kat(1050)]).prepare(rules, ""),
            &frames,
        );
        assert_eq!(judgements(&play), [Great, Great]);
    }
}

#[test]
fn a_missed_big_note_has_no_bonus() {
    for rules in OSU_RULES {
        let play = finished(
            Map::of([big_don(1000)]).prepare(rules, ""),
            &[frame(910, &[DON, DON2])],
        );
        assert_eq!(
            play.events()
                .iter()
                .map(|event| event.kind)
                .collect::<Vec<_>>(),
            [EventKind::Note(Miss)]
        );
    }
}

#[test]
fn stable_counts_a_double_of_one_frame_and_heals_for_one_of_two() {
    let map = Map::of(
        [big_don(1000)]
            .into_iter()
            .chain((2..=10).map(|second| don(second * 1000))),
    );
    let tally_after = |rules, frames: &[_]| {
        let mut play = finished(map.prepare(rules, ""), frames);
        play.seek(ms(1500));
        (play.tally().geki, (play.tally().health * 7.5).round())
    };
    let (together, apart) = (
        [frame(1000, &[DON, DON2])],
        [frame(1000, &[DON]), frame(1000, &[DON, DON2])],
    );
    assert_eq!(
        [
            tally_after(Rules::Stable, &together),
            tally_after(Rules::Stable, &apart)
        ],
        [(1, 1.0), (0, 2.0)]
    );
    assert_eq!(
        [
            tally_after(Rules::Lazer, &together),
            tally_after(Rules::Lazer, &apart)
        ],
        [(1, 1.0); 2]
    );
}

#[test]
fn a_play_finishes_when_its_last_object_is_judged() {
    let mut play = velodon::taiko::play::Play::new(Map::of(dons(1)).prepare(Rules::Stable, ""));
    play.advance(ms(1095));
    assert_eq!(play.finished(), None);
    play.advance(ms(1096));
    assert_eq!(play.finished(), Some(ms(1095)));
}

#[test]
fn a_section_holds_only_the_objects_that_start_in_it() {
    let span = velodon::taiko::chart::Span {
        start: ms(2000),
        end: ms(4000),
    };
    let prepared = velodon::taiko::rules::Prepared::section(
        Map::of(dons(5)).chart(),
        Rules::Stable,
        Default::default(),
        span,
    );
    assert_eq!(describe(prepared.objects()), "don 2000, don 3000");
    let summary = perfect(prepared).summary();
    assert_eq!((summary.great, summary.miss, summary.passed), (2, 0, true));
}
