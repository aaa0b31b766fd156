//! What surrounds a play: retrying, saving, skipping and watching.

use std::time::Duration;

use crate::maps::{TAIKO, osu, put};
use crate::retry_rig::WAYS;
use crate::rig::*;
use crate::support::desktop::{Desktop, Game};
use crate::support::wait_for;

/// Plays notes at these times, with `flags`.
fn play<'a>(desktop: &'a Desktop, times_ms: &[u32], flags: &str) -> Game<'a> {
    let notes: String = times_ms
        .iter()
        .map(|ms| format!("0,0,{ms},1,0\n"))
        .collect();
    let chart = desktop.path("chart.osu");
    put(&chart, osu("Few", "Oni", TAIKO, 120.0, 0) + &notes);
    let game = desktop.start(
        ["play", chart.to_str().unwrap()]
            .into_iter()
            .chain(flags.split(' ')),
    );
    game.wait_for_title("Playing");
    game
}

#[test]
fn no_way_to_retry_reads_a_file_or_shows_a_black_frame() {
    for way in WAYS {
        assert_eq!(way.retry(30, 1).len(), 1);
    }
}

#[test]
fn a_score_is_on_disk_by_the_time_that_its_results_show() {
    let desktop = desktop(true);
    let game = play(&desktop, &[0], "--mods NF");
    game.wait_for_title("Results");
    drop(game);
    assert_eq!(records(&desktop).all().count(), 1);
}

#[test]
fn both_rims_skip_an_intro_and_the_right_mouse_button_pauses() {
    let desktop = desktop(true);
    let game = play(&desktop, &[3_600_000], "--mods NF");
    desktop.xdotool(&format!("mousemove --window {} 9 9 click 3", game.window));
    game.wait_for_title("Paused");
    game.walk(&[("grave", "Playing")]);
    wait_for("the results of an hour's chart", || {
        let is_over = desktop
            .xdotool(&format!("getwindowname {}", game.window))
            .contains("Results");
        (!is_over).then(|| game.keys("--delay 0 d k"));
        is_over.then_some(())
    });
}

#[test]
fn autoplay_is_left_by_drum_alone_and_by_mouse_alone() {
    let desktop = desktop(true);
    let game = play(&desktop, &[0, 3_600_000], "--auto");
    game.keys("f d f");
    game.finish();
    let game = play(&desktop, &[0, 3_600_000], "--auto");
    let [x, y] = [842.0, 527.0].map(|units| units * PIXELS_PER_UNIT);
    desktop.xdotool(&format!(
        "mousemove --window {} {x:.0} {y:.0} click 1",
        game.window
    ));
    game.finish();
}

#[test]
fn autoplay_waits_while_the_audio_device_is_away() {
    let desktop = desktop(true);
    let server = desktop.audio_server();
    let mut game = play(&desktop, &[0, 2000], "--auto --json");
    drop(server);
    wait_for("the message", || {
        game.stderr().contains("device was lost").then_some(())
    });
    // Longer than the lead-in, the chart and its outro. A slow machine only makes this easier.
    std::thread::sleep(Duration::from_millis(6500));
    assert!(!game.has_ended());
    let _server = desktop.audio_server();
    let result: serde_json::Value = serde_json::from_str(&game.finish()).unwrap();
    assert_eq!(result["great"], 2);
}
