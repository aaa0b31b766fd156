//! Placing widgets: in a column, in a long list, and in a dialog.

use super::theme::{GAP, HEADING, MARGIN, NIGHT, PANEL, RADIUS, RAISED, ROW};
use super::{Action, Focus, Scroll};
use crate::app::Context;
use crate::engine::sprite::{Rect, Vec2, origin, vec2};
use crate::taiko::view::elements::sounds;

const DIALOG_HEADER: f32 = 68.0;
const DIALOG_PADDING: f32 = 24.0;

/// Hands out rectangles from the top down.
pub struct Column {
    /// Has no height; the next rectangle starts here.
    edge: Rect,
    top: f32,
}

impl Column {
    /// As wide as `room`, starting at the height `top`.
    pub fn new(room: Rect, top: f32) -> Self {
        Self {
            edge: Rect::new(room.min.x, top, room.width(), 0.0),
            top,
        }
    }

    /// The next `height` units, followed by the usual gap.
    pub fn take(&mut self, height: f32) -> Rect {
        let rect = Rect::at(self.edge.min, vec2(self.edge.width(), height));
        self.edge = self.edge.moved(vec2(0.0, height + GAP));
        rect
    }

    /// The room for the next widget.
    pub fn row(&mut self) -> Rect {
        self.take(ROW)
    }

    /// The height handed out so far.
    pub fn height(&self) -> f32 {
        (self.edge.min.y - self.top - GAP).max(0.0)
    }
}

/// Cell `index` of `count` equal ones side by side in `room`, with the usual gap between.
pub fn cell(room: Rect, index: usize, count: usize) -> Rect {
    let pitch = (room.width() + GAP) / count as f32;
    Rect::new(
        room.min.x + pitch * index as f32,
        room.min.y,
        pitch - GAP,
        room.height(),
    )
}

impl Scroll {
    /// Shows `count` rows of one widget each. `row` is called only for those in view and the
    /// focused one, so a list costs the same however long it is.
    pub fn list(
        &mut self,
        cx: &mut Context,
        room: Rect,
        count: usize,
        height: f32,
        mut row: impl FnMut(&mut Context, usize, Rect),
    ) {
        let pitch = height + GAP;
        self.show(cx, room, |cx, top| {
            let first = cx.ui.focus.count;
            let row_at = |y: f32| (((y - top) / pitch) as usize).min(count);
            let in_view = row_at(room.min.y)..row_at(room.max.y + pitch);
            let focused = (cx.ui.focus.index.checked_sub(first))
                .filter(|index| *index < count && !in_view.contains(index));
            for index in in_view.chain(focused) {
                cx.ui.focus.count = first + index;
                row(
                    cx,
                    index,
                    Rect::new(room.min.x, top + pitch * index as f32, room.width(), height),
                );
            }
            cx.ui.focus.count = first + count;
            pitch * count as f32 - GAP
        });
    }
}

/// Draws widgets that take neither input nor the focus, as behind a dialog.
pub fn inert(cx: &mut Context, draw: impl FnOnce(&mut Context)) {
    let ui = &mut cx.ui;
    let held = (
        ui.action.take(),
        ui.drag_start.take(),
        ui.wheel,
        ui.pointer_moved,
        ui.wants_text,
        ui.focus,
    );
    (ui.wheel, ui.pointer_moved, ui.focus) = (0.0, false, Focus::on(usize::MAX));
    draw(cx);
    let ui = &mut cx.ui;
    (
        ui.action,
        ui.drag_start,
        ui.wheel,
        ui.pointer_moved,
        ui.wants_text,
        ui.focus,
    ) = held;
}

/// Dims the screen and draws a box with a title. Returns the room in it, which is `size`; or
/// `None` if Escape or a click beside the box closes it.
pub fn dialog(cx: &mut Context, title: &str, size: Vec2) -> Option<Rect> {
    let frame = Rect::around(
        cx.screen.centre(),
        size + vec2(2.0 * DIALOG_PADDING, DIALOG_HEADER + DIALOG_PADDING),
    );
    cx.canvas.rect(cx.screen, NIGHT.alpha(0.72));
    cx.canvas
        .rounded_rect(frame.inset(-1.5), RADIUS + 7.5, RAISED);
    cx.canvas.rounded_rect(frame, RADIUS + 6.0, PANEL);
    let style = HEADING
        .origin(origin::LEFT)
        .fit(frame.width() - 2.0 * MARGIN);
    cx.canvas.text(
        title,
        frame.min + vec2(DIALOG_PADDING, DIALOG_HEADER / 2.0 + 2.0),
        style,
    );
    let space = cx.canvas.space();
    let closes = |action: &mut Action| match *action {
        Action::Click(pixel) => !frame.contains(space.to_units(pixel)),
        _ => *action == Action::Back,
    };
    if cx.ui.action.take_if(closes).is_some() {
        cx.play_sound(sounds::MENU_BACK);
        return None;
    }
    Some(Rect::at(
        frame.min + vec2(DIALOG_PADDING, DIALOG_HEADER),
        size,
    ))
}
