//! The editor's keys, and the dialog that lists them.

use super::desk::Desk;
use super::tool::Tool;
use crate::app::ui::Toasts;
use crate::app::ui::prelude::*;
use crate::engine::input::KeyCode::{self, *};

/// Something that the screen does, for a key or a button.
#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    New,
    Open,
    Save,
    Undo,
    Redo,
    Play,
    SetMedals,
    ShowKeys,
    Leave,
}

const OTHER_LETTERS: [KeyCode; 2] = [KeyP, KeyR];
const KEYS: [(&str, &str); 16] = [
    ("A letter", "Takes the tool that shows it"),
    ("Arrows", "Move the cursor on the board"),
    ("Space, Enter", "Press at the cursor, and let go"),
    ("Shift+arrows", "Move the chosen piece"),
    ("R, Shift+R", "Turn it by 90° or by 15°"),
    ("Ctrl+D", "Copy it"),
    ("Delete, right click", "Delete it"),
    (
        "Tab, Home",
        "Go to the panel and buttons; back to the board",
    ),
    ("Ctrl+Z, Ctrl+Y", "Undo, redo"),
    ("P, F5", "Play, and come back"),
    ("1, 2, 3", "Change the grid; show the route; show motion"),
    (
        "Wheel, +, -, 0",
        "Zoom. With Select, drag the floor to move the view",
    ),
    ("Page Up, Page Down", "Another level of the file"),
    ("Ctrl+M", "Let the bot set the medals"),
    ("Ctrl+N, Ctrl+O, Ctrl+S", "New, open, save"),
    ("Escape", "Drop the stroke, then the choice, then leave"),
];

/// Acts on this frame's key if it is for the desk, and returns it if it is for the screen.
pub fn take(ui: &mut Ui, toasts: &mut Toasts, desk: &mut Desk) -> Option<Command> {
    ui.input
        .claim_keys(Tool::all().map(Tool::key).chain(OTHER_LETTERS));
    let Some(Action::Key(key)) = ui.input.action else {
        return None;
    };
    let (control, shift) = (ui.input.control_held(), ui.input.shift_held());
    let command = match (control, key) {
        (true, KeyN) => Some(Command::New),
        (true, KeyO) => Some(Command::Open),
        (true, KeyS) => Some(Command::Save),
        (true, KeyZ) if !shift => Some(Command::Undo),
        (true, KeyZ | KeyY) => Some(Command::Redo),
        (true, KeyM) => Some(Command::SetMedals),
        (false, KeyP | F5) => Some(Command::Play),
        (false, F1) => Some(Command::ShowKeys),
        _ => None,
    };
    if command.is_some() || !ui.input.is_typing() && desk_key(ui, toasts, desk, key) {
        ui.input.action = None;
    }
    command
}

/// Returns whether `key` means anything.
fn desk_key(ui: &mut Ui, toasts: &mut Toasts, desk: &mut Desk, key: KeyCode) -> bool {
    match (ui.input.control_held(), key) {
        (true, KeyD) => desk.duplicate(toasts),
        (true, _) => return false,
        (_, KeyR) => desk.turn(toasts, if ui.input.shift_held() { 15.0 } else { 90.0 }),
        (_, Delete | Backspace) => desk.delete(toasts),
        (_, Digit1) => desk.next_grid(),
        (_, Digit2) => desk.shows_route ^= true,
        (_, Digit3) => desk.is_moving ^= true,
        (_, PageUp) => desk.turn_page(-1),
        (_, PageDown) => desk.turn_page(1),
        (_, Home) => ui.reset_focus(),
        _ => {
            let Some(tool) = Tool::all().find(|tool| tool.key() == key) else {
                return false;
            };
            desk.tool = tool;
            ui.reset_focus();
        }
    }
    true
}

/// Returns whether it stays open.
pub fn show_keys(ui: &mut Ui) -> bool {
    const LINE: f32 = 30.0;
    let Some(room) = ui.dialog("Keys", vec2(740.0, LINE * KEYS.len() as f32 + ROW + GAP)) else {
        return false;
    };
    let mut column = Column::new(room);
    for (keys, meaning) in KEYS {
        let (left, right) = column.take(LINE - GAP).split_left(250.0);
        ui.label(left, LEFT, keys, VALUE);
        ui.label(right, LEFT, meaning, BODY);
    }
    !ui.button(room.align(BOTTOM, vec2(200.0, ROW)), "Close")
}
