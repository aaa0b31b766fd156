//! Short messages that need no answer.

use std::io::Write;

use super::headline::headline;
use super::state::Ui;
use super::theme::{AMBER, BODY, GAP, MARGIN, PADDING, PANEL, RADIUS, RED, SMALL, TEAL};
use crate::engine::files::text;
use crate::engine::sprite::{Color, Rect, TextStyle, Vec2, origin, vec2};

/// No more fit above the home screen's logo.
const MOST_SHOWN: usize = 2;
const MOST_REMEMBERED: usize = 4;
const WIDEST: f32 = 860.0;
const HEADER: f32 = 34.0;
const LINE: TextStyle = TextStyle { size: 17.0, ..BODY };
const MOST_LINES: u16 = 6;
const FADE_SECONDS: f32 = 0.25;
const NEWS_SECONDS: f32 = 2.5;
const FAULT_SECONDS: f32 = 7.0;
const ADVICE_SECONDS: f32 = 12.0;
const DETAILS_SECONDS: f32 = 30.0;

/// Where a screen has room for messages.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ToastPlace {
    /// They hang from the middle of the top edge.
    Top,
    /// The newest hangs there, and the others wait until it has gone.
    TopAlone,
    /// They stand in the bottom right corner.
    Corner,
    /// They stand at the right edge, above this height.
    RightAbove(f32),
}

/// The messages on show, and the last faults in full.
#[derive(Default)]
pub struct Toasts {
    /// Oldest first.
    shown: Vec<Toast>,
    /// The whole messages, oldest first.
    faults: Vec<String>,
    /// How much longer those are shown in place of the toasts.
    details_seconds: f32,
    /// The pixels on which a click opens or closes the details.
    clickable: Vec<Rect>,
}

struct Toast {
    line: String,
    accent: Color,
    has_details: bool,
    seconds_left: f32,
}

impl Toasts {
    /// Shows news for a moment, in place of earlier news.
    pub fn tell(&mut self, news: impl ToString) {
        self.shown.retain(|toast| toast.accent != TEAL);
        self.add(Toast {
            line: news.to_string(),
            accent: TEAL,
            has_details: false,
            seconds_left: NEWS_SECONDS,
        });
    }

    /// Shows something that the player should act on, for long enough to read it twice.
    pub fn advise(&mut self, advice: impl ToString) {
        self.add(Toast {
            line: advice.to_string(),
            accent: AMBER,
            has_details: false,
            seconds_left: ADVICE_SECONDS,
        });
    }

    /// Shows the gist of a fault for longer. The whole message is in the
    /// [details](Self::toggle_details), and is also written to standard error and the log.
    pub fn warn(&mut self, fault: impl ToString) {
        let message = fault.to_string();
        tracing::warn!("{message}");
        _ = writeln!(std::io::stderr(), "velodon: {}", text::inert(&message));
        let line = headline(&message);
        self.shown.retain(|toast| toast.line != line);
        self.add(Toast {
            has_details: line != message,
            line,
            accent: RED,
            seconds_left: FAULT_SECONDS,
        });
        let details = message.replace('`', "\"");
        self.faults.retain(|known| *known != details);
        push_bounded(&mut self.faults, details, MOST_REMEMBERED);
    }

    fn add(&mut self, toast: Toast) {
        push_bounded(&mut self.shown, toast, MOST_SHOWN);
    }

    /// Shows the last few faults in full, or puts them away again.
    pub fn toggle_details(&mut self) {
        self.shown.clear();
        if self.faults.is_empty() {
            self.tell("Nothing has gone wrong.");
        } else if std::mem::take(&mut self.details_seconds) <= 0.0 {
            self.details_seconds = DETAILS_SECONDS;
        }
    }

    /// Opens or closes the details if `pixel` is on them or on a fault that has some. Returns
    /// whether it was.
    pub fn click(&mut self, pixel: Vec2) -> bool {
        let is_hit = self.clickable.iter().any(|place| place.contains(pixel));
        if is_hit {
            self.toggle_details();
        }
        is_hit
    }

    /// Whether none is on show.
    pub fn is_empty(&self) -> bool {
        self.shown.is_empty() && self.details_seconds <= 0.0
    }

    /// Draws them, and lets their time pass.
    pub fn draw(&mut self, ui: &mut Ui, place: ToastPlace) {
        self.clickable.clear();
        if self.details_seconds > 0.0 {
            self.details_seconds -= ui.step;
            let panel = draw_details(ui, &self.faults, self.details_seconds);
            return self.clickable.push(in_pixels(ui, panel));
        }
        let (right, width) = (ui.screen.max.x, ui.screen.width());
        let (mut anchor, origin, width) = match place {
            ToastPlace::Top | ToastPlace::TopAlone => {
                (vec2(right / 2.0, GAP), origin::TOP, width - 2.0 * MARGIN)
            }
            ToastPlace::Corner => (
                ui.screen.max - vec2(MARGIN, 84.0),
                origin::BOTTOM_RIGHT,
                width - 2.0 * MARGIN,
            ),
            ToastPlace::RightAbove(y) => (vec2(right, y) - GAP, origin::BOTTOM_RIGHT, 0.72 * width),
        };
        let most = match place {
            ToastPlace::TopAlone => 1,
            _ => usize::MAX,
        };
        for toast in self.shown.iter_mut().rev().take(most) {
            let rect = toast.draw(ui, anchor, origin, width.min(WIDEST));
            (self.clickable).extend(toast.has_details.then(|| in_pixels(ui, rect)));
            anchor.y += (rect.height() + GAP * 0.75) * (1.0 - 2.0 * origin.y);
            toast.seconds_left -= ui.step;
        }
        self.shown.retain(|toast| toast.seconds_left > 0.0);
    }
}

impl Toast {
    /// Puts its point `origin` at `anchor`, and returns where that is.
    fn draw(&mut self, ui: &mut Ui, anchor: Vec2, origin: Vec2, widest: f32) -> Rect {
        const HINT: &str = "F10: details";
        let (indent, hint_width) = (26.0, ui.measure(HINT, SMALL).x + PADDING);
        let room = widest - indent - PADDING;
        self.has_details |= self.accent == RED && ui.measure(&self.line, LINE).x > room;
        let hint_width = f32::from(self.has_details) * hint_width;
        // Only a fault has the details to fall back on.
        let lines = if self.accent == RED { 1 } else { MOST_LINES };
        let style = LINE.origin(origin::LEFT).wrap(room - hint_width, lines);
        let size = ui.measure(&self.line, style) + vec2(indent + hint_width + PADDING, 1.5 * GAP);
        let (rect, mark) = (Rect::at(anchor - size * origin, size), ui.mark());
        draw_plate(ui, rect, self.accent);
        let left = rect.point(origin::LEFT);
        ui.disc(left + vec2(14.0, 0.0), 4.0, self.accent);
        ui.text(&self.line, left + vec2(indent, 0.0), style);
        if self.has_details {
            let right = rect.point(origin::RIGHT) - vec2(PADDING, 0.0);
            ui.text(HINT, right, SMALL.origin(origin::RIGHT));
        }
        ui.fade_since(mark, (self.seconds_left / FADE_SECONDS).min(1.0));
        rect
    }
}

/// Lists `faults`, the newest on top. Returns where.
fn draw_details(ui: &mut Ui, faults: &[String], seconds_left: f32) -> Rect {
    let style = LINE.wrap(WIDEST - 2.0 * PADDING, MOST_LINES);
    let heights = faults.iter().map(|fault| ui.measure(fault, style).y + GAP);
    let height = heights.sum::<f32>() + HEADER + PADDING + GAP;
    let corner = vec2(ui.screen.centre().x - WIDEST / 2.0, GAP);
    let (panel, mark) = (Rect::at(corner, vec2(WIDEST, height)), ui.mark());
    draw_plate(ui, panel, RED);
    let (header, list) = panel.inset(PADDING).split_top(HEADER);
    ui.label(header, origin::TOP_LEFT, "What went wrong", BODY.bold());
    ui.label(header, origin::TOP_RIGHT, "F10: close", SMALL);
    let mut pen = list.min;
    for fault in faults.iter().rev() {
        pen.y += ui.text(fault, pen, style).y + GAP;
    }
    ui.fade_since(mark, (seconds_left / FADE_SECONDS).clamp(0.0, 1.0));
    panel
}

fn draw_plate(ui: &mut Ui, rect: Rect, accent: Color) {
    ui.rounded_rect(rect.inset(-1.5), RADIUS + 1.5, accent);
    ui.rounded_rect(rect, RADIUS, PANEL);
}

fn in_pixels(ui: &Ui, rect: Rect) -> Rect {
    Rect {
        min: ui.space().to_pixels(rect.min),
        max: ui.space().to_pixels(rect.max),
    }
}

fn push_bounded<T>(list: &mut Vec<T>, item: T, most: usize) {
    list.drain(..(list.len() + 1).saturating_sub(most));
    list.push(item);
}
