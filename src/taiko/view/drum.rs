//! The drum's lights, the combo on it and the press counters under it.

use super::ease::{fade, progress, slow_down};
use super::elements::{COMBO_FONT, COUNTER_FONT, DRUM_CENTRE, DRUM_RIM};
use super::lane::note_color;
use super::layout::{DRUM_WIDTH, LANE_HEIGHT, LANE_TOP, TARGET};
use super::numbers::Number;
use super::play_frame::PlayFrame;
use crate::engine::sprite::{Color, DrawList, Rect, Vec2, origin, vec2};
use crate::taiko::chart::Colour;
use crate::taiko::input::Key;
use crate::taiko::rules::EventKind;

const LIGHT_IN_MS: f32 = 80.0;
const LIGHT_HELD_MS: f32 = 100.0;
const LIGHT_OUT_MS: f32 = 50.0;
/// From this skin version on, the lights are as high as the panel.
const FULL_DRUM_VERSION: f32 = 2.1;
/// The top left corner of each key's light before that version.
const OLD_CORNERS: [Vec2; 4] = [
    vec2(13.0, 253.0),
    vec2(29.0, 266.0),
    vec2(86.0, 266.0),
    vec2(85.0, 253.0),
];
const COMBO_POP_MS: f32 = 120.0;
const COMBO_POP: f32 = 0.18;
const COMBO_MAX_WIDTH: f32 = 150.0;
const STABLE_COMBO_SCALE: f32 = 0.8;
const STABLE_COMBO_FOOT: f32 = 336.0;
const COUNTER_HEIGHT: f32 = 28.0;
const COUNTER_GAP: f32 = 4.0;
const COUNTER_COLOR: Color = Color::hex(0x14121f).alpha(0.85);

pub fn draw_lights(list: &mut DrawList, frame: &PlayFrame) {
    for key in Key::ALL {
        let element = match key.colour() {
            Colour::Don => DRUM_CENTRE,
            Colour::Kat => DRUM_RIM,
        };
        let corner = if frame.skin.ini_of(element).version < FULL_DRUM_VERSION {
            OLD_CORNERS[key as usize]
        } else {
            vec2(f32::from(key.hand() as u8) * DRUM_WIDTH / 2.0, LANE_TOP)
        };
        let light = frame
            .sprite(element, corner)
            .origin(origin::TOP_LEFT)
            .alpha(brightness(frame, key));
        let is_mirrored = matches!(key, Key::LeftRim | Key::RightCentre);
        list.push(if is_mirrored { light.flip_x() } else { light });
    }
}

/// A press takes the light up from wherever the press before it had left it.
fn brightness(frame: &PlayFrame, key: Key) -> f32 {
    let after = |from: f32, age: f32| {
        let rise = slow_down(progress(age, (LIGHT_IN_MS * (1.0 - from)).max(1.0)));
        (from + (1.0 - from) * rise) * fade(age - LIGHT_HELD_MS, LIGHT_OUT_MS)
    };
    let state = frame.play.key(key);
    state.last_press.map_or(0.0, |press| {
        let left = state
            .previous_press
            .map_or(0.0, |previous| after(0.0, (press - previous) as f32));
        after(left, frame.age(press))
    })
}

/// The press counters, in a row under the drum.
pub fn draw_counters(list: &mut DrawList, frame: &PlayFrame) {
    let pitch = (DRUM_WIDTH - COUNTER_GAP) / 4.0;
    for key in Key::ALL {
        let corner = vec2(f32::from(key as u8) * pitch, LANE_TOP + LANE_HEIGHT) + COUNTER_GAP;
        let cell = Rect::at(corner, vec2(pitch - COUNTER_GAP, COUNTER_HEIGHT));
        draw_counter(list, frame, key, cell);
    }
}

pub fn draw_combo(list: &mut DrawList, frame: &PlayFrame) {
    let combo = frame.play.tally().combo;
    if combo == 0 {
        return;
    }
    let mut recent = frame.events_within(COMBO_POP_MS).iter();
    let last_note = recent.rfind(|event| matches!(event.kind, EventKind::Note(_)));
    let pop = last_note.map_or(0.0, |event| {
        1.0 - slow_down(progress(frame.age(event.time), COMBO_POP_MS))
    });
    let growth = 1.0 + COMBO_POP * pop;
    let number = Number::new(frame.skin, COMBO_FONT)
        .scale(growth)
        .fit(COMBO_MAX_WIDTH * growth);
    let (number, y) = match frame.has_stable_hud() {
        true => (
            number
                .scale(STABLE_COMBO_SCALE / COMBO_FONT.scale)
                .origin(origin::BOTTOM),
            STABLE_COMBO_FOOT,
        ),
        false => (number, TARGET.y),
    };
    number.draw(list, format_args!("{combo}"), vec2(DRUM_WIDTH / 2.0, y));
}

pub fn draw_counter(list: &mut DrawList, frame: &PlayFrame, key: Key, cell: Rect) {
    let (stripe, face) = list.space().snap(cell).split_top(3.0);
    let color = note_color(key.colour());
    list.rect(stripe, color);
    list.rect(face, COUNTER_COLOR.mix(color, brightness(frame, key)));
    let number = Number::new(frame.skin, COUNTER_FONT).fit(face.width() - COUNTER_GAP);
    number.draw(
        list,
        format_args!("{}", frame.play.key(key).presses),
        face.centre(),
    );
}
