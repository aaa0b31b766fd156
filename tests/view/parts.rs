//! The background, the playfield and the HUD, drawn apart.

use velodon::engine::sprite::{Canvas, Image, Instance, Rect, Vec2, vec2};
use velodon::taiko::view::elements::NOTE;
use velodon::taiko::view::layout::{TARGET, screen_around_lane};
use velodon::taiko::view::{Moment, View};

use crate::rig::*;

/// Replaces the rig's frame with what `draw` makes of its play at 2000 ms, when a don is due.
fn drawn(draw: impl FnOnce(&mut View, &mut Canvas, Moment)) -> Rig {
    let mut rig = Rig::new(&osu("", &stream(1000, 500, 8), ""), "");
    rig.options.flying_notes = false;
    rig.at(1999.9).canvas.begin(WIDE);
    let moment = Moment {
        play: &rig.play,
        now: ms(2000),
        skin: &rig.assets.installed.skin,
        options: &rig.options,
        counter_data: None,
    };
    draw(&mut rig.view, &mut rig.canvas, moment);
    rig
}

fn whole() -> Rect {
    Rect::at(Vec2::ZERO, WIDE.as_vec2())
}

fn is_within(sprite: &Instance, area: Rect) -> bool {
    let area = area.inset(-1.0);
    area.contains(sprite.rect.min) && area.contains(sprite.rect.max)
}

#[test]
fn the_three_parts_together_are_the_whole_picture() {
    let all = drawn(|view, canvas, moment| view.draw_all(canvas, moment, Image::BLANK));
    let parts = drawn(|view, canvas, moment| {
        view.draw_background(canvas, moment, Image::BLANK);
        view.draw_playfield(canvas, whole(), moment);
        view.draw_hud(canvas, whole(), moment);
    });
    let rects = |rig: &Rig| Vec::from_iter(rig.canvas.instances().map(|sprite| sprite.rect));
    assert_eq!(rects(&all), rects(&parts));
}

#[test]
fn the_playfield_and_the_hud_each_go_into_their_own_rectangle() {
    let quarter = |x, y| Rect::new(x, y, 683.0, 384.0);
    let (field, figures) = (quarter(683.0, 384.0), quarter(0.0, 0.0));
    let rig = drawn(|view, canvas, moment| view.draw_playfield(canvas, field, moment));
    let due = field.min + TARGET / 2.0;
    assert!(rig.centres(NOTE).iter().any(|at| at.distance(due) < 1.0));
    assert!(rig.sprites(NOTE).iter().all(|note| is_within(note, field)));

    let rig = drawn(|view, canvas, moment| view.draw_hud(canvas, figures, moment));
    assert!(!rig.canvas.is_empty() && rig.sprites(NOTE).is_empty());
    assert!(rig.canvas.instances().all(|part| is_within(part, figures)));
}

#[test]
fn a_lane_can_fill_a_strip() {
    let strip = Rect::new(0.0, 600.0, 1366.0, 100.0);
    let rig = drawn(|view, canvas, moment| {
        canvas.clip(strip);
        view.draw_playfield(canvas, screen_around_lane(strip), moment);
    });
    let due = vec2(TARGET.x / 2.0, strip.centre().y);
    assert!(rig.centres(NOTE).iter().any(|at| at.distance(due) < 1.0));
    assert!(rig.sprites(NOTE).iter().all(|note| is_within(note, strip)));
}
