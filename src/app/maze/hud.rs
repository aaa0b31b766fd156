//! What surrounds the board.

use std::f32::consts::TAU;

use super::figures::{Strip, draw_medal, time};
use super::lesson;
use crate::app::Context;
use crate::app::ui::prelude::*;
use crate::maze::level::{Action as Press, Colour, Level};
use crate::maze::physics::{BoardState, TICK_RATE, Tilt};
use crate::maze::rules::{GameState, LIVES, Medal, Status};
use crate::maze::runner::Counters;
use crate::maze::view::{colours, draw_ball, elements};
use crate::store::settings::TiltSource;

pub const HEADER_HEIGHT: f32 = 64.0;
pub const FOOTER_HEIGHT: f32 = 46.0;
const ICON: f32 = 38.0;
const DIAL_RADIUS: f32 = 17.0;
const TIMER: Vec2 = vec2(86.0, 9.0);

/// Grounds for the header and the footer, under which a large board slides.
pub fn bars(ui: &mut Ui, header: Rect, footer: Rect) {
    for (bar, edge) in [(header, BOTTOM), (footer, TOP)] {
        ui.rect(bar, NIGHT.alpha(0.7));
        ui.rect(bar.align(edge, vec2(bar.width(), 2.0)), AMBER);
    }
}

/// A dashed ring that shows where a ball of `radius` waits, however small the board is drawn.
pub fn ring(ui: &mut Ui, centre: Vec2, radius: f32) {
    const DASHES: u8 = 12;
    let radius = (2.1 * radius).max(18.0);
    let at = |dashes: f32| centre + Vec2::from_angle(dashes / f32::from(DASHES) * TAU) * radius;
    for (width, color, half) in [(6.0, NIGHT, 0.34), (3.0, AMBER, 0.29)] {
        for dash in (0..DASHES).map(f32::from) {
            ui.line(at(dash - half), at(dash + half), width, color);
        }
    }
}

/// The name, the clock, and what is left.
pub fn header(cx: &mut Context, room: Rect, caption: &str, level: &Level, state: &GameState) {
    let [names, clock, supplies] = room.columns([FILL, fixed(226.0), FILL]);
    let (mark, names) = names.split_left(16.0);
    (cx.ui).rounded_rect(mark.align(LEFT, vec2(5.0, 42.0)), 2.5, AMBER);
    (cx.ui).label(names, TOP_LEFT, caption, SMALL.color(PAPER).shadow());
    (cx.ui).label(names, BOTTOM_LEFT, &level.name, HEADING.shadow());
    let plate = clock.padded(0.0, 3.0);
    (cx.ui).rounded_rect(plate, plate.height() / 2.0, LIT);
    (cx.ui).rounded_rect(plate.inset(1.5), plate.height() / 2.0, NIGHT);
    let (dial, figures) = plate.split_left(plate.height());
    tilt_dial(&mut cx.ui, dial.centre(), &state.board);
    let is_waiting = state.status == Status::Ready;
    let style = TITLE.color(if is_waiting { MUTED } else { PAPER });
    let (ticks, at) = (time(state.ticks), figures.centre() - vec2(GAP, 0.0));
    (cx.ui).counter(format_args!("{ticks}"), at, style.origin(CENTRE));
    timers(&mut cx.ui, supplies.padded(GAP, 0.0), level, &state.board);

    let (mut strip, style) = (Strip::new(supplies, RIGHT), HEADING.shadow());
    if let Some(lives) = state.lives {
        strip.lives(cx, lives, LIVES, ICON);
    }
    for (icon, taken, count) in [
        (elements::large::KEY, &state.board.keys, level.keys.len()),
        (elements::large::GEM, &state.board.gems, level.gems.len()),
    ] {
        if count > 0 {
            let taken = taken.iter().filter(|&&taken| taken).count();
            strip.take(PADDING);
            strip.figure(&mut cx.ui, format_args!("{taken}/{count}"), style);
            strip.icon(cx, icon, 1.3 * ICON, Color::WHITE);
        }
    }
    if state.balls_left > 1 {
        strip.take(PADDING);
        strip.figure(&mut cx.ui, state.balls_left, style);
        let (at, skin) = (strip.take(ICON).centre(), &cx.art.skin);
        draw_ball(&mut cx.ui, skin, at, 0.38 * ICON, Vec2::ZERO, Color::WHITE);
    }
}

/// A bead that lies where the board is lowest.
fn tilt_dial(ui: &mut Ui, centre: Vec2, board: &BoardState) {
    ui.disc(centre, DIAL_RADIUS, LIT);
    ui.disc(centre, DIAL_RADIUS - 2.0, PANEL);
    ui.disc(centre, 2.0, MUTED);
    let lean = (board.lean / Tilt::FULL as f32).clamp_length_max(1.0);
    ui.disc(centre + lean * (DIAL_RADIUS - 7.0), 5.0, AMBER);
}

/// A bar for each colour that a timed switch is keeping on.
fn timers(ui: &mut Ui, room: Rect, level: &Level, board: &BoardState) {
    let running = Colour::ALL.into_iter().filter_map(|colour| {
        let longest = level.switches.iter().map(|switch| match switch.action {
            Press::For(seconds) if switch.colour == colour => seconds,
            _ => 0.0,
        });
        Some((
            colour,
            board.seconds_left(colour)? / longest.fold(0.0, f64::max),
        ))
    });
    let mut bar = Rect::at(room.min + vec2(0.0, 4.0), TIMER);
    for (colour, share) in running {
        let left = bar.split_left(TIMER.x * share.min(1.0) as f32).0;
        ui.rounded_rect(bar.inset(-1.5), TIMER.y, NIGHT.alpha(0.8));
        ui.rounded_rect(left, TIMER.y, colours::of(colour));
        bar = bar.moved(vec2(0.0, TIMER.y + 3.0));
    }
}

/// The hint before the start, and after it the times to beat.
pub fn footer(
    cx: &mut Context,
    room: Rect,
    device: TiltSource,
    can_pause: bool,
    level: &Level,
    state: &GameState,
    best: Option<u32>,
) {
    let style = BODY.shadow();
    if state.status == Status::Ready {
        let hint = Some(&*level.hint).filter(|hint| !hint.is_empty());
        let (hint, style) = (
            hint.unwrap_or(lesson::how_to_tilt(device)),
            BODY.color(AMBER),
        );
        let width = (cx.ui.measure(hint, style).x + 2.0 * PADDING).min(room.width());
        let plate = room.align(CENTRE, vec2(width, room.height() - 4.0));
        (cx.ui).rounded_rect(plate, plate.height() / 2.0, NIGHT.alpha(0.8));
        cx.ui.label(room, CENTRE, hint, style);
        return;
    }
    let buttons = match (device, can_pause) {
        (TiltSource::Pad, true) => "South button: physics  ·  Start: pause",
        (TiltSource::Pad, false) => "South button: physics  ·  Start: back",
        (_, true) => "Enter: physics  ·  Esc: pause",
        (_, false) => "Enter: physics  ·  Esc: back",
    };
    (cx.ui).label(room, RIGHT, buttons, SMALL.color(PAPER).shadow());
    let mut strip = Strip::new(room, LEFT);
    for (seconds, medal) in level.medals.into_iter().flatten().zip(Medal::ALL) {
        let (limit, mark) = ((seconds * f64::from(TICK_RATE)) as u32, cx.ui.mark());
        draw_medal(cx, medal, strip.take(42.0));
        strip.figure(&mut cx.ui, time(limit), style);
        strip.take(PADDING);
        let opacity = if state.ticks > limit { 0.3 } else { 1.0 };
        cx.ui.fade_since(mark, opacity);
    }
    if let Some(best) = best.map(time) {
        strip.figure(&mut cx.ui, format_args!("Best {best}"), style.color(TEAL));
    }
}

/// In place of the footer: how the physics thread is keeping time.
pub fn counters(ui: &mut Ui, room: Rect, counters: &Counters, state: &GameState) {
    let (rate, ticks, skipped) = (counters.rate, counters.ticks, counters.skipped);
    let late = counters.worst_lateness.as_secs_f64() * 1000.0;
    let [x, y] = state.board.tilt.sines().to_array();
    let normals = state.board.balls.iter().flat_map(|ball| ball.contacts);
    let contacts = normals.filter(|&normal| normal != Vec2::ZERO).count();
    let timing = format_args!(
        "{rate:.1} ticks a second  ·  {ticks} made, {skipped} skipped, the latest by {late:.1} ms"
    );
    let forces = format_args!("tilt {x:+.2}, {y:+.2}  ·  contacts {contacts}");
    let style = BODY.color(TEAL).shadow();
    ui.counter(timing, room.point(LEFT), style.origin(LEFT));
    ui.counter(forces, room.point(RIGHT), style.origin(RIGHT));
}
