//! The dialog with everything else that can be done to a song and to the list.

use super::command::{Command, Dialog, Intent};
use super::listing::Listing;
use crate::app::Context;
use crate::app::settings::rows;
use crate::app::taiko::background;
use crate::app::ui::{self, prelude::*};
use crate::engine::input::KeyCode;
use crate::store::settings::{Library, Play};

const WIDTH: f32 = 640.0;
/// The slider goes this far either way, unless the offset is already larger.
const OFFSET_REACH_MS: f64 = 100.0;

pub fn show(cx: &mut Context, listing: &Listing) -> Option<Command> {
    let lines = if listing.selected().is_some() { 11 } else { 5 };
    let room = cx.ui.dialog("Options", vec2(WIDTH, ui::rows_height(lines)));
    let Some(room) = room.filter(|_| !cx.ui.take_key(KeyCode::F3)) else {
        return Some(Command::CloseDialog);
    };
    let (mut column, mut command) = (Column::new(room), None);
    let mut button = |ui: &mut Ui, rect, label: &str, wanted| {
        if ui.button(rect, label) {
            command = Some(wanted);
        }
    };
    if let Some(entry) = listing.selected() {
        let [favourite, collections] = column.row().columns([FILL; 2]);
        let is_favourite = cx
            .scores
            .is_favourite(&listing.song(listing.position().0).key);
        if cx
            .ui
            .toggle(favourite, "Favourite (F4)", is_favourite)
            .is_some()
        {
            listing.toggle_favourite(&mut cx.scores);
        }
        button(
            &mut cx.ui,
            collections,
            "Collections (F8)",
            Command::Open(Dialog::Collections),
        );
        offset(cx, &mut column, &entry.md5);
        background::switches(cx, column.row(), &entry.md5);
        let [autoplay, scores] = column.row().columns([FILL; 2]);
        button(
            &mut cx.ui,
            autoplay,
            "Watch autoplay (Ctrl+Enter)",
            Command::Start(Intent::Autoplay),
        );
        button(
            &mut cx.ui,
            scores,
            "All scores (F7)",
            Command::Open(Dialog::Scores),
        );
        let versus = Command::Start(Intent::Versus);
        button(&mut cx.ui, column.row(), "Versus (Shift+F6)", versus);
    }
    rows::show(cx, column.row(), &Play::scroll_speed());
    rows::show(cx, column.row(), &Library::converts());
    let ([add, problems], label) = (column.row().columns([FILL; 2]), cx.problems_label());
    button(&mut cx.ui, add, "Add songs…", Command::AddSongs);
    button(&mut cx.ui, problems, &label, Command::ShowProblems);
    let [profile, settings] = column.row().columns([FILL; 2]);
    button(&mut cx.ui, profile, "Profile", Command::ShowProfile);
    button(
        &mut cx.ui,
        settings,
        "Settings (Ctrl+O)",
        Command::ShowSettings,
    );
    let is_done = cx.ui.primary_button(column.row(), "Done");
    command.or(is_done.then_some(Command::CloseDialog))
}

fn offset(cx: &mut Context, column: &mut Column, md5: &str) {
    let (ui, ms) = (&mut cx.ui, cx.scores.offset_ms(md5));
    let (reach, figure) = (OFFSET_REACH_MS.max(ms.abs()), format!("{ms:+.0} ms"));
    let (line, scale) = (column.row(), (-reach..=reach, 1.0));
    let mut wanted = ui.slider(line, "This map's offset", ms, scale, &figure);
    if let Some(ms) = cx.scores.suggested_offset_ms(md5) {
        let label = format!("Use {ms:+.0} ms, as the last play suggests");
        wanted = wanted.or(ui.button(column.row(), &label).then_some(ms));
    } else {
        let hint = "After a play, its offset is suggested here.";
        ui.label(column.row(), CENTRE, hint, SMALL);
    }
    if let Some(ms) = wanted {
        cx.scores.set_offset(md5, ms);
    }
}
