//! Long ways through the whole game.

use velodon::store::settings::SortOrder;
use velodon::store::songs::open_replay;
use velodon::taiko::input::Key;
use velodon::taiko::rules::Mod;

use crate::harness::{Game, Route, Scratch};

/// Plays the selected chart with one stroke on `key`, and leaves its results.
fn play(game: &mut Game, key: &str) {
    game.walk(&[("Enter", "Playing")]).step(3000).press(key);
    game.step_until("the results", |game| game.title().contains("Results"));
    game.walk(&[("Escape", "Song select: Quick [Easy]")]);
}

#[test]
fn first_run_songs_search_play_replay_practice_and_a_new_key_are_all_kept_after_a_restart() {
    let scratch = Scratch::untouched();
    let (mut game, folder) = (scratch.open(Route::Home(None)), scratch.songs());
    game.walk(&[("z x c v", "keys, done"), ("Enter", "Welcome: songs")]);
    game.click("Add a folder of songs…")
        .type_text(folder.to_str().unwrap());
    game.walk(&[
        ("Enter", "Welcome: songs"),
        ("Down Enter", "Welcome: timing"),
        ("Enter Enter", "Home"),
        ("Enter", "Song select"),
    ]);
    game.type_text("quick bpm<100")
        .walk(&[("F4", "Quick [Easy]")]);
    play(&mut game, "z");
    game.walk(&[("shift+Tab Enter", "Results")])
        .tab_to("Replay");
    game.walk(&[
        ("Enter", "Replay: The Testers - Quick [Easy]"),
        ("Escape", "Results"),
        ("Escape F6", "Practice"),
        ("Enter", "pass 1"),
    ]);
    game.step(2000).press("x");
    game.step_until("a second pass", |game| game.title().contains("pass 2"));
    game.walk(&[
        ("Escape", "- Practice"),
        ("Escape", "Song select"),
        ("Escape Escape", "Home"),
    ]);
    game.click("Settings").click("Z").press("a");
    drop(game);

    let mut game = scratch.open(Route::Home(None));
    let cx = game.assert_title("Home").cx();
    assert_eq!(
        cx.settings
            .keys
            .quarters()
            .map(|bound| bound[0].to_string()),
        ["A", "X", "C", "V"]
    );
    assert_eq!(cx.scores.all().count(), 1, "a replay and practice add none");
    assert!(cx.scores.is_favourite("The Testers - Quick"));
    play(game.walk(&[("Enter", "Quick [Easy]")]), "a");
    let scores = &game.cx().scores;
    assert_eq!(scores.all().count(), 2);
    for score in scores.all() {
        let frames = open_replay(&scores.replay_path(score).unwrap())
            .unwrap()
            .frames;
        assert!(frames.iter().any(|frame| frame.held.contains(Key::LeftRim)));
    }
}

#[test]
fn the_drum_alone_changes_a_setting_picks_a_mod_and_starts_a_song() {
    let mut game = Scratch::new().with_songs().open(Route::Home(None));
    let volume = game.cx().settings.audio.master.get();
    game.walk(&[
        ("d d d d d d d f", "Settings: Drum"),
        ("f k k", "Settings: Sound"),
    ]);
    game.press("f k f d d f");
    assert_eq!(game.cx().settings.audio.master.get(), volume - 10);
    game.walk(&[
        ("d d f", "Home"),
        ("k k k k k k k f", "Song select: Goldfish"),
        ("k k", "Quick"),
        ("f k", "Quick [Hard]"),
        ("k f", "Mods"),
        ("f d f", "Quick [Hard]"),
        ("f d f", "Playing: The Testers - Quick [Easy]"),
    ]);
    assert!(game.cx().settings.play.mods.has(Mod::Easy));
}

#[test]
fn the_mouse_alone_sorts_selects_and_plays() {
    let mut game = Scratch::new().with_songs().open(Route::Home(None));
    game.click("Taiko").click("Title");
    assert_eq!(game.cx().settings.library.sort, SortOrder::Artist);
    game.click("Options").assert_title("Options");
    game.click_at(glam::Vec2::splat(10.0))
        .assert_title("Song select");
    game.step(400)
        .click("Quick")
        .click("Play")
        .assert_title("Playing: The Testers - Quick");
}
