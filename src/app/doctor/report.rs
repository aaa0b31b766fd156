//! The facts, in the shape of `velodon doctor --json`.

use std::path::Path;

use serde::Serialize;

use crate::bench::Machine;
use crate::engine::audio::{Connection, Status};
use crate::engine::gpu::{Adapter, PresentMode};
use crate::engine::host::{Display, FrameCap, Monitor, Survey};
use crate::engine::input::usb_polling_rates;

/// Where Linux lists its input devices.
const INPUT_CLASS_FOLDER: &str = "/sys/class/input";

/// What this machine gives the game. It holds no personal path and not the user's name.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub(super) system: Machine,
    pub(super) adapters: Vec<Adapter>,
    pub(super) monitors: Vec<Monitor>,
    /// `None` if there can be no window.
    pub(super) video: Option<Video>,
    pub(super) audio: Audio,
    pub(super) devices: Vec<Device>,
    pub(super) advice: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Video {
    pub adapter: Adapter,
    pub present_mode: PresentMode,
    pub refresh_hz: f64,
    pub frame_cap: FrameCap,
    pub fullscreen: bool,
}

/// All but `problem` are `None` while no device plays.
#[derive(Clone, Debug, Serialize)]
pub struct Audio {
    pub path: Option<String>,
    pub device: Option<String>,
    pub sample_rate: Option<u32>,
    pub buffer_frames: Option<u32>,
    pub buffer_ms: Option<f64>,
    pub latency_ms: Option<f64>,
    pub underruns: Option<u32>,
    pub problem: Option<String>,
}

/// A keyboard, mouse, pad, drum or MIDI port.
#[derive(Clone, Debug, Serialize)]
pub struct Device {
    pub name: String,
    /// `None` if the system does not say, and it has not been measured.
    pub polling_hz: Option<u32>,
}

impl Audio {
    pub fn of(status: &Status) -> Self {
        let playing = (status.connection == Connection::Playing).then_some(status);
        Self {
            path: playing.map(|status| status.path.to_string()),
            device: playing.and_then(|status| Some(status.device.as_ref()?.name.clone())),
            sample_rate: playing.map(|status| status.sample_rate),
            buffer_frames: playing.map(|status| status.buffer_frames),
            buffer_ms: playing.map(Status::buffer_ms),
            latency_ms: playing.map(|status| status.latency_ms),
            underruns: playing.map(|status| status.underruns),
            problem: status.problem.clone(),
        }
    }
}

impl Report {
    /// The facts alone, with no advice yet. `measured` gives a device's polling rate by its number.
    pub(super) fn facts(
        machine: &Machine,
        survey: &Survey,
        display: &Display,
        status: &Status,
        usb_rates: &[(String, u32)],
        measured: impl Fn(u32) -> Option<u32>,
    ) -> Self {
        let stated = |name: &String| usb_rates.iter().find(|usb| usb.0 == *name);
        let keyboard = (&0, &"Keyboard".to_owned());
        let heard = [keyboard].into_iter().chain(&survey.controllers);
        let heard = heard.map(|(number, name)| Device {
            name: name.clone(),
            polling_hz: measured(*number).or(stated(name).map(|usb| usb.1)),
        });
        let mut devices: Vec<_> = heard.collect();
        for (name, hz) in usb_rates {
            if devices.iter().all(|device| device.name != *name) {
                let (name, polling_hz) = (name.clone(), Some(*hz));
                devices.push(Device { name, polling_hz });
            }
        }
        Self {
            system: machine.clone(),
            adapters: survey.adapters.clone(),
            monitors: survey.monitors.clone(),
            video: (survey.drawing.clone()).map(|(adapter, present_mode)| Video {
                adapter,
                present_mode,
                refresh_hz: survey.monitor.refresh_hz,
                frame_cap: display.cap,
                fullscreen: display.fullscreen,
            }),
            audio: Audio::of(status),
            devices,
            advice: Vec::new(),
        }
    }
}

/// The polling rates that the system states. It reads files.
pub fn usb_rates() -> Vec<(String, u32)> {
    usb_polling_rates(Path::new(INPUT_CLASS_FOLDER))
}
