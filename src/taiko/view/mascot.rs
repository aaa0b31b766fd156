//! The drummer above the drum panel, and the flowers behind it.

use super::ease::{fade, progress, settle};
use super::elements::{FLOWERS, MASCOT_CLEAR, MASCOT_FAIL, MASCOT_IDLE, MASCOT_KIAI};
use super::layout::LANE_TOP;
use super::play_frame::PlayFrame;
use super::prompts;
use crate::engine::sprite::{DrawList, Image, Sprite, Vec2, origin, vec2};
use crate::taiko::rules::{Event, EventKind, Judgement};

const FEET: Vec2 = vec2(0.0, 256.0);
const MILESTONE_COMBO: u32 = 50;
const CLEAR_FRAMES: [usize; 15] = [0, 1, 2, 3, 4, 5, 6, 5, 6, 5, 4, 3, 2, 1, 0];
const CLEAR_FRAME_MS: f32 = 100.0;
const CLEAR_MS: f32 = CLEAR_FRAME_MS * CLEAR_FRAMES.len() as f32;
const FLOWERS_ROOT: Vec2 = vec2(130.0, LANE_TOP);
const FLOWERS_GROW_MS: f32 = 600.0;
const FLOWERS_FADE_MS: f32 = 300.0;

pub fn draw(list: &mut DrawList, frame: &PlayFrame) {
    if frame.options.is_lane_only {
        return;
    }
    draw_flowers(list, frame);
    let image = cheering(frame).unwrap_or_else(|| on_the_beat(frame));
    list.push(
        Sprite::new(image, FEET)
            .origin(origin::BOTTOM_LEFT)
            .scale(MASCOT_IDLE.scale),
    );
}

fn is_milestone(event: &Event) -> bool {
    matches!(
        event.kind,
        EventKind::Note(Judgement::Great | Judgement::Ok)
    ) && event.combo.is_multiple_of(MILESTONE_COMBO)
}

/// The frame of the cheer that is under way. Nothing interrupts a cheer, not even another.
fn cheering(frame: &PlayFrame) -> Option<Image> {
    let causes = (frame.events_within(PlayFrame::MEMORY_MS).iter())
        .filter(|event| is_milestone(event) || event.kind == EventKind::SwellDone);
    let age = (causes.map(|event| frame.age(event.time))).reduce(|running, next| {
        if running - next < CLEAR_MS {
            running
        } else {
            next
        }
    })?;
    let index = *CLEAR_FRAMES.get((age / CLEAR_FRAME_MS) as usize)?;
    let frames = frame.skin.frames(MASCOT_CLEAR);
    frames.get(index).or(frames.last()).copied()
}

fn on_the_beat(frame: &PlayFrame) -> Image {
    // Kiai is looked at once a beat, a hair after it so that rounding cannot hide its start.
    let last_beat = frame.now - f64::from(frame.beat_age()) + 1.0;
    let element = if frame.is_missing() || prompts::failed_break(frame).is_some() {
        MASCOT_FAIL
    } else if frame.chart.is_kiai(last_beat) {
        MASCOT_KIAI
    } else {
        MASCOT_IDLE
    };
    let count = frame.skin.frames(element).len().max(1);
    frame
        .skin
        .frame(element, frame.beat.index.rem_euclid(count as i64) as usize)
}

fn draw_flowers(list: &mut DrawList, frame: &PlayFrame) {
    let Some(event) = frame
        .events_within(CLEAR_MS)
        .iter()
        .rfind(|event| is_milestone(event))
    else {
        return;
    };
    let age = frame.age(event.time);
    let turn = (event.combo / MILESTONE_COMBO).saturating_sub(1);
    let sprite =
        Sprite::new(frame.skin.frame(FLOWERS, turn as usize), FLOWERS_ROOT).origin(origin::BOTTOM);
    let grown = settle(progress(age, FLOWERS_GROW_MS));
    list.push(
        sprite
            .scale(FLOWERS.scale * grown)
            .alpha(fade(age - CLEAR_MS + FLOWERS_FADE_MS, FLOWERS_FADE_MS)),
    );
}
