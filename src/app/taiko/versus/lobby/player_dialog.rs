//! The dialog in which one player chooses how they play.

use super::roster::Roster;
use super::rows;
use crate::app::ui::{self, prelude::*};
use crate::store::seats::MAX_SEAT_OFFSET_MS;
use crate::taiko::rules::{Mod, Mods};
use crate::taiko::versus::is_personal;

const WIDTH: f32 = 820.0;
const MOD_COLUMNS: usize = 4;
const OFFSET_STEP_MS: f64 = 2.0;

pub enum Answer {
    Close,
    ChangeKeys,
}

/// `owner` is the name in the settings.
pub fn show(ui: &mut Ui, roster: &mut Roster, seat: usize, owner: &str) -> Option<Answer> {
    // Difficulty Adjust does nothing without its settings.
    let is_offered = |&one: &Mod| is_personal(one) && one != Mod::DifficultyAdjust;
    let offered = Vec::from_iter(Mod::ALL.into_iter().filter(is_offered));
    let height = ui::rows_height(4 + offered.len().div_ceil(MOD_COLUMNS));
    let room = ui.dialog(&format!("Player {}", seat + 1), vec2(WIDTH, height));
    let (Some(room), Some(drum)) = (room, roster.drum(seat)) else {
        return Some(Answer::Close);
    };
    let mut column = Column::new(room);
    let [difficulty, offset] = column.row().columns([FILL; 2]);
    let (chosen, count) = (roster.chosen[seat], roster.difficulties.len());
    let name = &roster.difficulties[chosen].chart.info.difficulty;
    if let Some(new) = ui.choice(difficulty, "Difficulty", chosen, count, name) {
        roster.choose(seat, new);
    }
    let usual_name = format!("Name: {}", roster.seats.name(seat, owner));
    let own = &mut roster.seats.seats[seat];
    let scale = (-MAX_SEAT_OFFSET_MS..=MAX_SEAT_OFFSET_MS, OFFSET_STEP_MS);
    let figure = format!("{:+.0} ms", own.offset_ms);
    let moved = ui.slider(offset, "Offset", own.offset_ms, scale, &figure);
    own.offset_ms = moved.unwrap_or(own.offset_ms);

    let [name, keys] = column.row().columns([FILL; 2]);
    ui.text_field(name, &usual_name, &mut own.name);
    let response = ui.row(keys, "Keys", Role::Button);
    let inner = keys.padded(PADDING, 0.0);
    ui.label(inner, LEFT, "Keys", BODY);
    ui.label(
        inner.split_left(60.0).1,
        RIGHT,
        &rows::drum_name(&drum),
        VALUE,
    );
    show_mods(ui, &mut column, &offered, &mut own.mods);

    let [leave, done] = column.row().columns([FILL; 2]);
    let leaves = ui.button(leave, "Leave the game");
    if leaves {
        roster.set_drum(seat, None);
    }
    let closes = ui.primary_button(done, "Done") || leaves;
    (response.activated.then_some(Answer::ChangeKeys)).or(closes.then_some(Answer::Close))
}

fn show_mods(ui: &mut Ui, column: &mut Column, offered: &[Mod], mods: &mut Mods) {
    let mut about = "If your hits count as early, raise the offset.";
    for line in offered.chunks(MOD_COLUMNS) {
        let row = column.row();
        for (index, &one) in line.iter().enumerate() {
            let (cell, spec) = (row.cell(index, MOD_COLUMNS), one.spec());
            let response = ui.row(cell, spec.name, Role::Button);
            if response.activated {
                *mods = mods.toggled(one);
            }
            if mods.has(one) {
                ui.rounded_rect(cell, RADIUS, TEAL.mix(NIGHT, 0.25));
            }
            ui.label(cell.padded(GAP, 0.0), CENTRE, spec.name, BODY);
            if response.focused {
                about = spec.effect;
            }
        }
    }
    ui.label(column.row(), CENTRE, about, BODY.color(MUTED));
}
