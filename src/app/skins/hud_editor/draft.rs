//! A layout that is being edited.

use std::sync::Arc;

use crate::engine::skin::Skin;
use crate::engine::skin::layout::{Component, Layout, Placement};
use crate::engine::sprite::{Vec2, origin, vec2};
use crate::taiko::view::{SECTIONS, TAIKO, new_component, up_to_date, usual_section};

/// Lazer has no hidden components, but it keeps a section of a mode that it lacks and never shows
/// it. Hidden ones wait in these, in the order of [`SECTIONS`].
const HIDDEN_SECTIONS: [&str; 2] = ["global-hidden", "taiko-hidden"];
/// From the middle of the screen to where a new part stands.
const UNDER_LANE: Vec2 = vec2(0.0, 160.0);
const MOST_UNDOS: usize = 200;

/// One part of the HUD.
#[derive(Clone)]
pub struct Entry {
    pub component: Component,
    pub is_hidden: bool,
    section: &'static str,
}

pub struct Draft {
    /// All that is not edited comes from here.
    file: Layout,
    /// What lazer shows where a section is missing.
    usual: Vec<Entry>,
    /// By section, and back to front.
    entries: Vec<Entry>,
    earlier: Vec<Vec<Entry>>,
    preview: Arc<Layout>,
    /// The file's text with the edits, and as it was last read or saved.
    json: String,
    saved_json: String,
    /// What `json` is while nothing has been edited.
    unedited_json: String,
}

fn entries(section: &'static str, components: &[Component], is_hidden: bool) -> Vec<Entry> {
    let entry = |component: &Component| Entry {
        component: component.clone(),
        is_hidden,
        section,
    };
    components.iter().map(entry).collect()
}

fn components(entries: &[Entry], section: &str, is_hidden: bool) -> Vec<Component> {
    let wanted = entries
        .iter()
        .filter(|entry| (entry.section, entry.is_hidden) == (section, is_hidden));
    wanted.map(|entry| entry.component.clone()).collect()
}

impl Draft {
    /// The layout of `skin`, or lazer's usual one.
    pub fn of(skin: &Skin) -> Self {
        let as_read = skin.hud_layout().cloned().unwrap_or_default();
        let file = up_to_date(&as_read);
        let (mut usual, mut own) = (Vec::new(), Vec::new());
        for (section, hidden) in SECTIONS.into_iter().zip(HIDDEN_SECTIONS) {
            let fallback = usual_section(section, skin);
            usual.extend(entries(section, &fallback, false));
            own.extend(entries(
                section,
                file.section(section).unwrap_or(&fallback),
                false,
            ));
            own.extend(entries(
                section,
                file.section(hidden).unwrap_or_default(),
                true,
            ));
        }
        let mut draft = Self {
            saved_json: as_read.to_json(),
            file,
            usual,
            entries: own,
            earlier: Vec::new(),
            preview: Arc::default(),
            json: String::new(),
            unedited_json: String::new(),
        };
        draft.refresh();
        draft.unedited_json = draft.json.clone();
        draft
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The index of each entry that is not hidden, in the order in which they are drawn.
    pub fn shown(&self) -> impl Iterator<Item = usize> {
        (0..self.entries.len()).filter(|&index| !self.entries[index].is_hidden)
    }

    /// The layout to draw.
    pub fn preview(&self) -> Arc<Layout> {
        self.preview.clone()
    }

    pub fn json(&self) -> &str {
        &self.json
    }

    pub fn saved_json(&self) -> &str {
        &self.saved_json
    }

    pub fn is_edited(&self) -> bool {
        self.json != self.unedited_json
    }

    pub fn mark_saved(&mut self, json: String) {
        (self.unedited_json, self.saved_json) = (json.clone(), json);
    }

    /// Makes the present state one that [`Self::undo`] returns to.
    pub fn remember(&mut self) {
        if self.earlier.len() == MOST_UNDOS {
            self.earlier.remove(0);
        }
        self.earlier.push(self.entries.clone());
    }

    pub fn undo(&mut self) {
        if let Some(entries) = self.earlier.pop() {
            self.entries = entries;
            self.refresh();
        }
    }

    pub fn placement(&self, index: usize) -> Placement {
        self.entries[index].component.placement
    }

    /// A drag calls this many times, so it is up to the caller to [`Self::remember`].
    pub fn place(&mut self, index: usize, placement: Placement) {
        self.entries[index].component.placement = placement;
        self.refresh();
    }

    pub fn hide_or_show(&mut self, index: usize) {
        self.remember();
        self.entries[index].is_hidden ^= true;
        self.refresh();
    }

    /// Adds a part for taiko alone. Returns its index.
    pub fn add(&mut self, class: &str) -> usize {
        self.remember();
        let placement = Placement {
            position: UNDER_LANE,
            ..Placement::at(origin::CENTRE)
        };
        (self.entries).extend(entries(TAIKO, &[new_component(class, placement)], false));
        self.refresh();
        self.entries.len() - 1
    }

    pub fn reset(&mut self) {
        self.remember();
        self.entries = self.usual.clone();
        self.refresh();
    }

    /// A section that is as lazer would have it anyway stays out of the file.
    fn refresh(&mut self) {
        let (mut file, mut preview) = (self.file.clone(), Layout::default());
        let text = |components: &[Component]| serde_json::to_string(components).ok();
        for (section, hidden_section) in SECTIONS.into_iter().zip(HIDDEN_SECTIONS) {
            let [shown, hidden] =
                [false, true].map(|hidden| components(&self.entries, section, hidden));
            let is_usual = text(&shown) == text(&components(&self.usual, section, false));
            file.set_section(section, (!is_usual).then(|| shown.clone()));
            file.set_section(hidden_section, (!hidden.is_empty()).then_some(hidden));
            preview.set_section(section, Some(shown));
        }
        (self.json, self.preview) = (file.to_json(), Arc::new(preview));
    }
}
