//! Why each note of a scripted play was missed.

use std::collections::HashMap;

use velodon::taiko::chart::Colour;
use velodon::taiko::coach::{Cause, Review, SlipKind};
use velodon::taiko::input::Hand;
use velodon::taiko::input::Key::{self, *};
use velodon::taiko::rules::Rules;

use crate::fixture::{Map, big_don, don, dons, finished, frame, kat, taps};

const RULES: [Rules; 3] = [Rules::Stable, Rules::Lazer, Rules::Arcade];

fn review(map: &Map, rules: Rules, presses: &[(i32, Key)]) -> Review {
    Review::of(&finished(map.prepare(rules, "NF"), &taps(presses)))
}

fn causes(review: &Review) -> Vec<(i32, Cause)> {
    let misses = review.misses.iter();
    misses
        .map(|miss| (miss.time.ms() as i32, miss.cause))
        .collect()
}

/// Notes 70 ms apart from 1000 ms on, and the press for each.
fn stream(letters: &str) -> (Map, Vec<(i32, Key)>) {
    let timed = || (letters.chars().zip(0..)).map(|(letter, at)| (1000 + 70 * at, letter == 'd'));
    let keys = [[LeftRim, LeftCentre], [RightRim, RightCentre]]
        .into_iter()
        .cycle();
    let notes = timed().map(|(time, is_don)| if is_don { don(time) } else { kat(time) });
    let presses =
        (timed().zip(keys)).map(|((time, is_don), keys)| (time, keys[usize::from(is_don)]));
    (Map::of(notes).od(5.0), presses.collect())
}

#[test]
fn every_cause_is_told_under_all_three_rule_sets() {
    let map = Map::of(dons(9)).od(5.0);
    for rules in RULES {
        let windows = *map.prepare(rules, "").windows();
        let (near, far) = (windows.ok as i32 + 5, windows.miss as i32 + 30);
        let presses = [
            (1000, LeftCentre),
            (3010, RightRim),
            (4000 - near, LeftCentre),
            (5000 + near, RightCentre),
            (6000 - far, LeftCentre),
            (7000 + far, RightCentre),
            (8500, LeftCentre),
            (9020, LeftCentre),
        ];
        let review = review(&map, rules, &presses);
        let expected = [
            (2000, Cause::NoPress),
            (3000, Cause::WrongColour),
            (4000, Cause::Early),
            (5000, Cause::Late),
            (6000, Cause::Early),
            (7000, Cause::Late),
            (8000, Cause::NoPress),
        ];
        assert_eq!(causes(&review), expected, "{rules}");
        assert!(review.misses.iter().all(|miss| miss.slip.is_none()));
        assert_eq!(review.misses[3].headline(), format!("Late by {near} ms"));
    }
}

#[test]
fn a_neighbours_press_is_not_taken_for_an_early_or_late_one() {
    let map = Map::of([don(1000), don(1160), don(1320)]).od(5.0);
    for rules in RULES {
        let presses = [(1000, LeftCentre), (1010, RightCentre), (1320, LeftCentre)];
        assert_eq!(
            causes(&review(&map, rules, &presses)),
            [(1160, Cause::NoPress)],
            "{rules}"
        );
    }
}

#[test]
fn a_late_press_that_the_next_note_takes_is_still_late() {
    let map = Map::of([don(1000), don(1170)]).od(5.0);
    for rules in RULES {
        let review = review(&map, rules, &[(1115, LeftCentre), (1170, RightCentre)]);
        assert_eq!(causes(&review), [(1000, Cause::Late)], "{rules}");
    }
}

#[test]
fn both_colours_at_once_are_the_wrong_colour() {
    let frames = [frame(1000, &[LeftRim, RightCentre]), frame(1030, &[])];
    let play = finished(Map::of([kat(1000)]).prepare(Rules::Stable, "NF"), &frames);
    assert_eq!(causes(&Review::of(&play)), [(1000, Cause::WrongColour)]);
}

#[test]
fn a_dropped_press_is_found_notes_before_the_miss_that_it_causes() {
    let (map, mut presses) = stream("dddddk");
    presses.remove(1);
    for rules in RULES {
        let review = review(&map, rules, &presses);
        assert_eq!(review.misses[0].time.ms(), 1280.0, "{rules}");
        let slip = review.misses[0].slip.unwrap();
        assert_eq!(
            (slip.kind, slip.time.ms()),
            (SlipKind::DroppedPress, 1070.0),
            "{rules}"
        );
        assert_eq!(review.pattern_of(&review.misses[0]).to_string(), "dd");
    }
}

#[test]
fn an_extra_press_is_found_too() {
    let (map, mut presses) = stream("ddddk");
    presses.insert(1, (1030, LeftCentre));
    for rules in [Rules::Stable, Rules::Lazer] {
        let review = review(&map, rules, &presses);
        assert_eq!(causes(&review), [(1280, Cause::WrongColour)], "{rules}");
        let slip = review.misses[0].slip.unwrap();
        assert_eq!(
            (slip.kind, slip.time.ms()),
            (SlipKind::ExtraPress, 1030.0),
            "{rules}"
        );
    }
}

#[test]
fn a_wrong_colour_on_time_in_a_stream_is_no_slip() {
    let (map, mut presses) = stream("ddkdk");
    presses[4].1 = LeftCentre;
    for rules in RULES {
        let review = review(&map, rules, &presses);
        assert_eq!(causes(&review), [(1280, Cause::WrongColour)], "{rules}");
        assert_eq!(review.misses[0].slip, None, "{rules}");
        assert_eq!(review.pattern_of(&review.misses[0]).to_string(), "ddkdk");
    }
}

#[test]
fn a_note_that_is_left_out_of_a_stream_has_no_press_though_it_takes_the_next_one() {
    let (map, mut presses) = stream("kdkdk");
    presses.remove(1);
    for rules in RULES {
        let review = review(&map, rules, &presses);
        assert_eq!(causes(&review)[0], (1070, Cause::NoPress), "{rules}");
    }
}

#[test]
fn a_badly_timed_press_is_no_slip_if_every_note_had_one() {
    let map = Map::of([don(1000), don(1110), don(1220), don(1330)]).od(5.0);
    for (time, cause) in [(1025, Cause::Early), (1195, Cause::Late)] {
        let presses = [
            (1000, LeftCentre),
            (time, RightCentre),
            (1220, LeftCentre),
            (1330, RightCentre),
        ];
        for rules in [Rules::Stable, Rules::Lazer] {
            let review = review(&map, rules, &presses);
            assert_eq!(causes(&review), [(1110, cause)], "{rules}");
            assert_eq!(review.misses[0].slip, None, "{rules}");
        }
    }
}

#[test]
fn a_press_that_is_early_by_half_the_gap_is_not_the_note_befores() {
    let map = Map::of([don(1000), don(1240)]).od(5.0);
    for rules in RULES {
        let review = review(&map, rules, &[(1000, LeftCentre), (1110, RightCentre)]);
        assert_eq!(causes(&review), [(1240, Cause::Early)], "{rules}");
    }
}

#[test]
fn a_wrong_colour_that_the_rules_ignore_is_told_though_the_note_takes_the_next_press() {
    let map = Map::of([don(1000), don(1085), kat(1170)]).od(5.0);
    let presses = [(1000, LeftRim), (1085, RightCentre), (1170, LeftRim)];
    let review = review(&map, Rules::Arcade, &presses);
    assert_eq!(causes(&review)[0], (1000, Cause::WrongColour));
}

#[test]
fn a_press_that_comes_after_the_next_notes_is_late() {
    let (map, mut presses) = stream("kdd");
    presses[0].0 += 90;
    presses.swap(0, 1);
    let review = review(&map, Rules::Arcade, &presses);
    assert_eq!(causes(&review), [(1000, Cause::Late)]);
}

#[test]
fn a_player_who_is_always_late_is_not_taken_to_be_a_note_behind() {
    let (map, mut presses) = stream(&"d".repeat(60));
    presses.pop();
    presses.iter_mut().for_each(|press| press.0 += 40);
    for rules in RULES {
        let review = review(&map, rules, &presses);
        assert_eq!(causes(&review), [(5130, Cause::NoPress)], "{rules}");
        assert_eq!(review.misses[0].slip, None, "{rules}");
    }
}

#[test]
fn both_hands_on_a_big_note_are_one_stroke() {
    let map = Map::of([big_don(1000), big_don(2000), big_don(2157)]).od(5.0);
    let presses = [
        (1150, LeftCentre),
        (1153, RightCentre),
        (2127, LeftCentre),
        (2142, RightCentre),
    ];
    for rules in RULES {
        let expected = [(1000, Cause::Late), (2000, Cause::NoPress)];
        assert_eq!(causes(&review(&map, rules, &presses)), expected, "{rules}");
    }
}

/// Bursts and streams of random colours at 1/4, 1/6 or 1/2 of a random tempo.
fn dense_notes(random: &mut fastrand::Rng) -> Vec<(i32, Colour)> {
    let (quarter_ms, mut time, mut notes) = (random.i32(62..110), 1000, Vec::new());
    while notes.len() < 400 {
        let gap_ms =
            [quarter_ms, quarter_ms, quarter_ms * 2 / 3, quarter_ms * 2][random.usize(..4)];
        for _ in 0..random.usize(1..20) {
            time += gap_ms;
            notes.push((time, [Colour::Don, Colour::Kat][random.usize(..2)]));
        }
        time += quarter_ms * random.i32(0..4);
    }
    notes
}

#[test]
fn in_dense_streams_each_mistake_has_its_cause_and_the_misses_after_it_are_slips() {
    let mut checked = 0;
    for (seed, rules) in (0..60).zip(RULES.into_iter().cycle()) {
        let mut random = fastrand::Rng::with_seed(seed);
        let notes = dense_notes(&mut random);
        let line = |&(time, colour)| {
            if colour == Colour::Don {
                don(time)
            } else {
                kat(time)
            }
        };
        let map = Map::of(notes.iter().map(line)).od(f64::from(random.u8(4..9)));
        let ok_ms = map.prepare(rules, "").windows().ok as i32;
        let (mut presses, mut mistakes) = (Vec::new(), HashMap::new());
        for (index, &(time, colour)) in notes.iter().enumerate() {
            let hand = [Hand::Left, Hand::Right][index % 2];
            let (on_time, off_ms) = (time + random.i32(-12..=12), ok_ms + random.i32(2..25));
            let mistake = (index % 16 == 8).then(|| Cause::ALL[random.usize(..4)]);
            presses.extend(match mistake {
                None => Some((on_time, Key::of(colour, hand))),
                Some(Cause::NoPress) => None,
                Some(Cause::WrongColour) => Some((on_time, Key::of(colour.other(), hand))),
                Some(Cause::Early) => Some((time - off_ms, Key::of(colour, hand))),
                Some(Cause::Late) => Some((time + off_ms, Key::of(colour, hand))),
            });
            mistakes.extend(mistake.map(|cause| (index, cause)));
        }
        presses.sort_by_key(|&(time, _)| time);
        for miss in review(&map, rules, &presses).misses {
            let place = format!("seed {seed}, {rules}: {miss:?}");
            let is_still_slipping = miss.first_note() + 8 < miss.note;
            match mistakes.get(&miss.note).filter(|_| !is_still_slipping) {
                Some(&cause) => assert_eq!(miss.cause, cause, "{place}"),
                None => assert!(miss.slip.is_some(), "{place}"),
            }
            checked += 1;
        }
    }
    assert!(checked > 1000, "{checked}");
}
