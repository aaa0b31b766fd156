//! Starting the shell, in a window or without one.

use std::sync::mpsc::{self, Sender};
use std::time::Instant;

use super::apply;
use super::context::Context;
use super::launch::Launch;
use super::route::Route;
use super::skin_manager::{LoadLevel, SkinManager};
use super::stack::Shell;
use crate::bundled;
use crate::engine::audio::Audio;
use crate::engine::host::{self, Frame, Window};
use crate::engine::sprite::{UVec2, decode_image};
use crate::maze::runner::Clock;
use crate::store::opening::Opened;
use crate::store::settings::{LiveSettings, SettingsFile};
use crate::taiko::view::layout::pixels_per_unit;

impl Launch {
    /// Opens the window on the screen that `first` names, and returns when the window closes.
    pub fn run(self, first: impl FnOnce(&mut Context) -> Route + Send) -> anyhow::Result<()> {
        self.run_with(LoadLevel::Whole, first)
    }

    /// Opens the window on the home screen, which goes straight on to what was `opened`, and
    /// shows the `warning`.
    pub fn run_home(self, opened: Option<Opened>, warning: Option<String>) -> anyhow::Result<()> {
        let level = opened
            .as_ref()
            .map_or(LoadLevel::Home, |_| LoadLevel::Whole);
        self.run_with(level, |cx| {
            if let Some(warning) = warning {
                cx.toasts.warn(warning);
            }
            Route::Home(opened)
        })
    }

    /// Makes a shell that the caller drives as an [`App`](host::App), from `frame` on. It uses
    /// neither the system's fonts nor its clipboard. An error that ends it is sent to `failure`.
    pub fn headless(
        self,
        (window, audio): (Window, Audio),
        frame: &Frame,
        failure: Sender<anyhow::Error>,
        first: impl FnOnce(&mut Context) -> Route,
    ) -> Shell {
        let settings = LiveSettings::open(SettingsFile::of(&self.home));
        let skins = self.start_skin(&settings, frame.size, LoadLevel::Home);
        let mut cx = Context::new(&self.home, settings, skins, window, audio, frame);
        cx.clock = Clock::stepped(frame.now);
        let first = first(&mut cx);
        Shell::new(self, cx, first, failure).without_system_fonts()
    }

    /// `level` is how much of the skin is loaded before the first frame.
    fn run_with(
        self,
        level: LoadLevel,
        first: impl FnOnce(&mut Context) -> Route + Send,
    ) -> anyhow::Result<()> {
        let settings = LiveSettings::open(SettingsFile::of(&self.home));
        let display = apply::display(&settings, &self);
        // The skin is decoded while the window and the GPU are opened.
        let skins = self.start_skin(&settings, display.size, level);
        let icon = bundled::default_skin().read("velodon-icon-app.png", u64::MAX);
        let icon = icon.ok().and_then(|png| decode_image(&png).ok());
        let (size, (report, failure)) = (display.size, mpsc::channel());
        host::run("Velodon", icon, display, move |window| {
            let (audio, now) = (
                Audio::start(apply::device_choice(&settings)),
                Instant::now(),
            );
            let frame = Frame {
                size,
                now,
                seen: now,
            };
            let mut cx = Context::new(&self.home, settings, skins, window, audio, &frame);
            let first = first(&mut cx);
            Shell::new(self, cx, first, report)
        })?;
        failure.try_recv().map_or(Ok(()), Err)
    }

    fn start_skin(&self, settings: &LiveSettings, size: UVec2, level: LoadLevel) -> SkinManager {
        let scale = pixels_per_unit(size.as_vec2());
        SkinManager::new(
            &self.home,
            self.skin.clone(),
            &settings.play.skin,
            scale,
            level,
        )
    }
}
