//! The parts that are bars and rows.

use crate::engine::skin::layout::Component;
use crate::engine::sprite::{Canvas, Color, Rect, TextStyle, Vec2, origin, vec2};
use crate::taiko::input::Key;
use crate::taiko::rules::EventKind;
use crate::taiko::view::drum;
use crate::taiko::view::grades::judgement_color;
use crate::taiko::view::hud::{health, score};
use crate::taiko::view::play_frame::PlayFrame;

const TRACK: Color = Color::BLACK.alpha(0.45);
const HEALTH_INSET: f32 = 8.0;
const HEALTH_THICKNESS: f32 = 8.0;
const HEALTH_GLOW: Color = Color::hex(0x7ed7fd).alpha(0.45);
const PROGRESS_HEIGHT: f32 = 34.0;
const PROGRESS_THICKNESS: f32 = 10.0;
const TIME: TextStyle = TextStyle::new(14.0).bold();
const DOT: f32 = 8.0;
/// How many of the last events are searched for judgements.
const MOST_EVENTS: usize = 256;
const KEY_IN_COLUMN: Vec2 = vec2(46.0, 46.0);
const KEY_IN_ROW: Vec2 = vec2(52.5, 45.0);
const KEY_GAP: f32 = 2.0;

/// A line's width is in units, or a share of the width of its `area`.
fn line_width(component: &Component, area: Rect) -> f32 {
    let width = component.size_or(Vec2::ONE).x;
    match component
        .switch("use_relative_size")
        .unwrap_or(width <= 1.0)
    {
        true => width * area.width(),
        false => width,
    }
}

/// The size of a health line's box, and the line within it.
pub fn health_line(component: &Component, area: Rect, top: f32) -> (Vec2, Rect) {
    let width = line_width(component, area);
    let height = 2.0 * top + HEALTH_THICKNESS + component.number("bar_height").unwrap_or(0.0);
    let length = (width - 2.0 * HEALTH_INSET).max(0.0);
    (
        vec2(width, height),
        Rect::new(HEALTH_INSET, top, length, HEALTH_THICKNESS),
    )
}

pub fn draw_health(
    canvas: &mut Canvas,
    frame: &PlayFrame,
    component: &Component,
    area: Rect,
    top: f32,
) -> Vec2 {
    let (size, line) = health_line(component, area, top);
    let filled = line
        .split_left(line.width() * health::eased_health(frame).0)
        .0;
    canvas.rounded_rect(line.inset(-2.0), HEALTH_THICKNESS, TRACK);
    if filled.width() >= 1.0 {
        canvas.rounded_rect(filled.inset(-2.0), HEALTH_THICKNESS, HEALTH_GLOW);
        canvas.rounded_rect(filled, HEALTH_THICKNESS, Color::WHITE);
    }
    health::draw_clear_line(canvas, frame, line);
    size
}

pub fn draw_progress(
    canvas: &mut Canvas,
    frame: &PlayFrame,
    component: &Component,
    area: Rect,
) -> Vec2 {
    let size = vec2(line_width(component, area), PROGRESS_HEIGHT);
    let line = Rect::at(Vec2::ZERO, size)
        .split_top(size.y - PROGRESS_THICKNESS)
        .1;
    let (share, color) = (score::share_played(frame), component.color("accent_colour"));
    let color = color.unwrap_or(Color::WHITE);
    canvas.rounded_rect(line, PROGRESS_THICKNESS, TRACK);
    canvas.rounded_rect(line.split_left(share * size.x).0, PROGRESS_THICKNESS, color);
    if component.switch("show_time").unwrap_or(true) {
        let length = (frame.prepared.end() - frame.prepared.start()) as f32 / 1000.0;
        for (share, side) in [(share, origin::TOP_LEFT), (1.0 - share, origin::TOP_RIGHT)] {
            let seconds = (share * length) as u32;
            let style = TIME.color(color).origin(side);
            canvas.counter(
                format_args!("{}:{:02}", seconds / 60, seconds % 60),
                side * size,
                style,
            );
        }
    }
    size
}

/// A column of the last judgements, newest first.
pub fn draw_dots(canvas: &mut Canvas, frame: &PlayFrame, component: &Component) -> Vec2 {
    let count = component
        .number("judgement_count")
        .unwrap_or(20.0)
        .clamp(1.0, 50.0);
    let gap = component
        .number("judgement_spacing")
        .unwrap_or(2.0)
        .clamp(0.0, 10.0);
    let is_square = component.number("judgement_shape") == Some(1.0);
    let events = frame.play.events().iter().rev().take(MOST_EVENTS);
    let judgements = events.filter_map(|event| match event.kind {
        EventKind::Note(judgement) => Some(judgement),
        _ => None,
    });
    for (index, judgement) in judgements.take(count as usize).enumerate() {
        let dot = Rect::new(0.0, index as f32 * (DOT + gap), DOT, DOT);
        match is_square {
            true => canvas.rect(dot, judgement_color(judgement)),
            false => canvas.disc(dot.centre(), DOT / 2.0, judgement_color(judgement)),
        }
    }
    vec2(DOT, count * (DOT + gap) - gap)
}

pub fn draw_keys(canvas: &mut Canvas, frame: &PlayFrame, is_column: bool) -> Vec2 {
    let (cell, way) = match is_column {
        true => (KEY_IN_COLUMN, Vec2::Y),
        false => (KEY_IN_ROW, Vec2::X),
    };
    let step = (cell + KEY_GAP) * way;
    for key in Key::ALL {
        drum::draw_counter(
            canvas,
            frame,
            key,
            Rect::at(step * f32::from(key as u8), cell),
        );
    }
    3.0 * step + cell
}
