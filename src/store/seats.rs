//! `versus.toml`: what is remembered of each player on this machine, and which drum is whose.

use std::path::PathBuf;

use anyhow::anyhow;
use serde::{Deserialize, Serialize};

use super::home::Home;
use super::settings::{Binding, Keys};
use crate::engine::files::{FileError, read_file, text, write_file};
use crate::engine::input::{Button, KeyCode};
use crate::taiko::rules::Mods;
use crate::taiko::versus::{Criterion, is_personal};

/// How many can play on one machine.
pub const SEATS: usize = 4;
/// A player's own offset is at most this far from 0.
pub const MAX_SEAT_OFFSET_MS: f64 = 200.0;
/// A longer name is cut.
pub const MAX_NAME_CHARS: usize = 32;
const MAX_BYTES: u64 = 1 << 20;
/// The [device](crate::engine::input::InputEvent::device) of the keyboard and the mouse.
const KEYBOARD: u32 = 0;
/// The keys of the second, third and fourth seat, and a set to spare in case the owner's overlap one.
const GUEST_KEYS: [[KeyCode; 4]; 4] = {
    use KeyCode::*;
    [
        [KeyZ, KeyX, KeyC, KeyV],
        [KeyU, KeyI, KeyO, KeyP],
        [KeyQ, KeyW, KeyE, KeyR],
        [KeyN, KeyM, Comma, Period],
    ]
};

/// What is remembered of one player.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Seat {
    /// Empty for the usual one.
    pub name: String,
    /// The button of each quarter from the left, unless they are the usual ones.
    pub keys: Option<[Binding; 4]>,
    /// The name of the difficulty that was last chosen.
    pub difficulty: String,
    /// Only [personal](is_personal) ones.
    pub mods: Mods,
    /// Presses count as this many real milliseconds later.
    pub offset_ms: f64,
}

/// The four seats. The first is the owner's, unless it is given another name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Seats {
    /// What decides the winner; `None` for [what is fair](Criterion::fair_for).
    pub criterion: Option<Criterion>,
    /// Whether all play a TJA course's solo version although it has parts for two.
    pub ignores_parts: bool,
    /// [`Self::load`] gives [`SEATS`] of them.
    #[serde(rename = "player")]
    pub seats: Vec<Seat>,
}

/// One player's buttons, all on one device.
#[derive(Clone, Debug, PartialEq)]
pub struct Drum {
    /// As [`InputEvent::device`](crate::engine::input::InputEvent::device).
    pub device: u32,
    /// From the left.
    pub quarters: [Vec<Binding>; 4],
}

impl Drum {
    /// Keeps those of the buttons that `device` can have.
    pub fn new(device: u32, mut quarters: [Vec<Binding>; 4]) -> Self {
        let is_on_keyboard = |bound: &Binding| matches!(bound.0, Button::Key(_) | Button::Mouse(_));
        for buttons in &mut quarters {
            buttons.retain(|bound| is_on_keyboard(bound) == (device == KEYBOARD));
        }
        Self { device, quarters }
    }

    /// The quarter that `button` on `device` strikes, if it is this drum's.
    pub fn quarter_of(&self, device: u32, button: Button) -> Option<usize> {
        let has_it = |buttons: &Vec<Binding>| buttons.contains(&Binding(button));
        (self.quarters.iter().position(has_it)).filter(|_| device == self.device)
    }

    /// Whether it is a set of keys, and not a pad or a MIDI kit.
    pub fn is_keyboard(&self) -> bool {
        self.device == KEYBOARD
    }

    fn is_free(&self, taken: &[Drum]) -> bool {
        let is_taken = |bound: &Binding| {
            (taken.iter()).any(|other| other.quarter_of(self.device, bound.0).is_some())
        };
        !self.quarters.iter().flatten().any(is_taken)
    }
}

impl Seats {
    /// Four seats with nothing remembered.
    pub fn fresh() -> Self {
        Self::default().tidied()
    }

    fn file(home: &Home) -> PathBuf {
        home.config.join("versus.toml")
    }

    /// Reads the file, if there is one.
    pub fn load(home: &Home) -> anyhow::Result<Self> {
        let path = Self::file(home);
        if !path.exists() {
            return Ok(Self::fresh());
        }
        let seats = toml::from_str::<Self>(&text::decode(&read_file(&path, MAX_BYTES)?));
        let seats = seats.map_err(|error| anyhow!("{}: {}", path.display(), error.message()))?;
        Ok(seats.tidied())
    }

    /// Replaces the file.
    pub fn save(&self, home: &Home) -> Result<(), FileError> {
        let text = toml::to_string(self).expect("seats are tables of plain values");
        write_file(&Self::file(home), text.as_bytes())
    }

    fn tidied(mut self) -> Self {
        self.seats.resize_with(SEATS, Seat::default);
        for seat in &mut self.seats {
            let shared = seat.mods.iter().filter(|&one| !is_personal(one));
            seat.mods = shared.fold(seat.mods, Mods::without);
            seat.offset_ms = match seat.offset_ms.is_nan() {
                true => 0.0,
                false => (seat.offset_ms).clamp(-MAX_SEAT_OFFSET_MS, MAX_SEAT_OFFSET_MS),
            };
        }
        self
    }

    /// The name of the player at `seat`, where the settings' name is `owner`.
    pub fn name(&self, seat: usize, owner: &str) -> String {
        match text::cut(self.seats[seat].name.trim(), MAX_NAME_CHARS) {
            "" if seat == 0 => owner.into(),
            "" => format!("Player {}", seat + 1),
            name => name.into(),
        }
    }

    /// The buttons that `seat` has on `device`, where the settings have `keys`.
    fn own_drum(&self, seat: usize, device: u32, keys: &Keys) -> Drum {
        match self.seats[seat].keys {
            Some(own) => Drum::new(device, own.map(|bound| vec![bound])),
            None => usual_drum(seat, device, keys),
        }
    }

    /// Every set of buttons on `device` that any seat has or would usually have.
    fn known_drums(&self, device: u32, keys: &Keys) -> impl Iterator<Item = Drum> {
        let own = (0..SEATS).map(move |seat| self.own_drum(seat, device, keys));
        own.chain((0..=GUEST_KEYS.len()).map(move |seat| usual_drum(seat, device, keys)))
    }

    /// A whole set of keys for `seat` that overlaps none of the `taken` drums: its own if possible.
    pub fn free_keys(&self, seat: usize, keys: &Keys, taken: &[Drum]) -> Option<Drum> {
        let own = self.own_drum(seat, KEYBOARD, keys);
        let mut drums = [own].into_iter().chain(self.known_drums(KEYBOARD, keys));
        drums.find(|drum| drum.is_free(taken) && !drum.quarters.iter().any(Vec::is_empty))
    }

    /// Which of the `empty` seats joins by a strike of `button` on `device`, and with what drum.
    /// It is the seat whose own button that is, or else the first.
    pub fn joined_by(
        &self,
        (device, button): (u32, Button),
        keys: &Keys,
        empty: &[usize],
        taken: &[Drum],
    ) -> Option<(usize, Drum)> {
        let first = *empty.first()?;
        let own = (empty.iter()).map(|&seat| (seat, self.own_drum(seat, device, keys)));
        let others = self.known_drums(device, keys).map(|drum| (first, drum));
        (own.chain(others))
            .find(|(_, drum)| drum.quarter_of(device, button).is_some() && drum.is_free(taken))
    }
}

/// The settings bind the owner's keys, and the buttons of every pad and MIDI kit.
fn usual_drum(seat: usize, device: u32, keys: &Keys) -> Drum {
    let quarters = match seat.checked_sub(1).filter(|_| device == KEYBOARD) {
        Some(guest) => GUEST_KEYS[guest].map(|key| vec![Binding(Button::Key(key))]),
        None => keys.quarters().map(<[_]>::to_vec),
    };
    Drum::new(device, quarters)
}
