//! The buttons along the bottom, and the line over them.

use super::command::{Command, Dialog, Intent};
use crate::app::Context;
use crate::app::taiko::marks;
use crate::app::ui::{self, prelude::*};
use crate::store::library::Activity;

/// The strip that the buttons stand on.
pub fn area(ui: &Ui) -> Rect {
    ui.screen.split_top(ui.bottom_line().min.y - PADDING).1
}

/// The strip's top edge shows the progress of a scan, and the mods that are on stand over it.
pub fn show(cx: &mut Context, play_label: &str) -> Option<Command> {
    let ui = &mut cx.ui;
    let (strip, edge) = (area(ui), area(ui).split_top(2.0).0);
    ui.rect(strip, NIGHT.alpha(0.94));
    ui.rect(edge, RAISED);
    if let Activity::Reading(done, all) | Activity::Measuring(done, all) = cx.library.activity() {
        let width = edge.width() * done as f32 / all as f32;
        ui.rect(edge.split_left(width).0, AMBER);
    }

    let widths = [fixed(GAP), fixed(520.0), FILL, fixed(150.0), fixed(160.0)];
    let [_, group, _, practice, play] = ui.footer().columns(widths);
    let [mods, random, options] = group.columns([FILL; 3]);
    let buttons = [
        (mods, "Mods", "F1", Command::Open(Dialog::Mods)),
        (random, "Random", "F2", Command::Random),
        (options, "Options", "F3", Command::Open(Dialog::Options)),
        (practice, "Practice", "F6", Command::Start(Intent::Practice)),
    ];
    let mut chosen = None;
    for (rect, label, key, command) in buttons {
        chosen = chosen.or((ui.row(rect, label, Role::Button).activated).then_some(command));
        ui.label(rect.moved(vec2(-13.0, 0.0)), CENTRE, label, BODY.bold());
        ui.label(rect.moved(vec2(-11.0, 1.0)), RIGHT, key, SMALL);
    }
    let (names, over) = (
        marks::mods(cx.settings.play.mods),
        group.moved(vec2(0.0, -39.0)),
    );
    if !names.is_empty() {
        marks::tag(ui, over, &names, SMALL.bold().color(NIGHT), AMBER);
    }
    let plays = ui.primary_button(play, play_label);
    let chosen = chosen.or(plays.then_some(Command::Start(Intent::Play)));
    chosen.or(ui.back_pressed().then_some(Command::Back))
}

/// The scan while it runs, or how many maps are `unrated` with the mods, and otherwise `hint`.
pub fn status(cx: &mut Context, rect: Rect, unrated: usize, hint: &str) {
    let rating = || {
        format!(
            "Working out stars with mods: {} to go",
            ui::counted(unrated, "map")
        )
    };
    let scan = cx.scan_status().or_else(|| (unrated > 0).then(rating));
    let (text, color) = (scan.as_deref()).map_or((hint, PAPER.alpha(0.85)), |scan| (scan, AMBER));
    marks::tag(&mut cx.ui, rect, text, SMALL.color(color), NIGHT.alpha(0.8));
}
