//! Runs the stack of screens, and does what is the same on all of them.

use std::sync::atomic::Ordering;
use std::sync::mpsc::Sender;

use image::RgbaImage;

use super::apply;
use super::audio_news::AudioNews;
use super::context::Context;
use super::flash_square::FlashSquare;
use super::fonts::SystemFonts;
use super::imports::Imports;
use super::launch::Launch;
use super::opening::Drops;
use super::route::Route;
use super::save_notice::SaveNotice;
use super::screen::{Next, Screen};
use super::screens;
use super::screenshots::Screenshots;
use super::skin_manager::LoadLevel;
use super::timing_overlay::TimingOverlay;
use crate::app::ui::{Action, Memory};
use crate::engine::files::text;
use crate::engine::gpu::GpuError;
use crate::engine::host::{App, Frame, Pace};
use crate::engine::input::{Button, Input, InputEvent, KeyCode, MouseButton};
use crate::engine::sprite::{Canvas, Color};
use crate::store::library::LibraryNews;

/// A new screen comes out of black over this long.
const FADE_SECONDS: f32 = 0.14;
/// What each quarter of the drum does in a menu, from the left.
const DRUM: [Action; 4] = [
    Action::Rim(-1),
    Action::Centre,
    Action::Centre,
    Action::Rim(1),
];

/// The running game.
pub struct Shell {
    launch: Launch,
    cx: Context,
    /// Each with what its widgets remembered when it was covered.
    screens: Vec<(Box<dyn Screen>, Memory)>,
    title: String,
    imports: Imports,
    drops: Drops,
    darkness: f32,
    overlay: TimingOverlay,
    flash_square: FlashSquare,
    save_notice: SaveNotice,
    screenshots: Screenshots,
    fonts: SystemFonts,
    /// Whether a screen has been drawn. Until then, nothing else may take the processor.
    has_shown: bool,
    audio_news: AudioNews,
    failure: Sender<anyhow::Error>,
}

impl Shell {
    pub(super) fn new(
        launch: Launch,
        cx: Context,
        first: Route,
        failure: Sender<anyhow::Error>,
    ) -> Self {
        let mut shell = Self {
            imports: Imports::new(&cx.home),
            launch,
            cx,
            screens: Vec::new(),
            title: String::new(),
            drops: Drops::default(),
            darkness: 1.0,
            overlay: TimingOverlay::default(),
            flash_square: FlashSquare::default(),
            save_notice: SaveNotice::default(),
            screenshots: Screenshots::default(),
            fonts: SystemFonts::default(),
            has_shown: false,
            audio_news: AudioNews::default(),
            failure,
        };
        shell.cx.library.rest(true);
        apply::to_services(&mut shell.cx, &shell.launch);
        shell.follow(Next::push(first));
        shell.darkness = 0.0;
        shell.prewarm();
        shell
    }

    pub(super) fn without_system_fonts(mut self) -> Self {
        self.fonts = SystemFonts::none();
        self
    }

    /// What the screens have at hand.
    pub fn context(&mut self) -> &mut Context {
        &mut self.cx
    }

    /// Whether no import, and no measuring of scores, is under way in the background.
    pub fn imports_are_idle(&self) -> bool {
        self.imports.is_idle()
    }

    /// Builds the home screen once while the GPU is being opened, so that its art and letters are
    /// in the atlas by the first frame.
    fn prewarm(&mut self) {
        let (size, now) = (self.cx.ui.size(), self.cx.now);
        self.cx.skins.await_home();
        self.cx.begin(&Frame {
            size,
            now,
            seen: now,
        });
        let needs = self.screens.last().map(|(screen, _)| screen.needs());
        if needs == Some(LoadLevel::Home) && self.cx.skins.level() == LoadLevel::Home {
            self.run_screen();
        }
    }

    fn poll_services(&mut self) {
        if self.cx.settings.poll() {
            apply::to_services(&mut self.cx, &self.launch);
        }
        if self.has_shown {
            self.cx.scores.poll();
        }
        self.cx.follow_clubs();
        self.cx.maze_records.poll();
        self.cx.practice.poll();
        self.save_notice.follow([
            self.cx.scores.fault(),
            self.cx.maze_records.fault().as_deref(),
            self.cx.settings.fault(),
            self.cx.practice.fault(),
        ]);
        while let Some(news) = self.cx.library.poll() {
            if let LibraryNews::Fault(error) = news {
                self.cx
                    .toasts
                    .warn(format!("The song list will not be remembered. {error}"));
            }
        }
        if std::mem::take(&mut self.cx.is_picture_wanted) {
            self.screenshots.ask();
        }
        self.screenshots.poll(&mut self.cx);
        self.fonts.supply(&mut self.cx.ui.canvas.fonts);
        if self.cx.skins.is_current() {
            crate::engine::memory::return_large_blocks();
        }
        self.audio_news.follow(&mut self.cx);
    }

    fn follow(&mut self, next: Next) {
        let count = self.screens.len();
        let beneath = count.saturating_sub(1);
        let (keep, new) = match next {
            Next::Stay => return,
            Next::Push(route) => (count, screens::open(&mut self.cx, *route).map(Some)),
            Next::Replace(route) | Next::Cut(route) => {
                (beneath, screens::open(&mut self.cx, *route).map(Some))
            }
            Next::Back => (beneath, Ok(None)),
            Next::Fail(error) => (beneath, Err(error)),
            Next::Quit => (0, Ok(None)),
        };
        if let Some((screen, memory)) = self.screens.last_mut() {
            screen.leave(&mut self.cx);
            *memory = std::mem::take(&mut self.cx.ui.memory);
        }
        self.screens.truncate(keep);
        match new {
            Ok(new) => self
                .screens
                .extend(new.map(|screen| (screen, Memory::default()))),
            Err(error) if keep == 0 => _ = self.failure.send(error),
            Err(error) => self.cx.toasts.warn(format!("{error:#}")),
        }
        if let Some((screen, memory)) = self.screens.last_mut() {
            self.cx.ui.memory = std::mem::take(memory);
            self.cx.window.set_cursor_visible(true);
            screen.enter(&mut self.cx);
        }
        self.darkness = 1.0;
    }

    /// Has the screen on top draw, and goes where it says.
    fn run_screen(&mut self) -> Pace {
        let Some((screen, _)) = self.screens.last_mut() else {
            return Pace::Quit;
        };
        let space = self.cx.ui.space();
        self.cx.ui.start_widgets();
        let next = match screen.frame(&mut self.cx) {
            Next::Stay => self.drops.poll(&mut self.cx, screen.as_mut()),
            next => next,
        };
        self.cx.ui.set_space(space);
        self.cx.finish_widgets();
        if self.title != screen.title() {
            self.title = screen.title().into();
            (self.cx.window).set_title(format!("Velodon - {}", text::inert(&self.title)));
        }
        // The first screen may hand over at once, and has no picture to fade from.
        let cuts = matches!(
            (&next, self.has_shown),
            (Next::Cut(_), _) | (Next::Push(_), false)
        );
        let pace = screen.pace();
        self.cx.window.keep_awake(screen.keeps_awake());
        self.follow(next);
        if !cuts {
            return pace;
        }
        self.darkness = 0.0;
        self.cx.ui.start_picture(self.cx.ui.size(), space.scale);
        self.run_screen()
    }

    /// The keys that work everywhere. Returns whether `key` was one of them.
    fn global_key(&mut self, key: KeyCode) -> bool {
        match (self.cx.ui.input.alt_held(), key) {
            (_, KeyCode::F11) | (true, KeyCode::Enter) => {
                let on = self.launch.size.take().is_some() || !self.cx.settings.video.fullscreen;
                self.cx
                    .settings
                    .change(|settings| settings.video.fullscreen = on);
                apply::to_services(&mut self.cx, &self.launch);
            }
            (_, KeyCode::F9) => {
                (self.cx.settings).change(|settings| settings.hud.timing_overlay ^= true)
            }
            (_, KeyCode::F10) => self.cx.toasts.toggle_details(),
            (_, KeyCode::F12) => self.screenshots.ask(),
            (true, KeyCode::ArrowUp) => self.cx.change_volume(1),
            (true, KeyCode::ArrowDown) => self.cx.change_volume(-1),
            _ => return false,
        }
        true
    }
}

impl App for Shell {
    fn input(&mut self, event: &InputEvent) {
        self.flash_square.hear(&event.input);
        if let Input::Pressed(Button::Key(key)) = event.input
            && self.global_key(key)
        {
            return;
        }
        if let Some((screen, _)) = self.screens.last_mut() {
            if matches!(
                event.input,
                Input::Pressed(Button::Mouse(MouseButton::Left))
            ) && screen.drum_navigates()
                && self.cx.toasts.click(self.cx.ui.input.pointer)
            {
                return;
            }
            if let Input::Dropped(path) = &event.input
                && !screen.take_drop(path)
            {
                self.drops.add(&mut self.cx, path, screen.as_ref());
            }
            let quarter = match event.input {
                Input::Pressed(button) if screen.drum_navigates() => {
                    let of_guest = screen.guest_quarter(event.device, button);
                    of_guest.or(self.cx.settings.keys.quarter_of(button))
                }
                _ => None,
            };
            let struck = quarter.map(|quarter| DRUM[quarter].clone());
            self.cx.ui.input.hear(&event.input, struck);
            screen.input(&mut self.cx, event);
        }
    }

    fn frame(&mut self, frame: &Frame) -> Pace {
        if self.launch.quit.load(Ordering::Relaxed) {
            self.follow(Next::Quit);
        }
        self.poll_services();
        let needs_whole_skin =
            (self.screens.last()).is_some_and(|(screen, _)| screen.needs() == LoadLevel::Whole);
        if self.has_shown || needs_whole_skin {
            self.cx.skins.complete();
        }
        self.cx.begin(frame);
        let Some((screen, _)) = self.screens.last() else {
            return Pace::Quit;
        };
        if self.cx.skins.level() < screen.needs() {
            return Pace::Smooth;
        }
        let (in_menu, toast_place) = (screen.uses_library(), screen.toast_place(&self.cx));
        self.cx.library.rest(!(self.has_shown && in_menu));
        self.imports.poll(&mut self.cx, self.has_shown && in_menu);
        let pace = self.run_screen();
        self.has_shown = true;
        self.cx
            .ui
            .canvas
            .rect(self.cx.ui.screen, Color::BLACK.alpha(self.darkness));
        self.darkness = (self.darkness - self.cx.ui.step / FADE_SECONDS).max(0.0);
        self.overlay.draw(&mut self.cx);
        self.save_notice.draw(&mut self.cx.ui);
        self.cx.toasts.draw(&mut self.cx.ui, toast_place);
        (self.flash_square).draw(&mut self.cx.ui, self.cx.settings.video.flash_square);
        let moving = self.darkness > 0.0 || self.cx.ui.is_busy() || !self.cx.toasts.is_empty();
        if moving { pace.max(Pace::Smooth) } else { pace }
    }

    fn wants_picture(&self) -> bool {
        self.screenshots.wants_picture()
    }

    fn take_picture(&mut self, picture: Result<RgbaImage, GpuError>) {
        self.screenshots.save(&self.cx, picture);
    }

    fn canvas(&self) -> &Canvas {
        let own = self.screens.last().and_then(|(screen, _)| screen.canvas());
        own.unwrap_or(&self.cx.ui.canvas)
    }
}

impl Drop for Shell {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.follow(Next::Quit);
        }
    }
}
