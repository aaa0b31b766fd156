//! One player's tilt, from the controls and the laptop's accelerometer.

use super::controls::Controls;
use crate::app::Context;
use crate::engine::input::{Accelerometer, Button};
use crate::maze::physics::Tilt;
use crate::store::settings::TiltSource;

/// How long a sensor may take to give its first reading.
const SENSOR_PATIENCE_SECONDS: f32 = 1.5;
const NO_SENSOR: &str = "No accelerometer was found. Choose another tilt source in the settings.";

pub struct TiltReader {
    pub controls: Controls,
    sensor: Option<Accelerometer>,
    /// Seconds for which the sensor was wanted and gave nothing.
    silence: f32,
}

impl TiltReader {
    pub fn new() -> Self {
        Self {
            controls: Controls::default(),
            sensor: Accelerometer::system(),
            silence: 0.0,
        }
    }

    /// The device that the player has in hand, which is never [`TiltSource::Auto`].
    pub fn in_hand(&self, cx: &Context) -> TiltSource {
        let source = self.controls.source(&cx.settings.maze);
        match (source, cx.ui.input.last_pressed) {
            // A D-pad steers as keys do.
            (None | Some(TiltSource::Keys), Some(Button::Pad(_))) => TiltSource::Pad,
            (None, Some(Button::Mouse(_))) => TiltSource::Mouse,
            _ => source.unwrap_or(TiltSource::Keys),
        }
    }

    /// Call once a frame.
    pub fn read(&mut self, cx: &mut Context) -> Tilt {
        let is_wanted = cx.settings.maze.tilt_source == TiltSource::Accelerometer;
        if let Some(down) = self.sensor.as_mut().and_then(Accelerometer::down) {
            self.controls.feel(down);
        } else if is_wanted && self.silence < SENSOR_PATIENCE_SECONDS {
            self.silence += cx.ui.step;
            if self.silence >= SENSOR_PATIENCE_SECONDS {
                cx.toasts.warn(NO_SENSOR);
            }
        }
        self.controls
            .tilt(&cx.settings.maze, cx.ui.size().as_vec2())
    }
}
