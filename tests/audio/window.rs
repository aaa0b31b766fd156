//! The game in a window, with a real audio server and real keys.

use std::fs;

use crate::charts::{dons, write_chart};
use crate::signal::{RATE, clicks, wav};
use crate::support::desktop::Desktop;
use crate::support::wait_for;

#[test]
fn killing_the_audio_server_pauses_the_play_and_its_return_resumes_it() {
    let desktop = Desktop::new();
    let server = desktop.audio_server();
    let chart = write_chart(
        &desktop.path(""),
        "0,500,4,1,0,100,1,0",
        &dons([3000, 9000]),
    );
    fs::write(desktop.path("song.wav"), wav(&clicks(10, 0.5, []), RATE)).unwrap();
    let flags = "--json --mods NF --size 64x36 --fps 30".split(' ');
    let game = desktop.start(["play", chart.to_str().unwrap()].into_iter().chain(flags));
    game.wait_for_title("Playing");

    drop(server);
    game.wait_for_title("Paused");
    let _server = desktop.audio_server();
    let _recorder = desktop.record(&desktop.path("heard"));
    game.wait_for_title("Playing");
    wait_for("the song", || {
        let heard = fs::read(desktop.path("heard")).unwrap();
        let mut levels = heard
            .as_chunks()
            .0
            .iter()
            .map(|&bytes| f32::from_le_bytes(bytes));
        levels
            .any(|level| (0.3..0.33).contains(&level))
            .then_some(())
    });
    assert!(!game.stderr().contains("ALSA"), "{}", game.stderr());
    let result: serde_json::Value = serde_json::from_str(&game.finish()).unwrap();
    assert_eq!(result["miss"], 2);
}

#[test]
fn the_tap_test_by_ear_saves_an_offset_for_the_device() {
    let desktop = Desktop::with_audio();
    let game = desktop.start("calibrate --size 64x48 --fps 30".split(' '));
    game.wait_for_title("by ear");
    wait_for("enough taps", || {
        game.keys("--delay 100 f j");
        let title = desktop.xdotool(&format!("getwindowname {}", game.window));
        title.contains("by eye").then_some(())
    });
    game.keys("Return");
    game.wait_for_title("result");
    game.keys("Return");
    game.finish();

    let settings = fs::read_to_string(desktop.home().join("settings.toml")).unwrap();
    let settings: toml::Table = settings.parse().unwrap();
    let devices = |section: &str| {
        settings[section]
            .get("offsets")
            .map_or(0, |offsets| offsets.as_table().unwrap().len())
    };
    assert_eq!((devices("audio"), devices("video")), (1, 0));
}

#[test]
fn a_device_that_keeps_no_time_counts_as_none() {
    let desktop = Desktop::new();
    fs::write(desktop.path(".asoundrc"), "pcm.!default { type null }").unwrap();
    let chart = write_chart(&desktop.path(""), "0,500,4,1,0,100,1,0", &dons([3000]));
    let flags = "--json --auto --size 64x36 --fps 30".split(' ');
    let started = std::time::Instant::now();
    desktop
        .start(["play", chart.to_str().unwrap()].into_iter().chain(flags))
        .finish();
    assert!(started.elapsed().as_secs() >= 3, "the song raced ahead");
}
