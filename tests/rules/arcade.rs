//! The arcade rules.

use velodon::taiko::rules::Judgement::{Great, Miss, Ok};
use velodon::taiko::rules::Outcome;

use crate::fixture::*;

#[test]
fn the_windows_depend_on_the_course() {
    for (name, [good, ok, bad]) in [
        ("Easy", [41, 108, 125]),
        ("Normal", [41, 108, 125]),
        ("Hard", [25, 75, 108]),
        ("Edit", [25, 75, 108]),
    ] {
        for sign in [-1, 1] {
            let judge = |error: i32| {
                let play = finished(
                    arcade(&format!("COURSE:{name}"), "1,"),
                    &taps(&[(1000 + sign * error, DON)]),
                );
                play.events()[0].key.map(|_| judgements(&play)[0])
            };
            assert_eq!(
                [good, good + 1, ok, ok + 1, bad, bad + 1].map(judge),
                [
                    Some(Great),
                    Some(Ok),
                    Some(Ok),
                    Some(Miss),
                    Some(Miss),
                    None
                ]
            );
        }
    }
}

#[test]
fn the_other_colour_does_not_use_up_a_note_and_a_later_kat_can_come_first() {
    let play = finished(
        arcade("", "#MEASURE 1/50 / 12,"),
        &taps(&[(1000, KAT), (1005, KAT), (1010, DON)]),
    );
    assert_eq!(
        (judgements(&play), play.events()[0].object),
        (vec![Great, Great], 1)
    );
}

#[test]
fn a_roll_counts_any_press_once_a_frame_and_a_balloon_only_dons() {
    let presses = [
        (999, DON),
        (1000, DON),
        (1010, KAT),
        (1020, KAT),
        (3000, KAT),
        (3001, DON),
        (3002, DON),
        (3003, DON),
    ];
    let play = finished(arcade("BALLOON:2", "58,78,"), &taps(&presses));
    assert_eq!(
        play.outcome(0),
        Outcome::Running {
            hits: 2,
            time: ms(1020)
        }
    );
    assert_eq!(
        play.outcome(1),
        Outcome::Ended {
            done: true,
            hits: 2,
            time: ms(3002)
        }
    );
    assert_eq!((play.score(), play.prepared().ticks().len()), (400, 0));
}

#[test]
fn shin_uchi_shares_a_million_among_the_notes_without_bonuses() {
    let notes = "#GOGOSTART / 3,".to_owned() + &"1,".repeat(764);
    assert_eq!(perfect(arcade("", &notes)).score(), 765 * 1310);
    assert_eq!(
        finished(arcade("", &notes), &taps(&[(1050, DON)])).score(),
        650
    );
    // A second of roll and 100 of the balloon's hits are set aside.
    assert_eq!(
        finished(arcade("BALLOON:500", "11,58,78,"), &taps(&[(1000, DON)])).score(),
        494_160
    );
}

#[test]
fn the_authors_shin_uchi_points_win() {
    let points = |headers| perfect(arcade(headers, "1,")).score();
    assert_eq!(
        [
            "SCOREINIT:300,1200",
            "SCOREMODE:3 / SCOREINIT:900",
            "SCOREINIT:900"
        ]
        .map(points),
        [1200, 900, 1_000_000]
    );
}

#[test]
fn the_gauge_depends_on_course_and_stars() {
    for (headers, pass, good, ok, bad) in [
        ("COURSE:Easy", 0.6, 1.575, 0.75, -0.5),
        ("COURSE:Normal / LEVEL:4", 0.7, 1.4286, 0.75, -0.75),
        ("COURSE:Hard / LEVEL:8", 0.7, 1.5, 0.75, -1.25),
        ("LEVEL:7", 0.8, 1.4286, 0.5, -1.6),
        ("LEVEL:10", 0.8, 1.3, 0.5, -2.0),
    ] {
        let gauge = *arcade(headers, "1111111111,").gauge();
        for (found, expected) in [
            (gauge.pass, pass),
            (gauge.great * 10.0, good),
            (gauge.ok / gauge.great, ok),
            (gauge.miss / gauge.great, bad),
        ] {
            assert_near(found, expected, 1e-9);
        }
    }
}

#[test]
fn autoplay_hits_a_note_that_a_negative_delay_puts_inside_a_roll() {
    let summary = perfect(arcade("", "58, / #DELAY -1.5 / 1,")).summary();
    assert_eq!((summary.great, summary.roll_hits > 20), (1, true));
}
