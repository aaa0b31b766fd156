//! Asking a player for the four buttons of their drum.

use super::roster::Roster;
use crate::app::taiko::drum::{self, QUARTERS};
use crate::app::ui::prelude::*;
use crate::engine::input::{Button, KeyCode, MouseButton};
use crate::store::seats::Drum;
use crate::store::settings::Binding;

const SIZE: Vec2 = vec2(460.0, 300.0);

pub struct Capture {
    pub seat: usize,
    /// That of the first button.
    device: Option<u32>,
    buttons: Vec<Binding>,
    /// Why the last press was not taken.
    refusal: &'static str,
}

impl Capture {
    pub fn new(seat: usize) -> Self {
        Self {
            seat,
            device: None,
            buttons: Vec::new(),
            refusal: "",
        }
    }

    /// Whether `button` can be a quarter. The others close the dialog.
    pub fn takes(button: Button) -> bool {
        !matches!(
            button,
            Button::Key(KeyCode::Escape) | Button::Mouse(MouseButton::Left)
        )
    }

    /// Takes a press. With the fourth it seats the player, and returns true.
    pub fn hear(&mut self, roster: &mut Roster, device: u32, button: Button) -> bool {
        self.refusal = match roster.struck(device, button) {
            Some((seat, _)) if seat != self.seat => "That is another player's.",
            _ if self.device.is_some_and(|first| first != device) => "That is on another device.",
            _ if self.buttons.contains(&Binding(button)) => "That one is already used.",
            _ => "",
        };
        if self.refusal.is_empty() {
            self.device = Some(device);
            self.buttons.push(Binding(button));
        }
        let Ok(buttons) = <[Binding; 4]>::try_from(&self.buttons[..]) else {
            return false;
        };
        roster.seats.seats[self.seat].keys = Some(buttons);
        roster.set_drum(
            self.seat,
            Some(Drum::new(device, buttons.map(|one| vec![one]))),
        );
        true
    }

    /// Returns whether it stays open.
    pub fn show(&self, ui: &mut Ui, name: &str) -> bool {
        let Some(room) = ui.dialog(&format!("Keys of {name}"), SIZE) else {
            return false;
        };
        let [picture, words, refusal, cancel] =
            room.rows([FILL, fixed(36.0), fixed(22.0), fixed(ROW)]);
        let wanted = self.buttons.len();
        drum::draw(
            ui,
            picture,
            std::array::from_fn(|quarter| f32::from(quarter == wanted)),
        );
        let quarter = QUARTERS[wanted].0.to_lowercase();
        ui.label(words, CENTRE, &format!("Strike the {quarter}"), HEADING);
        ui.label(refusal, CENTRE, self.refusal, SMALL.color(AMBER));
        !ui.button(cancel, "Cancel")
    }
}
