//! The dialog with every score of the selected difficulty.

use std::cmp::Reverse;

use super::command::{Command, Intent};
use crate::app::Context;
use crate::app::taiko::marks;
use crate::app::taiko::scores::{ScoreMenu, words};
use crate::app::ui::{self, prelude::*};
use crate::engine::input::KeyCode;
use crate::engine::sprite::TextStyle;
use crate::store::library::Entry;
use crate::store::scores::{Records, Score};
use crate::taiko::rules::{Mods, Rules};

const LARGEST: Vec2 = vec2(1120.0, 610.0);
const FEWEST_ROWS: usize = 4;
const ROW_HEIGHT: f32 = 42.0;
const FIGURE: TextStyle = TextStyle::new(17.0).color(PAPER);
const HEADINGS: [&str; 9] = [
    "Score", "Accuracy", "Combo", "Misses", "pp", "UR", "Mods", "Player", "When",
];

/// Sorts places in a map's scores, which are by points to begin with.
type Sort = fn(&mut [usize], &[Score]);

/// Figures are not negative, so their bits sort as they do.
const ORDERS: [(&str, Sort); 4] = [
    ("Score", |_, _| {}),
    ("pp", |places, all| {
        places.sort_by_key(|&at| Reverse((all[at].summary.passed, all[at].pp.map(f64::to_bits))))
    }),
    ("Accuracy", |places, all| {
        let key = |score: &Score| (score.summary.passed, score.summary.accuracy.to_bits());
        places.sort_by_key(|&at| Reverse(key(&all[at])))
    }),
    ("Newest", |places, all| {
        places.sort_by_key(|&at| Reverse(all[at].played_at))
    }),
];

#[derive(Default)]
pub struct ScoreList {
    /// Its place in [`ORDERS`].
    order: usize,
    only_mods: Option<Mods>,
    /// What `places` and `played_mods` were made for: the MD5, the scores' revision and the above.
    listed: Option<(String, u64, usize, Option<Mods>)>,
    places: Vec<usize>,
    /// Each choice of mods that the map was played with.
    played_mods: Vec<Mods>,
    menu: ScoreMenu,
}

impl ScoreList {
    pub fn show(&mut self, cx: &mut Context, entry: &Entry) -> Option<Command> {
        self.refresh(cx, &entry.md5);
        let rows = cx.scores.scores(&entry.md5).len().max(FEWEST_ROWS);
        let height = rows as f32 * (ROW_HEIGHT + GAP) + 2.0 * ROW;
        let size = LARGEST.min(cx.ui.screen.size() - 2.0 * (MARGIN + PADDING));
        let size = size.with_y(height.min(size.y));
        let room = cx.ui.dialog("Scores", size);
        let Some(room) = room.filter(|_| !cx.ui.take_key(KeyCode::F7)) else {
            return Some(Command::CloseDialog);
        };
        let name = words::map_name(entry, cx.settings.library.original_titles);
        let beside_title = Rect::new(room.min.x + 100.0, room.min.y - 43.0, size.x - 100.0, 24.0);
        cx.ui.label(beside_title, LEFT, &name, BODY.color(AMBER));

        let [headings, list, buttons] = room.rows([fixed(20.0), FILL, fixed(ROW)]);
        for (heading, (cell, side)) in HEADINGS.into_iter().zip(cells(headings).1) {
            cx.ui.label(cell, side, heading, SMALL);
        }
        self.rows(cx, list.padded(0.0, 3.0), entry, &name);
        let widths = [
            FILL.at_most(330.0),
            fixed(250.0),
            fixed(150.0),
            fixed(130.0),
        ];
        let [mods, order, undo, _] = buttons.columns(widths);
        self.filters(&mut cx.ui, mods, order);
        self.menu.undo_button(cx, undo);
        let is_done = (cx.ui).primary_button(buttons.align(RIGHT, vec2(130.0, ROW)), "Done");
        let reviewed = self
            .menu
            .show(cx)
            .map(|score| Intent::Review(Box::new(score)));
        let raced = self
            .menu
            .take_rival()
            .map(|score| Intent::Race(score.into()));
        (reviewed.or(raced).map(Command::Start)).or(is_done.then_some(Command::CloseDialog))
    }

    fn refresh(&mut self, cx: &Context, md5: &str) {
        let wanted = Some((md5.into(), cx.scores.revision(), self.order, self.only_mods));
        if std::mem::replace(&mut self.listed, wanted) == self.listed {
            return;
        }
        let all = cx.scores.scores(md5);
        self.played_mods.clear();
        for mods in all.iter().map(|score| score.summary.mods.unseeded()) {
            if !self.played_mods.contains(&mods) {
                self.played_mods.push(mods);
            }
        }
        self.played_mods.sort_by_cached_key(Mods::to_string);
        self.only_mods
            .take_if(|mods| !self.played_mods.contains(mods));
        let is_listed = |&at: &usize| {
            (self.only_mods).is_none_or(|mods| mods == all[at].summary.mods.unseeded())
        };
        self.places = (0..all.len()).filter(is_listed).collect();
        ORDERS[self.order].1(&mut self.places, all);
    }

    fn rows(&mut self, cx: &mut Context, room: Rect, entry: &Entry, name: &str) {
        if self.places.is_empty() {
            let text = "No scores on this difficulty yet.";
            cx.ui.label(room, CENTRE, text, BODY.color(MUTED));
        }
        let records = Records::clone(&cx.scores);
        let rules = cx.settings.play.rules.for_format(entry.format);
        let mut doomed = None;
        let row = |cx: &mut Context, index: usize, rect| {
            let score = &records.scores(&entry.md5)[self.places[index]];
            let response = cx
                .ui
                .row(rect, &format!("Score {}", index + 1), Role::Button);
            draw_row(cx, rect, score, rules);
            if response.activated || cx.ui.right_clicked(rect).is_some() {
                let main = score.replay.is_some().then_some("Results and replay");
                self.menu.open(score, name.into(), main);
            } else if response.focused && cx.ui.take_key(KeyCode::Delete) {
                doomed = Some(score.clone());
            }
        };
        let key = (
            &entry.md5,
            self.order,
            self.only_mods.map(|mods| mods.to_string()),
        );
        ui::list(cx, key, room, self.places.len(), ROW_HEIGHT, row);
        // While it is held, a change would copy the records.
        drop(records);
        if let Some(score) = doomed {
            self.menu.delete(cx, score);
        }
    }

    fn filters(&mut self, ui: &mut Ui, mods: Rect, order: Rect) {
        let options: Vec<_> = [None]
            .into_iter()
            .chain(self.played_mods.iter().copied().map(Some))
            .collect();
        let chosen = options.iter().position(|option| *option == self.only_mods);
        let name = match self.only_mods {
            None => "Any".into(),
            Some(mods) if mods.is_empty() => "None".into(),
            Some(mods) => marks::mods(mods),
        };
        if let Some(new) = ui.choice(mods, "Mods", chosen.unwrap_or(0), options.len(), &name) {
            self.only_mods = options[new];
        }
        let new = ui.choice(
            order,
            "Order",
            self.order,
            ORDERS.len(),
            ORDERS[self.order].0,
        );
        self.order = new.unwrap_or(self.order);
    }
}

/// The grade's place, and for each of [`HEADINGS`] its place and the side that it keeps to.
fn cells(row: Rect) -> (Rect, [(Rect, Vec2); 9]) {
    let [grade, rest, age] = row
        .padded(10.0, 0.0)
        .columns([fixed(32.0), FILL, fixed(108.0)]);
    let [figures, words] = rest.columns_apart(1.5 * PADDING, [fixed(440.0), FILL]);
    let widths = [92.0, 80.0, 68.0, 56.0, 52.0, 52.0].map(fixed);
    let [score, accuracy, combo, misses, pp, rate] =
        figures.columns(widths).map(|cell| (cell, RIGHT));
    let [mods, player] = words.columns([FILL; 2]).map(|cell| (cell, LEFT));
    (
        grade,
        [
            score,
            accuracy,
            combo,
            misses,
            pp,
            rate,
            mods,
            player,
            (age, RIGHT),
        ],
    )
}

fn draw_row(cx: &mut Context, rect: Rect, score: &Score, usual: Rules) {
    let (ui, summary, (grade, cells)) = (&mut cx.ui, &score.summary, cells(rect));
    marks::grade(ui, &cx.art.skin, grade.padded(0.0, 6.0), summary);
    let whole = |figure: Option<f64>| figure.map_or("-".into(), |figure| format!("{figure:.0}"));
    let misses = if summary.miss == 0 { TEAL } else { PAPER };
    let texts = [
        (ui::grouped(summary.score), FIGURE.bold()),
        (summary.accuracy_text(), FIGURE),
        (ui::grouped(summary.max_combo.into()) + "×", FIGURE),
        (ui::grouped(summary.miss.into()), FIGURE.color(misses)),
        (whole(score.pp), FIGURE.bold().color(AMBER)),
        (whole(score.unstable_rate), FIGURE),
        (words::mods(score), SMALL.bold().color(AMBER)),
        (
            ui::dotted(&[&score.player, &words::rules(score, usual)]),
            SMALL,
        ),
        (words::age(score.played_at), SMALL),
    ];
    for ((text, style), (cell, side)) in texts.into_iter().zip(cells) {
        // A cell that is too narrow for one line takes two.
        match side == LEFT && ui.measure(&text, style).x > cell.width() {
            true => ui.paragraph(cell, side, &text, style),
            false => ui.label(cell, side, &text, style),
        };
    }
}
