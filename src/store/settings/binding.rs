//! Buttons by name.

use std::fmt;
use std::str::FromStr;

use serde::de::value::{Error, StrDeserializer};
use serde::{Deserialize, Serialize};

use crate::engine::input::{Button, KeyCode, MouseButton, PadButton};

/// A [`Button`] as the settings file and the screens spell it: `D`, `7`, `ArrowLeft`,
/// `Mouse Left`, `Pad South`, `Pad 288` or `MIDI 38`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Binding(pub Button);

/// A name that is no button's.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error(
    "no button is called \"{0}\"; names look like D, Space, ArrowLeft, Mouse Left, Pad South or MIDI 38"
)]
pub struct UnknownButton(pub String);

const HIGHEST_MIDI_NOTE: u8 = 127;

const MOUSE_BUTTONS: [MouseButton; 5] = {
    use MouseButton::*;
    [Left, Right, Middle, Back, Forward]
};

#[rustfmt::skip]
const PAD_BUTTONS: [PadButton; 20] = {
    use PadButton::*;
    [
        South, East, North, West, C, Z, LeftTrigger, LeftTrigger2, RightTrigger, RightTrigger2,
        Select, Start, Mode, LeftThumb, RightThumb, DPadUp, DPadDown, DPadLeft, DPadRight, Unknown,
    ]
};

impl fmt::Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Button::Key(key) => {
                let name = format!("{key:?}");
                let short = name.strip_prefix("Key").or(name.strip_prefix("Digit"));
                f.write_str(short.unwrap_or(&name))
            }
            Button::Mouse(MouseButton::Other(number)) => write!(f, "Mouse {number}"),
            Button::Mouse(button) => write!(f, "Mouse {button:?}"),
            Button::Pad(button) => write!(f, "Pad {button:?}"),
            Button::PadCode(code) => write!(f, "Pad {code}"),
            Button::Midi(note) => write!(f, "MIDI {note}"),
        }
    }
}

impl FromStr for Binding {
    type Err = UnknownButton;

    fn from_str(name: &str) -> Result<Self, UnknownButton> {
        let words: Vec<_> = name.split_whitespace().collect();
        let button = match words[..] {
            [key] => key_named(key).map(Button::Key),
            [device, which] => device_button(device, which),
            _ => None,
        };
        button.map(Self).ok_or_else(|| UnknownButton(name.into()))
    }
}

fn key_named(name: &str) -> Option<KeyCode> {
    let (first, rest) = name.split_at_checked(1)?;
    let first = first.to_ascii_uppercase();
    let tidy = format!("{first}{}", rest.to_ascii_lowercase());
    let spellings = [
        format!("{first}{rest}"),
        format!("Key{tidy}"),
        format!("Digit{tidy}"),
        format!("Arrow{tidy}"),
        tidy,
    ];
    (spellings.iter())
        .find_map(|name| KeyCode::deserialize(StrDeserializer::<Error>::new(name)).ok())
}

fn device_button(device: &str, which: &str) -> Option<Button> {
    fn named<T: fmt::Debug + Copy>(all: &[T], name: &str) -> Option<T> {
        (all.iter().copied()).find(|button| format!("{button:?}").eq_ignore_ascii_case(name))
    }
    match device.to_ascii_lowercase().as_str() {
        "mouse" => named(&MOUSE_BUTTONS, which)
            .or(which.parse().ok().map(MouseButton::Other))
            .map(Button::Mouse),
        "pad" => (named(&PAD_BUTTONS, which).map(Button::Pad))
            .or(which.parse().ok().map(Button::PadCode)),
        "midi" => (which.parse().ok())
            .filter(|note| *note <= HIGHEST_MIDI_NOTE)
            .map(Button::Midi),
        _ => None,
    }
}

impl TryFrom<String> for Binding {
    type Error = UnknownButton;

    fn try_from(name: String) -> Result<Self, UnknownButton> {
        name.parse()
    }
}

impl From<Binding> for String {
    fn from(binding: Binding) -> Self {
        binding.to_string()
    }
}
