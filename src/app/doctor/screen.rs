//! The report as a page, which follows the running game.

use super::anonymous::Personal;
use super::findings::Findings;
use super::report::{Report, usb_rates};
use super::text::ALL_IS_WELL;
use crate::app::ui::prelude::*;
use crate::app::{Context, Next, Route, Screen, Task};
use crate::bench::Machine;
use crate::engine::host::Survey;

const HINT: &str = "Strike a drum 20 times in the input test to measure its polling rate.";
const WIDEST: f32 = 1400.0;
const LINE: f32 = 27.0;
/// Figures that change more often than this cannot be read.
const REFRESH_MS: f64 = 250.0;

pub struct DoctorScreen {
    personal: Personal,
    machine: Machine,
    usb_rates: Vec<(String, u32)>,
    reading: Task<(Machine, Vec<(String, u32)>)>,
    /// With when it was made.
    report: Option<(Report, f64)>,
}

impl DoctorScreen {
    pub fn new(cx: &Context) -> Self {
        Self {
            personal: Personal::of_user(&cx.home),
            machine: Machine::default(),
            usb_rates: Vec::new(),
            reading: Task::default(),
            report: None,
        }
    }

    fn report(&mut self, cx: &mut Context) -> &Report {
        let now_ms = cx.ui.clock_ms;
        self.report
            .take_if(|(_, made_ms)| now_ms - *made_ms >= REFRESH_MS);
        let make = || {
            let findings = Findings {
                machine: &self.machine,
                survey: &Survey::of(&cx.window),
                display: &cx.window.display(),
                status: cx.audio.status(),
                usb_rates: &self.usb_rates,
            };
            let report = findings.report(&self.personal, |device| cx.window.polling_hz(device));
            (report, now_ms)
        };
        &self.report.get_or_insert_with(make).0
    }
}

fn draw_facts(ui: &mut Ui, room: Rect, report: &Report) {
    let sections = report.sections();
    let count: usize = sections.iter().map(|(_, facts)| facts.len() + 1).sum();
    let height = LINE.min((room.height() - 2.0 * PADDING) / count as f32);
    let mut rest = room;
    let mut take = |height| {
        let line;
        (line, rest) = rest.split_top(height);
        line
    };
    for (heading, facts) in sections {
        ui.label(take(height), LEFT, heading, SMALL.bold().color(AMBER));
        for (name, value) in facts {
            let width = ui.measure(&value, BODY).x.min(room.width() * 0.7);
            let (left, right) = take(height).split_left(room.width() - width - GAP);
            ui.label(left, LEFT, &name, BODY.color(MUTED));
            ui.label(right, RIGHT, &value, BODY);
        }
        take(PADDING);
    }
}

fn draw_advice(ui: &mut Ui, room: Rect, advice: &[String]) {
    let (heading, mut rest) = room.split_top(LINE + PADDING);
    ui.label(heading, TOP_LEFT, "What to change", HEADING);
    if advice.is_empty() {
        ui.paragraph(rest, TOP_LEFT, ALL_IS_WELL, BODY.color(TEAL));
    }
    let height_in = |ui: &mut Ui, sentence: &str, style| ui.measure(sentence, style).y + PADDING;
    let [large, small] = [BODY, SMALL.color(PAPER)].map(|one| one.wrap(room.width() - PADDING, 8));
    let needed: f32 = advice.iter().map(|one| height_in(ui, one, large)).sum();
    let style = if needed <= rest.height() {
        large
    } else {
        small
    };
    for sentence in advice {
        let height = height_in(ui, sentence, style);
        if height > rest.height() + PADDING {
            ui.label(rest, TOP_LEFT, "The copied text has more.", SMALL);
            return;
        }
        let mark = Rect::at(rest.min, vec2(4.0, height - PADDING));
        ui.rounded_rect(mark, 2.0, AMBER);
        ui.text(sentence, rest.min + vec2(PADDING, 0.0), style);
        rest = rest.split_top(height).1;
    }
}

impl Screen for DoctorScreen {
    fn title(&self) -> &str {
        "Check-up"
    }

    fn enter(&mut self, _: &mut Context) {
        self.reading = Task::spawn(|| (Machine::examine(), usb_rates()));
        self.report = None;
    }

    fn frame(&mut self, cx: &mut Context) -> Next {
        if let Some((machine, rates)) = self.reading.poll() {
            (self.machine, self.usb_rates, self.report) = (machine, rates, None);
        }
        let page = cx.ui.page(self.title(), HINT).narrowed(WIDEST);
        let (report, ui) = (self.report(cx), &mut cx.ui);
        let [facts, side] = page.columns_apart(PADDING, [share(0.5), FILL]);
        let [advice, buttons] = side.rows_apart(PADDING, [FILL, fixed(ROW)]);
        let [copy, test] = buttons.columns([FILL, FILL]);
        let [facts, advice] = [facts, advice].map(|rect| ui.panel(rect));
        draw_facts(ui, facts, report);
        draw_advice(ui, advice, &report.advice);
        if ui.button(copy, "Copy as text") {
            ui.copy(report.to_string());
            cx.toasts.tell("Copied. Paste it into your bug report.");
        }
        match ui.button(test, "Input test…") {
            true => Next::push(Route::InputTest),
            false => Next::Stay.or_back(ui.back_pressed()),
        }
    }

    fn is_page(&self) -> bool {
        true
    }
}
