//! What later simulators added to TJA: notes, conditions of branches, lyrics and pictures.

use std::fs;

use velodon::store::songs::{Choice, Song};
use velodon::taiko::chart::{Lyric, Route, parse_lyrics};
use velodon::taiko::input::Key;
use velodon::taiko::replay::Replay;
use velodon::taiko::rules::{EventKind, Judgement, Prepared, Rules};

use crate::fixture::*;
use crate::support::corpus;

#[test]
fn a_bomb_breaks_the_combo_only_if_it_is_hit() {
    let prepared = arcade("", "11C1,");
    let play = |presses: &[(i32, Key)]| finished(prepared.clone(), &taps(presses)).summary();
    let spared = play(&[(1000, DON), (1500, DON), (1900, KAT), (2500, DON)]);
    let hit = play(&[(1000, DON), (1500, DON), (2070, KAT), (2500, DON)]);
    assert_eq!((spared.max_combo, hit.max_combo, hit.miss), (3, 2, 0));
}

#[test]
fn a_press_goes_to_the_nearer_of_a_bomb_and_a_note() {
    let prepared = arcade("BPM:1200", "C100,");
    let first = |time| finished(prepared.clone(), &taps(&[(time, DON)])).events()[0].kind;
    assert_eq!(first(1020), EventKind::BombHit);
    assert_eq!(first(1030), EventKind::Note(Judgement::Great));
}

#[test]
fn a_purple_note_needs_both_colours_together_under_any_rules() {
    for rules in Rules::ALL {
        let prepared = Prepared::new(course("", "G,"), rules, Default::default());
        let judged =
            |presses: &[(i32, Key)]| judgements(&finished(prepared.clone(), &taps(presses)));
        assert_eq!(
            judged(&[(990, KAT), (1010, DON)]),
            [Judgement::Great],
            "{rules}"
        );
        assert_eq!(
            judged(&[(1000, DON), (1000, KAT2)]),
            [Judgement::Great],
            "{rules}"
        );
        assert_eq!(
            judged(&[(1000, DON), (1010, DON2)]),
            [Judgement::Miss],
            "{rules}"
        );
        assert_eq!(
            judged(&[(950, DON), (1010, KAT)]),
            [Judgement::Miss],
            "{rules}"
        );
    }
}

#[test]
fn autoplay_finds_every_ad_lib_and_hits_no_bomb() {
    let chart = course("BALLOON:4", "1C2CGCFC3C1CGFC70008C, / 5C008G1G,");
    for rules in Rules::ALL {
        for mods in ["", "SW", "RD=3", "SG", "RX"] {
            let play = perfect(Prepared::new(chart.clone(), rules, mods.parse().unwrap()));
            let count = |kind| {
                play.events()
                    .iter()
                    .filter(|event| event.kind == kind)
                    .count()
            };
            let counts = (count(EventKind::AdLibHit), count(EventKind::BombHit));
            assert_eq!(
                (counts, play.summary().max_combo),
                ((2, 0), 9),
                "{rules} {mods}"
            );
        }
    }
}

#[test]
fn each_condition_of_a_branch_measures_its_own_figure() {
    // A big Great, a Great, a big Ok, a Miss, two hits on a big roll and three on a balloon.
    let presses = [1000, 1500, 2060, 3000, 3100, 4000, 4100, 4200].map(|time| (time, DON));
    let figures = [
        ("p", 62.5),
        ("P", 75.0),
        ("pp", 50.0),
        ("jp", 2.0),
        ("JP", 1.0),
        ("d", 1.0),
        ("jg", 1.0),
        ("JG", 1.0),
        ("jb", 1.0),
        ("r", 5.0),
        ("R", 2.0),
        ("rb", 3.0),
    ];
    for (kind, value) in figures {
        let route = |condition: String| {
            let body = format!(
                "3131, / 6878, / , / , / #BRANCHSTART {condition} / #N / 1, / #E / 1, / #M / 1,"
            );
            let prepared = arcade("BALLOON:9", &body);
            assert_eq!(warnings(prepared.chart()), [""; 0]);
            finished(prepared, &taps(&presses)).routes()[0]
        };
        let more = value + 0.1;
        assert_eq!(
            route(format!("{kind},{value},{more}")),
            Route::Expert,
            "{kind}"
        );
        assert_eq!(
            route(format!("{kind},{more},{value},l")),
            Route::Expert,
            "{kind}"
        );
    }
}

#[test]
fn replays_of_the_first_release_keep_their_results() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/inputs/rests-0.1.0");
    let song = Song::open(format!("{folder}/chart.tja").as_ref()).unwrap();
    let chart = song.pick(Choice::Easiest).unwrap().chart;
    for rules in Rules::ALL {
        let replay = Replay::read(&fs::read(format!("{folder}/{rules}.osr")).unwrap()).unwrap();
        let (summary, header) = (replay.play(chart.clone()).unwrap().finish(), replay.header);
        assert_eq!(
            (
                summary.great,
                summary.miss,
                summary.max_combo,
                summary.score
            ),
            (header.great, header.miss, header.max_combo, header.score),
            "{rules}"
        );
        let today = Prepared::new(chart.clone(), rules, replay.mods);
        assert_ne!(
            finished(today, &replay.frames).summary().score,
            header.score
        );
    }
}

fn lines(lyrics: &[Lyric]) -> Vec<(f64, &str)> {
    lyrics
        .iter()
        .map(|lyric| (lyric.time.ms(), &*lyric.text))
        .collect()
}

#[test]
fn lyrics_come_from_commands_or_from_either_kind_of_file() {
    let chart = course("", "#LYRIC One / 11 / #LYRIC two, three / 11, / #LYRIC");
    assert_eq!(
        lines(&chart.lyrics),
        [(1000.0, "One"), (2000.0, "two, three"), (3000.0, "")]
    );
    let lrc = parse_lyrics("[ti:Song]\r\n[offset:500]\r\n[00:01.50][01:00]La <00:02.00>la\r\n");
    assert_eq!(lines(&lrc), [(1000.0, "La la"), (59_500.0, "La la")]);
    let karaoke = parse_lyrics("[01:02:50]La[01:02:75]la [twice][01:03:00]\n[1:00:00.5]End");
    assert_eq!(
        lines(&karaoke),
        [(62_500.0, "Lala [twice]"), (3_600_500.0, "End")]
    );
    let vtt = parse_lyrics("WEBVTT\n\n1\n00:01.000 --> 00:00:02.500 line:0\n<b>You</b> &amp;\nI\n");
    assert_eq!(lines(&vtt), [(1000.0, "You & I"), (2500.0, "")]);
}

#[test]
fn each_song_of_a_course_has_its_own_lyrics_and_a_missing_file_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let headers = "COURSE:Dan / PREIMAGE:jacket.png / LYRICS:gone.lrc,B.lrc";
    let text = course_text(headers, "#NEXTSONG A / 1, / #NEXTSONG B,,,b.ogg / 1,");
    fs::write(folder.path().join("dan.tja"), text).unwrap();
    fs::write(folder.path().join("b.lrc"), "\u{feff}[00:01.00]Second").unwrap();
    fs::write(folder.path().join("jacket.png"), "").unwrap();
    let loaded = Song::open(folder.path())
        .unwrap()
        .pick(Choice::Easiest)
        .unwrap();
    assert_eq!(
        lines(&loaded.chart.lyrics),
        [(4550.0, ""), (9200.0, "Second")]
    );
    assert_eq!(loaded.background.as_deref(), Some("jacket.png"));
    assert_eq!(
        warnings(&loaded.chart),
        [
            "the audio file b.ogg is missing, so the song plays silent",
            "the file gone.lrc is missing, so its lyrics are not shown"
        ]
    );
}

#[test]
#[ignore = "needs VELODON_CORPUS"]
fn no_real_chart_has_anything_unsupported() {
    for file in corpus("tja").read_dir().unwrap() {
        for loaded in Song::open(&file.unwrap().path())
            .unwrap()
            .charts()
            .unwrap()
            .playable
        {
            for warning in warnings(&loaded.chart) {
                let is_fine = !warning.contains("not supported");
                assert!(is_fine, "{}: {warning}", loaded.file);
            }
        }
    }
}
