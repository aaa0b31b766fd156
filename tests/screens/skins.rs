//! The skin picker.

use crate::harness::{Route, Scratch};
use crate::support::project;

#[test]
fn a_skin_is_chosen_by_keys_mouse_or_drum_and_shown_at_once() {
    let mut game = Scratch::new().open(Route::SkinPicker);
    let usual = game
        .assert_focus("Default")
        .assert_picture("skins")
        .picture();
    assert_ne!(game.press("Down Enter").press("Up").picture(), usual);
    assert_eq!(game.cx().settings.play.skin, "contrast");
    assert_eq!(game.click("Default").cx().settings.play.skin, "default");
    assert_eq!(game.press("k f").cx().settings.play.skin, "contrast");
    game.press("Right").assert_focus("Add skins…");
    game.walk(&[("Enter", "Add skins"), ("Escape", "- Skins")]);
}

#[test]
fn a_dropped_skin_is_copied_and_chosen_without_a_second_picker() {
    let scratch = Scratch::new();
    let (mut game, skin) = (
        scratch.open(Route::Home(None)),
        project("tests/inputs/bad-ini-line.osk"),
    );
    game.drop_file(&skin)
        .assert_title("- Skins")
        .drop_file(&skin);
    let copy = scratch.home().data.join("skins/bad-ini-line.osk");
    assert_eq!(game.cx().settings.play.skin, copy.to_str().unwrap());
    game.walk(&[("Escape", "Home")]);
}

#[test]
fn a_skin_of_your_own_opens_in_the_workshop_and_stays_chosen() {
    let scratch = Scratch::new();
    let mut game = scratch.open(Route::SkinPicker);
    game.click("Make your own").wait_for_title("problems: 0");
    game.walk(&[("Escape", "- Skins")]);
    let chosen = std::path::PathBuf::from(&game.cx().settings.play.skin);
    assert!(chosen.starts_with(scratch.home().data) && chosen.join("skin.ini").exists());
}

#[test]
fn a_skin_that_has_gone_is_reported_and_the_default_stands_in() {
    let scratch = Scratch::new().with(|settings| settings.play.skin = "gone.osk".into());
    (scratch.open(Route::SkinPicker)).assert_shows("Using the default skin. gone.osk");
}

#[test]
fn a_skins_fault_is_told_once_and_again_only_if_it_comes_back() {
    let scratch = Scratch::new();
    let (skin, image) = (scratch.path("skin"), scratch.path("skin/go.png"));
    let scratch = scratch.with(|settings| settings.play.skin = skin.display().to_string());
    let is_told = || {
        scratch
            .open(Route::SkinPicker)
            .shows("go.png: not a readable")
    };
    crate::maps::put(&image, "broken");
    assert_eq!([is_told(), is_told()], [true, false]);
    std::fs::remove_file(&image).unwrap();
    assert!(!is_told());
    crate::maps::put(&image, "broken");
    assert!(is_told());
}
