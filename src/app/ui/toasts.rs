//! Short messages that need no answer.

use std::io::Write;

use super::Action;
use super::theme::{BODY, GAP, MARGIN, PADDING, PANEL, RADIUS, RED, TEAL};
use crate::app::Context;
use crate::engine::files::text;
use crate::engine::input::KeyCode;
use crate::engine::sprite::{Color, Rect, origin, vec2};
use crate::store::settings::Percent;

const MOST_SHOWN: usize = 4;
const WIDEST: f32 = 640.0;
const FADE_SECONDS: f32 = 0.25;
const VOLUME_STEP: i32 = 5;

/// The messages on show, oldest first.
#[derive(Default)]
pub struct Toasts(Vec<Toast>);

struct Toast {
    text: String,
    accent: Color,
    seconds_left: f32,
}

impl Toasts {
    /// Shows news for a moment, in place of earlier news.
    pub fn tell(&mut self, text: String) {
        self.0.retain(|toast| toast.accent != TEAL);
        self.add(text, TEAL, 2.5);
    }

    /// Shows a fault for longer, and also writes it to standard error and the log.
    pub fn warn(&mut self, text: String) {
        tracing::warn!("{text}");
        _ = writeln!(std::io::stderr(), "velodon: {}", text::inert(&text));
        self.0.retain(|toast| toast.text != text);
        self.add(text, RED, 7.0);
    }

    /// Whether none is on show.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn add(&mut self, text: String, accent: Color, seconds_left: f32) {
        self.0
            .drain(..(self.0.len() + 1).saturating_sub(MOST_SHOWN));
        self.0.push(Toast {
            text,
            accent,
            seconds_left,
        });
    }
}

/// Turns the master volume up or down by `steps`, and shows it.
pub fn change_volume(cx: &mut Context, steps: i32) {
    let volume = Percent::new(cx.settings.audio.master.get() + steps * VOLUME_STEP);
    cx.settings
        .change(|settings| settings.audio.master = volume);
    cx.toasts.tell(format!("Volume {}%", volume.get()));
}

/// Has Up, Down, minus, plus and the wheel change the volume, as in a play.
pub fn steer_volume(cx: &mut Context) {
    match cx.ui.action.take() {
        Some(Action::Vertical(step)) => change_volume(cx, -step),
        Some(Action::Key(KeyCode::Minus)) => change_volume(cx, -1),
        Some(Action::Key(KeyCode::Equal)) => change_volume(cx, 1),
        other => cx.ui.action = other,
    }
    if cx.ui.wheel != 0.0 {
        change_volume(cx, cx.ui.wheel.signum() as i32);
    }
}

/// They hang from the top edge `in_menu`, where the buttons are below, and otherwise stand in the
/// bottom right corner, away from the lane.
pub fn draw_toasts(cx: &mut Context, in_menu: bool) {
    let style = BODY.wrap(WIDEST, 5);
    let (mut anchor, origin, direction) = match in_menu {
        true => (vec2(cx.screen.centre().x, PADDING), origin::TOP, 1.0),
        false => (
            cx.screen.max - vec2(MARGIN, 84.0),
            origin::BOTTOM_RIGHT,
            -1.0,
        ),
    };
    for toast in cx.toasts.0.iter_mut().rev() {
        let size =
            cx.canvas.measure(&toast.text, style) + vec2(2.0 * PADDING + 10.0, 1.5 * PADDING);
        let (rect, mark) = (Rect::at(anchor - size * origin, size), cx.canvas.mark());
        cx.canvas
            .rounded_rect(rect.inset(-1.5), RADIUS + 1.5, toast.accent);
        cx.canvas.rounded_rect(rect, RADIUS, PANEL);
        cx.canvas.disc(
            rect.min + vec2(PADDING - 2.0, 1.5 * PADDING + 1.0),
            4.0,
            toast.accent,
        );
        cx.canvas.text(
            &toast.text,
            rect.min + vec2(PADDING + 10.0, 0.75 * PADDING),
            style,
        );
        cx.canvas
            .fade_since(mark, (toast.seconds_left / FADE_SECONDS).min(1.0));
        anchor.y += (size.y + GAP) * direction;
        toast.seconds_left -= cx.step;
    }
    cx.toasts.0.retain(|toast| toast.seconds_left > 0.0);
}
