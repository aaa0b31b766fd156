//! Buttons, switches, sliders and choices.

use std::ops::RangeInclusive;

use super::theme::{AMBER, BODY, LIT, MUTED, NIGHT, PADDING, PAPER, RADIUS, RAISED, RED, TEAL};
use super::{Response, interact};
use crate::app::Context;
use crate::engine::sprite::{Color, Rect, origin, vec2};

/// The share of a row's width that its value takes.
const VALUE_SHARE: f32 = 0.5;
/// In a narrower row the value takes all that the label leaves.
const NARROW_ROW: f32 = 480.0;
/// The room for a slider's figure, and for a choice's arrow.
const FIGURE_WIDTH: f32 = 88.0;
const ARROW_WIDTH: f32 = 26.0;

pub(super) fn plate(cx: &mut Context, rect: Rect, response: Response, color: Color) {
    if response.focused {
        cx.canvas.rounded_rect(
            rect.inset(-2.5),
            RADIUS + 2.5,
            if response.editing { TEAL } else { AMBER },
        );
    }
    cx.canvas.rounded_rect(rect, RADIUS, color);
}

/// An empty row that takes the focus, for the caller to draw on. See [`interact`] for `has_value`.
pub fn row(cx: &mut Context, rect: Rect, has_value: bool) -> Response {
    let response = interact(cx, rect, has_value);
    plate(
        cx,
        rect,
        response,
        if response.focused { LIT } else { RAISED },
    );
    response
}

/// A row with a label on its left. Also returns the room for a value on its right.
fn labelled_row(cx: &mut Context, rect: Rect, label: &str, has_value: bool) -> (Response, Rect) {
    let response = row(cx, rect, has_value);
    let inner = Rect {
        min: rect.min + vec2(PADDING, 0.0),
        max: rect.max - vec2(PADDING, 0.0),
    };
    let (left, right) = inner.split_left(if label.is_empty() {
        0.0
    } else if rect.width() < NARROW_ROW {
        (cx.canvas.measure(label, BODY).x + PADDING + 2.0).min(inner.width() * (1.0 - VALUE_SHARE))
    } else {
        inner.width() * (1.0 - VALUE_SHARE)
    });
    let room = if has_value {
        left.width() - PADDING
    } else {
        inner.width() - 64.0
    };
    cx.canvas.text(
        label,
        left.point(origin::LEFT),
        BODY.origin(origin::LEFT).fit(room),
    );
    (response, right)
}

fn caption(cx: &mut Context, rect: Rect, label: &str) {
    cx.canvas.text(
        label,
        rect.centre(),
        BODY.bold()
            .origin(origin::CENTRE)
            .fit(rect.width() - PADDING),
    );
}

/// Returns whether it was pressed.
pub fn button(cx: &mut Context, rect: Rect, label: &str) -> bool {
    let response = row(cx, rect, false);
    caption(cx, rect, label);
    response.activated
}

/// A screen's main button. Returns whether it was pressed.
pub fn primary_button(cx: &mut Context, rect: Rect, label: &str) -> bool {
    let response = interact(cx, rect, false);
    plate(
        cx,
        rect,
        response,
        RED.mix(NIGHT, if response.focused { 0.0 } else { 0.2 }),
    );
    caption(cx, rect, label);
    response.activated
}

/// A switch. Returns its new state when it is flipped.
pub fn toggle(cx: &mut Context, rect: Rect, label: &str, on: bool) -> Option<bool> {
    let (response, room) = labelled_row(cx, rect, label, false);
    let track = Rect::around(
        room.point(origin::RIGHT) - vec2(26.0, 0.0),
        vec2(52.0, 28.0),
    );
    cx.canvas
        .rounded_rect(track, 14.0, if on { TEAL } else { NIGHT });
    let knob = track.centre() + vec2(if on { 12.0 } else { -12.0 }, 0.0);
    cx.canvas.disc(knob, 10.0, if on { PAPER } else { MUTED });
    response.activated.then_some(!on)
}

/// A number in `range` that moves in steps of `step` and reads as `figure`. Returns a new value.
pub fn slider(
    cx: &mut Context,
    rect: Rect,
    label: &str,
    value: f64,
    (range, step): (RangeInclusive<f64>, f64),
    figure: &str,
) -> Option<f64> {
    let (response, room) = labelled_row(cx, rect, label, true);
    let (low, high) = range.into_inner();
    let track = Rect::new(
        room.min.x,
        room.centre().y - 3.0,
        room.width() - FIGURE_WIDTH,
        6.0,
    );
    let share = ((value - low) / (high - low)).clamp(0.0, 1.0) as f32;
    super::progress_bar(cx, track, share);
    cx.canvas.disc(track.point(vec2(share, 0.5)), 9.0, PAPER);
    let style = BODY
        .bold()
        .color(AMBER)
        .origin(origin::RIGHT)
        .fit(FIGURE_WIDTH - 10.0);
    cx.canvas.text(figure, room.point(origin::RIGHT), style);

    let x = response
        .dragged_to
        .or(response.clicked_at)
        .map(|across| rect.point(vec2(across, 0.0)).x);
    let grabbed = cx
        .ui
        .drag_start
        .map(|start| cx.canvas.space().to_units(start).x)
        .or(x);
    let wanted = match x.filter(|_| {
        grabbed.is_some_and(|x| (track.min.x - PADDING..track.max.x + PADDING).contains(&x))
    }) {
        Some(x) => low + (high - low) * f64::from((x - track.min.x) / track.width()),
        None if response.step != 0 => value + f64::from(response.step) * step,
        None => return None,
    };
    Some(((wanted / step).round() * step).clamp(low, high)).filter(|new| *new != value)
}

/// One of `count` options, the chosen one reading as `name`. Returns a newly chosen index.
pub fn choice(
    cx: &mut Context,
    rect: Rect,
    label: &str,
    chosen: usize,
    count: usize,
    name: &str,
) -> Option<usize> {
    let (response, room) = labelled_row(cx, rect, label, true);
    let style = BODY
        .bold()
        .color(AMBER)
        .origin(origin::CENTRE)
        .fit(room.width() - 2.0 * ARROW_WIDTH);
    cx.canvas.text(name, room.centre(), style);
    let color = if count > 1 && response.focused {
        PAPER
    } else {
        MUTED.alpha(0.6)
    };
    for (tip, side) in [
        (room.point(origin::LEFT), 1.0),
        (room.point(origin::RIGHT), -1.0),
    ] {
        for rise in [-7.0, 7.0] {
            cx.canvas
                .line(tip, tip + vec2(7.0 * side, rise), 2.5, color);
        }
    }
    let on_left_arrow = |across| {
        (room.min.x - PADDING..room.min.x + 2.0 * ARROW_WIDTH)
            .contains(&rect.point(vec2(across, 0.0)).x)
    };
    let step = if response.clicked_at.is_some_and(on_left_arrow) {
        -1
    } else {
        response.step + i32::from(response.activated)
    };
    (step != 0 && count > 1).then(|| (chosen + count).wrapping_add_signed(step as isize) % count)
}
