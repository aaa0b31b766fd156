//! osu!standard maps as taiko.

use velodon::taiko::rules::Rules;

use crate::fixture::*;

#[test]
fn short_sliders_split_into_notes_and_long_ones_roll() {
    for (length, spans, tick_rate, green, version, expected) in [
        (140, 1, 1, -100, 14, "don 1000, don 1500"),
        (70, 2, 1, -100, 14, "don 1000, don 1250, don 1500"),
        (210, 1, 1, -100, 14, "don 1000, don 1500"),
        (
            210,
            1,
            2,
            -100,
            14,
            "don 1000, don 1250, don 1500, don 1750",
        ),
        (280, 1, 1, -100, 14, "roll 1000-2000"),
        (420, 1, 1, -50, 14, "don 1000, don 1500"),
        (420, 1, 1, -50, 7, "roll 1000-1750"),
    ] {
        let map = Map::of([format!("0,0,1000,2,0,L|9:9,{spans},{length}")]).standard();
        let map = map
            .timing(&format!("0,500\n0,{green},4,1,0,100,0,0"))
            .with("Difficulty", &format!("SliderTickRate:{tick_rate}"));
        assert_eq!(describe(&Map { version, ..map }.chart().objects), expected);
    }
}

#[test]
fn a_native_maps_slider_is_always_a_roll() {
    assert_eq!(
        describe(&Map::of([slider(1000, 140, 4)]).chart().objects),
        "ROLL 1000-1500"
    );
}

#[test]
fn split_notes_take_the_edges_sounds_in_turn() {
    let map = Map::of(["0,0,1000,2,4,L|9:9,2,70,8|0".into()]).standard();
    assert_eq!(
        describe(&map.chart().objects),
        "kat 1000, don 1250, DON 1500"
    );
}

#[test]
fn stable_truncates_split_times_and_lets_the_slowest_rolls_last_longer() {
    let split = Map::of([slider(1000, 140, 0)])
        .standard()
        .with("Difficulty", "SliderTickRate:8");
    assert_eq!(
        OSU_RULES.map(|rules| split.prepare(rules, "").objects()[1].time.ms()),
        [1062.0, 1062.5]
    );
    let slow = Map::of([slider(1000, 140, 0)]).timing("0,500\n0,-2000,4,1,0,100,0,0");
    assert_eq!(
        describe(slow.prepare(Rules::Stable, "").objects()),
        "roll 1000-11000"
    );
    assert_eq!(
        describe(slow.prepare(Rules::Lazer, "").objects()),
        "roll 1000-6000"
    );
}

#[test]
fn a_converted_map_changes_speed_only_at_sliders_and_kiai() {
    let map = Map::of([don(1000), slider(2000, 900, 0), don(5000), don(7000)]).standard();
    let chart = map
        .timing("0,500\n500,-50,4,1,0,100,0,0\n6000,-50,4,1,0,100,0,1")
        .chart();
    let factors: Vec<_> = chart
        .objects
        .iter()
        .map(|object| object.speed.x / chart.plain_speed)
        .collect();
    assert_eq!(factors, [1.0, 2.0, 2.0, 1.0]);
}
