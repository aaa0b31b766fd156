//! The pause and fail menus, and the countdown back into play.

use std::time::{Duration, Instant};

use crate::app::Context;
use crate::app::ui::prelude::*;
use crate::engine::audio::{Loop, Voice};
use crate::playback::SongPlayback;
use crate::taiko::view::elements::sounds;
use crate::taiko::view::pause::{self, Choice, Menu};
use crate::taiko::view::prompts::{self, COUNTDOWN_MS, GO_MS};

/// The drum is ignored for this long, so that the last strokes of a play choose nothing.
const DRUM_IGNORED_MS: f64 = 500.0;

pub struct OpenMenu {
    pub menu: Menu,
    selected: Choice,
    opened_ms: f64,
    _ambience: Option<Loop>,
}

impl OpenMenu {
    pub fn new(cx: &mut Context, menu: Menu) -> Self {
        cx.ui.reset_focus();
        let ambience = (cx.art.sounds.get(sounds::PAUSE_LOOP)).filter(|_| menu == Menu::Paused);
        let ambience = ambience.map(|sample| cx.audio.start_loop(sample, Voice::with_volume(1.0)));
        Self {
            menu,
            selected: menu.choices()[0],
            opened_ms: cx.ui.clock_ms,
            _ambience: ambience,
        }
    }

    pub fn draw(&self, cx: &mut Context) {
        let (skin, age_ms) = (&cx.art.skin, cx.ui.clock_ms - self.opened_ms);
        pause::draw(&mut cx.ui.canvas, skin, self.menu, self.selected, age_ms);
    }

    /// After a fail, draws a button beneath the skin's own. Returns whether it was pressed.
    pub fn asks_for_misses(&self, cx: &mut Context) -> bool {
        let button = cx.ui.bottom_line().narrowed(260.0);
        self.menu == Menu::Failed && cx.ui.button(button, "Why did I miss?")
    }

    /// Takes this frame's input, and returns the button that was pressed.
    pub fn steer(&mut self, cx: &mut Context) -> Option<Choice> {
        if cx.ui.clock_ms - self.opened_ms < DRUM_IGNORED_MS {
            (cx.ui.input.action)
                .take_if(|action| matches!(action, Action::Rim(_) | Action::Centre));
        }
        let mut pressed = cx.ui.take(Action::Back).then_some(match self.menu {
            Menu::Paused => Choice::Continue,
            Menu::Failed => Choice::Back,
        });
        for &choice in self.menu.choices() {
            let button = choice.button(cx.ui.screen, &cx.art.skin);
            let response = cx.ui.interact(button, choice.name(), Role::SilentButton);
            if response.focused && std::mem::replace(&mut self.selected, choice) != choice {
                cx.play_sound(choice.hover_sound());
            }
            pressed = pressed.or(response.activated.then_some(choice));
        }
        pressed.inspect(|choice| cx.play_sound(choice.click_sound()))
    }
}

/// Tells when the window loses the focus, which pauses a play.
pub struct WindowFocus {
    had_it: bool,
}

impl Default for WindowFocus {
    fn default() -> Self {
        Self { had_it: true }
    }
}

impl WindowFocus {
    pub fn is_lost(&mut self, has_it: bool) -> bool {
        std::mem::replace(&mut self.had_it, has_it) && !has_it
    }
}

/// Counts down to the song's resuming, and shows "Go" a little longer.
pub struct Countdown {
    started: Instant,
    left_ms: f64,
}

impl Countdown {
    /// Has `song` resume when it ends.
    pub fn new(cx: &mut Context, song: &mut SongPlayback) -> Self {
        let length = Duration::from_secs_f64(COUNTDOWN_MS / 1000.0);
        song.resume_at(&mut cx.audio, cx.now + length);
        Self {
            started: cx.now,
            left_ms: f64::INFINITY,
        }
    }

    /// Draws it. Returns whether it is over.
    pub fn frame(&mut self, cx: &mut Context) -> bool {
        let left_ms = COUNTDOWN_MS - (cx.now - self.started).as_secs_f64() * 1000.0;
        if let Some(sound) =
            prompts::countdown_sound(std::mem::replace(&mut self.left_ms, left_ms), left_ms)
        {
            cx.play_sound(sound);
        }
        prompts::countdown(&mut cx.ui.canvas, &cx.art.skin, left_ms);
        left_ms < -GO_MS
    }
}
