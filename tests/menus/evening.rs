//! A player's first evening, from the first run to the next start.

use velodon::store::settings::Settings;
use velodon::store::songs::open_replay;
use velodon::taiko::input::Key;

use crate::rig::*;
use crate::support::desktop::{Desktop, Game};
use crate::support::wait_for;

fn drum(settings: &Settings) -> [String; 4] {
    settings.keys.quarters().map(|bound| bound[0].to_string())
}

/// Plays the selected chart, drumming on `keys` until the results come.
fn play(desktop: &Desktop, game: &Game, keys: &str) {
    game.walk(&[("Return", "Playing")]);
    let title = || desktop.xdotool(&format!("getwindowname {}", game.window));
    wait_for("the results", || {
        // A late stroke on a rim only moves the focus there.
        let is_over = title().contains("Results");
        (!is_over).then(|| game.keys(keys));
        is_over.then_some(())
    });
}

#[test]
fn first_run_songs_search_play_replay_practice_and_a_new_key_are_all_kept_after_a_restart() {
    let desktop = desktop(false);
    let folder = songs(&desktop);
    let game = desktop.start(NO_ARGUMENTS);

    game.wait_for_title("Welcome: keys");
    game.walk(&[
        ("z x c v", "Welcome: keys, done"),
        ("Return", "Welcome: songs"),
        ("Down Return", "Add songs"),
    ]);
    type_text(&desktop, folder.to_str().unwrap());
    game.walk(&[
        ("Return", "Welcome: songs"),
        ("Up Return", "Welcome: timing"),
        ("Return", "Welcome: ready"),
        ("Return", "Home"),
        ("Return", "Song select"),
    ]);

    type_text(&desktop, "quick bpm<100");
    game.wait_for_title("Quick [Easy]");
    game.keys("F4");
    play(&desktop, &game, "z");
    game.walk(&[("Escape", "Song select: Quick [Easy]")]);
    wait_for("the score", || records(&desktop).all().next().cloned());
    game.walk(&[
        ("shift+Tab Return", "Results"),
        ("Right Right Return", "Replay: The Testers - Quick [Easy]"),
        ("Escape", "Results"),
        ("Escape", "Song select"),
        ("F6", "Practice"),
        ("Return", "pass 1"),
        ("x", "pass 2"),
        ("Escape", "- Practice"),
        ("Escape", "Song select"),
        ("Escape Escape", "Home"),
        ("Left Left Left", "Home: Settings"),
        ("Return", "Settings: Drum"),
        ("Down Return", "press a key"),
        ("a", "Settings: Drum"),
        ("Escape", "Home"),
    ]);
    quit(game);

    let settings = settings_file(&desktop).load().unwrap();
    assert_eq!(drum(&settings), ["A", "X", "C", "V"]);
    assert_eq!(settings.library.folders, [folder.canonicalize().unwrap()]);
    let kept = records(&desktop);
    assert_eq!(kept.all().count(), 1, "a replay and practice add no score");
    assert!(kept.is_favourite("The Testers - Quick"));

    let game = desktop.start(NO_ARGUMENTS);
    game.wait_for_title("Home");
    game.walk(&[
        ("Return", "Song select: Quick [Easy]"),
        ("shift+Tab Return", "Results"),
        ("Escape", "Song select"),
        ("Up Down", "Quick [Easy]"),
    ]);
    play(&desktop, &game, "a");
    game.walk(&[("Escape", "Song select"), ("Escape", "Home")]);
    quit(game);
    let replays: Vec<_> = (records(&desktop).all())
        .map(|score| desktop.home().join("replays").join(&score.replay))
        .collect();
    assert_eq!(replays.len(), 2);
    for replay in replays {
        let frames = open_replay(&replay).unwrap().frames;
        assert!(frames.iter().any(|frame| frame.held.contains(Key::LeftRim)));
    }
}
