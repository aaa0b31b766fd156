//! What keys and the drum do to the list.

use super::command::{Command, Dialog, Intent};
use super::listing::Listing;
use crate::app::ui::prelude::*;
use crate::engine::input::KeyCode;

/// The label of the list as a widget.
pub const LIST: &str = "Songs";
const PAGE_SONGS: usize = 8;

/// Which row of the list has the ring of the focus.
#[derive(Clone, Copy, PartialEq)]
pub enum Ring {
    None,
    Group,
    Song,
    Difficulty,
}

/// The list is first in the focus order. The drum has only "either way" and "choose", so it picks
/// a group if there are any, a song, and then a difficulty. Past the last difficulty come the buttons,
/// and past either end of a group it is back among the groups.
#[derive(Default)]
pub struct Steering {
    picks_difficulty: bool,
}

impl Steering {
    pub fn ring(&self, ui: &Ui, listing: &Listing) -> Ring {
        match ui.has_focus(LIST) {
            true if listing.is_folded() => Ring::Group,
            true if ui.input.drum_led && !self.picks_difficulty => Ring::Song,
            true => Ring::Difficulty,
            false => Ring::None,
        }
    }

    pub fn hint(&self, ui: &Ui, listing: &Listing) -> &'static str {
        match self.ring(ui, listing) {
            Ring::Group if ui.input.drum_led => "Rims: group     Centre: open it",
            Ring::Song => "Rims: song     Centre: open it",
            Ring::Difficulty if ui.input.drum_led => {
                "Rims: difficulty, then the buttons     Centre: play"
            }
            Ring::None if ui.input.drum_led => "Rims: move     Centre: choose",
            _ if listing.is_folded() => "Up, Down: group     Enter: open it",
            _ if !listing.groups().is_empty() => {
                "Shift+Left, Right: group     Shift+Enter: close it     Enter: play"
            }
            _ => "Up, Down: difficulty     Left, Right: song     Enter: play",
        }
    }

    /// Takes this frame's action if it is the list's or a shortcut.
    pub fn steer(&mut self, ui: &mut Ui, listing: &mut Listing) -> Option<Command> {
        let has_focus = ui.has_focus(LIST);
        self.picks_difficulty &= has_focus;
        let (place, action) = (listing.position().0, ui.input.action.take()?);
        let (is_folded, is_shifted) = (listing.is_folded(), ui.input.shift_held());
        let has_groups = !listing.groups().is_empty();
        match action {
            Action::Vertical(step) if is_folded => listing.step_group(step),
            Action::Horizontal(step) if has_focus && has_groups && (is_folded || is_shifted) => {
                listing.step_group(step)
            }
            Action::Accept if has_groups && is_shifted => listing.fold(!is_folded),
            Action::Accept | Action::Centre if has_focus && is_folded => listing.fold(false),
            Action::Vertical(step) => listing.step_difficulty(step),
            Action::Horizontal(step) if has_focus => listing.step_song(step),
            Action::Key(KeyCode::PageUp) => listing.select_song(place.saturating_sub(PAGE_SONGS)),
            Action::Key(KeyCode::PageDown) => listing.select_song(place + PAGE_SONGS),
            Action::Key(KeyCode::Home) => listing.select_song(0),
            Action::Key(KeyCode::End) => listing.select_song(usize::MAX),
            Action::Rim(step) if has_focus && listing.len() > 0 => self.rim(ui, listing, step),
            Action::Centre if has_focus && !self.picks_difficulty => self.picks_difficulty = true,
            Action::Accept if ui.input.control_held() => {
                return Some(Command::Start(Intent::Autoplay));
            }
            Action::Accept | Action::Centre if has_focus => {
                self.picks_difficulty = false;
                return Some(Command::Start(Intent::Play));
            }
            Action::Key(KeyCode::F1) => return Some(Command::Open(Dialog::Mods)),
            Action::Key(KeyCode::F2) if is_shifted => return Some(Command::UndoRandom),
            Action::Key(KeyCode::F2) => return Some(Command::Random),
            Action::Key(KeyCode::F3) => return Some(Command::Open(Dialog::Options)),
            Action::Key(KeyCode::F4) => return Some(Command::ToggleFavourite),
            Action::Key(KeyCode::F5) => return Some(Command::Rescan),
            Action::Key(KeyCode::F6) if is_shifted => return Some(Command::Start(Intent::Versus)),
            Action::Key(KeyCode::F6) => return Some(Command::Start(Intent::Practice)),
            Action::Key(KeyCode::F7) if is_shifted => {
                return Some(Command::Open(Dialog::ClubBoard));
            }
            Action::Key(KeyCode::F7) => return Some(Command::Open(Dialog::Scores)),
            Action::Key(KeyCode::F8) => return Some(Command::Open(Dialog::Collections)),
            Action::Key(KeyCode::KeyO) if ui.input.control_held() => {
                return Some(Command::ShowSettings);
            }
            other => ui.input.action = Some(other),
        }
        if ui.input.action.is_none() {
            ui.focus_on(LIST);
        }
        None
    }

    fn rim(&mut self, ui: &mut Ui, listing: &mut Listing, step: i32) {
        let next = listing.position().0.wrapping_add_signed(step as isize);
        if listing.is_folded() {
            listing.step_group(step);
        } else if !self.picks_difficulty {
            match listing.groups().is_empty() || listing.open_places().contains(&next) {
                true => listing.step_song(step),
                false => listing.fold(true),
            }
        } else if !listing.step_within_song(step) {
            self.picks_difficulty = false;
            // So that a drum can leave a long group from its middle.
            listing.fold(step > 0);
            // Left for the focus to take on to the first button.
            ui.input.action = (step > 0).then_some(Action::Rim(step));
        }
    }
}
