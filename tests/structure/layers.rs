//! Which module may use which.

use crate::imports::{PROJECT, sources};

/// Each may use only those before it.
const LAYERS: [&str; 15] = [
    "engine",
    "net",
    "authoring",
    "bundled",
    "taiko",
    "maze",
    "playback",
    "store",
    "club",
    "ffmpeg",
    "background",
    "export",
    "bench",
    "app",
    "cli",
];
/// What some modules may not use, although it comes before them.
const STRANGERS: [(&str, &[&str]); 5] = [
    ("maze", &["taiko"]),
    ("playback", &["maze"]),
    ("app/ui", &["taiko", "maze", "playback", "store", "app"]),
    ("app/taiko", &["maze"]),
    ("app/maze", &["taiko"]),
];
const PURE: [&str; 15] = [
    "engine/sprite",
    "engine/time",
    "taiko",
    "maze/level",
    "maze/music",
    "maze/physics",
    "maze/rules",
    "maze/ring",
    "maze/view",
    "maze/route",
    "maze/bot",
    "maze/tilts",
    "club/protocol",
    "club/referee",
    "club/room",
];
const EFFECTS: [&str; 17] = [
    "wgpu",
    "winit",
    "kira",
    "cpal",
    "tokio",
    "std::fs",
    "std::net",
    "std::thread",
    "std::time",
    "Instant::now",
    "engine::gpu",
    "engine::audio",
    "engine::host",
    "engine::input",
    "skin::load",
    "files::Source",
    "read_file",
];

fn is_in(file: &str, module: &str) -> bool {
    (file.strip_prefix(module)).is_some_and(|rest| rest.starts_with(['/', '.']))
}

/// Fails with every use of one file by another that `is_banned`.
#[track_caller]
fn assert_no_use(is_banned: impl Fn(&str, &str) -> bool) {
    let uses = PROJECT
        .iter()
        .flat_map(|(user, used)| used.iter().map(move |used| (user, used)));
    let banned = uses.filter(|(user, used)| is_banned(user, used));
    let banned: Vec<_> = banned
        .map(|(user, used)| format!("{user} uses {used}"))
        .collect();
    assert!(banned.is_empty(), "{banned:#?}");
}

#[test]
fn every_module_has_a_layer_and_uses_only_those_before_it() {
    let layer = |file: &str| LAYERS.iter().position(|layer| is_in(file, layer));
    for file in PROJECT.keys().filter(|file| *file != "lib.rs") {
        assert!(layer(file).is_some(), "{file} is in no layer");
    }
    assert_no_use(|user, used| layer(used) > layer(user));
}

#[test]
fn the_games_do_not_know_each_other_and_widgets_know_no_game_or_store() {
    assert_no_use(|user, used| {
        STRANGERS.iter().any(|(module, strangers)| {
            let is_stranger = strangers.iter().any(|stranger| is_in(used, stranger));
            is_in(user, module) && is_stranger && !is_in(used, module)
        })
    });
}

#[test]
fn screens_do_not_use_one_another() {
    let is_screen =
        |(file, text): (String, String)| text.contains("impl Screen for").then_some(file);
    let screens: Vec<_> = sources().into_iter().filter_map(is_screen).collect();
    assert!(screens.len() > 10, "{screens:?}");
    assert_no_use(|user, used| {
        is_in(user, "app")
            && !is_in(user, "app/shell")
            && screens.iter().any(|screen| screen == used)
    });
}

#[test]
fn pure_modules_know_no_gpu_audio_window_file_socket_or_wall_clock() {
    for (file, text) in sources() {
        let lines = text
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"));
        for line in lines.filter(|_| PURE.iter().any(|module| is_in(&file, module))) {
            let effect = EFFECTS.iter().find(|effect| line.contains(**effect));
            assert_eq!(effect, None, "{file}: {line}");
        }
    }
}

#[test]
fn only_song_playback_drives_the_song() {
    let calls = "load play pause seek set_rate vary_rate set_song_gain fade_in fade_out";
    for (file, text) in sources() {
        let code: String = text.split_whitespace().collect();
        let is_made = |call: &&str| code.contains(&format!("audio.{call}("));
        if !is_in(&file, "engine") && file != "playback/song.rs" {
            assert_eq!(calls.split(' ').find(is_made), None, "{file}");
        }
    }
}
