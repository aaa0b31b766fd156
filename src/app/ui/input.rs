//! Raw input as menu actions.

use std::collections::VecDeque;

use crate::engine::input::{Button, Input, KeyCode, MouseButton, PadButton};
use crate::engine::sprite::Vec2;

/// Input beyond this many waiting actions is dropped, so that a held key stops when let go.
const MAX_BACKLOG: usize = 64;

/// One thing done in a menu.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Up (-1) or down (1).
    Vertical(i32),
    /// Left (-1) or right (1).
    Horizontal(i32),
    /// The left (-1) or right (1) rim.
    Rim(i32),
    /// A centre of the drum.
    Centre,
    /// Enter.
    Accept,
    /// Escape.
    Back,
    /// The left mouse button went down at this pixel.
    Click(Vec2),
    /// The right one did.
    RightClick(Vec2),
    /// Typed into a text field.
    Text(String),
    /// Any other key, pressed or repeated.
    Key(KeyCode),
}

/// Menu input. Each frame has at most one [`Action`], so that quick ones keep their order.
#[derive(Default)]
pub struct MenuInput {
    /// This frame's action, until something takes it.
    pub action: Option<Action>,
    /// The pointer, in pixels.
    pub pointer: Vec2,
    /// Whether the pointer moved since the last frame.
    pub pointer_moved: bool,
    /// Where the left mouse button went down, in pixels, while it is held.
    pub drag_start: Option<Vec2>,
    /// Lines that the wheel turned since the last frame, positive away from the user.
    pub wheel: f32,
    /// The input method's unfinished text.
    pub composing: String,
    /// Set it in each frame in which text is wanted. Letters then type, and are no drum.
    pub wants_text: bool,
    /// Whether the player steers with the drum. Its keys then stay a drum in a text field too,
    /// until something else is typed.
    pub drum_led: bool,
    /// Tells which device the player has in hand.
    pub last_pressed: Option<Button>,
    typing: bool,
    /// The keys that this frame, and the last one, have claimed.
    claimed: [Vec<KeyCode>; 2],
    /// Whether `pointer` has been reported since the window got its size.
    knows_pointer: bool,
    /// Whether this frame had an action, and whether the last frame's was taken.
    had_action: bool,
    was_taken: bool,
    withheld: Option<Withheld>,
    /// Whether the last key was taken as a drum hit, so that its letter is not typed as well.
    struck_key: bool,
    /// Whether no key has been pressed since [`Self::clear`], so that any repeat is of an older one.
    is_cleared: bool,
    /// Each with the modifiers that were down when it came.
    backlog: VecDeque<(Action, Vec<KeyCode>)>,
    /// Those of this frame's action, which may have been let go since.
    action_modifiers: Option<Vec<KeyCode>>,
    modifiers: Vec<KeyCode>,
}

/// This frame's input, while what lies under a dialog is drawn.
struct Withheld {
    action: Option<Action>,
    drag_start: Option<Vec2>,
    wheel: f32,
    pointer_moved: bool,
}

impl MenuInput {
    /// Forgets the actions that wait, as after a key was caught for a binding. A key that is still
    /// held does not repeat.
    pub fn clear(&mut self) {
        self.backlog.clear();
        self.action = None;
        self.is_cleared = true;
    }

    /// Drops this frame's action if it is a stroke of the drum. A screen that follows a play does so
    /// at first, so that the last strokes choose nothing.
    pub fn ignore_drum(&mut self) {
        (self.action).take_if(|action| matches!(action, Action::Centre | Action::Rim(_)));
    }

    /// Makes these keys shortcuts even if they are on the drum, unless the player steers with the
    /// drum. Call it in each frame in which they are.
    pub fn claim_keys(&mut self, keys: impl IntoIterator<Item = KeyCode>) {
        self.claimed[0].extend(keys);
    }

    /// Whether an Alt key is down.
    pub fn alt_held(&self) -> bool {
        self.holds([KeyCode::AltLeft, KeyCode::AltRight])
    }

    /// Whether a Control key is down, or on macOS a Command key.
    pub fn control_held(&self) -> bool {
        self.holds([KeyCode::ControlLeft, KeyCode::ControlRight])
            || cfg!(target_os = "macos") && self.holds([KeyCode::SuperLeft, KeyCode::SuperRight])
    }

    /// Whether a Shift key is down.
    pub fn shift_held(&self) -> bool {
        self.holds([KeyCode::ShiftLeft, KeyCode::ShiftRight])
    }

    fn holds(&self, keys: [KeyCode; 2]) -> bool {
        let held = self.action_modifiers.as_ref().unwrap_or(&self.modifiers);
        keys.iter().any(|key| held.contains(key))
    }

    pub(super) fn is_busy(&self) -> bool {
        !self.backlog.is_empty() || self.was_taken
    }

    /// A pointer that the window appears or moves under has not moved, and must not take the focus.
    pub(super) fn forget_pointer(&mut self) {
        self.knows_pointer = false;
    }

    /// A frame passes after an action is taken, so that the next one meets the dialog or screen that it opened.
    pub(super) fn next_action(&mut self) {
        if !self.was_taken {
            (self.action, self.action_modifiers) = self.backlog.pop_front().unzip();
            self.had_action = self.action.is_some();
        }
    }

    /// Hides this frame's input until [`Self::release`].
    pub(super) fn withhold(&mut self) {
        self.withheld = Some(Withheld {
            action: self.action.take(),
            drag_start: self.drag_start.take(),
            wheel: std::mem::take(&mut self.wheel),
            pointer_moved: std::mem::take(&mut self.pointer_moved),
        });
    }

    pub(super) fn release(&mut self) {
        if let Some(held) = self.withheld.take() {
            (self.action, self.drag_start) = (held.action, held.drag_start);
            (self.wheel, self.pointer_moved) = (held.wheel, held.pointer_moved);
        }
    }

    /// Forgets this frame's input, and returns the action that nothing took.
    pub(super) fn finish_frame(&mut self) -> Option<Action> {
        self.release();
        (self.wheel, self.pointer_moved, self.action_modifiers) = (0.0, false, None);
        self.typing = std::mem::take(&mut self.wants_text);
        self.claimed.swap(0, 1);
        self.claimed[0].clear();
        self.was_taken = std::mem::take(&mut self.had_action) && self.action.is_none();
        self.action.take()
    }

    /// Whether the last frame wanted text.
    pub fn is_typing(&self) -> bool {
        self.typing
    }

    /// Takes an event. `struck` is what a pressed button means on the drum, if anything.
    pub fn hear(&mut self, input: &Input, struck: Option<Action>) {
        use KeyCode::{
            AltLeft, AltRight, ControlLeft, ControlRight, ShiftLeft, ShiftRight, SuperLeft,
            SuperRight,
        };

        match *input {
            Input::Pressed(Button::Key(
                key @ (AltLeft | AltRight | ControlLeft | ControlRight | ShiftLeft | ShiftRight
                | SuperLeft | SuperRight),
            )) => self.modifiers.push(key),
            Input::Released(Button::Key(key)) => self.modifiers.retain(|held| *held != key),
            Input::Released(Button::Mouse(MouseButton::Left)) => self.drag_start = None,
            Input::Pointer(pixel) => {
                self.pointer_moved |= self.knows_pointer && pixel != self.pointer;
                (self.pointer, self.knows_pointer) = (pixel, true);
            }
            Input::Scroll(lines) => self.wheel += lines,
            Input::Composing(ref text) => self.composing.clone_from(text),
            _ => {}
        }
        if let Input::Pressed(button) = *input {
            self.last_pressed = Some(button);
            self.is_cleared &= !matches!(button, Button::Key(_));
        }
        // Control with Alt is how some layouts type a third sign on a key.
        let is_shortcut = self.control_held() && !self.alt_held();
        let action = match *input {
            Input::Pressed(button) => self.pressed(button, struck),
            Input::Repeated(key) if self.backlog.is_empty() && !self.is_cleared => self
                .key(key)
                .filter(|action| !matches!(action, Action::Accept | Action::Back)),
            Input::Text(ref text) if !self.struck_key && !is_shortcut => {
                Some(Action::Text(text.clone()))
            }
            _ => None,
        };
        let is_struck = matches!(action, Some(Action::Rim(_) | Action::Centre));
        match (input, &action) {
            (Input::Pressed(Button::Key(_)), _) => self.struck_key = is_struck,
            (Input::Released(Button::Key(_)), _) => self.struck_key = false,
            _ => {}
        }
        if !matches!(action, None | Some(Action::Back | Action::Key(_))) {
            self.drum_led = is_struck;
        }
        let has_room = self.backlog.len() < MAX_BACKLOG;
        match (action, self.backlog.back_mut()) {
            (Some(Action::Text(more)), Some((Action::Text(text), _))) => text.push_str(&more),
            (action, _) => self.backlog.extend(
                action
                    .filter(|_| has_room)
                    .map(|action| (action, self.modifiers.clone())),
            ),
        }
    }

    fn pressed(&mut self, button: Button, struck: Option<Action>) -> Option<Action> {
        match button {
            Button::Mouse(MouseButton::Left) => {
                Some(Action::Click(*self.drag_start.insert(self.pointer)))
            }
            Button::Mouse(MouseButton::Back) => Some(Action::Back),
            Button::Mouse(MouseButton::Right) => struck.or(Some(Action::RightClick(self.pointer))),
            // The arrows, Enter and Escape keep their meaning even if they are bound.
            Button::Key(key) => match self.key(key) {
                None | Some(Action::Key(_))
                    if struck.is_some()
                        && (self.drum_led || !self.typing && !self.claimed[1].contains(&key))
                        && !self.control_held() =>
                {
                    struck
                }
                action => action,
            },
            Button::Pad(button) => struck.or(pad(button)),
            _ => struck,
        }
    }

    fn key(&self, key: KeyCode) -> Option<Action> {
        Some(match key {
            KeyCode::ArrowUp => Action::Vertical(-1),
            KeyCode::ArrowDown => Action::Vertical(1),
            KeyCode::ArrowLeft => Action::Horizontal(-1),
            KeyCode::ArrowRight => Action::Horizontal(1),
            KeyCode::Enter | KeyCode::NumpadEnter => Action::Accept,
            KeyCode::Escape => Action::Back,
            _ if self.typing && !self.control_held() && types(key) => return None,
            _ => Action::Key(key),
        })
    }
}

/// Whether the key is in the block that makes characters.
fn types(key: KeyCode) -> bool {
    key != KeyCode::Backspace && (KeyCode::Backquote..=KeyCode::Slash).contains(&key)
        || key == KeyCode::Space
}

fn pad(button: PadButton) -> Option<Action> {
    Some(match button {
        PadButton::DPadUp => Action::Vertical(-1),
        PadButton::DPadDown => Action::Vertical(1),
        PadButton::DPadLeft => Action::Horizontal(-1),
        PadButton::DPadRight => Action::Horizontal(1),
        PadButton::South => Action::Accept,
        PadButton::North => Action::Key(KeyCode::Tab),
        PadButton::East | PadButton::Start => Action::Back,
        _ => return None,
    })
}
