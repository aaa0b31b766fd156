//! The page that shows one result beside the one before it.

use crate::app::ui::{self, prelude::*};
use crate::bench::formats::Plot;
use crate::bench::formats::columns::{AVERAGE, BESIDE_PLOTS, change, speed_ratio};
use crate::bench::formats::picture::LINES;
use crate::bench::{Report, SceneReport, differences};
use crate::engine::sprite::TextStyle;

const HINT: &str = "A dash is a figure that needs more frames or runs.";
const COLUMN_NAME: TextStyle = TextStyle::new(13.0).color(MUTED).origin(TOP_RIGHT);
const SCENE_ROW: f32 = 44.0;

pub struct Results {
    report: Report,
    last: Option<Report>,
    /// What is said beside the score.
    sentences: Vec<String>,
    chosen: usize,
}

impl Results {
    pub fn new(report: Report, last: Option<Report>) -> Self {
        let comparison = last.as_ref().map(|last| {
            let names = differences(last, &report).into_iter().map(|one| one.name);
            let names: Vec<_> = names.filter(|name| *name != "Date").collect();
            let date = last.local_date().unwrap_or_default();
            match names.is_empty() {
                true => format!("The last run, of {date}, was on the same system."),
                false => format!("The last run, of {date}, differs in: {}.", names.join(", ")),
            }
        });
        let sentences = [report.heading(), report.computer()].into_iter();
        Self {
            sentences: sentences
                .chain(report.conclusions())
                .chain(comparison)
                .collect(),
            report,
            last,
            chosen: 0,
        }
    }

    /// Returns whether the player leaves.
    pub fn show(&mut self, ui: &mut Ui) -> bool {
        let title = self
            .report
            .preset()
            .map(|preset| format!("{preset} benchmark"));
        let page = ui.page(title.as_deref().unwrap_or("Benchmark"), HINT);
        let [summary, scenes] = page.rows([fixed(136.0), FILL]);
        self.summary(ui, summary);
        let [list, detail] = scenes.columns([fixed(350.0), FILL]);
        let (list, count) = (ui.panel(list), self.report.scenes.len());
        ui::list(ui, "scenes", list, count, SCENE_ROW, |ui, index, row| {
            if self.scene_row(ui, index, row) {
                self.chosen = index;
            }
        });
        if let Some(scene) = self.report.scenes.get(self.chosen) {
            self.detail(ui, detail, scene);
        }
        ui.back_pressed()
    }

    fn last_of(&self, scene: &SceneReport) -> Option<&SceneReport> {
        self.last.as_ref()?.scene(&scene.name)
    }

    fn summary(&self, ui: &mut Ui, rect: Rect) {
        let [score, words] = ui.panel(rect).columns([fixed(170.0), FILL]);
        if let Some(new) = &self.report.score {
            let old = self.last.as_ref().and_then(|last| last.score.as_ref());
            let ratio = old.and_then(|old| new.ratio_to(old));
            let big = TextStyle::new(54.0).bold().color(AMBER);
            ui.label(
                score,
                TOP,
                &format!("Score, version {}", new.version),
                SMALL,
            );
            ui.label(score, CENTRE, &new.to_string(), big);
            if let Some(ratio) = ratio {
                ui.label(
                    score,
                    BOTTOM,
                    &format!("{} on the last run", change(ratio)),
                    SMALL.color(PAPER),
                );
            }
        } else {
            ui.label(score, CENTRE, "No score", HEADING.color(MUTED));
        }
        let height = words.height() / self.sentences.len().max(4) as f32;
        for (index, sentence) in self.sentences.iter().enumerate() {
            let line = words
                .moved(vec2(0.0, height * index as f32))
                .split_top(height)
                .0;
            ui.label(
                line,
                LEFT,
                sentence,
                if index == 1 {
                    SMALL
                } else {
                    SMALL.color(PAPER)
                },
            );
        }
    }

    /// Returns whether it has the focus.
    fn scene_row(&self, ui: &mut Ui, index: usize, row: Rect) -> bool {
        let scene = &self.report.scenes[index];
        let response = ui.interact(row, &scene.name, Role::Button);
        ui.plate(
            row,
            response,
            if index == self.chosen { LIT } else { RAISED },
        );
        let widths = [
            FILL,
            fixed(74.0),
            fixed(if self.last.is_some() { 46.0 } else { 0.0 }),
        ];
        let [name, rate, since] = row.padded(12.0, 0.0).columns_apart(4.0, widths);
        let small = SMALL.color(PAPER);
        ui.label(name, LEFT, &scene.name, small.bold());
        ui.label(rate, RIGHT, &format!("{} fps", AVERAGE.of(scene)), small);
        if let Some(ratio) = self
            .last_of(scene)
            .and_then(|last| speed_ratio(last, scene))
        {
            ui.label(since, RIGHT, &change(ratio), SMALL);
        }
        response.focused
    }

    fn detail(&self, ui: &mut Ui, rect: Rect, scene: &SceneReport) {
        let last = self.last_of(scene);
        let height = if last.is_some() { 66.0 } else { 44.0 };
        let [figures, times, percentiles] = ui.panel(rect).rows([fixed(height), FILL, FILL]);
        let shown = &BESIDE_PLOTS[..6];
        let cell = |index| figures.cell(index, shown.len() + 1);
        let rows = [("This run", Some(scene)), ("Last run", last)]
            .into_iter()
            .zip(LINES);
        for (row, ((name, scene), color)) in rows.enumerate() {
            let Some(scene) = scene else { continue };
            let down = vec2(0.0, 21.0 * (row + 1) as f32);
            ui.label(
                cell(0).moved(down),
                TOP_LEFT,
                name,
                SMALL.bold().color(color),
            );
            for (index, column) in shown.iter().enumerate() {
                let cell = cell(index + 1).moved(down);
                ui.label(
                    cell,
                    TOP_RIGHT,
                    &column.of(scene),
                    SMALL.bold().color(color),
                );
            }
        }
        for (index, column) in shown.iter().enumerate() {
            ui.text(column.name, cell(index + 1).point(TOP_RIGHT), COLUMN_NAME);
        }
        for (plot, rect) in Plot::both(&[Some(scene), last])
            .iter()
            .zip([times, percentiles])
        {
            plot.draw(&mut ui.canvas, rect);
        }
    }
}
