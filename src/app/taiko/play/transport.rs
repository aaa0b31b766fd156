//! Pause, speed and seeking while a replay or autoplay is watched.

use super::misses::Misses;
use crate::app::Context;
use crate::app::taiko::gameplay::Gameplay;
use crate::app::ui::{Seek, prelude::*};
use crate::engine::input::KeyCode;
use crate::taiko::view::layout::{LANE_TOP, width_between_counters};

const SPEEDS: [(f64, &str); 6] = [
    (0.25, "0.25×"),
    (0.5, "0.5×"),
    (0.75, "0.75×"),
    (1.0, "1×"),
    (1.5, "1.5×"),
    (2.0, "2×"),
];
const USUAL_SPEED: usize = 3;
const SEEK_MS: f64 = 5000.0;
/// While paused, the arrows step by this much instead.
const STEP_MS: f64 = 10.0;
/// The bar goes away this long after it was last used.
const LINGER_MS: f64 = 3000.0;
/// From the bottom of the screen to its middle, which leaves the song's name free.
const RISE: f32 = 228.0;
const SIZE: Vec2 = vec2(780.0, 96.0);
const BUTTON_HEIGHT: f32 = 42.0;
const BUTTON_WIDTH: f32 = 92.0;

pub struct Transport {
    speed: usize,
    used_ms: f64,
    opacity: f32,
    /// `None` under autoplay.
    misses: Option<Misses>,
}

impl Transport {
    pub fn new(cx: &Context, misses: Option<Misses>) -> Self {
        Self {
            speed: USUAL_SPEED,
            used_ms: cx.ui.clock_ms,
            opacity: 0.0,
            misses,
        }
    }

    /// Returns whether the player watches on.
    pub fn frame(&mut self, cx: &mut Context, game: &mut Gameplay) -> bool {
        if cx.ui.input.action.is_some() || cx.ui.input.pointer_moved || game.song().is_paused() {
            self.used_ms = cx.ui.clock_ms;
        }
        let is_wanted = cx.ui.clock_ms - self.used_ms < LINGER_MS;
        cx.ui.ease(&mut self.opacity, f32::from(is_wanted));
        let mut leaves = self.shortcuts(cx, game);
        let panel = panel(cx, game);
        if let Some(misses) = &mut self.misses {
            let usual = usual_panel(&cx.ui);
            misses.frame(cx, game, usual);
        }
        if is_wanted || self.opacity > 0.01 {
            let mark = cx.ui.mark();
            leaves |= self.controls(cx, game, panel);
            if let Some(misses) = &mut self.misses {
                misses.buttons(cx, game, panel);
            }
            cx.ui.fade_since(mark, self.opacity);
        }
        if matches!(cx.ui.input.action, Some(Action::Click(_))) {
            cx.ui.input.action = None;
            game.song().toggle_pause(&mut cx.audio);
        }
        game.song().set_speed(&mut cx.audio, SPEEDS[self.speed].0);
        !leaves
    }

    /// The drum works the controls only while paused. Returns whether the player leaves.
    fn shortcuts(&mut self, cx: &mut Context, game: &mut Gameplay) -> bool {
        let is_running = !game.song().is_paused();
        match cx.ui.input.action.take() {
            Some(Action::Back) => return true,
            Some(Action::Key(KeyCode::Space)) => game.song().toggle_pause(&mut cx.audio),
            Some(Action::Centre) if is_running => {
                game.song().pause(&mut cx.audio);
                cx.ui.reset_focus();
            }
            Some(Action::Vertical(by)) => {
                self.speed = (self.speed.saturating_add_signed(-by as isize)).min(SPEEDS.len() - 1);
            }
            Some(Action::Horizontal(by)) => step(cx, game, by),
            Some(Action::Rim(by)) if is_running => step(cx, game, by),
            other => cx.ui.input.action = other,
        }
        false
    }

    /// Returns whether the player leaves.
    fn controls(&mut self, cx: &mut Context, game: &mut Gameplay, panel: Rect) -> bool {
        cx.ui.panel(panel);
        let line = panel.inset(PADDING - 2.0).split_top(BUTTON_HEIGHT).0;
        let [pause, bar, speed, leave] =
            line.columns([fixed(58.0), FILL, fixed(BUTTON_WIDTH), fixed(BUTTON_WIDTH)]);
        if cx.ui.row(pause, "Play or pause", Role::Button).activated {
            game.song().toggle_pause(&mut cx.audio);
        }
        let icon = if game.song().is_paused() {
            Icon::Play
        } else {
            Icon::Pause
        };
        cx.ui.icon(icon, pause.centre(), 18.0, PAPER);
        let span = game.setup.start()..game.setup.prepared.end();
        match cx.ui.seek_bar(bar, span, game.session.now()) {
            Some(Seek::Click(time) | Seek::Drag(time)) => game.session.seek(&mut cx.audio, time),
            Some(Seek::Step(steps)) => step(cx, game, steps),
            None => {}
        }
        if cx.ui.button(speed, SPEEDS[self.speed].1) {
            self.speed = (self.speed + 1) % SPEEDS.len();
        }
        let hint = match (cx.ui.input.drum_led, game.song().is_paused()) {
            (true, true) => "Rims: move    Centre: choose",
            (true, false) => "Rims: seek    Centre: pause",
            (false, true) => "Space: play    Left, Right: step    Up, Down: speed    Esc: leave",
            (false, false) => "Space: pause    Left, Right: seek    Up, Down: speed    Esc: leave",
        };
        let below = panel.point(BOTTOM) - vec2(0.0, 21.0);
        cx.ui.text(hint, below, SMALL.color(MUTED).origin(CENTRE));
        cx.ui.button(leave, "Leave")
    }
}

/// A Dan course's exams and a Tower's lives stand under the lane, so there it goes above the lane,
/// or to the foot of the screen if the lane has been moved up.
fn panel(cx: &Context, game: &Gameplay) -> Rect {
    let (usual, trial) = (usual_panel(&cx.ui), &game.setup.prepared.chart().trial);
    if trial.songs.is_empty() && trial.exams.is_empty() && trial.lives.is_none() {
        return usual;
    }
    let foot = match cx.settings.play.lane_position {
        ..0 => cx.ui.screen.max.y,
        _ => LANE_TOP,
    };
    usual.moved(vec2(0.0, foot - GAP - usual.max.y))
}

fn usual_panel(ui: &Ui) -> Rect {
    let size = SIZE.with_x(SIZE.x.min(width_between_counters(ui.screen.width())));
    Rect::around(ui.screen.point(BOTTOM) - vec2(0.0, RISE), size)
}

fn step(cx: &mut Context, game: &mut Gameplay, steps: i32) {
    let (song, setup) = (game.session.song(), &game.setup);
    let stride_ms = if song.is_paused() { STEP_MS } else { SEEK_MS };
    let target = song.position() + f64::from(steps) * stride_ms;
    let target = target.max(setup.start()).min(setup.prepared.end());
    game.session.seek(&mut cx.audio, target);
}
