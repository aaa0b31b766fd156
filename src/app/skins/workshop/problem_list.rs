//! The same problems as `skin check` prints, kept up to date.

use super::inspector::Inspector;
use super::pick::Pick;
use super::subject::Subject;
use super::widgets::{CORNER, legend, plain};
use crate::app::ui::{self, prelude::*};
use crate::authoring::check::{Issue, Problem, Severity};
use crate::engine::skin::Kind;
use crate::engine::skin::load::Prepared;
use crate::engine::sprite::TextStyle;

const HEADING_HEIGHT: f32 = 34.0;
const NAME: TextStyle = TextStyle::new(14.0).bold().color(PAPER);
const MESSAGE: TextStyle = TextStyle::new(14.0).color(MUTED);
const NAME_HEIGHT: f32 = 19.0;
const INDENT: f32 = 22.0;
/// Each row is measured in every frame. `skin check` lists any more.
const MOST_ROWS: usize = 300;

pub fn frame(ui: &mut Ui, rect: Rect, subject: &Subject, inspector: &mut Inspector) {
    ui.panel(rect);
    let (heading, room) = rect.inset(PADDING - 2.0).split_top(HEADING_HEIGHT);
    ui.text("Problems", heading.min, BODY.bold());
    let (Some(problems), Some(prepared)) = (&subject.problems, &subject.prepared) else {
        ui.text("Checking…", room.min, SMALL);
        return;
    };
    let counts = [Severity::Note, Severity::Warning, Severity::Error].map(|severity| {
        let alike = problems
            .iter()
            .filter(|one| one.issue.severity() == severity);
        Some((alike.count().to_string(), color(severity))).filter(|entry| entry.0 != "0")
    });
    legend(ui, heading.split_top(26.0).0, counts.into_iter().flatten());
    ui::scroll(ui, "problems", room, |ui, column| {
        if subject.problem_count() == Some(0) {
            let words = "None. The skin is ready to pack.";
            ui.label(column.take(NAME_HEIGHT), LEFT, words, SMALL.color(TEAL));
        }
        let mut has_caption = false;
        for problem in problems.iter().take(MOST_ROWS) {
            let is_default = matches!(problem.issue, Issue::OsuDefault { .. });
            if is_default && !std::mem::replace(&mut has_caption, true) {
                let caption = "Not in the skin; osu! would use its own:";
                ui.label(column.take(NAME_HEIGHT), LEFT, caption, MESSAGE);
            }
            let message = (!is_default).then(|| plain(problem.message()));
            if row(ui, column, problem, message)
                && let Some(pick) = concerned(prepared, problem)
            {
                inspector.suggest(pick);
            }
        }
    });
}

fn color(severity: Severity) -> Color {
    match severity {
        Severity::Error => RED,
        Severity::Warning => AMBER,
        Severity::Note => MUTED,
    }
}

/// Returns whether it is pointed at or was reached by the keys.
fn row(ui: &mut Ui, column: &mut Column, problem: &Problem, message: Option<String>) -> bool {
    let style = MESSAGE.wrap(column.edge().width() - INDENT - 4.0, 5);
    let extra = message.as_ref().map(|text| ui.measure(text, style).y + 4.0);
    let rect = column.take(NAME_HEIGHT + extra.unwrap_or(0.0));
    let is_focused = ui.interact(rect, &problem.file, Role::Button).focused;
    if rect.intersection(ui.visible()).is_empty() {
        return is_focused;
    }
    if is_focused {
        ui.rounded_rect(rect, CORNER, RAISED);
    }
    let (dot, name) = rect.split_top(NAME_HEIGHT).0.split_left(INDENT);
    ui.disc(dot.centre(), 4.0, color(problem.issue.severity()));
    let bold = message.is_some();
    ui.label(name, LEFT, &problem.file, TextStyle { bold, ..NAME });
    ui.text(&message.unwrap_or_default(), name.point(BOTTOM_LEFT), style);
    is_focused
}

/// The element that uses the problem's file, or else the one whose name the file's begins with.
fn concerned(prepared: &Prepared, problem: &Problem) -> Option<Pick> {
    let file = match &problem.issue {
        Issue::NearMiss { likely: other } | Issue::Shadowed { by: other } => other,
        _ => &problem.file,
    };
    let is_image = file.ends_with(".png") || file.ends_with(".jpg");
    let named = (prepared.elements.iter().rev())
        .filter(|element| {
            file.starts_with(element.name) && is_image != (element.kind == Kind::Sound)
        })
        .max_by_key(|element| element.name.len());
    let named = named.map(|&element| Pick { element, frame: 0 });
    Pick::using(prepared, |used| used.name == *file).or(named)
}
