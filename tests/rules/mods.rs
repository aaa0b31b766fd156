//! Mods.

use velodon::taiko::rating::Rating;
use velodon::taiko::rules::Judgement::{Great, Miss, Ok};
use velodon::taiko::rules::{Mod, ModError, Mods, Rules};

use crate::fixture::*;

fn mods(text: &str) -> Mods {
    text.parse().unwrap()
}

#[test]
fn mods_are_read_as_people_type_them_and_written_one_way() {
    for (typed, written) in [
        ("dt=1.3, hd", "HD,DT=1.3"),
        ("+HDHR", "HD,HR"),
        ("DT=1.5", "DT"),
        ("DT=0.8", "HT=0.8"),
        ("NC=0.75", "DC"),
        ("DT=1", ""),
        ("NM", ""),
        ("auto", "AT"),
        ("RD=-7", "RD=-7"),
        ("scroll=2,OD=7.8", "DA,OD=7.8,SCROLL=2"),
    ] {
        assert_eq!(mods(typed).to_string(), written);
        assert_eq!(mods(written), mods(typed));
    }
}

#[test]
fn mods_that_exclude_each_other_are_refused() {
    for pair in [
        "EZ,HR", "HR,DA", "EZ,OD=3", "DT,HT", "NC,DT", "NF,SD", "SD,PF", "SW,RD", "SG,RX", "SG,AT",
    ] {
        assert!(
            matches!(pair.parse::<Mods>(), Err(ModError::Exclusive(..))),
            "{pair}"
        );
    }
    assert_eq!(mods("DT=1.2,HD").toggled(Mod::HalfTime), mods("HD,HT"));
}

#[test]
fn unknown_mods_and_bad_settings_are_refused() {
    assert_eq!("XY".parse::<Mods>(), Err(ModError::Unknown("XY".into())));
    assert_eq!(
        "HD=2".parse::<Mods>(),
        Err(ModError::NoSetting(Mod::Hidden))
    );
    for text in [
        "DT=2.01", "HT=0.49", "DT=fast", "DT=NaN", "OD=11.1", "SCROLL=0", "RD=1e20",
    ] {
        assert!(
            matches!(text.parse::<Mods>(), Err(ModError::OutOfRange { .. })),
            "{text}"
        );
    }
}

#[test]
fn multipliers_multiply() {
    for (text, stable, lazer) in [
        ("HD,HR", 1.1236, 1.1236),
        ("NC", 1.12, 1.1),
        ("HT", 0.3, 0.3),
        ("EZ,NF", 0.25, 0.25),
        ("RX", 0.0, 0.1),
        ("FL,CS", 1.008, 1.008),
        ("DT=2", 1.2, 1.2),
        ("DA,SW,SG,PF", 0.5, 0.5),
    ] {
        assert_near(mods(text).multiplier(Rules::Stable), stable, 1e-12);
        assert_near(mods(text).multiplier(Rules::Lazer), lazer, 1e-12);
    }
}

#[test]
fn hard_rock_scrolls_by_the_aspect_only_in_stable() {
    for (text, rules, factor) in [
        ("HR", Rules::Stable, 1.4),
        ("HR", Rules::Lazer, 1.8667),
        ("EZ", Rules::Stable, 0.8),
        ("SCROLL=3", Rules::Lazer, 3.0),
        ("DT", Rules::Stable, 1.0),
    ] {
        assert_near(mods(text).scroll_factor(rules, 4.0 / 3.0), factor, 1e-4);
    }
}

#[test]
fn difficulty_adjust_sets_od_and_hp_and_hard_rock_stops_at_ten() {
    assert_eq!(
        (
            mods("OD=11").od(5.0),
            mods("OD=11").hp(5.0),
            mods("HR").od(8.0),
            mods("EZ").hp(7.0)
        ),
        (11.0, 5.0, 10.0, 3.5)
    );
    assert_eq!(
        Map::of(dons(1))
            .prepare(Rules::Lazer, "OD=11")
            .windows()
            .great,
        16.5
    );
}

#[test]
fn sudden_death_ends_the_play_at_a_miss_and_perfect_at_an_ok() {
    let play = |mods| {
        finished(
            Map::of(dons(4)).prepare(Rules::Stable, mods),
            &taps(&[(1000, DON), (2050, DON), (4000, DON)]),
        )
    };
    assert_eq!(
        (judgements(&play("SD")), play("SD").finished()),
        (vec![Great, Ok, Miss], Some(ms(3095)))
    );
    assert_eq!(
        (judgements(&play("PF")), play("PF").summary().passed),
        (vec![Great, Ok], false)
    );
}

#[test]
fn relax_lets_any_key_hit_any_note_and_finish_a_swell() {
    for rules in Rules::ALL {
        let presses: Vec<_> = [1000, 2050]
            .into_iter()
            .chain(3000..3020)
            .map(|time| (time, KAT))
            .collect();
        let play = finished(
            Map::of([don(1000), don(2050), swell(3000, 4000)]).prepare(rules, "RX"),
            &taps(&presses),
        );
        assert_eq!((play.tally().great, play.tally().swells), (2, 1));
    }
}

#[test]
fn swap_exchanges_colours() {
    assert_eq!(
        describe(
            Map::of([big_don(1), kat(2)])
                .prepare(Rules::Stable, "SW")
                .objects()
        ),
        "KAT 1, don 2"
    );
}

#[test]
fn random_tosses_the_coins_of_a_seeded_dotnet_generator() {
    // `new Random(0)` begins 0.726, 0.817, 0.768, 0.558, 0.206, 0.559, 0.906, 0.442.
    let colours = |mods| {
        describe(
            Map::of((0..8).map(don))
                .prepare(Rules::Lazer, mods)
                .objects(),
        )
        .replace(|c: char| !"dk".contains(c), "")
    };
    assert_eq!(colours("RD=0"), "kkkkdkkd");
    assert_ne!(colours("RD=1"), colours("RD=0"));
}

#[test]
fn constant_speed_uses_the_tempo_in_force_longest() {
    let map =
        Map::of([don(500), don(2000), don(9000)]).timing("0,250\n1000,500\n1500,-50,4,1,0,100,0,0");
    let prepared = map.prepare(Rules::Lazer, "CS");
    let speeds = prepared
        .objects()
        .iter()
        .map(|object| object.speed)
        .chain(prepared.bar_lines().iter().map(|line| line.speed));
    speeds.for_each(|speed| assert_near(speed.x, 313.6 / 500.0, 1e-6));
}

#[test]
fn single_tap_accepts_one_key_a_colour_except_on_big_notes_and_after_a_break() {
    let map = Map::of([don(1000), don(2000), big_don(3000), don(9000), don(10_000)])
        .with("Events", "2,4000,8000");
    let presses = [
        (500, DON2),
        (1000, DON),
        (2000, DON2),
        (3000, DON2),
        (9000, DON2),
        (10_000, DON),
    ];
    assert_eq!(
        judgements(&finished(map.prepare(Rules::Lazer, "SG"), &taps(&presses))),
        [Great, Miss, Great, Great, Miss]
    );
    assert_eq!(perfect(map.prepare(Rules::Lazer, "SG")).tally().great, 5);
}

#[test]
fn stars_and_pp_are_those_that_rosu_pp_gives_the_file() {
    let map = Map::of((0..400).map(|index| {
        note(
            index * 110 + index % 3 * 20,
            [0, 8, 8, 0, 4][index as usize % 5],
        )
    }));
    let map = map.timing("0,440\n9000,-60,4,1,0,100,0,0");
    let file = rosu_pp::Beatmap::from_bytes(map.text().as_bytes()).unwrap();
    for text in ["", "HR", "EZ,HT", "HD,DT", "FL,NC=1.3"] {
        let settings = rosu_pp::Difficulty::new()
            .mods(mods(text).replay_bits())
            .clock_rate(mods(text).rate());
        let expected = file.performance().difficulty(settings).calculate();
        let rating = Rating::of(&map.chart(), &mods(text));
        assert_near(rating.stars(), expected.stars(), 1e-5);
        assert_near(
            rating.pp(&perfect(map.prepare(Rules::Stable, text)).summary()),
            expected.pp(),
            1e-3,
        );
    }
}
