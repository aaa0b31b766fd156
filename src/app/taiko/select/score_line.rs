//! A panel of scores under the song's card, and one score in it.

use crate::app::taiko::marks;
use crate::app::ui::{self, prelude::*};
use crate::engine::skin::Skin;
use crate::engine::sprite::TextStyle;
use crate::taiko::rules::Summary;

pub const ROW_HEIGHT: f32 = 52.0;
const HEADER: f32 = 30.0;
/// Less room than this is half a column, and leaves out the combo and the date.
const WIDE: f32 = 340.0;

pub fn is_narrow(room: Rect) -> bool {
    room.width() < WIDE
}

/// Takes as much of `room` as `rows` need. A `button` beside the title has a label and words.
/// Returns the room for the rows, and whether the button was pressed.
pub fn panel(
    ui: &mut Ui,
    room: Rect,
    title: &str,
    rows: usize,
    button: Option<(&str, &str)>,
) -> (Rect, bool) {
    let needed = HEADER + 2.0 * PADDING + (ROW_HEIGHT + GAP) * rows.max(1) as f32 - GAP;
    let panel = room.split_top(needed.min(room.height())).0;
    let (header, list) = ui.panel(panel).split_top(HEADER);
    let (mut header, mut is_pressed) = (header.moved(vec2(0.0, -6.0)), false);
    if let Some((label, words)) = button {
        let size = vec2(ui.measure(words, SMALL).x + 2.0 * PADDING, HEADER - 2.0);
        let button = header.align(RIGHT, size);
        is_pressed = ui.row(button, label, Role::Button).activated;
        ui.label(button, CENTRE, words, SMALL.color(PAPER));
        header.max.x = button.min.x;
    }
    ui.label(header.padded(6.0, 0.0), LEFT, title, BODY.bold());
    (list, is_pressed)
}

pub struct ScoreLine<'a> {
    pub summary: &'a Summary,
    pub mods: String,
    pub who: String,
    pub when: String,
}

impl ScoreLine<'_> {
    pub fn draw(&self, ui: &mut Ui, skin: &Skin, rect: Rect) {
        let (summary, (grade, lines)) = (self.summary, rect.padded(10.0, 5.0).split_left(40.0));
        marks::grade(ui, skin, grade.inset(2.0), summary);
        let (upper, lower) = lines.padded(5.0, 0.0).split_top(24.0);
        let (accuracy, points) = (summary.accuracy_text(), ui::grouped(summary.score));
        let (who, mods) = (
            (&*self.who, SMALL),
            (&*self.mods, SMALL.bold().color(AMBER)),
        );
        if is_narrow(rect) {
            at_both_ends(
                ui,
                upper,
                (&points, BODY.bold()),
                (&accuracy, SMALL.color(PAPER)),
            );
            at_both_ends(ui, lower, who, mods);
            return;
        }
        let figures = format!("{accuracy}   {}×", summary.max_combo);
        let between = at_both_ends(ui, upper, (&points, BODY.bold()), (&figures, BODY));
        ui.label(between, LEFT, mods.0, mods.1);
        at_both_ends(ui, lower, who, (&self.when, SMALL));
    }
}

/// Draws two texts on `line`, of which the left one is cut if need be. Returns the room between.
fn at_both_ends(
    ui: &mut Ui,
    line: Rect,
    left: (&str, TextStyle),
    right: (&str, TextStyle),
) -> Rect {
    let taken = ui.label(line, RIGHT, right.0, right.1).x + GAP;
    let line = line.split_left(line.width() - taken).0;
    line.split_left(ui.label(line, LEFT, left.0, left.1).x + 12.0)
        .1
}
