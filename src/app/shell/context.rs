//! What every screen has at hand.

use std::time::Instant;

use super::skin_manager::SkinManager;
use crate::app::maze::music::Music;
use crate::app::taiko::bookmark::Bookmark;
use crate::app::ui::{Action, MenuSound, Toasts, Ui};
use crate::club::client::Clubs;
use crate::engine::audio::{Audio, Voice};
use crate::engine::host::{Frame, Window};
use crate::engine::skin::Element;
use crate::engine::skin::load::Installed;
use crate::maze::runner::Clock;
use crate::store::coach::{LiveCoach, PracticeBook};
use crate::store::home::Home;
use crate::store::library::LiveLibrary;
use crate::store::maze::LiveRecords;
use crate::store::recent_timing::RecentTiming;
use crate::store::scores::LiveScores;
use crate::store::settings::{LiveSettings, Percent};
use crate::taiko::view::elements::{MENU_BACKGROUND, sounds};
use crate::taiko::view::layout::pixels_per_unit;

/// A longer frame counts as this long for animations, in seconds.
const LONGEST_STEP: f32 = 0.1;
const VOLUME_STEP: i32 = 5;

/// The widgets and the services of the running game. It lives on the Frame thread.
///
/// Code that only draws or lays out widgets takes the [`Ui`] alone.
pub struct Context {
    /// The frame being built, menu input and the widgets.
    pub ui: Ui,
    /// Short messages that need no answer.
    pub toasts: Toasts,
    /// When this frame began.
    pub now: Instant,
    /// When this frame will be seen.
    pub seen: Instant,
    /// What the maze runs on: real time, or without a window the time of the frames.
    pub clock: Clock,
    /// The skin's images and sounds.
    pub art: Installed,
    /// Keeps [`Self::art`] up to date.
    pub skins: SkinManager,
    /// The song and sound effects.
    pub audio: Audio,
    /// The settings. The shell applies each change to the window, audio, skin and library.
    pub settings: LiveSettings,
    /// Scores, map offsets and favourites.
    pub scores: LiveScores,
    /// The clubs that the player has joined, and the plays that wait for them.
    pub clubs: Clubs,
    /// How the last few plays were timed.
    pub recent_timing: RecentTiming,
    /// The songs. It scans only while a screen that [uses it](crate::app::Screen::uses_library) is on top.
    pub library: LiveLibrary,
    /// Where song select opens.
    pub(in crate::app) bookmark: Bookmark,
    /// The player's weaknesses. It works only while a screen follows it.
    pub coach: LiveCoach,
    /// The drills' ladders, and the loops last practised.
    pub practice: PracticeBook,
    /// The best runs of the maze.
    pub maze_records: LiveRecords,
    /// Plays on from one of the maze's screens to the next.
    pub(in crate::app) maze_music: Music,
    /// The user's folders.
    pub home: Home,
    /// The window's state, and requests to Main to change it.
    pub window: Window,
    /// Set it to have the window saved as a picture, as F12 does.
    pub(in crate::app) is_picture_wanted: bool,
    started: Instant,
}

impl Context {
    pub(super) fn new(
        home: &Home,
        settings: LiveSettings,
        skins: SkinManager,
        window: Window,
        audio: Audio,
        frame: &Frame,
    ) -> Self {
        let mut cx = Self {
            ui: Ui::default(),
            toasts: Toasts::default(),
            now: frame.now,
            seen: frame.seen,
            clock: Clock::default(),
            art: Installed::default(),
            skins,
            audio,
            settings,
            scores: LiveScores::open(home),
            clubs: Clubs::open(home),
            recent_timing: RecentTiming::default(),
            library: LiveLibrary::open(home),
            bookmark: Bookmark::default(),
            coach: LiveCoach::new(home),
            practice: PracticeBook::open(home),
            maze_records: LiveRecords::open(home),
            maze_music: Music::default(),
            home: home.clone(),
            window,
            is_picture_wanted: false,
            started: frame.now,
        };
        cx.ui.use_clipboard(cx.window.clipboard());
        if let Some(notice) = cx.window.start_notice() {
            cx.toasts
                .warn(format!("{notice} Settings, Display chooses again."));
        }
        cx.begin(frame);
        cx
    }

    pub(super) fn begin(&mut self, frame: &Frame) {
        self.ui.step = (frame.now - self.now).as_secs_f32().min(LONGEST_STEP);
        self.ui.clock_ms = (frame.now - self.started).as_secs_f64() * 1000.0;
        (self.now, self.seen) = (frame.now, frame.seen);
        self.clock.set(frame.now);
        self.maze_music.update(&mut self.audio);
        let scale = pixels_per_unit(frame.size.as_vec2());
        self.ui.start_picture(frame.size, scale);
        let atlas = &mut self.ui.canvas.atlas;
        let cpu_draws = self.window.adapter().software;
        if let Some(fault) = self.skins.update(scale, cpu_draws, &mut self.art, atlas) {
            self.toasts.warn(fault);
        }
        self.ui.wallpaper = Some(self.art.skin.image(MENU_BACKGROUND));
    }

    /// Ends a screen's widgets, and does what they asked of the window and the audio.
    pub(super) fn finish_widgets(&mut self) {
        self.ui.finish_widgets();
        self.window.set_text_input(self.ui.input.is_typing());
        if self.ui.input.is_typing() {
            self.window.set_caret(self.ui.caret());
        }
        while let Some(sound) = self.ui.sounds.pop() {
            self.play_sound(match sound {
                MenuSound::Move => sounds::MENU_CLICK,
                MenuSound::Accept => sounds::MENU_HIT,
                MenuSound::Back => sounds::MENU_BACK,
            });
        }
    }

    /// Plays one of the skin's sounds.
    pub fn play_sound(&mut self, element: &Element) {
        if let Some(sample) = self.art.sounds.get(element) {
            self.audio.play_sample(sample, Voice::with_volume(1.0));
        }
    }

    /// Turns the master volume up or down by `steps`, and shows it.
    pub fn change_volume(&mut self, steps: i32) {
        let volume = Percent::new(self.settings.audio.master.get() + steps * VOLUME_STEP);
        (self.settings).change(|settings| settings.audio.master = volume);
        self.toasts.tell(format!("Volume {}%", volume.get()));
    }

    /// Has Up, Down and the wheel change the volume, as in a play.
    pub fn steer_volume(&mut self) {
        match self.ui.input.action.take() {
            Some(Action::Vertical(step)) => self.change_volume(-step),
            other => self.ui.input.action = other,
        }
        if self.ui.input.wheel != 0.0 {
            self.change_volume(self.ui.input.wheel.signum() as i32);
        }
    }
}

impl AsMut<Ui> for Context {
    fn as_mut(&mut self) -> &mut Ui {
        &mut self.ui
    }
}
