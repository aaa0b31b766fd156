//! Taiko's sounds.

use crate::elements;
use crate::engine::skin::Element;

elements! {
    /// Drum sounds
    pub const HITS;
    /// A centre press, in the normal set.
    NORMAL_NORMAL = Element::sound("taiko-normal-hitnormal").map().also(&["taiko-hitnormal", "hitnormal"]);
    /// A rim press, in the normal set.
    NORMAL_CLAP = Element::sound("taiko-normal-hitclap").map().also(&["taiko-hitclap", "hitclap"]);
    /// Added for a big don, in the normal set.
    NORMAL_FINISH = Element::sound("taiko-normal-hitfinish").map().also(&["taiko-hitfinish", "hitfinish"]);
    /// Added for a big kat, in the normal set.
    NORMAL_WHISTLE = Element::sound("taiko-normal-hitwhistle").map().also(&["taiko-hitwhistle", "hitwhistle"]);
    /// A centre press, in the soft set.
    SOFT_NORMAL = Element::sound("taiko-soft-hitnormal").map().also(&["taiko-hitnormal", "hitnormal"]);
    /// A rim press, in the soft set.
    SOFT_CLAP = Element::sound("taiko-soft-hitclap").map().also(&["taiko-hitclap", "hitclap"]);
    /// Added for a big don, in the soft set.
    SOFT_FINISH = Element::sound("taiko-soft-hitfinish").map().also(&["taiko-hitfinish", "hitfinish"]);
    /// Added for a big kat, in the soft set.
    SOFT_WHISTLE = Element::sound("taiko-soft-hitwhistle").map().also(&["taiko-hitwhistle", "hitwhistle"]);
    /// A centre press, in the drum set.
    DRUM_NORMAL = Element::sound("taiko-drum-hitnormal").map().also(&["taiko-hitnormal", "hitnormal"]);
    /// A rim press, in the drum set.
    DRUM_CLAP = Element::sound("taiko-drum-hitclap").map().also(&["taiko-hitclap", "hitclap"]);
    /// Added for a big don, in the drum set.
    DRUM_FINISH = Element::sound("taiko-drum-hitfinish").map().also(&["taiko-hitfinish", "hitfinish"]);
    /// Added for a big kat, in the drum set.
    DRUM_WHISTLE = Element::sound("taiko-drum-hitwhistle").map().also(&["taiko-hitwhistle", "hitwhistle"]);
}

elements! {
    /// Sounds of a play
    pub const EVENTS;
    /// A swell is finished.
    SWELL_DONE = Element::sound("spinner-osu").map().optional();
    /// A combo above 20 is lost.
    COMBO_BREAK = Element::sound("combobreak").map();
    /// The play fails.
    FAIL = Element::sound("failsound").map();
    /// With `section-pass`.
    SECTION_PASS = Element::sound("sectionpass").map();
    /// With `section-fail`.
    SECTION_FAIL = Element::sound("sectionfail").map();
    /// The results of a passed play.
    APPLAUSE = Element::sound("applause").map();
    /// Loops while the play is paused.
    PAUSE_LOOP = Element::sound("pause-loop").map().optional();
    /// Nightcore, on beats 1 and 3.
    NIGHTCORE_KICK = Element::sound("nightcore-kick");
    /// Nightcore, on beats 2 and 4.
    NIGHTCORE_CLAP = Element::sound("nightcore-clap");
    /// Nightcore, between the beats if the chart's tick rate is even.
    NIGHTCORE_HAT = Element::sound("nightcore-hat");
    /// Nightcore, every four bars.
    NIGHTCORE_FINISH = Element::sound("nightcore-finish");
    /// With `ready`.
    READY = Element::sound("readys").map().optional();
    /// With `count3`.
    COUNT_3 = Element::sound("count3s").map().optional();
    /// With `count2`.
    COUNT_2 = Element::sound("count2s").map().optional();
    /// With `count1`.
    COUNT_1 = Element::sound("count1s").map().optional();
    /// With `go`.
    GO = Element::sound("gos").map().optional();
}

elements! {
    /// Menu sounds
    pub const MENUS;
    /// Something is chosen.
    MENU_HIT = Element::sound("menuhit").optional();
    /// A screen is left.
    MENU_BACK = Element::sound("menuback").optional();
    /// The selection moves.
    MENU_CLICK = Element::sound("menuclick").optional();
    /// The continue button is pressed.
    CONTINUE_CLICK = Element::sound("pause-continue-click").or(MENU_HIT).optional();
    /// The continue button is selected.
    CONTINUE_HOVER = Element::sound("pause-continue-hover").or(MENU_CLICK).optional();
    /// The retry button is pressed.
    RETRY_CLICK = Element::sound("pause-retry-click").or(MENU_HIT).optional();
    /// The retry button is selected.
    RETRY_HOVER = Element::sound("pause-retry-hover").or(MENU_CLICK).optional();
    /// The back button is pressed.
    BACK_CLICK = Element::sound("pause-back-click").or(MENU_BACK).optional();
    /// The back button is selected.
    BACK_HOVER = Element::sound("pause-back-hover").or(MENU_CLICK).optional();
}

/// The element for a sound that a play names, as in [`Sample::skin_name`].
///
/// [`Sample::skin_name`]: crate::taiko::sounds::Sample::skin_name
pub fn named(name: &str) -> Option<&'static Element> {
    let mut all = HITS.elements.iter().chain(EVENTS.elements);
    all.find(|element| element.name == name).copied()
}
