use std::fs;

use serde_json::Value;
use velodon::engine::audio::Sample;

use crate::support::{json_of, project, velodon};

const SONGS: [&str; 2] = ["lantern-run", "goldfish-swing"];
const TUTORIAL: &str = "tutorial";

/// The song's difficulties, easiest first.
fn difficulties(song: &str) -> Vec<Value> {
    let home = tempfile::tempdir().unwrap();
    let folder = project("maps").join(song);
    let listed = json_of(velodon(home.path()).arg("inspect").arg(folder));
    let mut listed = listed.as_array().unwrap().clone();
    listed.sort_by(|a, b| number(a, "stars").total_cmp(&number(b, "stars")));
    listed
}

fn number(value: &Value, key: &str) -> f64 {
    value[key].as_f64().unwrap()
}

fn objects(difficulty: &Value) -> &[Value] {
    difficulty["objects"].as_array().unwrap()
}

/// The first object of each kind, in the order in which a lesson takes them.
fn firsts(difficulty: &Value) -> [Option<&Value>; 6] {
    let kinds = [
        ("don", false),
        ("kat", false),
        ("don", true),
        ("kat", true),
        ("roll", false),
        ("swell", false),
    ];
    kinds.map(|(kind, strong)| {
        let is_it = |object: &&Value| object["kind"] == kind && object["strong"] == strong;
        objects(difficulty).iter().find(is_it)
    })
}

/// The treble's energy in each millisecond of the song's first minute.
fn treble(song: &str) -> Vec<f64> {
    let bytes = fs::read(project("maps").join(song).join("audio.ogg")).unwrap();
    let sample = Sample::decode(bytes).unwrap();
    let mut energy = vec![0.0; sample.duration_ms() as usize + 1];
    for (index, pair) in sample.frames().windows(2).enumerate() {
        let step = f64::from(pair[1][0]) - f64::from(pair[0][0]);
        energy[index * 1000 / sample.sample_rate() as usize] += step * step;
    }
    energy
}

#[test]
fn each_song_has_four_rising_difficulties_that_use_every_kind_of_object() {
    for song in SONGS {
        let listed = difficulties(song);
        let names: Vec<_> = listed.iter().map(|entry| &entry["difficulty"]).collect();
        assert_eq!(names, ["Kantan", "Futsuu", "Muzukashii", "Oni"], "{song}");
        for (difficulty, name) in listed.iter().zip(names) {
            assert!(
                firsts(difficulty).iter().all(Option::is_some),
                "{song} {name}"
            );
        }
    }
}

#[test]
fn the_music_strikes_within_two_milliseconds_of_the_notes() {
    for song in SONGS.into_iter().chain([TUTORIAL]) {
        let (energy, hardest) = (treble(song), difficulties(song).pop().unwrap());
        let rise_at = |lag: i32| -> f64 {
            let times = objects(&hardest)
                .iter()
                .map(|object| number(object, "time_ms"));
            let times = times.map(|time| (time as i32 + lag) as usize);
            let rises = times.filter_map(|ms| Some(energy.get(ms)? - energy[ms - 2]));
            rises.sum()
        };
        let best = (-40..=40)
            .max_by(|a, b| rise_at(*a).total_cmp(&rise_at(*b)))
            .unwrap();
        assert!(best.abs() <= 2, "{song} is {best} ms late");
    }
}

#[test]
fn the_tutorial_names_each_kind_of_object_two_seconds_before_the_first_one() {
    let text = fs::read_to_string(project("maps/tutorial/captions.tsv")).unwrap();
    let tutorial = difficulties(TUTORIAL).pop().unwrap();
    let words = ["DON", "KAT", "Big", "Big", "drumroll", "swell"];
    for (first, word) in firsts(&tutorial).into_iter().zip(words) {
        let row = text.lines().find(|row| row.contains(word)).unwrap();
        let times: Vec<f64> = row
            .split('\t')
            .take(2)
            .map(|ms| ms.parse().unwrap())
            .collect();
        let time = number(first.unwrap(), "time_ms");
        assert!(
            times[0] + 2000.0 <= time && time < times[1],
            "{word} at {time}"
        );
    }
}
