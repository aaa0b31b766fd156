//! The menus by drum alone and by mouse alone.

use velodon::store::settings::{Percent, SortOrder};
use velodon::taiko::rules::Mod;

use crate::rig::*;
use crate::support::desktop::Desktop;

fn with_songs() -> Desktop {
    let desktop = desktop(true);
    let folder = songs(&desktop);
    settings_file(&desktop)
        .change(|settings| settings.library.add_folder(&folder))
        .unwrap();
    let scanned = desktop
        .command(env!("CARGO_BIN_EXE_velodon"))
        .args(["library", "list", "--stars"])
        .output();
    assert!(scanned.unwrap().status.success());
    desktop
}

#[test]
fn the_drum_alone_changes_a_setting_picks_a_mod_and_starts_a_song() {
    let desktop = with_songs();
    let game = desktop.start(NO_ARGUMENTS);
    game.wait_for_title("Home");
    game.walk(&[
        ("d d d", "Home: Settings"),
        ("f", "Settings: Drum"),
        ("f k k", "Settings: Sound"),
    ]);
    game.keys("f k f d d f");
    wait_for_settings(&desktop, "the volume", |settings| {
        settings.audio.master == Percent::new(70)
    });
    game.walk(&[
        ("d d f", "Home"),
        ("k k k", "Home: Taiko"),
        ("f", "Song select: Goldfish"),
        ("k k", "Quick"),
        ("f k", "Quick [Hard]"),
        ("k f", "Mods"),
        ("f d f", "Quick [Hard]"),
    ]);
    wait_for_settings(&desktop, "the mod", |settings| {
        settings.play.mods.has(Mod::Easy)
    });
    game.walk(&[("f d f", "Playing: The Testers - Quick [Easy]")]);
}

#[test]
fn the_drums_letters_type_for_a_player_who_came_by_enter() {
    let desktop = with_songs();
    let game = desktop.start(NO_ARGUMENTS);
    game.wait_for_title("Home");
    game.walk(&[
        ("Return", "Goldfish Swing [Kantan]"),
        ("k space t e s t e r s", "Quick"),
    ]);
}

#[test]
fn the_mouse_alone_sorts_selects_and_plays() {
    let desktop = with_songs();
    let game = desktop.start(NO_ARGUMENTS);
    let click = |x: f32, y: f32| {
        let [x, y] = [x, y].map(|units| units * PIXELS_PER_UNIT);
        desktop.xdotool(&format!(
            "mousemove --window {} {x:.0} {y:.0} click 1",
            game.window
        ));
    };
    game.wait_for_title("Home");
    click(104.0, 560.0);
    game.wait_for_title("Goldfish Swing [Kantan]");
    click(800.0, 96.0);
    wait_for_settings(&desktop, "the order", |settings| {
        settings.library.sort == SortOrder::Artist
    });
    click(540.0, 728.0);
    game.wait_for_title("Options");
    click(20.0, 20.0);
    game.wait_for_title("Song select: ");
    click(912.0, 728.0);
    game.wait_for_title("Playing");
}

#[test]
fn a_broken_settings_file_is_reported_with_its_line_and_stays_as_it_is() {
    let desktop = desktop(true);
    let file = settings_file(&desktop);
    let game = desktop.start(NO_ARGUMENTS);
    game.wait_for_title("Home");
    let broken = "version = 1\n[audio]\nmaster = loud\n";
    std::fs::write(file.path(), broken).unwrap();
    crate::support::wait_for("the message", || {
        game.stderr()
            .contains("settings.toml, line 3")
            .then_some(())
    });
    game.keys("alt+Up");
    quit(game);
    assert_eq!(std::fs::read_to_string(file.path()).unwrap(), broken);
}
