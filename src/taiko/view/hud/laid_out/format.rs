//! What is particular to lazer in a layout: its namespace and its versions.

use crate::engine::skin::layout::{Component, GLOBAL, Layout, Placement};

const MODES: [&str; 4] = ["osu", "taiko", "fruits", "mania"];
const COMBO_CLASSES: [&str; 4] = [
    "LegacyComboCounter",
    "LegacyDefaultComboCounter",
    "DefaultComboCounter",
    "ArgonComboCounter",
];

/// A component of one of lazer's classes, such as those of [`ADDABLE`](super::ADDABLE).
pub fn new_component(class: &str, placement: Placement) -> Component {
    Component::new(&format!("osu.Game.{class}, osu.Game"), placement)
}

/// `layout` as lazer migrates it. Version 1 moved the combo from the global section to each mode's.
pub fn up_to_date(layout: &Layout) -> Layout {
    let mut new = layout.clone();
    new.set_version(layout.version().max(1));
    if let Some(global) = layout.section(GLOBAL).filter(|_| layout.version() < 1) {
        let is_combo = |component: &Component| COMBO_CLASSES.contains(&component.class());
        let (combos, others): (Vec<_>, _) = global.iter().cloned().partition(is_combo);
        new.set_section(GLOBAL, Some(others));
        for mode in MODES {
            let own = layout.section(mode).unwrap_or_default();
            new.set_section(mode, Some([own, &combos].concat()));
        }
    }
    new
}
