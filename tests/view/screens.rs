//! The results and practice screens, in a real window.

use std::fs;

use velodon::store::home::Home;
use velodon::taiko::replay::Replay;

use crate::rig::*;
use crate::support::desktop::{Desktop, Game};

/// Starts a play of a two-second chart in which nothing is pressed, and waits for its results.
fn results_of_an_idle_play(desktop: &Desktop) -> Game<'_> {
    fs::create_dir(desktop.path("song")).unwrap();
    let chart = write_chart(&desktop.path("song"), &osu("", &stream(0, 250, 8), ""));
    let game = desktop.start([
        "play",
        chart.to_str().unwrap(),
        "--size",
        "256x192",
        "--fps",
        "30",
    ]);
    game.wait_for_title("Results");
    game
}

fn saved_replays(desktop: &Desktop) -> Vec<Replay> {
    let files = Home::at(&desktop.home())
        .data
        .join("replays")
        .read_dir()
        .unwrap();
    files
        .map(|file| Replay::read(&fs::read(file.unwrap().path()).unwrap()).unwrap())
        .collect()
}

#[test]
fn a_miss_leads_to_its_replay_and_to_practice_which_saves_no_score() {
    let desktop = Desktop::new();
    let game = results_of_an_idle_play(&desktop);
    game.walk(&[
        ("Return", "Analysis"),
        ("Right Return", "Miss"),
        ("Return", "Replay"),
        ("Escape", "Analysis"),
        ("Return", "Miss"),
        ("Down Return", "Practice"),
        ("Return", "pass 1"),
        ("f", "pass 2"),
    ]);
    game.wait_for_title("- Practice");
    game.walk(&[("Escape", "Analysis"), ("Escape", "Results")]);
    game.keys("Escape");
    game.finish();
    assert_eq!(saved_replays(&desktop).len(), 1);
}

#[test]
fn the_results_save_a_video_and_retry_and_the_drum_alone_reaches_both() {
    let desktop = Desktop::new();
    let game = results_of_an_idle_play(&desktop);
    game.walk(&[
        ("Return", "Analysis"),
        ("k k k f", "Save as video"),
        ("f d f k f d f k f", "Video saved"),
    ]);
    let videos: Vec<_> = desktop
        .home()
        .join("videos")
        .read_dir()
        .unwrap()
        .map(|file| file.unwrap().file_name())
        .collect();
    assert_eq!(videos, ["Test [Oni] 1.mp4"]);
    game.walk(&[("f", "Analysis"), ("k f", "Results"), ("k f", "Playing")]);
}

#[test]
fn the_mouse_picks_a_miss_and_starts_practising_it() {
    let desktop = Desktop::new();
    let game = results_of_an_idle_play(&desktop);
    // In units of the 1024 by 768 screen.
    let clicks = [
        (850, 503, "Analysis"),
        (96, 520, "Miss"),
        (512, 406, "Practice"),
        (900, 718, "pass 1"),
    ];
    for (x, y, title) in clicks {
        desktop.xdotool(&format!(
            "mousemove --window {} {} {} click 1",
            game.window,
            x / 4,
            y / 4
        ));
        game.wait_for_title(title);
    }
}
