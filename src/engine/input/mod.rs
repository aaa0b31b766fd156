//! Keys, mouse, pads and MIDI as one stamped event type.

mod event;

pub use event::{Button, Input, InputEvent, KeyCode, MouseButton, PadAxis, PadButton};
