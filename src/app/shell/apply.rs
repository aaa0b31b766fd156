//! The one route from a change of the settings to the services that keep a state of their own.
//! Everything else reads a setting where it needs it.

use super::context::Context;
use crate::app::Launch;
use crate::engine::audio::DeviceChoice;
use crate::engine::host::{Display, FrameCap};
use crate::engine::sprite::uvec2;
use crate::store::settings::Settings;

/// Hands the settings to the window, the audio, the skin and the library. Each of them acts only
/// on what differs from before.
pub fn to_services(cx: &mut Context, launch: &Launch) {
    let settings = &*cx.settings;
    cx.window.set_display(display(settings, launch));
    cx.window.set_midi_threshold(settings.keys.midi_threshold);
    cx.audio.choose_device(device_choice(settings));
    let [music, effects] = [settings.audio.music, settings.audio.effects]
        .map(|volume| volume.fraction() * settings.audio.master.fraction());
    cx.audio.set_volumes(music, effects);
    cx.skins.choose(&settings.play.skin);
    cx.library.configure(&settings.library);
}

pub fn device_choice(settings: &Settings) -> DeviceChoice {
    DeviceChoice {
        device: Some(settings.audio.device.clone()).filter(|device| !device.is_empty()),
        buffer_frames: Some(settings.audio.buffer_frames).filter(|frames| *frames > 0),
        exclusive: settings.audio.exclusive,
        automatic_frames: settings.audio.automatic_frames.clone(),
    }
}

/// What the command line chose beats the settings.
pub fn display(settings: &Settings, launch: &Launch) -> Display {
    let video = &settings.video;
    Display {
        size: launch.size.unwrap_or(uvec2(video.width, video.height)),
        size_is_in_pixels: launch.size.is_some(),
        fullscreen: launch.fullscreen || (video.fullscreen && launch.size.is_none()),
        monitor: video.monitor.clone(),
        refresh_hz: Some(video.refresh_hz).filter(|hz| *hz > 0),
        cap: match launch.fps {
            Some(0) => FrameCap::None,
            Some(fps) => FrameCap::Fps(fps),
            None => video.frame_cap,
        },
        present_mode: launch.present_mode.unwrap_or(video.present_mode),
        adapter: launch.adapter.as_ref().unwrap_or(&video.adapter).clone(),
        backend: launch.backend.unwrap_or(video.backend),
        start_log: Some(launch.home.data.join("starts.txt")),
    }
}
