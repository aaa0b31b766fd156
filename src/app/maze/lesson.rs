//! How the device in hand tilts the board, as the first level shows it.

use std::f32::consts::FRAC_PI_4;

use crate::app::ui::prelude::*;
use crate::engine::sprite::{Image, Sprite};
use crate::maze::level::Level;
use crate::maze::physics::Tilt;
use crate::maze::rules::{GameState, Status};
use crate::store::settings::TiltSource;

pub const HEIGHT: f32 = 104.0;
const WIDTH: f32 = 800.0;
const KEY: f32 = 33.0;

pub fn how_to_tilt(device: TiltSource) -> &'static str {
    match device {
        TiltSource::Keys | TiltSource::Auto => "Hold the arrow keys or WASD to tilt the board.",
        TiltSource::Mouse => "Click, then move the mouse to tilt the board.",
        TiltSource::Pad => "Push the left stick or the D-pad to tilt the board.",
        TiltSource::Accelerometer => "Tilt the laptop, and the board tilts with it.",
    }
}

fn finer_points(device: TiltSource) -> &'static str {
    match device {
        TiltSource::Keys | TiltSource::Auto => "Shift tilts gently  ·  R restarts  ·  Esc pauses",
        TiltSource::Mouse => "Where you click is level  ·  The keys steer too  ·  Esc pauses",
        TiltSource::Pad => "A small push tilts gently  ·  Start pauses",
        TiltSource::Accelerometer => "C makes the way you hold it level  ·  Esc pauses",
    }
}

/// The device, which moves as the player moves it, and what to do with it.
pub fn draw(ui: &mut Ui, room: Rect, device: TiltSource, level: &Level, state: &GameState) {
    let plate = room.align(
        TOP,
        vec2(WIDTH.min(room.width()), room.height() - GAP / 2.0),
    );
    ui.rounded_rect(plate, RADIUS + 6.0, NIGHT.alpha(0.85));
    let (picture, words) = plate.padded(PADDING, GAP).split_left(134.0);
    let tilt = (state.board.tilt.sines() / Tilt::FULL).as_vec2();
    let centre = picture.centre() - vec2(GAP, 0.0);
    match device {
        TiltSource::Keys | TiltSource::Auto => keys(ui, centre, tilt),
        TiltSource::Mouse => mouse(ui, centre + tilt * vec2(24.0, 6.0)),
        TiltSource::Pad => pad(ui, centre, tilt),
        TiltSource::Accelerometer => laptop(ui, centre, tilt),
    }
    let aim = match state.status == Status::Ready && !level.hint.is_empty() {
        true => &level.hint,
        false => "To slow the ball, tilt the other way.",
    };
    ui.label(words, TOP_LEFT, how_to_tilt(device), BODY.bold());
    ui.label(words.moved(vec2(0.0, 2.0)), LEFT, aim, BODY.color(AMBER));
    ui.label(words, BOTTOM_LEFT, finer_points(device), SMALL);
}

fn keys(ui: &mut Ui, centre: Vec2, tilt: Vec2) {
    for way in [Vec2::NEG_Y, Vec2::NEG_X, Vec2::Y, Vec2::X] {
        let row = if way.y < 0.0 { -0.5 } else { 0.5 };
        let cap = Rect::around(
            centre + vec2(way.x, row) * (KEY + 4.0),
            vec2(KEY, KEY - 3.0),
        );
        let (face, sunk) = match way.dot(tilt) > 0.1 {
            true => (AMBER, 1.0),
            false => (PAPER, -2.0),
        };
        let top = cap.moved(vec2(0.0, sunk));
        ui.rounded_rect(cap.moved(vec2(0.0, 2.0)), 6.0, LIT);
        ui.rounded_rect(top, 6.0, face);
        let tip = top.centre() + way * 8.0;
        ui.line(tip - way * 16.0, tip, 2.5, NIGHT);
        for turn in [-FRAC_PI_4, FRAC_PI_4] {
            ui.line(
                tip - Vec2::from_angle(turn).rotate(way) * 8.5,
                tip,
                2.5,
                NIGHT,
            );
        }
    }
}

fn mouse(ui: &mut Ui, centre: Vec2) {
    let (body, space) = (Rect::around(centre, vec2(42.0, 62.0)), ui.space());
    ui.rounded_rect(body, 20.0, PAPER);
    ui.clip(Rect::at(body.min, vec2(21.0, 27.0)));
    ui.rounded_rect(body, 20.0, AMBER);
    ui.set_space(space);
    ui.rect(Rect::new(body.min.x, body.min.y + 26.0, 42.0, 2.0), NIGHT);
    ui.rect(Rect::new(centre.x - 1.0, body.min.y, 2.0, 27.0), NIGHT);
}

fn pad(ui: &mut Ui, centre: Vec2, tilt: Vec2) {
    ui.rounded_rect(
        Rect::around(centre - vec2(0.0, 6.0), vec2(104.0, 48.0)),
        22.0,
        PAPER,
    );
    for side in [-38.0, 38.0] {
        let grip = Rect::around(centre + vec2(side, 8.0), vec2(32.0, 50.0));
        ui.rounded_rect(grip, 16.0, PAPER);
    }
    let [stick, buttons] = [-26.0, 27.0].map(|side| centre + vec2(side, -6.0));
    ui.disc(stick, 17.0, NIGHT);
    ui.disc(stick + tilt * 7.0, 11.0, AMBER);
    for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        ui.disc(buttons + way * 10.0, 4.5, LIT);
    }
}

fn laptop(ui: &mut Ui, centre: Vec2, tilt: Vec2) {
    let turn = 0.3 * tilt.x;
    for (down, size, color) in [
        (-6.0, vec2(72.0, 48.0), PAPER),
        (-6.0, vec2(64.0, 40.0), LIT),
        (23.0, vec2(92.0, 7.0), AMBER),
    ] {
        let at = centre + Vec2::from_angle(turn).perp() * down;
        let part = Sprite::new(Image::WHITE, at).size(size);
        ui.push(part.rotation(turn).tint(color));
    }
}
