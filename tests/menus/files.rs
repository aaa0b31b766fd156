//! `velodon FILE`.

use std::fs;

use velodon::taiko::chart::osu as osu_format;
use velodon::taiko::play::Play;
use velodon::taiko::replay::{Replay, autoplay};
use velodon::taiko::rules::{Mods, Prepared, Rules};

use crate::maps::{osu, plain, put, zip};
use crate::rig::*;
use crate::support::{project, velodon, wait_for};

fn replay_of(map: &str) -> Vec<u8> {
    let prepared = Prepared::new(
        osu_format::parse(map.as_bytes()).unwrap().into(),
        Rules::Stable,
        Mods::NONE,
    );
    let mut play = Play::replaying(prepared.clone(), &autoplay(&prepared));
    play.finish();
    Replay::of(&play, "Player", 0).write()
}

#[test]
fn an_archive_is_selected_and_outlives_its_download_and_its_replay_finds_it() {
    let desktop = desktop(true);
    let (download, replay, map) = (
        desktop.path("set.osz"),
        desktop.path("replays/play.osr"),
        plain("Zebra"),
    );
    put(&download, zip(&[("a.osu", &map)]));
    put(&replay, replay_of(&map));
    desktop
        .start([&download])
        .wait_for_title("Song select: Zebra [Oni]");
    fs::remove_file(download).unwrap();
    desktop
        .start([&replay])
        .wait_for_title("Replay: The Testers - Zebra");
}

#[test]
fn a_replay_without_its_map_says_so_and_one_beside_its_map_plays() {
    let desktop = desktop(true);
    let (replay, map) = (desktop.path("replays/play.osr"), plain("Zebra"));
    put(&replay, replay_of(&map));
    let game = desktop.start([&replay]);
    wait_for("the message", || {
        game.stderr().contains("play.osr: its map").then_some(())
    });
    quit(game);
    put(&desktop.path("replays/map.osu"), map);
    desktop
        .start([&replay])
        .wait_for_title("Replay: The Testers - Zebra");
}

#[test]
fn a_standard_map_is_shown_as_a_convert_even_with_a_null_in_its_title() {
    let desktop = desktop(true);
    put(
        &desktop.path("circles.osu"),
        osu("Cir\0cles", "Hard", 0, 120.0, 8),
    );
    desktop
        .start([desktop.path("circles.osu")])
        .wait_for_title("cles [Hard]");
}

#[test]
fn a_skin_is_put_on_and_a_level_is_played() {
    let desktop = desktop(true);
    let game = desktop.start([project("tests/inputs/bad-ini-line.osk")]);
    game.wait_for_title("Skins");
    let copy = desktop.home().join("skins/bad-ini-line.osk");
    wait_for_settings(&desktop, "the skin", |settings| {
        settings.play.skin == copy.to_str().unwrap()
    });
    drop(game);
    desktop
        .start([project("maps/maze/02-switchback.maze")])
        .wait_for_title("Switchback");
}

#[test]
fn a_file_that_cannot_be_opened_is_refused_by_name_before_there_is_a_window() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("notes.pdf", "x".into(), "is not a chart"),
        ("cut.osz", "PK".into(), "zip"),
        ("cut.osk", "PK".into(), "zip"),
        ("cut.osr", "\u{1}".into(), "replay"),
        ("mania.osu", osu("Keys", "4K", 3, 120.0, 8), "mania"),
    ];
    let run = |name: &str| {
        let output = velodon(&folder.path().join("home"))
            .current_dir(folder.path())
            .arg(name)
            .output()
            .unwrap();
        (
            output.status.code(),
            String::from_utf8(output.stderr).unwrap(),
        )
    };
    for (name, text, cause) in files {
        put(&folder.path().join(name), text);
        let (status, message) = run(name);
        assert!(
            status == Some(1) && message.contains(name) && message.contains(cause),
            "{message}"
        );
    }
    assert_eq!([run("missing.osz").0, run("insepct").0], [Some(1), Some(2)]);
    assert!(!folder.path().join("home/songs").exists());
}
