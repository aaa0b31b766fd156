//! MIDI messages as presses and releases.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::{Button, Input, InputEvent};

/// How long a stroke counts as held. Kits send their note-off at once, late or never.
pub const STROKE_LENGTH: Duration = Duration::from_millis(40);
const NOTE_ON: std::ops::RangeInclusive<u8> = 0x90..=0x9f;

/// Makes each note-on, on any channel, a press that ends by itself.
#[derive(Debug, Default)]
pub struct Strokes {
    /// Each held stroke's release, soonest first.
    releases: VecDeque<InputEvent>,
}

impl Strokes {
    /// Takes one message that reached `device` at `at`. Notes below `threshold` press nothing.
    pub fn receive(
        &mut self,
        (at, device): (Instant, u32),
        message: &[u8],
        threshold: u8,
        mut emit: impl FnMut(InputEvent),
    ) {
        self.release_until(at, &mut emit);
        let &[status, note, velocity] = message else {
            return;
        };
        // A velocity of 0 is a note-off.
        if !NOTE_ON.contains(&status) || velocity == 0 {
            return;
        }
        let event = |at, input| InputEvent { at, device, input };
        emit(event(at, Input::Velocity { note, velocity }));
        if velocity < threshold {
            return;
        }
        let release = Input::Released(Button::Midi(note));
        let is_held = |held: &InputEvent| held.device == device && held.input == release;
        if let Some(index) = self.releases.iter().position(is_held) {
            self.releases.remove(index);
            emit(event(at, release.clone()));
        }
        emit(event(at, Input::Pressed(Button::Midi(note))));
        self.releases.push_back(event(at + STROKE_LENGTH, release));
    }

    /// When the next stroke ends.
    pub fn next_release(&self) -> Option<Instant> {
        self.releases.front().map(|release| release.at)
    }

    /// Ends the strokes that are over at `now`.
    pub fn release_until(&mut self, now: Instant, emit: impl FnMut(InputEvent)) {
        let over = self.releases.partition_point(|release| release.at <= now);
        self.releases.drain(..over).for_each(emit);
    }
}
