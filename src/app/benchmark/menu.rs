//! The choice of a preset, and the results so far.

use std::io;

use super::results::Results;
use crate::app::ui::{self, counted, prelude::*};
use crate::app::{Context, Next, Route, Screen, Task};
use crate::bench::{Plan, Preset, Report, saved};

const HINT: &str = "Close other programs first. Escape stops a run.";
/// Older results stay in their folder.
const MOST_LISTED: usize = 100;

#[derive(Default)]
pub struct BenchmarkMenu {
    reading: Task<Vec<(String, Report)>>,
    /// Newest first, each with its date.
    history: Vec<(String, Report)>,
    open: Option<Results>,
    opening_folder: Task<io::Result<()>>,
}

/// Returns whether it was pressed.
fn preset_card(ui: &mut Ui, rect: Rect, preset: Preset) -> bool {
    let response = ui.row(rect, &preset.to_string(), Role::Button);
    let purpose = match preset {
        Preset::Quick => "A first score",
        Preset::Standard => "For comparing computers",
        Preset::Full => "For a review",
    };
    let time = match Plan::from(preset).time_in_window().as_secs() as usize {
        seconds @ ..60 => counted(seconds.next_multiple_of(5), "second"),
        seconds => counted(seconds.div_ceil(60), "minute"),
    };
    let scenes = counted(preset.kinds().len(), "scene");
    let runs = counted(preset.runs() as usize, "run");
    let [name, about, contents, length] =
        (rect.inset(PADDING)).rows_apart(2.0, [fixed(36.0), FILL, fixed(20.0), fixed(20.0)]);
    ui.label(name, LEFT, &preset.to_string(), HEADING.color(AMBER));
    ui.label(about, TOP_LEFT, purpose, BODY);
    ui.label(contents, LEFT, &format!("{scenes}, {runs} of each"), SMALL);
    ui.label(length, LEFT, &format!("About {time}"), SMALL);
    response.activated
}

impl BenchmarkMenu {
    fn saved_results(&mut self, ui: &mut Ui, rect: Rect) {
        let [heading, list] = ui.panel(rect).rows([fixed(32.0), FILL]);
        ui.label(heading, LEFT, "Your results", HEADING);
        if self.history.is_empty() && !self.reading.is_running() {
            let words = "Each run is saved here, and compared with the last of its kind.";
            ui.label(list, CENTRE, words, BODY.color(MUTED));
        }
        ui::list(
            ui,
            "results",
            list,
            self.history.len(),
            ROW,
            |ui, index, row| {
                let (date, report) = &self.history[index];
                if ui.row(row, date, Role::Button).activated {
                    let mut earlier = self.history[index + 1..].iter().map(|(_, old)| old);
                    let last = earlier.find(|old| old.preset() == report.preset());
                    self.open = Some(Results::new(report.clone(), last.cloned()));
                    ui.reset_focus();
                }
                let widths = [fixed(170.0), fixed(100.0), FILL, fixed(110.0)];
                let [when, preset, what, score] = row.padded(PADDING, 0.0).columns(widths);
                ui.label(when, LEFT, date, BODY);
                ui.label(what, LEFT, &report.heading(), SMALL);
                if let Some(name) = report.preset() {
                    ui.label(preset, LEFT, &name.to_string(), BODY);
                }
                if let Some(points) = &report.score {
                    ui.label(score, RIGHT, &points.to_string(), VALUE);
                }
            },
        );
    }
}

impl Screen for BenchmarkMenu {
    fn title(&self) -> &str {
        match self.open {
            Some(_) => "Benchmark results",
            None => "Benchmark",
        }
    }

    fn enter(&mut self, cx: &mut Context) {
        let home = cx.home.clone();
        let dated = |report: Report| (report.local_date().unwrap_or("No date".into()), report);
        self.reading =
            Task::spawn(move || saved::history(&home).take(MOST_LISTED).map(dated).collect());
    }

    fn frame(&mut self, cx: &mut Context) -> Next {
        if let Some(history) = self.reading.poll() {
            self.history = history;
        }
        if let Some(Err(error)) = self.opening_folder.poll() {
            cx.toasts
                .warn(format!("The folder cannot be opened: {error}"));
        }
        let ui = &mut cx.ui;
        if let Some(results) = &mut self.open {
            if results.show(ui) {
                self.open = None;
                ui.reset_focus();
            }
            return Next::Stay;
        }
        let [presets, results] = ui
            .page("Benchmark", HINT)
            .rows_apart(PADDING, [fixed(160.0), FILL]);
        let mut next = Next::Stay;
        for (index, preset) in Preset::ALL.into_iter().enumerate() {
            if preset_card(ui, presets.cell(index, Preset::ALL.len()), preset) {
                next = Next::push(Route::Benchmark {
                    plan: preset.into(),
                    report: None,
                    shows_results: true,
                });
            }
        }
        self.saved_results(ui, results);
        let leaves = ui.back_pressed();
        if !self.history.is_empty() && ui.button(ui.footer().split_left(170.0).0, "Open folder") {
            let folder = saved::folder(&cx.home);
            self.opening_folder = Task::spawn(move || open::that_detached(folder));
        }
        next.or_back(leaves)
    }

    fn is_page(&self) -> bool {
        true
    }
}
