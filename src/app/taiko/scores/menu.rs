//! What can be done to one score.

use super::words;
use crate::app::Context;
use crate::app::taiko::exporting::Exporting;
use crate::app::ui::{self, prelude::*};
use crate::engine::input::KeyCode;
use crate::store::scores::{Score, export_score};

#[derive(Clone, Copy)]
enum Choice {
    Main,
    Race,
    Export,
    Delete,
    Cancel,
}

struct Chosen {
    score: Score,
    map: String,
    main: Option<&'static str>,
}

/// A dialog that opens, exports or deletes a score. It remembers the deleted ones, for undoing.
#[derive(Default)]
pub struct ScoreMenu {
    chosen: Option<Chosen>,
    deleted: Vec<Score>,
    exporting: Exporting,
    offers_race: bool,
    rival: Option<Score>,
}

impl ScoreMenu {
    /// For a play of the `map` with this name. `main` is the label of the screen's own answer.
    pub fn open(&mut self, score: &Score, map: String, main: Option<&'static str>) {
        let score = score.clone();
        self.chosen = Some(Chosen { score, map, main });
    }

    /// From now on, a score with a replay can be chosen to race against. Returns the one that was.
    pub fn take_rival(&mut self) -> Option<Score> {
        self.offers_race = true;
        self.rival.take()
    }

    pub fn delete(&mut self, cx: &mut Context, score: Score) {
        cx.scores.delete_score(&score);
        cx.toasts.tell("Score deleted. Ctrl+Z brings it back.");
        self.deleted.push(score);
    }

    /// Shown while there is a deleted score to bring back.
    pub fn undo_button(&mut self, cx: &mut Context, rect: Rect) {
        let (ui, can_undo) = (&mut cx.ui, !self.deleted.is_empty());
        if can_undo
            && (ui.input.control_held() && ui.take_key(KeyCode::KeyZ))
                | ui.button(rect, "Undo delete")
            && let Some(score) = self.deleted.pop()
        {
            cx.scores.restore_score(&score);
            cx.toasts.tell("The score is back.");
        }
    }

    /// Call after all else is drawn. Returns the score if the screen's own answer was chosen.
    pub fn show(&mut self, cx: &mut Context) -> Option<Score> {
        let choice =
            (self.chosen.as_ref()).and_then(|chosen| ask(&mut cx.ui, chosen, self.offers_race));
        (self.exporting).show(cx, "Drop it on osu! or on Velodon to watch it.");
        let (choice, Chosen { score, map, .. }) = (choice?, self.chosen.take()?);
        match choice {
            Choice::Main => return Some(score),
            Choice::Race => self.rival = Some(score),
            Choice::Export => {
                (self.exporting).start(cx, move |home| export_score(home, &score, &map))
            }
            Choice::Delete => self.delete(cx, score),
            Choice::Cancel => {}
        }
        None
    }
}

fn ask(ui: &mut Ui, Chosen { score, map, main }: &Chosen, offers_race: bool) -> Option<Choice> {
    let summary = &score.summary;
    let figures = [
        &ui::grouped(summary.score),
        &summary.accuracy_text(),
        &words::mods(score),
    ];
    let text = [
        map.clone(),
        ui::dotted(&figures.map(String::as_str)),
        ui::dotted(&[&score.player, &words::age(score.played_at)]),
    ];
    let answers: Vec<_> = (main.map(|label| (label, Choice::Main)).into_iter())
        .chain((offers_race && score.replay.is_some()).then_some(("Race against it", Choice::Race)))
        .chain([
            ("Export as .osr", Choice::Export),
            ("Delete", Choice::Delete),
        ])
        .collect();
    ui.ask("Score", &text.join("\n"), &answers, Choice::Cancel)
}
