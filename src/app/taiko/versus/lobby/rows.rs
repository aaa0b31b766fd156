//! The lobby's rows: a player, an empty seat and a rival.

use super::roster::Roster;
use crate::app::taiko::versus::lineup::Entrant;
use crate::app::taiko::{drum, marks};
use crate::app::ui::{self, prelude::*};
use crate::store::seats::Drum;
use crate::taiko::view::versus::draw_badge;

const BADGE: Vec2 = vec2(32.0, 29.0);

/// Such as "Z X C V", or "Drum 2" for a pad or a MIDI kit.
pub fn drum_name(drum: &Drum) -> String {
    if !drum.is_keyboard() {
        return format!("Drum {}", drum.device);
    }
    let firsts = drum.quarters.iter().filter_map(|buttons| buttons.first());
    Vec::from_iter(firsts.map(ToString::to_string)).join(" ")
}

/// Draws the badge and the name, and returns the room for a picture, details and a note.
fn lane(ui: &mut Ui, rect: Rect, lane: usize, name: &str) -> [Rect; 3] {
    let widths = [
        fixed(BADGE.x),
        fixed(64.0),
        fixed(220.0),
        FILL,
        fixed(190.0),
    ];
    let [badge, picture, words, details, note] = rect.padded(PADDING, 0.0).columns(widths);
    draw_badge(&mut ui.canvas, badge.align(CENTRE, BADGE), lane, lane + 1);
    ui.label(words, LEFT, name, BODY.bold());
    [picture, details, note]
}

/// The player called `name` at `seat`, whose drum has these `lights`.
pub fn player(ui: &mut Ui, rect: Rect, roster: &Roster, seat: usize, name: &str, lights: [f32; 4]) {
    let index = roster.joined().partition_point(|&other| other < seat);
    let [picture, details, note] = lane(ui, rect, index, name);
    drum::draw(ui, picture.padded(0.0, 4.0), lights);
    let own = &roster.seats.seats[seat];
    let offset = match own.offset_ms {
        0.0 => String::new(),
        ms => format!("{ms:+.0} ms"),
    };
    let difficulty = &roster.chart_of(seat).chart.info.difficulty;
    let words = ui::dotted(&[difficulty, &marks::mods(own.mods), &offset]);
    ui.label(details, LEFT, &words, VALUE);
    let keys = roster.drum(seat).as_ref().map(drum_name);
    ui.label(note, RIGHT, &keys.unwrap_or_default(), BODY.color(MUTED));
}

/// A seat that the `free` keys would take.
pub fn empty(ui: &mut Ui, rect: Rect, is_focused: bool, free: Option<&Drum>) {
    let words = match free {
        Some(keys) => format!("To join, strike a drum or one of  {}", drum_name(keys)),
        None => "To join, strike a drum".into(),
    };
    let color = if is_focused { PAPER } else { MUTED };
    ui.label(rect, CENTRE, &words, BODY.color(color));
}

pub fn rival(ui: &mut Ui, rect: Rect, index: usize, rival: &Entrant, is_focused: bool) {
    let [picture, details, note] = lane(ui, rect, index, &rival.name);
    ui.icon(Icon::Play, picture.centre(), 18.0, MUTED);
    let prepared = &rival.setup.prepared;
    let mods = marks::mods(prepared.mods().unseeded());
    let words = ui::dotted(&[&prepared.chart().info.difficulty, &mods]);
    ui.label(details, LEFT, &words, VALUE);
    let words = if is_focused { "Remove" } else { "Replay" };
    ui.label(note, RIGHT, words, BODY.color(MUTED));
}
