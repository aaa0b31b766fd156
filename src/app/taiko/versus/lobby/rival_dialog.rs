//! The dialog in which a stored play is chosen to race against.

use std::path::PathBuf;

use super::roster::Roster;
use crate::app::Context;
use crate::app::taiko::marks;
use crate::app::taiko::scores::words;
use crate::app::ui::{self, prelude::*};
use crate::store::scores::Score;

const WIDTH: f32 = 820.0;
const MOST_ROWS: usize = 7;

struct Offer {
    label: String,
    difficulty: String,
    score: Score,
}

/// The plays of the song that have a replay: the first seat's difficulty first, and for each
/// difficulty the owner's best first.
pub struct RivalDialog(Vec<Offer>);

impl RivalDialog {
    pub fn new(cx: &Context, roster: &Roster) -> Self {
        let mut difficulties = Vec::from_iter(&roster.difficulties);
        difficulties[..=roster.chosen[0]].rotate_right(1);
        let mut offers = Vec::new();
        for info in difficulties.into_iter().map(|loaded| &loaded.chart.info) {
            let rules = cx.settings.play.rules.for_format(info.format);
            let best = cx.scores.best(&info.md5, rules);
            let others = (cx.scores.scores(&info.md5).iter()).filter(|score| Some(*score) != best);
            let scores = best.into_iter().chain(others);
            offers.extend(
                scores
                    .filter(|score| score.replay.is_some())
                    .map(|score| Offer {
                        label: match Some(score) == best {
                            true => "Your best".into(),
                            false => score.player.clone(),
                        },
                        difficulty: info.difficulty.clone(),
                        score: score.clone(),
                    }),
            );
        }
        Self(offers)
    }

    /// Returns `Some` when it closes, with the replay's file if one was chosen.
    pub fn show(&self, cx: &mut Context) -> Option<Option<PathBuf>> {
        let height = ui::rows_height(self.0.len().clamp(2, MOST_ROWS) + 1) + GAP;
        let Some(room) = cx.ui.dialog("Add a rival", vec2(WIDTH, height)) else {
            return Some(None);
        };
        let [list, foot] = room.rows([FILL, fixed(ROW)]);
        if self.0.is_empty() {
            let text = "No play of this song has a replay yet.";
            cx.ui.label(list, CENTRE, text, BODY.color(MUTED));
        }
        let mut chosen = None;
        let row = |cx: &mut Context, index: usize, rect| {
            let offer = &self.0[index];
            if cx.ui.row(rect, &offer.label, Role::Button).activated {
                chosen = cx.scores.replay_path(&offer.score);
            }
            offer.draw(cx, rect);
        };
        ui::list(cx, "rivals", list.padded(0.0, 3.0), self.0.len(), ROW, row);
        let [hint, cancel] = foot.columns([FILL, fixed(160.0)]);
        (cx.ui).label(hint, LEFT, "Or drop an .osr file on the window.", SMALL);
        (cx.ui.button(cancel, "Cancel") || chosen.is_some()).then_some(chosen)
    }
}

impl Offer {
    fn draw(&self, cx: &mut Context, rect: Rect) {
        let widths = [
            fixed(36.0),
            fixed(170.0),
            FILL,
            fixed(110.0),
            fixed(84.0),
            fixed(110.0),
        ];
        let [grade, name, chart, score, accuracy, age] = rect.padded(10.0, 0.0).columns(widths);
        let (ui, summary) = (&mut cx.ui, &self.score.summary);
        marks::grade(ui, &cx.art.skin, grade.padded(0.0, 9.0), summary);
        ui.label(name, LEFT, &self.label, BODY.bold());
        let details = ui::dotted(&[&self.difficulty, &words::mods(&self.score)]);
        ui.label(chart, LEFT, &details, SMALL.color(AMBER));
        ui.label(score, RIGHT, &ui::grouped(summary.score), BODY.bold());
        ui.label(accuracy, RIGHT, &summary.accuracy_text(), BODY);
        ui.label(age, RIGHT, &words::age(self.score.played_at), SMALL);
    }
}
