//! The settings as the engine takes them.

use super::Launch;
use crate::engine::audio::DeviceChoice;
use crate::engine::gpu::PresentMode;
use crate::engine::host::{Display, FrameCap};
use crate::engine::sprite::uvec2;
use crate::store::settings::{self, Settings};

pub fn device_choice(settings: &Settings) -> DeviceChoice {
    DeviceChoice {
        device: Some(settings.audio.device.clone()).filter(|device| !device.is_empty()),
        buffer_frames: Some(settings.audio.buffer_frames).filter(|frames| *frames > 0),
    }
}

/// What the command line chose beats the settings.
pub fn display(settings: &Settings, launch: &Launch) -> Display {
    let video = &settings.video;
    Display {
        size: launch.size.unwrap_or(uvec2(video.width, video.height)),
        fullscreen: video.fullscreen && launch.size.is_none(),
        monitor: video.monitor.clone(),
        refresh_hz: Some(video.refresh_hz).filter(|hz| *hz > 0),
        cap: match (launch.fps, video.frame_cap) {
            (Some(0), _) | (None, settings::FrameCap::None) => FrameCap::None,
            (Some(fps), _) | (None, settings::FrameCap::Fps(fps)) => {
                FrameCap::PerSecond(fps.into())
            }
            (None, settings::FrameCap::Auto) => FrameCap::TwiceRefresh,
        },
        present_mode: match video.present_mode {
            settings::PresentMode::Auto | settings::PresentMode::Immediate => {
                PresentMode::Immediate
            }
            settings::PresentMode::Mailbox => PresentMode::Mailbox,
            settings::PresentMode::Vsync => PresentMode::Vsync,
        },
        adapter: video.adapter.clone(),
    }
}
