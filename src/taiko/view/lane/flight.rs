//! Notes that have been hit: lazer throws them in an arc, and stable at the health bar's tip.

use super::notes::{Head, Notes, note};
use crate::engine::sprite::{DrawList, Vec2, vec2};
use crate::taiko::chart::Colour;
use crate::taiko::rules::{Event, EventKind, Judgement, Mod};
use crate::taiko::view::ease::{fade, progress, slow_down, speed_up};
use crate::taiko::view::play_frame::PlayFrame;

const ARC_MS: f32 = 800.0;
const RISE: f32 = 200.0;
const RISE_MS: f32 = 300.0;
const FALL: f32 = 600.0;
const FALL_MS: f32 = 600.0;
const ARC_SHRINK: f32 = 0.2;
const TO_TIP_MS: f32 = 600.0;
/// A note is level with the bar after this share of its way, and fades as it runs along the bar.
const LEVEL_SHARE: f32 = 0.76;
const TIP_SHRINK: f32 = 0.68;
/// From this age on it belongs to the HUD, so that it lands on the bar and not under it.
const ARRIVING_MS: f32 = 150.0;

/// The hits among `events` that send a note off, each with that note's colour.
fn flights<'a>(
    frame: &'a PlayFrame,
    events: &'a [Event],
) -> impl DoubleEndedIterator<Item = (&'a Event, Colour)> {
    let is_shown = frame.options.flying_notes && !frame.has(Mod::Hidden);
    let events = if is_shown { events } else { &[] };
    events.iter().filter_map(|event| {
        let colour = match event.kind {
            EventKind::Note(Judgement::Miss) => None,
            EventKind::Note(_) => frame.prepared.objects()[event.object as usize].colour(),
            EventKind::RollHit(_) => event.key.map(|key| key.colour()),
            _ => None,
        };
        Some((event, colour?))
    })
}

/// Draws the notes that fly in an arc, or those that have just set off for the bar's `tip`.
pub fn draw_leaving(list: &mut DrawList, frame: &PlayFrame, notes: &Notes, tip: Option<Vec2>) {
    match tip {
        Some(tip) => flights(frame, frame.events_within(ARRIVING_MS))
            .for_each(|(event, colour)| notes.draw_head(list, to_tip(frame, event, colour, tip))),
        None => (flights(frame, frame.events_within(ARC_MS)).rev())
            .for_each(|(event, colour)| notes.draw_head(list, in_arc(frame, event, colour))),
    }
}

/// Draws the other notes that fly to the `tip`.
pub fn draw_arriving(list: &mut DrawList, frame: &PlayFrame, tip: Vec2) {
    let [all, leaving] = [TO_TIP_MS, ARRIVING_MS].map(|ms| frame.events_within(ms));
    let mut notes = None;
    for (event, colour) in flights(frame, &all[..all.len() - leaving.len()]) {
        let notes = notes.get_or_insert_with(|| Notes::new(frame));
        notes.draw_head(list, to_tip(frame, event, colour, tip));
    }
}

fn to_tip(frame: &PlayFrame, event: &Event, colour: Colour, tip: Vec2) -> Head {
    let object = &frame.prepared.objects()[event.object as usize];
    let way = slow_down(progress(frame.age(event.time), TO_TIP_MS));
    let position = frame.target + (tip - frame.target) * vec2(way, progress(way, LEVEL_SHARE));
    Head {
        scale: 1.0 - TIP_SHRINK * way,
        alpha: fade(way - LEVEL_SHARE, 1.0 - LEVEL_SHARE),
        ..note(object, colour, position)
    }
}

fn in_arc(frame: &PlayFrame, event: &Event, colour: Colour) -> Head {
    let object = &frame.prepared.objects()[event.object as usize];
    let place = match event.kind {
        EventKind::Note(_) if frame.looks_like_lazer() => object.place,
        _ => frame.chart.place_at(event.time.min(frame.now)),
    };
    let age = frame.age(event.time);
    let height = RISE * slow_down(progress(age, RISE_MS))
        - FALL * speed_up(progress(age - RISE_MS, FALL_MS));
    let position = frame.position(place, object.speed) - vec2(0.0, height);
    Head {
        scale: 1.0 - ARC_SHRINK * slow_down(progress(age, FALL_MS)),
        alpha: fade(age, ARC_MS),
        ..note(object, colour, position)
    }
}
