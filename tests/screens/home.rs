//! The home screen, and the messages over it.

use image::imageops::{crop_imm, replace};
use velodon::engine::input::Input;

use crate::harness::{Game, Route, Scratch, differing_pixels};

fn home() -> Game {
    Scratch::new().open(Route::Home(None))
}

#[test]
fn the_arrows_go_by_place_and_the_rims_through_everything() {
    let mut game = home();
    game.assert_focus("Taiko").assert_picture("home");
    game.press("Down").assert_focus("Tutorial");
    game.press("Right Up").assert_title("Home: Settings");
    let order = [
        "Tutorial", "Quit", "Versus", "Rooms", "Profile", "Coach", "Taiko", "Maze", "Party",
        "Skins",
    ];
    assert_eq!(order.map(|_| game.press("k").focus()), order);
    game.walk(&[("f", "- Skins"), ("Escape", "Home: Skins")]);
}

#[test]
fn escape_goes_to_quit_first_and_then_quits() {
    let mut game = home();
    assert!(!game.press("Escape").assert_focus("Quit").has_ended);
    assert!(game.press("Escape").has_ended);
    assert!(home().click("Quit").has_ended);
}

#[test]
fn a_pointer_that_rests_where_quit_appears_does_not_take_the_focus() {
    let mut game = home();
    let quit = game.place_of("Quit");
    // The desktop reports it when the window opens, gets the focus and changes its size.
    game.send(Input::Pointer(quit)).settle();
    game.send(Input::Pointer(quit)).settle();
    game.size += 2;
    game.settle().send(Input::Pointer(quit + 2.0)).settle();
    game.walk(&[("Enter", "Song select"), ("Escape", "Home: Taiko")]);
    game.send(Input::Pointer(quit))
        .settle()
        .assert_focus("Quit");
}

#[test]
fn the_tutorial_plays_with_captions() {
    let mut game = home();
    game.click("Tutorial").assert_title("Playing");
    game.step_until("a caption that names the keys", |game| game.shows("F or J"));
}

#[test]
fn a_missing_button_fails_a_pictures_comparison_and_a_drivers_rounding_does_not() {
    let mut game = home();
    let whole = game.step(400).small_picture();
    let mut rounded = whole.clone();
    rounded
        .iter_mut()
        .for_each(|value| *value = value.saturating_add(3));
    assert_eq!(differing_pixels(&whole, &rounded), 0);

    // The ground beside Quit is copied over it.
    let (_, quit) = game
        .cx()
        .ui
        .widgets()
        .find(|widget| widget.0 == "Quit")
        .unwrap();
    let [corner, size] = [quit.min, quit.size()].map(|pixels| (pixels / 2.0).as_uvec2());
    let ground = crop_imm(
        &whole,
        corner.x - size.x - 2,
        corner.y,
        size.x + 1,
        size.y + 1,
    );
    let mut lacking = whole.clone();
    replace(
        &mut lacking,
        &ground.to_image(),
        corner.x.into(),
        corner.y.into(),
    );
    assert!(differing_pixels(&whole, &lacking) > 50);
}

#[test]
fn news_replaces_news_and_a_warning_outlasts_it() {
    let mut game = home();
    game.cx().toasts.warn("Something went wrong.");
    game.press("alt+Down alt+Down");
    let volume = game.cx().settings.audio.master.get();
    let volumes: Vec<_> = game
        .texts()
        .into_iter()
        .filter(|text| text.contains("Volume"))
        .collect();
    assert_eq!(volumes, [format!("Volume {volume}%")]);
    game.show_picture("toasts").step(3000);
    assert!(game.shows("went wrong") && !game.shows("Volume"));
    assert!(!game.step(4000).shows("went wrong"));
}

#[test]
fn a_broken_settings_file_is_reported_with_its_line_and_stays_as_it_is() {
    let scratch = Scratch::new();
    let (mut game, file) = (scratch.open(Route::Home(None)), scratch.settings_file());
    let broken = "version = 1\n[audio]\nmaster = loud\n";
    std::fs::write(file.path(), broken).unwrap();
    game.press("alt+Up").assert_shows("settings.toml, line 3");
    drop(game);
    assert_eq!(std::fs::read_to_string(file.path()).unwrap(), broken);
}

#[test]
fn f9_shows_the_timing_overlay_and_f11_switches_fullscreen() {
    let mut game = home();
    game.press("F9").assert_shows("Audio latency");
    assert!(!game.press("F9").shows("Audio latency"));
    let before = game.desktop.window().display().fullscreen;
    assert_ne!(
        game.press("F11").desktop.window().display().fullscreen,
        before
    );
}
