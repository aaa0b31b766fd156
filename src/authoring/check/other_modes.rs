//! Names that osu! uses for its other modes and screens, which are not misspellings of ours.

use crate::engine::files::name;
use crate::engine::skin::load::file_name::{
    IMAGE_EXTENSIONS, SOUND_EXTENSIONS, split_double, stem_of,
};

const BEGINNINGS: &[&str] = &[
    "back-button-",
    "button-",
    "check-o",
    "click-",
    "comboburst",
    "cursor",
    "default-",
    "drum-",
    "followpoint",
    "fruit-",
    "hit0",
    "hit100",
    "hit300",
    "hit50",
    "hitcircle",
    "inputoverlay-",
    "key-",
    "lightingl",
    "lightingn",
    "mania-",
    "match-",
    "menu-button",
    "menu-direct-",
    "menu-edit-",
    "menu-exit-",
    "menu-freeplay-",
    "menu-multiplayer-",
    "menu-options-",
    "menu-play-",
    "mode-",
    "multi-skipped",
    "normal-",
    "options-offset-tick",
    "particle",
    "rank-forum",
    "ranking-winner",
    "reversearrow",
    "select-",
    "selection-mod-fadein",
    "selection-mod-freemodallowed",
    "selection-mod-key",
    "selection-mod-mirror",
    "selection-mod-relax2",
    "selection-mod-spunout",
    "selection-mod-target",
    "selection-mod-touchdevice",
    "selection-mode",
    "selection-mods",
    "selection-options",
    "selection-random",
    "selection-tab",
    "sliderb",
    "sliderendcircle",
    "sliderfollowcircle",
    "sliderpoint",
    "sliderstartcircle",
    "soft-",
    "songselect-",
    "spinner-background",
    "spinner-bottom",
    "spinner-clear",
    "spinner-glow",
    "spinner-metre",
    "spinner-middle",
    "spinner-rpm",
    "spinner-spin",
    "spinner-top",
    "spinnerbonus",
    "spinnerspin",
    "target",
    "welcome",
    // osu! has never read this one, but skins carry it by analogy with `hit50`.
    "taiko-hit50",
];

const WHOLE_NAMES: &[&str] = &[
    "count",
    "menu-back-click",
    "menu-back-hover",
    "pause-hover",
    "heartbeat",
    "masking-border",
    "menu-snow",
    "metronomelow",
    "seeya",
    "shutter",
    "sliderbar",
    "star",
    "star2",
    "whoosh",
];

/// Whether only osu! has a use for this image or sound.
pub fn owns_file(file: &str) -> bool {
    let key = name::key(file);
    let stem = stem_of(&key, &IMAGE_EXTENSIONS).or(stem_of(&key, &SOUND_EXTENSIONS));
    stem.is_some_and(|stem| !stem.contains('/') && owns(split_double(stem).0))
}

/// Whether osu! has a use for the file with this stem, given in lower case without `@2x`.
pub fn owns(stem: &str) -> bool {
    BEGINNINGS.iter().any(|start| stem.starts_with(start))
        || WHOLE_NAMES.contains(&stem)
        || stem.ends_with("-pp")
}
