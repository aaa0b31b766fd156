//! The health bar, in both of osu!'s styles.

use crate::engine::skin::Skin;
use crate::engine::sprite::{Canvas, Color, Rect, Sprite, TextStyle, Vec2, origin, vec2};
use crate::taiko::view::ease::{progress, settle, slow_down};
use crate::taiko::view::elements::{
    HEALTH_CRITICAL, HEALTH_FILL, HEALTH_FRAME, HEALTH_LOW, HEALTH_MARKER, HEALTH_SAFE,
};
use crate::taiko::view::play_frame::PlayFrame;
use crate::taiko::view::prompts::looping_frame;

const NEW_CORNER: Vec2 = vec2(12.0, 12.5);
const OLD_CORNER: Vec2 = vec2(4.8, 16.0);
/// The height at which flying notes reach the bar.
const TIP_Y: f32 = 22.0;
const EASE_MS: f32 = 200.0;
const SAFE: f32 = 0.5;
const CRITICAL: f32 = 0.2;
const MARKER_SCALE: f32 = 0.8;
const MARKER_POP: f32 = 0.4;
const MARKER_POP_MS: f32 = 150.0;
const PASS_MARK_COLOR: Color = Color::hex(0xffd94a);
const TAG_COLOR: Color = Color::hex(0x14121f);
const PASS_MARK_WIDTH: f32 = 3.0;

pub fn draw(list: &mut Canvas, frame: &PlayFrame) {
    let (health, pop) = eased_health(frame);
    let is_new = is_new_style(frame.skin);
    let tint = if is_new { tint(health) } else { Color::WHITE };
    let fill = looping_frame(frame.skin, HEALTH_FILL, frame.now.ms());
    let full = Rect::at(fill_corner(is_new), fill.size);
    let filled = full.split_left(full.width() * health).0;

    list.push(
        frame
            .sprite(HEALTH_FRAME, Vec2::ZERO)
            .origin(origin::TOP_LEFT),
    );
    let outer = list.space();
    list.clip(filled);
    list.push(Sprite::fill(fill, full).tint(tint));
    list.set_space(outer);
    if !fill.is_blank() {
        draw_clear_line(list, frame, full);
    }

    let marker = match health {
        _ if is_new => frame.sprite(HEALTH_MARKER, filled.point(origin::RIGHT)),
        SAFE.. => frame.sprite(HEALTH_SAFE, filled.point(origin::TOP_RIGHT)),
        CRITICAL.. => frame.sprite(HEALTH_LOW, filled.point(origin::TOP_RIGHT)),
        _ => frame.sprite(HEALTH_CRITICAL, filled.point(origin::TOP_RIGHT)),
    };
    let marker = marker.scale(MARKER_SCALE + MARKER_POP * pop).tint(tint);
    list.push(if is_new && health >= SAFE {
        marker.additive()
    } else {
        marker
    });
}

fn fill_corner(is_new_style: bool) -> Vec2 {
    if is_new_style { NEW_CORNER } else { OLD_CORNER }
}

/// Where the fill ends.
pub fn tip(frame: &PlayFrame) -> Vec2 {
    let length = frame.skin.image(HEALTH_FILL).size.x * frame.play.tally().health as f32;
    vec2(fill_corner(is_new_style(frame.skin)).x + length, TIP_Y)
}

/// Under rules that mark it, a line across the `bar` where a play passes. A tag under the line
/// lights up while the play would.
pub fn draw_clear_line(canvas: &mut Canvas, frame: &PlayFrame, bar: Rect) {
    let is_marked = frame.prepared.policies().looks.marks_pass_line;
    let Some(pass) = is_marked.then(|| frame.prepared.clear_line()).flatten() else {
        return;
    };
    let (has_cleared, pass) = (frame.play.tally().health >= pass, pass as f32);
    let size = vec2(PASS_MARK_WIDTH, bar.height().min(24.0) + 10.0);
    let line = Rect::around(bar.point(vec2(pass, 0.5)), size);
    let (ground, ink) = match has_cleared {
        true => (PASS_MARK_COLOR, TAG_COLOR),
        false => (TAG_COLOR, PASS_MARK_COLOR),
    };
    let tag = Rect::around(
        line.point(origin::BOTTOM) + vec2(0.0, 9.0),
        vec2(56.0, 20.0),
    );
    canvas.rect(line, PASS_MARK_COLOR);
    canvas.rounded_rect(tag, 10.0, ground);
    let style = TextStyle::new(14.0).bold().origin(origin::CENTRE);
    canvas.text("Clear", tag.centre(), style.color(ink));
}

/// The style goes by whether the skin that has the frame has a marker too.
fn is_new_style(skin: &Skin) -> bool {
    skin.layer(HEALTH_FRAME)
        .is_some_and(|layer| skin.layer_has(layer, HEALTH_MARKER))
}

/// The health that the bar shows, and how much of the marker's pop is left.
pub fn eased_health(frame: &PlayFrame) -> (f32, f32) {
    let recent = frame.events_within(EASE_MS);
    let start = frame.prepared.gauge().start as f32;
    let mut before = frame
        .event_before(recent)
        .map_or(start, |event| event.health);
    let (mut shown, mut pop) = (before, 0.0);
    for event in recent {
        let change = event.health - std::mem::replace(&mut before, event.health);
        shown += change * settle(progress(frame.age(event.time), EASE_MS));
        if change > 0.0 {
            pop = 1.0 - slow_down(progress(frame.age(event.time), MARKER_POP_MS));
        }
    }
    (shown, pop)
}

fn tint(health: f32) -> Color {
    match health {
        CRITICAL.. => Color::WHITE.mix(Color::BLACK, (SAFE - health) / SAFE),
        _ => Color::BLACK.mix(Color::rgb(255, 0, 0), (CRITICAL - health) / CRITICAL),
    }
}
