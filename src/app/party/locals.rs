//! Players at the host: two on the keyboard, and one for each gamepad.

use glam::DVec2;

use crate::app::Context;
use crate::engine::input::{Button, Input, InputEvent, KeyCode, PadAxis};
use crate::maze::party::{Notice, Party};
use crate::maze::physics::Tilt;
use crate::maze::ring::{Phase, SEATS};

/// Controller numbers. A gamepad's is its device number, which is never this large.
const LETTERS: u32 = u32::MAX;
const ARROWS: u32 = u32::MAX - 1;
/// Left, right, up and down.
const KEYS: [(u32, [KeyCode; 4]); 2] = [
    (
        LETTERS,
        [KeyCode::KeyA, KeyCode::KeyD, KeyCode::KeyW, KeyCode::KeyS],
    ),
    (
        ARROWS,
        [
            KeyCode::ArrowLeft,
            KeyCode::ArrowRight,
            KeyCode::ArrowUp,
            KeyCode::ArrowDown,
        ],
    ),
];
/// A stick pushed this far was meant to join, and is not drifting.
const JOINING_PUSH: f64 = 0.7;

#[derive(Default)]
struct Controller {
    number: u32,
    held: [bool; 4],
    stick: DVec2,
}

#[derive(Default)]
pub struct Locals(Vec<Controller>);

pub fn has_arrows(notice: &Notice) -> bool {
    notice.local_seat(ARROWS).is_some()
}

pub fn seat_arrows(party: &Party) {
    party.join_local(ARROWS, name(ARROWS));
}

fn name(number: u32) -> &'static str {
    match number {
        LETTERS => "WASD",
        ARROWS => "Arrows",
        _ => "Gamepad",
    }
}

impl Locals {
    /// Steers, and seats a controller that is first used. Returns whether the event was steering,
    /// and so not meant for the buttons.
    pub fn hear(
        &mut self,
        cx: &Context,
        event: &InputEvent,
        party: &mut Party,
        in_play: bool,
    ) -> bool {
        let Some(controller) = self.apply(event) else {
            return false;
        };
        let (number, pushed) = (
            controller.number,
            controller.position().length() >= JOINING_PUSH,
        );
        let (frame, notice, _) = party.look();
        let (ring, seated) = (&frame.current.ring, notice.local_seat(number).is_some());
        // The arrows move the focus too, so in the lobby they join only by their button.
        let steers = in_play
            && (number != ARROWS || ring.is_rolling() && (seated || ring.phase != Phase::Lobby));
        let mut tilts = [Tilt::LEVEL; SEATS];
        for controller in &self.0 {
            if let Some(seat) = notice.local_seat(controller.number).filter(|_| in_play) {
                tilts[seat.index()] = controller.tilt(cx.settings.maze.dead_zone.fraction().into());
            }
        }
        party.steer_local(tilts);
        if steers && pushed && !seated {
            party.join_local(number, name(number));
        }
        steers && number == ARROWS
    }

    fn apply(&mut self, event: &InputEvent) -> Option<&Controller> {
        let (key, held) = match event.input {
            Input::Pressed(Button::Key(key)) | Input::Repeated(key) => (key, true),
            Input::Released(Button::Key(key)) => (key, false),
            Input::Axis(axis @ (PadAxis::LeftStickX | PadAxis::LeftStickY), value) => {
                let controller = self.controller(event.device);
                match axis {
                    PadAxis::LeftStickX => controller.stick.x = value.into(),
                    _ => controller.stick.y = (-value).into(),
                }
                return Some(controller);
            }
            _ => return None,
        };
        let (number, keys) = KEYS.iter().find(|(_, keys)| keys.contains(&key))?;
        let controller = self.controller(*number);
        controller.held[keys.iter().position(|&other| other == key)?] = held;
        Some(controller)
    }

    fn controller(&mut self, number: u32) -> &mut Controller {
        let known = self
            .0
            .iter()
            .position(|controller| controller.number == number);
        let index = known.unwrap_or_else(|| {
            self.0.push(Controller {
                number,
                ..Controller::default()
            });
            self.0.len() - 1
        });
        &mut self.0[index]
    }
}

impl Controller {
    fn position(&self) -> DVec2 {
        let [left, right, up, down] = self.held.map(f64::from);
        self.stick + DVec2::new(right - left, down - up)
    }

    fn tilt(&self, dead_zone: f64) -> Tilt {
        let (direction, push) = self.position().normalize_and_length();
        Tilt::from_stick(direction * (push - dead_zone).max(0.0) / (1.0 - dead_zone))
    }
}
