//! Which sounds a play asks for.

use velodon::taiko::input::InputFrame;
use velodon::taiko::play::Play;
use velodon::taiko::rules::{Prepared, Rules};
use velodon::taiko::sounds::{Cue, Sample, nightcore_beat};

use crate::fixture::*;

/// The name, any index, and the volume in percent.
fn name(prepared: &Prepared, cue: &Cue) -> String {
    let name = match prepared.samples()[cue.sample] {
        sample @ Sample::Hit(bank, _) if bank.index != 1 => {
            format!("{}{}", sample.skin_name(), bank.index)
        }
        sample => sample.skin_name(),
    };
    format!("{name} {:.0}", cue.volume * 100.0)
}

fn heard(map: &Map, rules: Rules, frames: &[InputFrame]) -> Vec<String> {
    let prepared = map.prepare(rules, "");
    let mut play = Play::new(prepared.clone());
    let cues: Vec<Cue> = frames
        .iter()
        .flat_map(|&frame| play.feed(frame).to_vec())
        .collect();
    cues.iter().map(|cue| name(&prepared, cue)).collect()
}

#[test]
fn stable_sounds_every_press_by_the_timing_line_in_force() {
    let map = Map::of(dons(1))
        .timing("0,500,4,2,0,60,1,0\n2000,-100,4,3,1,0,0,0\n3000,-100,4,1,7,80,0,0");
    assert_eq!(
        heard(
            &map,
            Rules::Stable,
            &taps(&[(10, DON), (2000, KAT), (3000, DON)])
        ),
        [
            "taiko-soft-hitnormal0 60",
            "taiko-drum-hitclap 5",
            "taiko-normal-hitnormal7 80"
        ]
    );
}

#[test]
fn lazer_sounds_a_press_by_the_next_note_once_that_is_near() {
    let map = Map::of([don(1000), "0,0,2000,1,8,2:3:2:40:".into()]).timing("0,500,4,1,1,70");
    assert_eq!(
        heard(
            &map,
            Rules::Lazer,
            &taps(&[(1700, DON), (1850, DON), (2000, KAT)])
        ),
        [
            "taiko-normal-hitnormal 70",
            "taiko-soft-hitnormal2 40",
            "taiko-drum-hitclap2 40"
        ]
    );
}

#[test]
fn stable_adds_the_big_sound_on_a_big_note_and_lazer_on_any_double_press() {
    let map = Map::of([big_don(1000)]).timing("0,500,4,1,1");
    let frames = [
        frame(1000, &[DON]),
        frame(5000, &[KAT]),
        frame(5030, &[KAT, KAT2]),
    ];
    let strokes = |rules| {
        heard(&map, rules, &frames)
            .join(",")
            .replace("taiko-normal-hit", "")
            .replace(" 100", "")
    };
    assert_eq!(
        OSU_RULES.map(strokes),
        ["normal,finish,clap,clap", "normal,clap,clap,whistle"]
    );
}

#[test]
fn losing_a_combo_above_twenty_is_heard_once_however_late_a_press_is_fed() {
    for (combo, expected) in [(20, 0), (21, 1)] {
        let prepared = Map::of(dons(30)).prepare(Rules::Stable, "");
        let presses: Vec<_> = (1..=combo).map(|second| (second * 1000, DON)).collect();
        let mut play = Play::replaying(prepared.clone(), &taps(&presses));
        let mut cues = play.advance(ms(25_000)).to_vec();
        cues.extend(play.feed(frame(21_500, &[KAT])));
        assert_eq!(
            cues.iter()
                .filter(|cue| name(&prepared, cue) == "combobreak 100")
                .count(),
            expected
        );
    }
}

#[test]
fn nightcore_adds_a_beat_with_hats_only_at_an_even_tick_rate() {
    let beat = |mods, tick_rate| {
        let prepared = Map::of([don(1100)])
            .with("Difficulty", &format!("SliderTickRate:{tick_rate}"))
            .prepare(Rules::Stable, mods);
        let cues = nightcore_beat(&prepared)
            .into_iter()
            .map(|cue| format!("{} {}", &name(&prepared, &cue)[10..13], cue.time.ms()));
        cues.collect::<Vec<_>>().join(", ")
    };
    assert_eq!(beat("NC", 1), "kic 0, fin 0, cla 500, kic 1000");
    assert_eq!(
        beat("NC", 2),
        "kic 0, fin 0, hat 250, cla 500, hat 750, kic 1000"
    );
    assert_eq!(beat("DT", 2), "");
}
