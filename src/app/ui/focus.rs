//! Which widget the keys go to, and what the user did to a widget.

use super::Action;
use crate::app::Context;
use crate::engine::input::KeyCode;
use crate::engine::sprite::Rect;
use crate::taiko::view::elements::sounds;

/// A place in a screen's order of widgets.
#[derive(Clone, Copy, Debug, Default)]
pub struct Focus {
    /// The focused widget, counting a frame's calls to [`interact`] from 0.
    pub index: usize,
    /// Whether the rims change the focused widget's value instead of moving on.
    pub editing: bool,
    /// The widgets so far in this frame.
    pub count: usize,
    /// Whether a key moved the focus in the last frame.
    pub(super) stepped: bool,
    /// The focused widget's number and its place in pixels, as last drawn.
    pub(super) place: Option<(usize, Rect)>,
}

impl Focus {
    /// On the widget numbered `index`.
    pub fn on(index: usize) -> Self {
        Self {
            index,
            stepped: true,
            ..Self::default()
        }
    }
}

/// What happened to a widget in this frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Response {
    /// It has the focus.
    pub focused: bool,
    /// The rims are changing its value.
    pub editing: bool,
    /// It was clicked or accepted.
    pub activated: bool,
    /// If it was clicked, how far across, from 0 to 1.
    pub clicked_at: Option<f32>,
    /// If a drag that began on it goes on, how far across the pointer is, from 0 to 1 within it.
    pub dragged_to: Option<f32>,
    /// Its value should go down (-1) or up (1).
    pub step: i32,
}

/// Makes `rect` the next widget in the focus order; drawing it is up to the caller.
///
/// A widget that `has_value` takes Left and Right, and the rims after a centre hit.
pub fn interact(cx: &mut Context, rect: Rect, has_value: bool) -> Response {
    let response = interact_silently(cx, rect, has_value);
    if response.activated {
        cx.play_sound(sounds::MENU_HIT);
    } else if response.step != 0 {
        cx.play_sound(sounds::MENU_CLICK);
    }
    response
}

/// [`interact`], for a widget that makes a sound of its own.
pub fn interact_silently(cx: &mut Context, rect: Rect, has_value: bool) -> Response {
    let space = cx.canvas.space();
    let pixels = Rect {
        min: space.to_pixels(rect.min),
        max: space.to_pixels(rect.max),
    };
    let covers = |point| pixels.intersection(space.clip).contains(point);
    let across = |x: f32| (x - pixels.min.x) / pixels.width();
    let ui = &mut cx.ui;
    let index = ui.focus.count;
    ui.focus.count += 1;

    let mut response = Response::default();
    if let Some(Action::Click(point)) = ui
        .action
        .take_if(|action| matches!(*action, Action::Click(point) if covers(point)))
    {
        (response.activated, response.clicked_at) = (true, Some(across(point.x)));
    }
    response.dragged_to = ui
        .drag_start
        .filter(|start| covers(*start))
        .map(|_| across(ui.pointer.x));
    let hovered = ui.pointer_moved && ui.drag_start.is_none() && covers(ui.pointer);
    if (hovered || response.activated) && ui.focus.index != index {
        (ui.focus.index, ui.focus.editing) = (index, false);
    }
    if ui.focus.index != index {
        return response;
    }

    ui.focus.place = Some((index, pixels));
    match ui.action.take() {
        Some(Action::Centre) if has_value => ui.focus.editing ^= true,
        Some(Action::Horizontal(step)) if has_value => response.step = step,
        Some(Action::Rim(step)) if has_value && ui.focus.editing => response.step = step,
        Some(Action::Accept | Action::Centre | Action::Key(KeyCode::Space)) => {
            response.activated = true
        }
        other => ui.action = other,
    }
    (response.focused, response.editing) = (true, ui.focus.editing);
    response
}

/// Moves the focus with the action that nothing took, and forgets this frame's input.
pub fn finish_frame(cx: &mut Context) {
    let ui = &mut cx.ui;
    let step = match ui.action.take() {
        Some(Action::Vertical(step) | Action::Horizontal(step) | Action::Rim(step)) => step,
        Some(Action::Key(KeyCode::Tab)) if ui.shift_held() => -1,
        Some(Action::Key(KeyCode::Tab)) => 1,
        _ => 0,
    };
    (ui.wheel, ui.pointer_moved, ui.action_modifiers) = (0.0, false, None);
    ui.typing = std::mem::take(&mut ui.wants_text);
    cx.window.set_text_input(ui.typing);
    let count = std::mem::take(&mut ui.focus.count);
    if count > 0 {
        let from = ui.focus.index.min(count - 1);
        ui.focus.index = (from + count).wrapping_add_signed(step as isize) % count;
        if ui.focus.index != from {
            (ui.focus.stepped, ui.focus.editing) = (true, false);
            cx.play_sound(sounds::MENU_CLICK);
        }
    }
}
