//! Keys, mouse, stick and accelerometer as one tilt.

use glam::{Vec2, Vec3, vec2};

use crate::engine::input::{Button, Input, KeyCode, MouseButton, PadAxis, PadButton};
use crate::maze::physics::Tilt;
use crate::store::settings::{Maze, TiltSource};

/// The share of the full tilt that keys give while Shift is held.
const GENTLE: f32 = 0.35;
/// The pointer gives the full tilt this share of the window's shorter side from its level point.
const POINTER_REACH: f32 = 0.3;
/// The sine of the laptop's tilt that gives the full tilt: 20 degrees.
const SENSOR_REACH: f32 = 0.34;
/// How far a stick or the laptop must go, of the full tilt, to take over from another source.
const TAKE_OVER: f32 = 0.4;

/// A reading, and the reading that counts as level.
#[derive(Clone, Copy, Debug, Default)]
struct Calibrated<T> {
    now: T,
    level: Option<T>,
}

/// Turns input into a tilt.
#[derive(Clone, Debug, Default)]
pub struct Controls {
    held: Vec<Button>,
    pointer: Calibrated<Vec2>,
    stick: Calibrated<Vec2>,
    gravity: Calibrated<Vec3>,
    last_used: Option<TiltSource>,
}

impl Controls {
    /// Takes note of an event. Only a click hands the board to the mouse, so that a nudged mouse
    /// does not take it from the keys; the place clicked is then level.
    pub fn hear(&mut self, input: &Input) {
        match *input {
            Input::Pressed(Button::Key(KeyCode::KeyC) | Button::Pad(PadButton::North)) => {
                self.calibrate()
            }
            Input::Pressed(Button::Mouse(MouseButton::Left)) => {
                (self.pointer.level, self.last_used) =
                    (Some(self.pointer.now), Some(TiltSource::Mouse));
            }
            Input::Pressed(button) if direction(button).is_some() || is_shift(button) => {
                self.held.retain(|held| *held != button);
                self.held.push(button);
                self.last_used = direction(button)
                    .map(|_| TiltSource::Keys)
                    .or(self.last_used);
            }
            Input::Released(button) => self.held.retain(|held| *held != button),
            Input::Pointer(pixel) => self.pointer.now = pixel,
            Input::Axis(axis @ (PadAxis::LeftStickX | PadAxis::LeftStickY), value) => {
                match axis {
                    PadAxis::LeftStickX => self.stick.now.x = value,
                    _ => self.stick.now.y = -value,
                }
                if self.stick().length() > TAKE_OVER || self.last_used.is_none() {
                    self.last_used = Some(TiltSource::Pad);
                }
            }
            _ => {}
        }
    }

    /// Takes note of the direction of gravity. The first one is level. The laptop steers only while
    /// nothing else has, so that shifting it on a lap spoils no run.
    pub fn feel(&mut self, down: Vec3) {
        self.gravity.now = down;
        self.gravity.level.get_or_insert(down);
        if self.last_used.is_none() && self.sensor().length() > TAKE_OVER {
            self.last_used = Some(TiltSource::Accelerometer);
        }
    }

    /// What steers: the source that the settings fix, or else the one used last.
    pub fn source(&self, settings: &Maze) -> Option<TiltSource> {
        let chosen = Some(settings.tilt_source).filter(|source| *source != TiltSource::Auto);
        chosen.or(self.last_used)
    }

    /// The tilt that the player asks for, in a window of `size` pixels.
    pub fn tilt(&self, settings: &Maze, size: Vec2) -> Tilt {
        let position = match self.source(settings) {
            Some(TiltSource::Mouse) if self.pointer.now == Vec2::ZERO => Vec2::ZERO,
            Some(TiltSource::Mouse) => {
                (self.pointer.now - self.pointer.level.unwrap_or(size / 2.0))
                    / (POINTER_REACH * size.min_element())
            }
            Some(TiltSource::Pad) => self.stick(),
            Some(TiltSource::Accelerometer) => self.sensor(),
            Some(TiltSource::Keys | TiltSource::Auto) | None => {
                return Tilt::from_stick(self.keys().into());
            }
        };
        // The tilt rises from nothing at the dead zone's edge, without a step.
        let dead = settings.dead_zone.fraction().min(0.9);
        let strength = ((position.length() - dead) / (1.0 - dead)).max(0.0);
        Tilt::from_stick((position.normalize_or_zero() * strength).into())
    }

    fn calibrate(&mut self) {
        self.pointer.level = Some(self.pointer.now);
        self.stick.level = Some(self.stick.now);
        self.gravity.level = self.gravity.level.map(|_| self.gravity.now);
    }

    fn keys(&self) -> Vec2 {
        let sum: Vec2 = self
            .held
            .iter()
            .filter_map(|&button| direction(button))
            .sum();
        let gentle = self.held.iter().any(|&button| is_shift(button));
        sum.clamp(Vec2::NEG_ONE, Vec2::ONE).normalize_or_zero() * if gentle { GENTLE } else { 1.0 }
    }

    fn stick(&self) -> Vec2 {
        self.stick.now - self.stick.level.unwrap_or_default()
    }

    /// Gravity along the board, after the shortest turn that lays the level reading flat.
    fn sensor(&self) -> Vec2 {
        let Some(level) = self.gravity.level else {
            return Vec2::ZERO;
        };
        let flat = glam::Quat::from_rotation_arc(level, Vec3::NEG_Z) * self.gravity.now;
        vec2(flat.x, -flat.y) / SENSOR_REACH
    }
}

fn direction(button: Button) -> Option<Vec2> {
    Some(match button {
        Button::Key(KeyCode::ArrowLeft | KeyCode::KeyA) | Button::Pad(PadButton::DPadLeft) => {
            Vec2::NEG_X
        }
        Button::Key(KeyCode::ArrowRight | KeyCode::KeyD) | Button::Pad(PadButton::DPadRight) => {
            Vec2::X
        }
        Button::Key(KeyCode::ArrowUp | KeyCode::KeyW) | Button::Pad(PadButton::DPadUp) => {
            Vec2::NEG_Y
        }
        Button::Key(KeyCode::ArrowDown | KeyCode::KeyS) | Button::Pad(PadButton::DPadDown) => {
            Vec2::Y
        }
        _ => return None,
    })
}

fn is_shift(button: Button) -> bool {
    matches!(
        button,
        Button::Key(KeyCode::ShiftLeft | KeyCode::ShiftRight)
    )
}
