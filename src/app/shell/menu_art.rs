//! What a skin can supply for the home screen.

use crate::elements;
use crate::engine::skin::Element;
use crate::taiko::view::elements::MENU_BACKGROUND;

const fn icon(name: &'static str) -> Element {
    Element::still(name).size(128, 128).ours()
}

const fn mascot(name: &'static str) -> Element {
    Element::animation_without_hyphen(name)
        .scale(0.6)
        .built_in()
        .ours()
}

elements! {
    /// The home screen's mascot
    pub const MASCOT;
    /// The home screen always shows the default skin's.
    MASCOT_IDLE = mascot("pippidonidle");
    /// The home screen always shows the default skin's.
    MASCOT_KIAI = mascot("pippidonkiai");
}

elements! {
    /// Home screen
    pub const HOME;
    /// The game's name, fitted into 640 by 200 at the top.
    LOGO = Element::still("velodon-logo").size(640, 200).ours();
    /// On the Taiko tile. Each icon is fitted into 128 by 128.
    ICON_TAIKO = icon("velodon-icon-taiko");
    /// On the Maze tile.
    ICON_MAZE = icon("velodon-icon-maze");
    /// On the Party tile.
    ICON_PARTY = icon("velodon-icon-party");
    /// On the Skins tile.
    ICON_SKINS = icon("velodon-icon-skins");
    /// On the Benchmark tile.
    ICON_BENCHMARK = icon("velodon-icon-benchmark");
    /// On the Settings tile.
    ICON_SETTINGS = icon("velodon-icon-settings");
}

/// What the home screen draws in its first frame. It is loaded before the rest of the skin.
pub fn first_screen() -> Vec<&'static Element> {
    [HOME.elements, &[MENU_BACKGROUND, MASCOT_IDLE]].concat()
}
