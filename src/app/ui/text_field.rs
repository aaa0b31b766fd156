//! A line of text that is typed into, with a caret, a selection and the clipboard.

use super::caret::{self, Caret, Motion};
use super::controls::plate;
use super::theme::{AMBER, BODY, LIT, MUTED, NIGHT, PADDING};
use super::{Action, Ui, interact};
use crate::app::Context;
use crate::engine::input::KeyCode;
use crate::engine::sprite::{Rect, TextStyle, origin, vec2};

const STYLE: TextStyle = BODY.origin(origin::LEFT);
const CARET_HEIGHT: f32 = 24.0;
const BLINK_MS: f64 = 1000.0;
/// The share of a blink in which the caret shows.
const LIT_SHARE: f64 = 0.6;

/// The state of the one field that is being typed into.
#[derive(Default)]
pub(super) struct Editor {
    /// The text that the caret is in. Any other gets a caret at its end.
    text: String,
    caret: Caret,
    /// How many units of the text are out of view on the left.
    hidden: f32,
    /// The caret as last drawn, and since when it has stood there.
    still: (Caret, f64),
}

impl Editor {
    fn attach(&mut self, text: &str) -> &mut Caret {
        if self.text != text {
            (self.text, self.caret) = (text.into(), Caret::at_end(text));
        }
        &mut self.caret
    }
}

impl Ui {
    /// Asks for text input, and applies this frame's editing to `text`. Returns whether it changed.
    pub fn edit(&mut self, text: &mut String) -> bool {
        self.wants_text = true;
        let mut caret = *self.editor.attach(text);
        if let Some(action) = self.action.take()
            && !self.apply(&action, &mut caret, text)
        {
            self.action = Some(action);
        }
        let is_changed = self.editor.text != *text;
        *self.editor.attach(text) = caret;
        is_changed
    }

    /// [`Self::edit`] for a field over a list. The list keeps the bare Left, Right, Home and End
    /// while the caret rests at the end.
    pub fn edit_over_list(&mut self, text: &mut String) -> bool {
        let is_bare = !self.control_held() && !self.shift_held();
        let rests = *self.editor.attach(text) == Caret::at_end(text);
        let is_lists = |action: &mut Action| {
            let moves = matches!(
                action,
                Action::Horizontal(_) | Action::Key(KeyCode::Home | KeyCode::End)
            );
            moves && (rests && is_bare || text.is_empty())
        };
        let lists = self.action.take_if(is_lists);
        let is_changed = self.edit(text);
        self.action = lists.or(self.action.take());
        is_changed
    }

    /// Returns whether `action` is one that edits.
    fn apply(&mut self, action: &Action, caret: &mut Caret, text: &mut String) -> bool {
        let (control, shift) = (self.control_held(), self.shift_held());
        let stride = if control {
            Motion::Word
        } else {
            Motion::Character
        };
        match *action {
            Action::Text(ref typed) => caret.insert(text, typed),
            Action::Horizontal(step) => caret.go(text, stride(step), shift),
            Action::Key(KeyCode::Home) => caret.go(text, Motion::Line(-1), shift),
            Action::Key(KeyCode::End) => caret.go(text, Motion::Line(1), shift),
            Action::Key(KeyCode::Backspace) => caret.delete(text, stride(-1)),
            Action::Key(KeyCode::Delete) => caret.delete(text, stride(1)),
            Action::Key(KeyCode::KeyA) if control => {
                caret.put(0, false);
                caret.put(text.len(), true);
            }
            Action::Key(key @ (KeyCode::KeyC | KeyCode::KeyX))
                if control && !caret.selection().is_empty() =>
            {
                self.clipboard.copy(&text[caret.selection()]);
                if key == KeyCode::KeyX {
                    caret.insert(text, "");
                }
            }
            Action::Key(KeyCode::KeyV) if control => self.clipboard.paste(),
            Action::Key(KeyCode::Insert) if shift => self.clipboard.paste(),
            _ => return false,
        }
        true
    }
}

/// One line of text, which is typed into while it has the focus. Returns whether it changed.
pub fn text_field(cx: &mut Context, rect: Rect, hint: &str, text: &mut String) -> bool {
    follow_pointer(cx, rect, text);
    let response = interact(cx, rect, false);
    plate(cx, rect, response, NIGHT);
    let changed = response.focused && cx.ui.edit(text);
    draw(cx, rect, hint, text, response.focused);
    changed
}

/// A field without a ground or a place in the focus order, for text that the caller edits.
pub fn typed_text(cx: &mut Context, rect: Rect, hint: &str, text: &str, is_active: bool) {
    follow_pointer(cx, rect, text);
    draw(cx, rect, hint, text, is_active);
}

/// A click puts the caret, and a drag selects.
fn follow_pointer(cx: &mut Context, rect: Rect, text: &str) {
    let space = cx.canvas.space();
    let covers = |pixel| {
        rect.intersection(cx.canvas.visible())
            .contains(space.to_units(pixel))
    };
    let (pixel, selects) = match (&cx.ui.action, cx.ui.drag_start) {
        (&Some(Action::Click(pixel)), _) if covers(pixel) => (pixel, cx.ui.shift_held()),
        (_, Some(start)) if covers(start) && cx.ui.pointer_moved => (cx.ui.pointer, true),
        _ => return,
    };
    let x = space.to_units(pixel).x - rect.min.x - PADDING + cx.ui.editor.hidden;
    let stops = caret::stops(text);
    let mut offset = |stop: &usize| cx.canvas.measure(&text[..*stop], STYLE).x - x;
    let after = stops.partition_point(|stop| offset(stop) < 0.0);
    let neighbours = &stops[after.saturating_sub(1)..stops.len().min(after + 1)];
    let nearest = neighbours
        .iter()
        .min_by_key(|stop| offset(stop).abs() as u32);
    cx.ui
        .editor
        .attach(text)
        .put(*nearest.unwrap_or(&0), selects);
}

fn draw(cx: &mut Context, rect: Rect, hint: &str, text: &str, is_active: bool) {
    let (space, width) = (cx.canvas.space(), rect.width() - 2.0 * PADDING);
    let line = Rect::new(
        rect.min.x + PADDING,
        rect.centre().y - CARET_HEIGHT / 2.0,
        width,
        CARET_HEIGHT,
    );
    cx.canvas.clip(line.inset(-PADDING / 4.0));
    if text.is_empty() && (!is_active || cx.ui.composing.is_empty()) {
        let left = line.point(origin::LEFT) + vec2(4.0, 0.0);
        cx.canvas
            .text(hint, left, STYLE.color(MUTED).fit(width - 4.0));
    }
    if is_active {
        draw_edited(cx, line, text);
    } else {
        // The end stays in view.
        let hidden = (cx.canvas.measure(text, STYLE).x - width).max(0.0);
        cx.canvas
            .text(text, line.point(origin::LEFT) - vec2(hidden, 0.0), STYLE);
    }
    cx.canvas.set_space(space);
}

/// The input method's unfinished text stands at the caret, underlined.
fn draw_edited(cx: &mut Context, line: Rect, text: &str) {
    let caret = *cx.ui.editor.attach(text);
    let (composing, selection) = (&cx.ui.composing, caret.selection());
    let shown = [&text[..caret.at()], composing, &text[caret.at()..]].concat();
    let mut x = |at: usize| {
        cx.canvas
            .measure(&shown[..shown.floor_char_boundary(at)], STYLE)
            .x
    };
    let composed = [caret.at(), caret.at() + composing.len()].map(&mut x);
    let selected = [selection.start, selection.end].map(&mut x);
    let overhang = (x(shown.len()) - line.width()).max(0.0);

    let editor = &mut cx.ui.editor;
    let in_view = (editor.hidden.min(composed[1])).max(composed[1] - line.width());
    editor.hidden = in_view.clamp(0.0, overhang);
    if editor.still.0 != caret {
        editor.still = (caret, cx.clock_ms);
    }
    let line = line.moved(vec2(-editor.hidden, 0.0));
    let span =
        |[from, to]: [f32; 2]| Rect::new(line.min.x + from, line.min.y, to - from, line.height());
    let is_lit = ((cx.clock_ms - editor.still.1) / BLINK_MS).fract() < LIT_SHARE;
    cx.canvas.rect(span(selected), LIT);
    cx.canvas.text(&shown, line.point(origin::LEFT), STYLE);
    cx.canvas
        .rect(span(composed).split_top(CARET_HEIGHT - 2.0).1, AMBER);
    if is_lit {
        cx.canvas
            .rect(span([composed[1] - 0.5, composed[1] + 1.5]), AMBER);
    }
}
