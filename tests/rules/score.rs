//! Score, health, grades and timing figures.

use velodon::taiko::chart::Colour;
use velodon::taiko::input::Hand;
use velodon::taiko::rules::{Grade, Rules};

use crate::fixture::*;
use velodon::taiko::play::Play;

/// The points for the note after a combo of `combo`, on a map whose difficulty number is 4.
fn stable_points(combo: i32, last: &str, mods: &str) -> u64 {
    let time = 1000 + combo * 500;
    let before = (0..combo).map(|index| 1000 + index * 500);
    let object = if last.contains("big") {
        big_don(time)
    } else {
        don(time)
    };
    let timing = format!(
        "0,500\n{time},-100,4,1,0,100,0,{}",
        u8::from(last.contains("kiai"))
    );
    let map = Map::of(before.clone().map(don).chain([object])).timing(&timing);
    assert_eq!(map.chart().score_difficulty, 4);
    let mut frames = taps(&before.map(|time| (time, DON)).collect::<Vec<_>>());
    frames.push(frame(
        time - if last.contains("ok") { 50 } else { 5 },
        &[DON, DON2],
    ));
    let play = finished(map.prepare(Rules::Stable, mods), &frames);
    play.score() - play.events()[combo as usize - 1].score
}

#[test]
fn score_v1_gives_the_worked_examples() {
    let cases = [
        (9, "", "", 300),
        (10, "", "", 380),
        (100, "", "", 1100),
        (150, "", "", 1100),
        (100, "kiai", "", 1320),
        (100, "big kiai", "", 2640),
        (100, "ok", "", 550),
        (100, "", "HD", 1140),
    ];
    for (combo, last, mods, points) in cases {
        assert_eq!(
            stable_points(combo, last, mods),
            points,
            "{combo} {last} {mods}"
        );
    }
}

#[test]
fn the_difficulty_number_leaves_breaks_out_of_the_drain_time() {
    let map = Map::of([don(0), don(100_000)]);
    assert_eq!(map.chart().score_difficulty, 2);
    assert_eq!(
        map.with("Events", "2,100,99900").chart().score_difficulty,
        4
    );
}

#[test]
fn lazer_gives_a_million_plus_bonus_times_the_multiplier() {
    let map = Map::of(dons(500).into_iter().chain([big_don(600_000)]));
    let score = |mods| perfect(map.prepare(Rules::Lazer, mods)).score();
    assert_eq!(
        ["", "HD", "DT=1.35", "HT=0.6"].map(score),
        [1_000_350, 1_060_371, 1_060_371, 200_070]
    );
}

#[test]
fn lazer_weighs_combo_by_its_logarithm_and_accuracy_by_a_power() {
    let play = Map::of(dons(4)).play(Rules::Lazer, &[(1000, DON), (2050, DON), (3000, DON)]);
    let third = 3_f64.log(4.0);
    let combo = (300.0 * 0.5 + 150.0 * 0.5 + 300.0 * third) / (300.0 * (2.0 + third));
    assert_eq!(
        play.score(),
        (250_000.0 * combo + 750_000.0 * 0.625_f64.powf(3.6)).round() as u64
    );
}

#[test]
fn health_changes_follow_each_client() {
    let gauge = |rules, hp| {
        *Map::of(dons(100))
            .with("Difficulty", &format!("HPDrainRate:{hp}"))
            .prepare(rules, "")
            .gauge()
    };
    let (stable, lazer) = (gauge(Rules::Stable, 5), gauge(Rules::Lazer, 5));
    for (found, expected) in [
        (stable.great, 1.0 / 75.0),
        (stable.ok, 11.0 / 30.0 / 75.0),
        (stable.miss, -0.0075),
        (stable.failed_swell, -0.0045),
        (lazer.failed_swell, -0.65 * 0.0075),
        (gauge(Rules::Stable, 0).ok, 88.0 / 30.0 / 50.0),
        (gauge(Rules::Lazer, 0).ok, 11.0 / 30.0 / 50.0),
        (gauge(Rules::Lazer, 10).great, 1.0 / 98.0),
    ] {
        assert_near(found, expected, 1e-12);
    }
}

/// Greats, then Oks, then Misses, of 100 notes.
fn play_of(rules: Rules, mods: &str, great: i32, ok: i32) -> Play {
    let presses: Vec<_> = (0..great + ok)
        .map(|index| {
            (
                1000 + index * 1000 + if index < great { 0 } else { 50 },
                DON,
            )
        })
        .collect();
    finished(Map::of(dons(100)).prepare(rules, mods), &taps(&presses))
}

#[test]
fn a_play_passes_with_half_health_at_the_end_or_with_no_fail() {
    for rules in OSU_RULES {
        let passed = |mods, great| play_of(rules, mods, great, 0).summary().passed;
        assert_eq!(
            [passed("", 60), passed("", 59), passed("NF", 0)],
            [true, false, true]
        );
    }
}

#[test]
fn stable_grades_by_the_share_of_greats_and_lazer_by_accuracy() {
    use Grade::*;
    for (great, ok, stable, lazer) in [
        (100, 0, SS, SS),
        (91, 9, S, S),
        (90, 10, A, S),
        (99, 0, A, A),
        (81, 0, B, B),
        (71, 29, B, B),
        (61, 38, C, B),
        (60, 20, D, C),
        (65, 0, C, D),
        (0, 0, D, F),
    ] {
        assert_eq!(
            OSU_RULES.map(|rules| play_of(rules, "", great, ok).summary().grade),
            [stable, lazer],
            "{great} {ok}"
        );
    }
    assert_eq!(
        ["HD", "FL", "HR"].map(|mods| play_of(Rules::Stable, mods, 100, 0).summary().is_silver()),
        [true, true, false]
    );
}

#[test]
fn unstable_rate_counts_only_hits_and_only_lazer_divides_it_by_the_rate() {
    for (rules, unstable_rate) in [(Rules::Stable, 300.0), (Rules::Lazer, 200.0)] {
        let play = finished(
            Map::of(dons(3)).prepare(rules, "DT"),
            &taps(&[(990, DON), (2050, DON2), (2910, DON)]),
        );
        assert_near(play.summary().unstable_rate, unstable_rate, 1e-9);
        assert_eq!(play.summary().mean_error_ms, 20.0);
        let errors: Vec<_> = play
            .note_errors()
            .map(|error| (error.error_ms, error.hand, error.colour))
            .collect();
        assert_eq!(
            errors,
            [
                (-10.0, Hand::Left, Colour::Don),
                (50.0, Hand::Right, Colour::Don)
            ]
        );
    }
}

#[test]
fn lazer_floors_the_accuracy_that_stable_rounds() {
    let text = |rules| {
        Map::of(dons(3))
            .play(rules, &[(1000, DON), (2000, DON)])
            .summary()
            .accuracy_text()
    };
    assert_eq!(OSU_RULES.map(text), ["66.67%", "66.66%"]);
}

#[test]
fn a_map_without_notes_is_passed_with_full_accuracy() {
    for rules in Rules::ALL {
        let summary = Map::of([]).play(rules, &[(0, DON)]).summary();
        assert_eq!(
            (summary.accuracy, summary.passed, summary.unstable_rate),
            (1.0, true, 0.0)
        );
    }
}
