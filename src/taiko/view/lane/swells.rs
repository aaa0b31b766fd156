//! Swells and balloons.

use std::f32::consts::PI;

use crate::engine::sprite::{DrawList, Sprite, Vec2, vec2};
use crate::taiko::chart::{Kind, Object};
use crate::taiko::rules::{EventKind, Outcome};
use crate::taiko::view::ease::{fade, progress, slow_down};
use crate::taiko::view::elements::{
    BALLOON_WARNING, LARGE_FONT, SWELL_CIRCLE, SWELL_DONE, SWELL_RING, SWELL_WARNING,
};
use crate::taiko::view::layout::TARGET;
use crate::taiko::view::numbers::Number;
use crate::taiko::view::play_frame::PlayFrame;

const CENTRE: Vec2 = vec2(TARGET.x + 250.0, TARGET.y + 100.0);
/// Where the centre is, and how large all is, if only the lane is seen.
const CENTRE_IN_LANE: Vec2 = vec2(CENTRE.x, TARGET.y - 10.0);
const SCALE_IN_LANE: f32 = 0.5;
const OPEN_MS: f32 = 200.0;
const WARNING_GROWTH: f32 = 2.0;
const CLOSE_MS: f32 = 300.0;
const RING_ALPHA: f32 = 0.8;
/// A press's push on the circle halves in this time.
const PUSH_HALF_LIFE_MS: f32 = 125.0;
const PUSH_MEMORY_MS: f32 = 10.0 * PUSH_HALF_LIFE_MS;
const PUSH_SCALE: f32 = 0.02;
const MAX_CIRCLE_SCALE: f32 = 0.94;
const COUNT_OFFSET: Vec2 = vec2(0.0, 130.0);
const COUNT_GROWTH: f32 = 0.6;
const CHEER_START: Vec2 = vec2(CENTRE.x, CENTRE.y - 40.0);
const CHEER_RISE: f32 = 144.0;
const CHEER_RISE_MS: f32 = 240.0;
const CHEER_START_SCALE: f32 = 0.4;
const CHEER_HELD_MS: f32 = 360.0;

fn warning(frame: &PlayFrame, swell: &Object, position: Vec2) -> Sprite {
    frame.sprite(
        if swell.kind == Kind::Balloon {
            BALLOON_WARNING
        } else {
            SWELL_WARNING
        },
        position,
    )
}

pub fn draw_approaching(list: &mut DrawList, frame: &PlayFrame, swell: &Object) {
    if frame.now < swell.time {
        list.push(warning(frame, swell, frame.position_of(swell)));
    }
}

pub fn is_running(frame: &PlayFrame, index: usize) -> bool {
    let object = &frame.prepared.objects()[index];
    matches!(object.kind, Kind::Swell | Kind::Balloon)
        && object.time <= frame.now
        && !matches!(frame.play.outcome(index), Outcome::Ended { .. })
}

/// Runs `draw`, which draws a swell that is under way or over, where there is room for that.
pub fn in_place(list: &mut DrawList, frame: &PlayFrame, draw: impl FnOnce(&mut DrawList)) {
    let outer = list.space();
    if frame.options.is_lane_only {
        list.transform(CENTRE_IN_LANE - CENTRE * SCALE_IN_LANE, SCALE_IN_LANE);
    }
    draw(list);
    list.set_space(outer);
}

pub fn draw_running(list: &mut DrawList, frame: &PlayFrame, index: usize) {
    let hits = match frame.play.outcome(index) {
        Outcome::Running { hits, .. } => hits,
        _ => 0,
    };
    draw_display(list, frame, index, hits, 1.0);
}

/// The swell that ended last, as it fades.
pub fn draw_ended(list: &mut DrawList, frame: &PlayFrame) {
    let mut recent = frame.events_within(CHEER_HELD_MS + CLOSE_MS).iter();
    let Some(end) =
        recent.rfind(|event| matches!(event.kind, EventKind::SwellDone | EventKind::SwellFailed))
    else {
        return;
    };
    let age = frame.age(end.time);
    draw_display(
        list,
        frame,
        end.object as usize,
        end.hits,
        1.0 - slow_down(progress(age, CLOSE_MS)),
    );
    if end.kind == EventKind::SwellDone {
        let risen = slow_down(progress(age, CHEER_RISE_MS));
        let cheer = frame.sprite(SWELL_DONE, CHEER_START - vec2(0.0, CHEER_RISE * risen));
        let scale = CHEER_START_SCALE + (1.0 - CHEER_START_SCALE) * risen;
        list.push(
            cheer
                .scale(scale)
                .alpha(fade(age - CHEER_HELD_MS, CLOSE_MS)),
        );
    }
}

fn draw_display(list: &mut DrawList, frame: &PlayFrame, index: usize, hits: u32, alpha: f32) {
    let swell = &frame.prepared.objects()[index];
    let opened = progress(frame.age(swell.time), OPEN_MS);
    let opening = warning(frame, swell, frame.target.lerp(CENTRE, opened))
        .scale(1.0 + WARNING_GROWTH * opened);
    list.push(opening.alpha((1.0 - opened) * alpha));

    let alpha = alpha * opened;
    let presses = frame
        .events_within(PUSH_MEMORY_MS)
        .iter()
        .filter(|event| event.object as usize == index && event.key.is_some());
    let push: f32 = presses
        .map(|press| (-frame.age(press.time) / PUSH_HALF_LIFE_MS).exp2())
        .sum();
    let scale = (SWELL_CIRCLE.scale + PUSH_SCALE * push).min(MAX_CIRCLE_SCALE);
    let circle = Sprite::new(frame.skin.image(SWELL_CIRCLE), CENTRE).scale(scale);
    list.push(
        circle
            .rotation(PI * ((hits % 2) as f32 - push))
            .alpha(alpha),
    );

    let time_left = fade(
        frame.age(swell.time),
        ((swell.end - swell.time) as f32).max(1.0),
    );
    list.push(
        frame
            .sprite(SWELL_RING, CENTRE)
            .scale(time_left)
            .alpha(RING_ALPHA * alpha),
    );

    let growth = 1.0 + COUNT_GROWTH * hits as f32 / swell.hits.max(1) as f32;
    let number = Number::new(frame.skin, LARGE_FONT)
        .scale(growth / LARGE_FONT.scale)
        .alpha(alpha);
    number.draw(
        list,
        format_args!("{}", swell.hits.saturating_sub(hits)),
        CENTRE + COUNT_OFFSET,
    );
}
