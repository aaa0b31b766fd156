//! `velodon inspect` and `velodon judge`.

use std::fs;

use serde_json::json;
use tempfile::TempDir;
use velodon::taiko::replay::Replay;
use velodon::taiko::rules::Rules;

use crate::fixture::*;
use crate::songs::difficulty;
use crate::support::{json_of, project, velodon};

/// A song folder with two difficulties, and a replay of the harder whose header is wrong.
fn song() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let hard = difficulty("Hard", 200);
    fs::write(folder.path().join("hard.osu"), hard.text()).unwrap();
    fs::write(
        folder.path().join("easy.osu"),
        difficulty("Easy", 800).text(),
    )
    .unwrap();
    let mut replay = Replay::of(
        &hard.play(Rules::Stable, &[(0, DON), (250, DON)]),
        "Player",
        0,
    );
    replay.header.score = 999;
    fs::write(folder.path().join("play.osr"), replay.write()).unwrap();
    folder
}

/// The exit status, standard output and standard error.
fn run(folder: &TempDir, args: &[&str]) -> (Option<i32>, String, String) {
    let output = velodon(folder.path())
        .current_dir(folder)
        .args(args)
        .output()
        .unwrap();
    (
        output.status.code(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[test]
fn inspect_lists_every_kind_of_object_without_the_audio() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.osu");
    let map = Map::of([
        big_don(0),
        kat(500),
        slider(1000, 140, 0),
        swell(2000, 3000),
    ]);
    fs::write(&path, map.with("General", "AudioFilename: gone.mp3").text()).unwrap();
    let entry = &json_of(velodon(folder.path()).arg("inspect").arg(&path))[0];
    let objects = json!([
        { "kind": "don", "time_ms": 0.0, "end_ms": 0.0, "strong": true },
        { "kind": "kat", "time_ms": 500.0, "end_ms": 500.0, "strong": false },
        { "kind": "roll", "time_ms": 1000.0, "end_ms": 1500.0, "strong": false },
        { "kind": "swell", "time_ms": 2000.0, "end_ms": 3000.0, "strong": false, "hits": 9 },
    ]);
    assert_eq!(
        (&entry["objects"], &entry["max_combo"], &entry["audio"]),
        (&objects, &json!(2), &json!(null))
    );
    assert!(entry["warnings"][0].as_str().unwrap().contains("gone.mp3"));
}

#[test]
fn inspect_lists_only_autoplays_route() {
    let home = tempfile::tempdir().unwrap();
    let entry = &json_of(
        velodon(home.path())
            .arg("inspect")
            .arg(project("tests/inputs/balloons-across-branches.tja")),
    )[0];
    assert_eq!(
        (&entry["difficulty"], &entry["route"]),
        (&json!("Oni"), &json!(["master"]))
    );
    assert_eq!(
        (
            entry["objects"].as_array().unwrap().len(),
            &entry["objects"][1]["hits"]
        ),
        (2, &json!(9))
    );
}

#[test]
fn inspect_prints_a_table_with_the_easiest_first() {
    let (status, table, _) = run(&song(), &["inspect", "."]);
    assert_eq!(status, Some(0));
    assert!(
        table.find("Easy").unwrap() < table.find("Hard").unwrap(),
        "{table}"
    );
}

#[test]
fn judge_finds_the_difficulty_by_md5_and_computes_from_the_presses_alone() {
    let folder = song();
    let result = json_of(
        velodon(folder.path())
            .current_dir(&folder)
            .args(["judge", ".", "play.osr"]),
    );
    for (key, value) in [
        ("great", json!(1)),
        ("ok", json!(1)),
        ("miss", json!(58)),
        ("max_combo", json!(2)),
        ("score", json!(450)),
        ("accuracy", json!(0.025)),
        ("grade", json!("D")),
        ("passed", json!(false)),
        ("mean_error_ms", json!(25.0)),
        ("unstable_rate", json!(250.0)),
    ] {
        assert_eq!(result[key], value, "{key}");
    }
    assert_eq!(result["header"]["score"], 999);
    let (_, table, _) = run(&folder, &["judge", ".", "play.osr"]);
    assert!(
        table
            .lines()
            .any(|line| line.split_whitespace().eq(["Score", "450", "999", "-549"])),
        "{table}"
    );
}

#[test]
fn bad_input_exits_with_1_and_one_message_that_names_the_file() {
    let folder = song();
    fs::write(
        folder.path().join("catch.osu"),
        Map::of(dons(1)).with("General", "Mode: 2").text(),
    )
    .unwrap();
    fs::write(folder.path().join("cut.osz"), "PK").unwrap();
    for (args, message) in [
        (
            &["inspect", "catch.osu"][..],
            "catch.osu: this is an osu!catch map",
        ),
        (&["inspect", "gone.osu"], "gone.osu: no such file"),
        (&["inspect", "cut.osz"], "cut.osz: not a readable zip"),
        (
            &["judge", "easy.osu", "play.osr"],
            "easy.osu: the replay is for another map",
        ),
        (
            &["judge", ".", "play.osr", "--difficulty", "Easy"],
            "play.osr: the replay is for another map",
        ),
        (
            &["judge", "hard.osu", "easy.osu"],
            "easy.osu: not an osu! replay",
        ),
    ] {
        let (status, stdout, stderr) = run(&folder, args);
        assert_eq!(
            (status, stdout.as_str(), stderr.lines().count()),
            (Some(1), "", 1),
            "{args:?}"
        );
        assert!(stderr.contains(message), "{stderr}");
    }
}

#[test]
fn bad_mods_are_wrong_usage() {
    let (status, _, stderr) = run(&song(), &["inspect", ".", "--mods", "EZ,HR"]);
    assert!(
        status == Some(2) && stderr.contains("EZ and HR cannot be used together"),
        "{stderr}"
    );
}
