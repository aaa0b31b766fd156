//! Score, accuracy and progress, in the top right corner.

use std::f32::consts::{PI, TAU};

use crate::engine::sprite::{Color, DrawList, Image, Sprite, Vec2, origin, vec2};
use crate::taiko::rules::Summary;
use crate::taiko::view::ease::{progress, settle, slow_down};
use crate::taiko::view::elements::{ACCURACY_FONT, SCORE_FONT};
use crate::taiko::view::grades::grade_image;
use crate::taiko::view::numbers::{Number, percent};
use crate::taiko::view::play_frame::PlayFrame;

const MARGIN: f32 = 9.6;
const ROLL_UP_MS: f32 = 1000.0;
/// Above the accuracy.
const LAZER_ROW_GAP: f32 = 5.2;
const STABLE_ROW_GAP: f32 = 3.3;
/// From the pie's centre to an accuracy of four digits.
const STABLE_PIE_GAP: f32 = 38.4;
const GAIN_SCALE: f32 = 0.8;
const GAIN_MARGIN: f32 = 20.0;
const GAIN_COLOR: Color = Color::rgb(255, 0, 0);
/// A gain slides in from the left, stays until the next has arrived, and rises as it fades.
const GAIN_IN_MS: f32 = 60.0;
const GAIN_STAY_MS: f32 = 500.0;
const GAIN_OUT_MS: f32 = 100.0;
const GAIN_TRAVEL: f32 = 16.0;
const MAX_GAINS: usize = 3;
pub const PIE_GAP: f32 = 18.0;
pub const PIE_RADIUS: f32 = 16.5;
const PIE_RIM: f32 = 2.0;
const PIE_DONE: Color = Color::grey(0.85);
const PIE_WAITING: Color = Color::hex(0xadd64a);
const PIE_EMPTY: Color = Color::hex(0x1c1a2b);
/// The wait for the first object is shown from this long before it.
const WAIT_MS: f32 = 3000.0;
const GRADE_FADE_MS: f32 = 200.0;

/// Returns how far down they reach.
pub fn draw(list: &mut DrawList, frame: &PlayFrame) -> f32 {
    let is_stable = frame.has_stable_hud();
    let digits = frame.prepared.policies().looks.score_digits;
    let font = frame.skin.font(SCORE_FONT);
    // Stable takes the overlap off a number's last glyph too, which so juts out to the right.
    let overhang = if is_stable { font.overlap } else { 0.0 };
    let right = |margin: f32, scale: f32| frame.screen.x - margin + overhang * scale;
    let number = |font| {
        Number::new(frame.skin, font)
            .tabular()
            .origin(origin::TOP_RIGHT)
    };
    let corner = vec2(right(MARGIN, SCORE_FONT.scale), 0.0);
    let score = rolled_score(frame);
    let score = number(SCORE_FONT).draw(list, format_args!("{score:0digits$}"), corner);

    let gain_height = font.glyph('5').size.y * GAIN_SCALE;
    let gap = if is_stable {
        gain_height + STABLE_ROW_GAP
    } else {
        LAZER_ROW_GAP
    };
    let corner = vec2(right(MARGIN, ACCURACY_FONT.scale), score.max.y + gap);
    let accuracy = percent(frame.play.tally().accuracy());
    let accuracy = number(ACCURACY_FONT).draw(list, format_args!("{accuracy}"), corner);
    let pie = if is_stable {
        let gain = number(SCORE_FONT).scale(GAIN_SCALE / SCORE_FONT.scale);
        draw_gains(
            list,
            frame,
            gain,
            vec2(right(GAIN_MARGIN, GAIN_SCALE), score.max.y),
        );
        let advances = "55.55%"
            .chars()
            .map(|sign| font.glyph(sign).size.x - font.overlap);
        let left = frame.screen.x - MARGIN - advances.sum::<f32>() * ACCURACY_FONT.scale;
        vec2(left - STABLE_PIE_GAP, score.max.y + gain_height / 2.0)
    } else {
        accuracy.point(origin::LEFT) - vec2(PIE_GAP - MARGIN + PIE_RADIUS, 0.0)
    };
    draw_progress(list, frame, pie);
    draw_grade(list, frame, pie - vec2(PIE_RADIUS + PIE_GAP / 2.0, 0.0));
    accuracy.max.y
}

/// What the last hits added to the score, in red.
fn draw_gains(list: &mut DrawList, frame: &PlayFrame, number: Number, corner: Vec2) {
    let recent = frame.events_within(GAIN_STAY_MS + GAIN_OUT_MS);
    let recent = &recent[recent.len().saturating_sub(MAX_GAINS)..];
    let mut before = frame.event_before(recent).map_or(0, |event| event.score);
    for (index, event) in recent.iter().enumerate() {
        let gain = event
            .score
            .saturating_sub(std::mem::replace(&mut before, event.score));
        let age = frame.age(event.time);
        let replaced = recent
            .get(index + 1)
            .map_or(0.0, |next| frame.age(next.time));
        let gone = progress(replaced.max(age - GAIN_STAY_MS), GAIN_OUT_MS);
        if gain > 0 && gone < 1.0 {
            let come = slow_down(progress(age, GAIN_IN_MS));
            let number = number.tint(GAIN_COLOR.alpha(come * (1.0 - gone)));
            number.draw(
                list,
                format_args!("{gain}"),
                corner - GAIN_TRAVEL * vec2(1.0 - come, gone),
            );
        }
    }
}

/// The score, less the part of each recent gain that has not been counted up yet.
pub fn rolled_score(frame: &PlayFrame) -> u64 {
    let recent = frame.events_within(ROLL_UP_MS);
    let mut before = frame.event_before(recent).map_or(0, |event| event.score) as f64;
    let uncounted = recent.iter().map(|event| {
        let gain = event.score as f64 - std::mem::replace(&mut before, event.score as f64);
        gain * f64::from(1.0 - settle(progress(frame.age(event.time), ROLL_UP_MS)))
    });
    (frame.play.score() as f64 - uncounted.sum::<f64>()).round() as u64
}

/// From 0 at the first object to 1 at the end of the last.
pub fn share_played(frame: &PlayFrame) -> f32 {
    let (start, end) = (frame.prepared.start(), frame.prepared.end());
    progress(frame.age(start), ((end - start) as f32).max(1.0))
}

pub fn draw_progress(list: &mut DrawList, frame: &PlayFrame, centre: Vec2) {
    let start = frame.prepared.start();
    let (share, color) = if frame.now < start {
        (progress((start - frame.now) as f32, WAIT_MS), PIE_WAITING)
    } else {
        (share_played(frame), PIE_DONE)
    };
    let radius = PIE_RADIUS - 2.0 * PIE_RIM;
    let half = |angle: f32, radius: f32, color| {
        Sprite::new(*frame.shapes.half_disc, centre)
            .size(Vec2::splat(2.0 * radius))
            .rotation(angle)
            .tint(color)
    };
    list.disc(centre, PIE_RADIUS, Color::WHITE);
    list.disc(centre, PIE_RADIUS - PIE_RIM, PIE_EMPTY);
    list.push(half(0.0, radius, color));
    // The other half is turned to cover what is not done yet, or to add what is.
    list.push(if share < 0.5 {
        half(TAU * share, radius + PIE_RIM / 2.0, PIE_EMPTY)
    } else {
        half(TAU * share - PI, radius, color)
    });
}

/// In a break, the grade so far.
fn draw_grade(list: &mut DrawList, frame: &PlayFrame, position: Vec2) {
    if let Some(rest) = frame.rest {
        let alpha = progress(
            frame.age(rest.start).min((rest.end - frame.now) as f32),
            GRADE_FADE_MS,
        );
        let grade = Sprite::new(grade_so_far(frame), position);
        list.push(grade.origin(origin::RIGHT).alpha(alpha));
    }
}

/// Blank for an F.
pub fn grade_so_far(frame: &PlayFrame) -> Image {
    let summary = Summary {
        grade: frame.play.grade(),
        ..frame.play.summary()
    };
    let image = grade_image(summary.grade, summary.is_silver());
    image.map_or(Image::BLANK, |image| frame.skin.image(image.small))
}
