//! Content that is taller than its room.

use super::theme::{MUTED, PAPER};
use crate::app::Context;
use crate::engine::sprite::{Rect, vec2};

const UNITS_PER_LINE: f32 = 64.0;
/// How far the focused widget is kept from the room's ends.
const LOOK_AHEAD: f32 = 56.0;
/// Leaves the focus ring unclipped.
const BLEED: f32 = 3.0;
const TRACK_WIDTH: f32 = 16.0;
const SHORTEST_THUMB: f32 = 24.0;

/// A scroll position that follows the wheel, its bar and the focus.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scroll {
    offset: f32,
    target: f32,
}

impl Scroll {
    /// Shows `content` clipped to `room`. It gets the `y` of its top, and returns its height.
    pub fn show(
        &mut self,
        cx: &mut Context,
        room: Rect,
        content: impl FnOnce(&mut Context, f32) -> f32,
    ) {
        let (space, first) = (cx.canvas.space(), cx.ui.focus.count);
        cx.canvas.clip(room.inset(-BLEED));
        let height = content(cx, room.min.y - self.offset);
        cx.canvas.set_space(space);

        if room.contains(space.to_units(cx.ui.pointer)) {
            self.target -= std::mem::take(&mut cx.ui.wheel) * UNITS_PER_LINE;
        }
        let focus = &mut cx.ui.focus;
        if let Some((index, place)) = focus.place
            && index == focus.index
            && (first..focus.count).contains(&index)
            && std::mem::take(&mut focus.stepped)
        {
            let [top, bottom] = [place.min, place.max]
                .map(|corner| space.to_units(corner).y - room.min.y + self.offset);
            self.target = self
                .target
                .max(bottom + LOOK_AHEAD - room.height())
                .min(top - LOOK_AHEAD);
        }
        let range = (height - room.height()).max(0.0);
        let length = (room.height() * room.height() / height).max(SHORTEST_THUMB);
        let track = Rect::new(room.max.x, room.min.y, TRACK_WIDTH, room.height());
        let is_held = (cx.ui.drag_start).is_some_and(|start| track.contains(space.to_units(start)));
        if is_held && range > 0.0 {
            let along = space.to_units(cx.ui.pointer).y - track.min.y - length / 2.0;
            self.target = range * along / (track.height() - length).max(1.0);
        }
        self.target = self.target.clamp(0.0, range);
        cx.ease(&mut self.offset, self.target);
        if range > 0.0 {
            let top = room.min.y + (room.height() - length) * (self.offset / range).min(1.0);
            cx.canvas.rounded_rect(
                Rect::at(vec2(room.max.x + 6.0, top), vec2(4.0, length)),
                2.0,
                if is_held { PAPER } else { MUTED.alpha(0.6) },
            );
        }
    }
}
