//! A small window on a scratch home.

use std::path::PathBuf;

use velodon::engine::host::FrameCap;
use velodon::store::home::Home;
use velodon::store::scores::{Records, ScoreBook};
use velodon::store::settings::{Settings, SettingsFile};

use crate::maps::{TAIKO, osu, put};
use crate::support::desktop::{Desktop, Game};
use crate::support::wait_for;

pub const NO_ARGUMENTS: [&str; 0] = [];
/// The window shows a quarter of a pixel for each unit.
pub const PIXELS_PER_UNIT: f32 = 0.25;

pub fn settings_file(desktop: &Desktop) -> SettingsFile {
    SettingsFile::of(&Home::at(&desktop.home()))
}

/// A desktop whose game opens a window small enough for software rendering.
pub fn desktop(first_run_done: bool) -> Desktop {
    let desktop = Desktop::new();
    let small = |settings: &mut Settings| {
        (settings.video.width, settings.video.height) = (256, 192);
        settings.video.frame_cap = FrameCap::Fps(30);
        settings.first_run_done = first_run_done;
    };
    settings_file(&desktop).change(small).unwrap();
    desktop
}

/// A folder with Quick, which has two difficulties of about two seconds, and Slow.
pub fn songs(desktop: &Desktop) -> PathBuf {
    let folder = desktop.path("My Songs");
    put(
        &folder.join("quick/easy.osu"),
        osu("Quick", "Easy", TAIKO, 60.0, 8),
    );
    put(
        &folder.join("quick/hard.osu"),
        osu("Quick", "Hard", TAIKO, 240.0, 32),
    );
    put(
        &folder.join("slow/slow.osu"),
        osu("Slow", "Oni", TAIKO, 30.0, 40),
    );
    folder
}

/// Types each character, once the game takes text.
pub fn type_text(desktop: &Desktop, text: &str) {
    assert!(
        desktop
            .command("xdotool")
            .args(["type", text])
            .status()
            .unwrap()
            .success()
    );
}

/// Waits until the settings file satisfies `condition`.
#[track_caller]
pub fn wait_for_settings(desktop: &Desktop, what: &str, condition: impl Fn(&Settings) -> bool) {
    wait_for(what, || {
        settings_file(desktop).load().ok().filter(&condition)
    });
}

pub fn records(desktop: &Desktop) -> Records {
    ScoreBook::open(&Home::at(&desktop.home()))
        .unwrap()
        .records()
        .unwrap()
}

/// Leaves from the home screen as a player does, and checks that the game ends well.
pub fn quit(game: Game) {
    game.wait_for_title("Home");
    game.keys("Escape Escape");
    game.finish();
}
