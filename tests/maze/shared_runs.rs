//! Runs as files.

use std::fs;
use std::sync::Arc;

use serde_json::Value;
use tempfile::TempDir;
use velodon::maze::level::single_level;
use velodon::maze::physics::Tilt;
use velodon::maze::rules::{Game, GameEvent, Recording};
use velodon::maze::run::SharedRun;
use velodon::store::home::Home;
use velodon::store::maze::{LevelId, LevelSet, Origin, Records};

use crate::imports::{MICROMOUSE, MOKOMAZE};
use crate::kit::{RIGHT, play, read};
use crate::support::velodon;

const LEVEL: &str =
    "velodon maze 1\nlevel Dash\nmedals 3 4 5\n+-----------+\n| S  $    G |\n+-----------+";

fn recording() -> Recording {
    let level = Arc::new(read(LEVEL).unwrap().remove(0).level);
    let wobble = (0..2000).map(|tick| Tilt::new(0.5, f64::from(tick / 7 % 3 - 1) * 0.02));
    let events = play(&mut Game::new(level, 1, None), wobble).1;
    let cleared = events.into_iter().find_map(|event| match event {
        GameEvent::Cleared(run) => Some(run),
        _ => None,
    });
    cleared.unwrap()
}

fn run() -> SharedRun {
    SharedRun::new("Ada", "", LEVEL, &recording()).unwrap()
}

/// The file of a run that was changed after it was checked, with a checksum to match.
fn forged(change: impl FnOnce(&mut Recording, &mut String)) -> Vec<u8> {
    let (mut recording, mut text) = (recording(), LEVEL.to_owned());
    change(&mut recording, &mut text);
    let (recording, level_text) = (recording.into(), text.into());
    SharedRun {
        recording,
        level_text,
        ..run()
    }
    .to_bytes()
}

fn refusal(bytes: &[u8]) -> String {
    SharedRun::read(bytes).unwrap_err().to_string()
}

#[test]
fn a_file_gives_back_its_level_and_its_run_and_watching_makes_it_again() {
    let bytes = run().to_bytes();
    let opened = SharedRun::read(&bytes).unwrap();
    assert!(bytes.len() < 500, "{}", bytes.len());
    assert_eq!((&*opened.player, &*opened.recording), ("Ada", &recording()));
    assert_eq!(*opened.level, read(LEVEL).unwrap()[0].level);
    let mut watched = Game::replaying(opened.level, opened.recording);
    let events = play(&mut watched, [Tilt::new(-0.6, 0.0); 2000]).1;
    assert!(events.contains(&GameEvent::Cleared(recording())));
}

#[test]
fn a_stated_time_and_stated_gems_are_not_believed() {
    let boast = Recording {
        ticks: 1,
        gems: u64::MAX,
        ..recording()
    };
    let checked = SharedRun::new("Ada\u{1b}[2J\n", "", LEVEL, &boast).unwrap();
    assert_eq!(
        (&*checked.recording, checked.recording.gems),
        (&recording(), 1)
    );
    assert!(!checked.player.contains(char::is_control));
}

#[test]
fn a_forged_file_is_told_what_is_wrong_with_it() {
    type Change = fn(&mut Recording, &mut String);
    let cases: [(Change, &str); 8] = [
        (|run, _| run.tilts.truncate(100), "do not bring the ball"),
        (|run, _| run.tilts.push(RIGHT), "goes on after the goal"),
        (
            |run, _| run.tilts.fill(Tilt::new(1.0, 0.0)),
            "further than any control",
        ),
        (
            |run, _| run.tilts.insert(0, Tilt::LEVEL),
            "before the first tilt",
        ),
        (
            |run, _| run.tilts = vec![RIGHT; Recording::MAX_TICKS + 1],
            "longer than 10 minutes",
        ),
        (
            |_, level| *level = level.replace('$', "|"),
            "do not bring the ball",
        ),
        (
            |_, level| *level = level.replace('G', " "),
            "has a bad level: line",
        ),
        (
            |_, level| *level = format!("{level}\n{level}"),
            "several levels",
        ),
    ];
    for (change, message) in cases {
        let said = refusal(&forged(change));
        assert!(said.contains(message), "{said}");
    }
    assert_eq!(refusal(LEVEL.as_bytes()), "is not a maze run");
    assert!(refusal(b"velodon run 2\nanything").contains("newer Velodon"));
}

#[test]
fn any_damage_is_refused_and_none_panics_even_with_a_new_checksum() {
    let (sound, mut random) = (run().to_bytes(), fastrand::Rng::with_seed(25));
    for length in 0..sound.len() {
        assert!(SharedRun::read(&sound[..length]).is_err());
    }
    for _ in 0..1000 {
        let (mut bytes, at) = (sound.clone(), random.usize(..sound.len()));
        match random.u8(..3) {
            0 => bytes[at] ^= random.u8(1..),
            1 => _ = bytes.remove(at),
            _ => bytes.insert(at, random.u8(..)),
        }
        assert!(SharedRun::read(&bytes).is_err());
        bytes.truncate(bytes.len() - 4);
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        if let Ok(opened) = SharedRun::read(&bytes) {
            let tilts = opened.recording.tilts.clone();
            let events = play(&mut Game::new(opened.level, 1, None), tilts).1;
            assert_eq!(
                events.last(),
                Some(&GameEvent::Cleared((*opened.recording).clone()))
            );
        }
    }
}

#[test]
fn any_level_of_any_format_comes_out_of_its_file_unchanged() {
    let nameless = LEVEL.replace("level Dash\n", "").replace('$', "K");
    let several =
        format!("\u{feff}# Mine\r\n{nameless}\nLEVEL Two\nsize 4 2\nstart 1 1\ngoal 3 1\n{LEVEL}");
    for file in [&several, MICROMOUSE, MOKOMAZE] {
        for (index, entry) in read(file).unwrap().iter().enumerate() {
            let single = read(single_level(file.as_bytes(), index).unwrap()).unwrap();
            assert_eq!(single.len(), 1);
            assert_eq!(LevelId::of(&single[0].level), LevelId::of(&entry.level));
        }
    }
}

#[test]
fn a_shared_level_has_none_of_its_authors_comments() {
    let file = "velodon maze 1 # secret\nlevel No. #1\nhint Go # on\n# secret\n\
                +-------+ # secret\n| S   G |\n+-------+\ngem 1 0.5# secret\n";
    assert_eq!(
        single_level(file.as_bytes(), 0).unwrap(),
        "velodon maze 1\nlevel No. #1\nhint Go # on\n+-------+\n| S   G |\n+-------+\ngem 1 0.5"
    );
}

#[test]
fn a_record_is_shared_and_checked_on_a_machine_without_its_level() {
    let (sender, receiver) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let (level, file) = (
        sender.path().join("dash.maze"),
        receiver.path().join("a.mazerun"),
    );
    fs::write(&level, LEVEL).unwrap();
    let share = || {
        let mut command = velodon(sender.path());
        command
            .args(["maze", "share"])
            .arg(&level)
            .arg("-o")
            .arg(&file)
            .output()
            .unwrap()
    };
    assert!(String::from_utf8_lossy(&share().stderr).contains("have not cleared Dash"));
    let set = LevelSet::open(&Origin::Path(level.clone())).unwrap();
    let id = LevelId::of(&set.entries()[0].level);
    Records::of(&Home::at(sender.path()))
        .offer(&id, &recording())
        .unwrap();
    assert!(share().status.success());
    drop(sender);

    let check = || {
        velodon(receiver.path())
            .args(["maze", "run", "--json"])
            .arg(&file)
            .output()
            .unwrap()
    };
    let report: Value = serde_json::from_slice(&check().stdout).unwrap();
    assert_eq!(report["ticks"], recording().ticks);
    assert_eq!(
        (&report["level"], &report["medal"]),
        (&"Dash".into(), &"gold".into())
    );
    assert_eq!(report["level_id"], serde_json::to_value(id).unwrap());
    fs::write(&file, &run().to_bytes()[..60]).unwrap();
    for failed in [
        check(),
        velodon(receiver.path()).arg(&file).output().unwrap(),
    ] {
        assert_eq!(failed.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&failed.stderr).contains("a.mazerun: is damaged"));
    }
}
