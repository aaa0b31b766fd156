//! Pause, speed and seeking while a replay or autoplay is watched.

use super::Session;
use crate::app::Context;
use crate::app::ui::theme::{AMBER, BODY, MUTED, PADDING, PAPER, SMALL};
use crate::app::ui::{self, Action};
use crate::engine::input::KeyCode;
use crate::engine::sprite::{Rect, origin, vec2};
use crate::engine::time::SongTime;
use crate::export::sounds::pitch_of;

const SPEEDS: [f64; 6] = [0.25, 0.5, 0.75, 1.0, 1.5, 2.0];
const SEEK_MS: f64 = 5000.0;
/// While paused, the arrows step by this much instead.
const STEP_MS: f64 = 10.0;
/// The bar goes away this long after it was last used.
const LINGER_MS: f64 = 3000.0;

pub struct Transport {
    speed: usize,
    used_ms: f64,
    opacity: f32,
}

impl Transport {
    pub fn new(cx: &Context) -> Self {
        let speed = SPEEDS.iter().position(|speed| *speed == 1.0).unwrap_or(0);
        Self {
            speed,
            used_ms: cx.clock_ms,
            opacity: 0.0,
        }
    }

    pub fn frame(&mut self, cx: &mut Context, session: &mut Session) {
        let panel = Rect::around(
            cx.screen.point(origin::BOTTOM) - vec2(0.0, 108.0),
            vec2(720.0, 84.0),
        );
        let bar = Rect::new(
            panel.min.x + 150.0,
            panel.min.y + 26.0,
            panel.width() - 240.0,
            8.0,
        );
        if cx.ui.action.is_some() || cx.ui.pointer_moved || cx.audio.is_paused() {
            self.used_ms = cx.clock_ms;
        }
        let (start, end) = (session.setup().start(), session.setup().prepared.end());
        if let Some(target) = self.steer(cx, panel, bar, (start, end)) {
            session.seek(cx, target.max(start).min(end));
        }
        let mods = session.setup().prepared.mods();
        cx.audio
            .set_rate(mods.rate() * SPEEDS[self.speed], pitch_of(mods));
        cx.ease(
            &mut self.opacity,
            f32::from(cx.clock_ms - self.used_ms < LINGER_MS),
        );
        if self.opacity > 0.01 {
            self.draw(
                cx,
                panel,
                bar,
                session.now(),
                ((session.now() - start) / (end - start)) as f32,
            );
        }
    }

    /// Applies this frame's input, and returns where it asks to go.
    fn steer(
        &mut self,
        cx: &mut Context,
        panel: Rect,
        bar: Rect,
        (start, end): (SongTime, SongTime),
    ) -> Option<SongTime> {
        let space = cx.canvas.space();
        let on_bar = |pixel| bar.inset(-PADDING).contains(space.to_units(pixel));
        let time_at = |pixel| {
            start + (end - start) * f64::from((space.to_units(pixel).x - bar.min.x) / bar.width())
        };
        let paused = cx.audio.is_paused();
        let mut toggle = || {
            if paused {
                cx.audio.play()
            } else {
                cx.audio.pause()
            }
        };
        match cx.ui.action.take() {
            Some(Action::Accept | Action::Centre | Action::Key(KeyCode::Space)) => toggle(),
            Some(Action::Click(pixel)) if on_bar(pixel) => return Some(time_at(pixel)),
            Some(Action::Click(pixel))
                if panel.contains(space.to_units(pixel)) && space.to_units(pixel).x > bar.max.x =>
            {
                self.speed = (self.speed + 1) % SPEEDS.len();
            }
            Some(Action::Click(_)) => toggle(),
            Some(Action::Vertical(step)) => {
                self.speed = self
                    .speed
                    .saturating_add_signed(-step as isize)
                    .min(SPEEDS.len() - 1)
            }
            Some(Action::Horizontal(step) | Action::Rim(step)) => {
                return Some(
                    cx.audio.now() + f64::from(step) * if paused { STEP_MS } else { SEEK_MS },
                );
            }
            other => cx.ui.action = other,
        }
        (cx.ui.pointer_moved && cx.ui.drag_start.is_some_and(on_bar))
            .then(|| time_at(cx.ui.pointer))
    }

    fn draw(&self, cx: &mut Context, panel: Rect, bar: Rect, now: SongTime, share: f32) {
        let (mark, y) = (cx.canvas.mark(), bar.centre().y);
        ui::panel(cx, panel);
        ui::progress_bar(cx, bar, share);
        cx.canvas
            .disc(bar.point(vec2(share.clamp(0.0, 1.0), 0.5)), 9.0, PAPER);
        let paused = cx.audio.is_paused();
        let (minutes, seconds) = (
            (now.ms().max(0.0) / 60_000.0) as u32,
            now.ms().max(0.0) / 1000.0 % 60.0,
        );
        let style = BODY
            .bold()
            .origin(origin::LEFT)
            .color(if paused { AMBER } else { PAPER });
        cx.canvas.counter(
            format_args!("{minutes}:{seconds:05.2}"),
            vec2(panel.min.x + 28.0, y),
            style,
        );
        let style = style.origin(origin::RIGHT).color(AMBER);
        cx.canvas.counter(
            format_args!("{}×", SPEEDS[self.speed]),
            vec2(panel.max.x - 24.0, y),
            style,
        );
        let hint = match paused {
            true => "Space: play    Left, Right: step    Up, Down: speed    Esc: leave",
            false => "Space: pause    Left, Right: seek    Up, Down: speed    Esc: leave",
        };
        cx.canvas.text(
            hint,
            panel.point(origin::BOTTOM) - vec2(0.0, 22.0),
            SMALL.color(MUTED).origin(origin::CENTRE),
        );
        cx.canvas.fade_since(mark, self.opacity);
    }
}
