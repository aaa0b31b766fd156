//! Which buttons are one player's drum.

use crate::engine::input::Button;
use crate::taiko::input::Key;

/// The key of the drum that each button strikes. Collect it from such pairs.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bindings {
    buttons: Vec<(Button, Key)>,
    /// `None` stands for every device.
    device: Option<u32>,
}

impl Bindings {
    /// Counts only the buttons of one [device](crate::engine::input::InputEvent::device), so that
    /// two drums of one model can belong to two players.
    pub fn on_device(self, device: u32) -> Self {
        Self {
            device: Some(device),
            ..self
        }
    }

    /// The key that `button` on `device` strikes, if it is one of these.
    pub fn key_of(&self, device: u32, button: Button) -> Option<Key> {
        let (_, key) = self.buttons.iter().find(|(bound, _)| *bound == button)?;
        self.device.is_none_or(|own| own == device).then_some(*key)
    }
}

impl FromIterator<(Button, Key)> for Bindings {
    fn from_iter<I: IntoIterator<Item = (Button, Key)>>(buttons: I) -> Self {
        Self {
            buttons: buttons.into_iter().collect(),
            device: None,
        }
    }
}
