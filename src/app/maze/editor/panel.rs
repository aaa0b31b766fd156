//! The side panel: the chosen piece's values, or else the level's.

use glam::DVec2;

use super::advice::Advice;
use super::desk::Desk;
use crate::app::Context;
use crate::app::maze::figures::draw_medal;
use crate::app::ui::{self, Toasts, prelude::*};
use crate::maze::level::edit::{Piece, Sheet};
use crate::maze::level::{Fault, World};
use crate::maze::rules::Medal;

const ROW_HEIGHT: f32 = 40.0;

#[derive(Default)]
pub struct Panel {
    name: Field,
    hint: Field,
}

/// A text of the level. It is kept here while it is typed, since the level has no blanks at its end.
#[derive(Default)]
struct Field {
    text: String,
    /// The revision that the last typing made.
    typed: Option<u64>,
}

impl Field {
    fn show(
        &mut self,
        cx: &mut Context,
        (rect, label): (Rect, &str),
        desk: &mut Desk,
        stored: &str,
        store: fn(&Sheet, &str) -> Result<Sheet, Fault>,
    ) {
        let goes_on = self.typed == Some(desk.document.revision());
        if !goes_on && self.text.trim() != stored {
            self.text = stored.into();
        }
        if !cx.ui.text_field(rect, label, &mut self.text) {
            return;
        }
        let (sheet, revision) = (store(desk.sheet(), &self.text), desk.document.revision());
        // A run of typing is one step to undo.
        match sheet {
            Ok(sheet) if goes_on => _ = desk.document.amend(sheet),
            sheet => _ = desk.accept(&mut cx.toasts, sheet),
        }
        if desk.document.revision() != revision {
            self.typed = Some(desk.document.revision());
        }
    }
}

impl Panel {
    pub fn show(&mut self, cx: &mut Context, rect: Rect, desk: &mut Desk, advice: &mut Advice) {
        let room = cx.ui.panel(rect).inset(-4.0);
        let piece = desk.selected().map(|(_, piece)| piece.clone());
        let [title, rest] = room.rows([fixed(34.0), FILL]);
        let name = piece
            .as_ref()
            .map_or("Level".into(), |piece| piece.kind.name());
        cx.ui.label(title, LEFT, &name, HEADING);
        if piece.is_some() && cx.ui.button(title.align(RIGHT, vec2(84.0, 32.0)), "Done") {
            desk.select(None);
        }
        ui::scroll(cx, &name, rest, |cx, column| match &piece {
            Some(piece) => piece_rows(&mut cx.ui, &mut cx.toasts, column, desk, piece),
            None => {
                self.level_rows(cx, column, desk);
                medal_rows(cx, column, desk, advice);
            }
        });
    }

    fn level_rows(&mut self, cx: &mut Context, column: &mut Column, desk: &mut Desk) {
        let mut row = || column.take(ROW_HEIGHT);
        let (index, count) = (desk.document.index(), desk.document.count());
        if count > 1 {
            match cx
                .ui
                .stepper(row(), "In the file", &format!("{} of {count}", index + 1))
            {
                0 => {}
                step => desk.turn_page(step),
            }
        }
        let level = desk.sheet().level.clone();
        (self.name).show(cx, (row(), "Name"), desk, &level.name, Sheet::named);
        (self.hint).show(
            cx,
            (row(), "A hint for the player"),
            desk,
            &level.hint,
            Sheet::hinted,
        );
        let (world, worlds) = (level.world, World::ALL.len());
        if let Some(index) = cx
            .ui
            .choice(row(), "World", world as usize, worlds, world.name())
        {
            desk.accept(&mut cx.toasts, desk.sheet().in_world(World::ALL[index]));
        }
        for (label, axis) in [("Width", DVec2::X), ("Height", DVec2::Y)] {
            let (size, cell) = (desk.sheet().size(), desk.sheet().units.cell);
            let step = cx.ui.stepper(row(), label, &size.dot(axis).to_string());
            if step != 0 {
                let size = size + axis * cell * f64::from(step);
                desk.accept(&mut cx.toasts, desk.sheet().resized(size));
            }
        }
    }
}

fn medal_rows(cx: &mut Context, column: &mut Column, desk: &Desk, advice: &mut Advice) {
    let (row, medals) = (column.take(74.0), desk.sheet().level.medals);
    for (index, medal) in Medal::ALL.into_iter().enumerate() {
        let (picture, words) = row.cell(index, Medal::ALL.len()).split_top(52.0);
        draw_medal(cx, medal, picture);
        let seconds = medals.map_or("–".into(), |medals| format!("{} s", medals[index]));
        cx.ui.label(words, CENTRE, &seconds, VALUE);
    }
    let label = match advice.bot_is_playing() {
        true => "The bot is playing…",
        false => "Let the bot set medals",
    };
    if cx.ui.button(column.take(ROW_HEIGHT), label) {
        advice.set_medals(desk, &mut cx.toasts);
    }
}

fn piece_rows(
    ui: &mut Ui,
    toasts: &mut Toasts,
    column: &mut Column,
    desk: &mut Desk,
    piece: &Piece,
) {
    let units = desk.sheet().units;
    for value in piece.values() {
        let (label, reading) = (format!("{value:?}"), piece.reading(value, units));
        let step = ui.stepper(column.take(ROW_HEIGHT), &label, &reading);
        if step != 0 {
            desk.alter(toasts, |piece| piece.stepped(value, step, units));
        }
    }
    let can_turn = piece.points.len() > 1;
    let (row, count) = (column.take(ROW_HEIGHT), 2 + usize::from(can_turn));
    if can_turn && ui.button(row.cell(0, count), "Turn") {
        desk.turn(toasts, 90.0);
    }
    if ui.button(row.cell(count - 2, count), "Copy") {
        desk.duplicate(toasts);
    }
    if ui.button(row.cell(count - 1, count), "Delete") {
        desk.delete(toasts);
    }
    let mut keys = String::from("Shift+arrows move it.\nCtrl+D copies it.");
    if can_turn {
        keys += "\nR turns it, and Shift+R a little.";
    }
    ui.paragraph(column.take(64.0), TOP_LEFT, &keys, SMALL);
}
