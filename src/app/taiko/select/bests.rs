//! The best plays of the selected difficulty.

use super::command::{Command, Dialog, Intent};
use super::score_line::{self, ROW_HEIGHT, ScoreLine};
use crate::app::Context;
use crate::app::taiko::scores::words;
use crate::app::ui::{self, prelude::*};
use crate::engine::skin::Skin;
use crate::store::library::Entry;
use crate::store::scores::Score;
use crate::taiko::rules::Rules;

const NO_PLAYS: &str = "No plays yet. The first record is yours to set.";
const MOST_LISTED: usize = 20;

/// Takes as much of `room` as it needs.
pub fn show(cx: &mut Context, room: Rect, entry: &Entry) -> Option<Command> {
    let rules = cx.settings.play.rules.for_format(entry.format);
    let (ui, all) = (&mut cx.ui, cx.scores.scores(&entry.md5));
    // Scores under other rules are on another scale, so they come after.
    let under = |same| (all.iter()).filter(move |score| (score.summary.rules == rules) == same);
    let listed: Vec<_> = under(true).chain(under(false)).take(MOST_LISTED).collect();

    let words = match score_line::is_narrow(room) {
        true => "All (F7)".into(),
        false => format!("{}: see all (F7)", ui::counted(all.len(), "play")),
    };
    let button = (!all.is_empty()).then_some(("All scores", &*words));
    let (list, opens) = score_line::panel(ui, room, "Local bests", listed.len(), button);
    let mut chosen = opens.then_some(Command::Open(Dialog::Scores));
    if all.is_empty() {
        ui.paragraph(list, CENTRE, NO_PLAYS, SMALL);
    }
    let row = |ui: &mut Ui, index: usize, rect| {
        let label = format!("Best play {}", index + 1);
        if ui.row(rect, &label, Role::Button).activated {
            chosen = Some(Command::Start(Intent::Review(listed[index].clone().into())));
        } else if ui.right_clicked(rect).is_some() {
            chosen = Some(Command::Open(Dialog::Scores));
        }
        draw_score(ui, &cx.art.skin, rect, listed[index], rules);
    };
    ui::list(ui, &entry.md5, list, listed.len(), ROW_HEIGHT, row);
    chosen
}

/// Its rules are named unless they are the `usual` ones.
fn draw_score(ui: &mut Ui, skin: &Skin, rect: Rect, score: &Score, usual: Rules) {
    let pp = score.pp.filter(|_| score.summary.passed).map(words::pp);
    let line = ScoreLine {
        summary: &score.summary,
        mods: words::mods(score),
        who: ui::dotted(&[&score.player, &words::rules(score, usual)]),
        when: ui::dotted(&[&pp.unwrap_or_default(), &words::age(score.played_at)]),
    };
    line.draw(ui, skin, rect);
}
