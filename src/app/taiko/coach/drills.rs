//! Between the sections of a run of drills. Each is played on the practice screen.

use super::sections::{self, Section};
use crate::app::taiko::drill::{Drill, PASSES_ON_LADDER};
use crate::app::taiko::drill_plan::DrillPlan;
use crate::app::taiko::song_assets::SongAssets;
use crate::app::ui::{self, prelude::*};
use crate::app::{Context, Next, Route, Screen, Task};
use crate::engine::time::SongTime;
use crate::store::songs::{Loaded, SongError};
use crate::taiko::chart;
use crate::taiko::rules::Rules;

const SESSION_MS: f64 = 600_000.0;
/// From one section to the next. Strokes of the drum in the first part of it choose nothing.
const REST_MS: f64 = 3000.0;
const IGNORE_DRUM_MS: f64 = 800.0;
const START: &str = "Start";

enum Phase {
    Stopped,
    /// The next section starts by itself, some time after this one on the screen's clock.
    Resting(f64),
    Loading(Task<Result<Loaded, SongError>>),
    /// A section is being played. It began then, when its ladder had had so many passes.
    Playing {
        since_ms: f64,
        passes: u32,
    },
    Done,
}

/// Starts the sections of a plan one after another.
pub struct DrillScreen {
    sections: Vec<Section>,
    next: usize,
    phase: Phase,
    /// The playing time that is left, in a timed session.
    left_ms: Option<f64>,
    origin: Option<(Loaded, Rules, chart::Route)>,
    /// Whether the coach's passages are still to be added to that of a miss.
    wants_more: bool,
}

impl DrillScreen {
    pub fn new(cx: &Context, plan: DrillPlan) -> anyhow::Result<Self> {
        let open = plan.origin.as_ref().map(|(loaded, ..)| loaded);
        let sections: Vec<_> = (plan.passages.into_iter())
            .filter_map(|(feature, passage)| Section::new(cx, feature, passage, open))
            .collect();
        let Some(first) = sections.first() else {
            anyhow::bail!("The songs for this drill are no longer in the library.");
        };
        Ok(Self {
            phase: Phase::Loading(first.load()),
            sections,
            next: 0,
            left_ms: plan.is_timed.then_some(SESSION_MS),
            wants_more: plan.origin.is_some(),
            origin: plan.origin,
        })
    }

    fn add_passages(&mut self, cx: &mut Context) {
        let hands = cx.settings.keys.hands();
        let findings = cx.coach.follow(&cx.scores, cx.library.catalogue(), hands);
        let Some(findings) = findings.filter(|_| cx.coach.progress().is_none()) else {
            return;
        };
        let (feature, first) = (self.sections[0].feature, self.sections[0].passage.clone());
        let open = self.origin.as_ref().map(|(loaded, ..)| loaded);
        let others =
            (findings.report.passages(feature).into_iter()).filter(|other| !other.is_at(&first));
        (self.sections).extend(others.filter_map(|other| Section::new(cx, feature, other, open)));
        self.wants_more = false;
    }

    fn start(&mut self, index: usize) {
        self.next = index % self.sections.len();
        self.left_ms = self
            .left_ms
            .map(|left| if left > 0.0 { left } else { SESSION_MS });
        self.phase = Phase::Loading(self.sections[self.next].load());
    }

    fn play(&mut self, cx: &mut Context, loaded: Loaded) -> Next {
        let (section, info) = (&self.sections[self.next], &loaded.chart.info);
        let (rules, route) = match &self.origin {
            Some((open, rules, route)) if open.chart.info.md5 == info.md5 => (*rules, *route),
            _ => (
                cx.settings.play.rules.for_format(info.format),
                chart::Route::Master,
            ),
        };
        let ladder = section.ladder(cx);
        let drill = Drill::on_ladder(loaded.chart.clone(), rules, section.passage.span, ladder);
        self.phase = Phase::Playing {
            since_ms: cx.ui.clock_ms,
            passes: ladder.passes,
        };
        Next::push(Route::Practice {
            assets: SongAssets::new(cx, &loaded),
            drill: drill.on_route(route),
            loaded,
        })
    }

    fn advance(&mut self, cx: &mut Context) -> Next {
        if self.wants_more && !matches!(self.phase, Phase::Loading(_)) {
            self.add_passages(cx);
        }
        let is_through = self.next == self.sections.len();
        let is_over = self.left_ms.map_or(is_through, |left| left <= 0.0);
        match &mut self.phase {
            Phase::Resting(since_ms) if cx.ui.clock_ms - *since_ms < IGNORE_DRUM_MS => {
                cx.ui.input.ignore_drum();
            }
            Phase::Resting(_) if self.wants_more => {}
            Phase::Resting(_) if is_over => self.phase = Phase::Done,
            Phase::Resting(since_ms) if cx.ui.clock_ms - *since_ms >= REST_MS => {
                self.start(self.next)
            }
            Phase::Loading(task) => match task.poll() {
                Some(Ok(loaded)) => return self.play(cx, loaded),
                Some(Err(error)) => {
                    cx.toasts.warn(error);
                    (self.phase, self.next) = (Phase::Stopped, self.next + 1);
                }
                None => {}
            },
            _ => {}
        }
        Next::Stay
    }

    fn status(&self) -> String {
        let left = self.left_ms.filter(|&left| left > 0.0);
        let left = left.map(|left| format!("{} left", ui::clock(SongTime::from_ms(left))));
        let state = match self.phase {
            Phase::Done => "All done. Well drummed!",
            Phase::Stopped => "Stopped",
            _ => "Get ready",
        };
        ui::dotted(&[state, &left.unwrap_or_default()])
    }
}

impl Screen for DrillScreen {
    fn title(&self) -> &str {
        "Drills"
    }

    fn enter(&mut self, cx: &mut Context) {
        if let Phase::Playing { since_ms, passes } = self.phase {
            self.left_ms = self.left_ms.map(|left| left - (cx.ui.clock_ms - since_ms));
            self.phase = Phase::Stopped;
            if self.sections[self.next].ladder(cx).passes >= passes + PASSES_ON_LADDER {
                (self.phase, self.next) = (Phase::Resting(cx.ui.clock_ms), self.next + 1);
            }
        }
        cx.window.set_cursor_visible(true);
        cx.ui.focus_on(START);
    }

    fn frame(&mut self, cx: &mut Context) -> Next {
        let (next, shown) = (self.advance(cx), self.next % self.sections.len());
        let [list, side] = cx
            .ui
            .page("Drills", "")
            .columns_apart(PADDING, [FILL, fixed(420.0)]);
        let (list, side, mut chosen) = (cx.ui.panel(list), cx.ui.panel(side), None);
        let (count, height) = (self.sections.len(), sections::ROW_HEIGHT);
        ui::list(cx, "sections", list, count, height, |cx, index, row| {
            if self.sections[index].row(cx, row, index == shown) {
                chosen = Some(index);
            }
        });
        let [status, rest, section] = side.rows([fixed(32.0), fixed(6.0), FILL]);
        cx.ui.label(status, CENTRE, &self.status(), HEADING);
        if let Phase::Resting(since_ms) = self.phase {
            cx.ui
                .progress_bar(rest, ((cx.ui.clock_ms - since_ms) / REST_MS) as f32);
        }
        self.sections[shown].draw(cx, section);
        let [_, start] = cx.ui.footer().columns([FILL, fixed(420.0)]);
        let chosen = chosen.or(cx.ui.primary_button(start, START).then_some(shown));
        if let Some(index) = chosen.filter(|_| matches!(next, Next::Stay)) {
            self.start(index);
        }
        next.or_back(cx.ui.back_pressed())
    }

    fn leave(&mut self, cx: &mut Context) {
        cx.coach.rest();
    }

    fn uses_library(&self) -> bool {
        true
    }
}
