//! Drumrolls.

use super::notes::{Head, Notes};
use crate::engine::sprite::{Color, DrawList, Image, Sprite, Vec2, origin, vec2};
use crate::engine::time::SongTime;
use crate::taiko::chart::Object;
use crate::taiko::rules::EventKind;
use crate::taiko::view::ease::{fade, progress, settle};
use crate::taiko::view::elements::{BIG_NOTE, NOTE, ROLL_BODY, ROLL_END, ROLL_TICK, SCORE_FONT};
use crate::taiko::view::layout::{LANE_TOP, TARGET};
use crate::taiko::view::numbers::Number;
use crate::taiko::view::play_frame::PlayFrame;

const IDLE_COLOR: Color = Color::rgb(238, 170, 0);
const ENGAGED_COLOR: Color = Color::rgb(204, 102, 0);
const COLOR_STEPS: f32 = 5.0;
const COLOR_FADE_MS: f32 = 100.0;
/// Earlier ticks no longer bear on the colour.
const REMEMBERED_TICKS: usize = 32;
/// On a roll without ticks, a press colours it for this long.
const PRESS_MEMORY_MS: f32 = 600.0;
/// The height of a note's image that the body matches.
const NOTE_PIXELS: f32 = 128.0;
const END_FADE_MS: f32 = 100.0;
const TICK_FADE_MS: f32 = 200.0;
const TICK_GROWTH: f32 = 0.4;
const COUNT_MS: f32 = 1000.0;
const COUNT_FADE_MS: f32 = 200.0;
const COUNT_POSITION: Vec2 = vec2(TARGET.x + 24.0, LANE_TOP - 36.0);
const COUNT_POSITION_IN_LANE: Vec2 = vec2(TARGET.x + 160.0, LANE_TOP + 28.0);

/// The straight line through the target that a roll moves along.
struct Track {
    target: Vec2,
    direction: Vec2,
    /// Units per unit of place.
    speed: f64,
    place: f64,
    reach: f64,
}

impl Track {
    fn new(frame: &PlayFrame, roll: &Object) -> Self {
        Self {
            direction: roll.speed.normalize_or(Vec2::X),
            speed: f64::from(roll.speed.length() * frame.scroll_factor),
            target: frame.target,
            place: frame.place_for(roll),
            reach: f64::from(frame.reach()) * std::f64::consts::SQRT_2,
        }
    }

    /// How far along it `place` is, but no farther off screen than keeps a long body exact.
    fn distance(&self, place: f64) -> f32 {
        ((place - self.place) * self.speed).clamp(-self.reach, self.reach) as f32
    }

    fn point(&self, distance: f32) -> Vec2 {
        self.target + self.direction * distance
    }

    /// `image` laid along the track, with the middle of its left edge at `distance`.
    fn lay(&self, image: Image, distance: f32, size: Vec2) -> Sprite {
        let sprite = Sprite::new(image, self.point(distance)).size(size);
        if self.direction.y == 0.0 && self.direction.x < 0.0 {
            sprite.origin(origin::RIGHT).flip_x()
        } else {
            sprite
                .origin(origin::LEFT)
                .rotation(self.direction.to_angle())
        }
    }
}

pub fn draw(list: &mut DrawList, frame: &PlayFrame, notes: &Notes, index: usize, max_ticks: usize) {
    let roll = &frame.prepared.objects()[index];
    let track = Track::new(frame, roll);
    let (head, tail) = (track.distance(roll.place), track.distance(roll.end_place));
    let height = NOTE_PIXELS
        * if roll.strong {
            BIG_NOTE.scale
        } else {
            NOTE.scale
        };
    let tint = IDLE_COLOR.mix(ENGAGED_COLOR, engagement(frame, index) / COLOR_STEPS);
    let alpha = presence(frame, roll);
    let (body, cap) = (frame.skin.image(ROLL_BODY), frame.skin.image(ROLL_END));
    list.push(
        track
            .lay(cap, tail, cap.size * (height / cap.size.y))
            .tint(tint)
            .alpha(alpha),
    );
    list.push(
        track
            .lay(body, head, vec2(tail - head, height))
            .tint(tint)
            .alpha(alpha),
    );
    draw_ticks(list, frame, notes, index, &track, max_ticks);
    notes.draw_head(
        list,
        Head {
            alpha,
            ..Head::of(roll, track.point(head), tint)
        },
    );
}

/// From 1 down to 0 just after the roll has ended.
fn presence(frame: &PlayFrame, roll: &Object) -> f32 {
    fade(frame.age(roll.end), END_FADE_MS)
}

fn draw_ticks(
    list: &mut DrawList,
    frame: &PlayFrame,
    notes: &Notes,
    index: usize,
    track: &Track,
    limit: usize,
) {
    let (range, image) = (frame.prepared.ticks_of(index), frame.skin.image(ROLL_TICK));
    let ticks = &frame.prepared.ticks()[range.clone()];
    let alpha = presence(frame, &frame.prepared.objects()[index]);
    let gone = ticks.partition_point(|tick| tick.time < frame.now - f64::from(2.0 * TICK_FADE_MS));
    for (tick, id) in ticks[gone..].iter().zip(range.start + gone..).take(limit) {
        let distance = track.distance(tick.place);
        if distance >= track.reach as f32 {
            break;
        }
        let position = track.point(distance);
        let sprite =
            Sprite::new(image, position).alpha(alpha * notes.visibility(position, tick.place));
        list.push(
            match frame
                .play
                .tick_hit(id)
                .map(|time| progress(frame.age(time), TICK_FADE_MS))
            {
                Some(faded) => sprite
                    .scale(1.0 + TICK_GROWTH * settle(faded))
                    .alpha(1.0 - faded),
                None => sprite.alpha(fade(frame.age(tick.time) - TICK_FADE_MS, TICK_FADE_MS)),
            },
        );
    }
}

/// From 0 to [`COLOR_STEPS`]: a step up for each tick that was hit, and down for each that was not.
fn engagement(frame: &PlayFrame, index: usize) -> f32 {
    let range = frame.prepared.ticks_of(index);
    let ticks = &frame.prepared.ticks()[range.clone()];
    let weight = |time: SongTime| progress(frame.age(time), COLOR_FADE_MS);
    if ticks.is_empty() {
        let presses = frame
            .events_within(PRESS_MEMORY_MS)
            .iter()
            .filter(|event| event.object as usize == index);
        return presses
            .map(|press| weight(press.time) * fade(frame.age(press.time), PRESS_MEMORY_MS) * 2.0)
            .sum();
    }
    let passed = ticks.partition_point(|tick| tick.time <= frame.now);
    (passed.saturating_sub(REMEMBERED_TICKS)..passed).fold(0.0, |level: f32, tick| {
        let step = match (frame.play.tick_hit(range.start + tick), ticks.get(tick + 1)) {
            (Some(time), _) => weight(time),
            (None, Some(next)) => -weight(next.time),
            (None, None) => 0.0,
        };
        (level + step).clamp(0.0, COLOR_STEPS)
    })
}

/// Counts the presses on a roll that has no ticks to show them.
pub fn draw_count(list: &mut DrawList, frame: &PlayFrame) {
    let mut recent = frame.events_within(COUNT_MS).iter();
    if let Some(press) = recent.rfind(|event| event.kind == EventKind::RollHit(None)) {
        let age = frame.age(press.time);
        let number = Number::new(frame.skin, SCORE_FONT)
            .scale(1.0 + TICK_GROWTH * fade(age, COLOR_FADE_MS) / 2.0);
        let alpha = fade(age - COUNT_MS + COUNT_FADE_MS, COUNT_FADE_MS);
        let position = match frame.options.is_lane_only {
            true => COUNT_POSITION_IN_LANE,
            false => COUNT_POSITION,
        };
        (number.alpha(alpha)).draw(list, format_args!("{}", press.hits), position);
    }
}
