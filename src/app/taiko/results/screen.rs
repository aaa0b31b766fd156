//! The screen that turns the pages of the results, and leads on from them.

use super::analysis::AnalysisPage;
use super::command::{Command, Page};
use super::{miss, overview};
use crate::app::taiko::drill::Drill;
use crate::app::taiko::drill_plan::DrillPlan;
use crate::app::taiko::requests::{Outcome, PlayRequest};
use crate::app::taiko::setup::Setup;
use crate::app::taiko::song_assets::SongAssets;
use crate::app::taiko::video_dialog::{VideoDialog, performance};
use crate::app::ui::prelude::*;
use crate::app::{Context, Next, Route, Screen, Task};
use crate::engine::input::{Input, InputEvent};
use crate::engine::time::SongTime;
use crate::playback::SongPlayback;
use crate::store::settings::Binding;
use crate::taiko::chart;
use crate::taiko::coach::{Feature, Passage, Review};
use crate::taiko::rating::Rating;
use crate::taiko::view::elements::sounds;
use crate::taiko::view::results::{Card, draw_background};

/// The drum is ignored for this long, so that the last strokes of a play choose nothing.
const IGNORE_DRUM_MS: f64 = 800.0;
/// The replay of a miss starts this long before it.
const RUN_UP_MS: f64 = 2500.0;

/// Shows how a play went, and leads on to a retry, its replay, practice or a video.
pub struct ResultsScreen {
    /// The play, ready to be watched.
    setup: Setup,
    /// The route that it took at each branch.
    routes: Vec<chart::Route>,
    card: Card,
    rating: Task<Rating>,
    assets: SongAssets,
    page: Page,
    analysis: AnalysisPage,
    review: Review,
    video: VideoDialog,
    /// When the first frame was drawn.
    opened_ms: Option<f64>,
    wants_retry: bool,
}

impl ResultsScreen {
    pub fn new(cx: &Context, outcome: Outcome) -> Self {
        let mut card = Card::of(&outcome.play, cx.settings.library.original_titles);
        let (chart, mods) = (outcome.loaded.chart.clone(), card.summary.mods);
        let beats_best = (outcome.best.as_ref()).is_none_or(|best| card.summary.score > best.score);
        card.is_record = outcome.is_fresh && card.summary.passed && beats_best;
        card.author = outcome.author.to_string();
        let review = Review::of(&outcome.play);
        let last_miss = (review.misses.len().checked_sub(1)).filter(|_| outcome.opens_at_miss);
        Self {
            review,
            rating: Task::spawn(move || Rating::of(&chart, &mods)),
            analysis: AnalysisPage::new(&outcome, cx.settings.keys.hands()),
            setup: Setup {
                skips_intro: outcome.skips_intro,
                ..Setup::watching(outcome.loaded, &outcome.play, outcome.author)
            },
            routes: outcome.play.routes().to_vec(),
            assets: outcome.assets,
            card,
            page: last_miss.map_or(Page::Overview, Page::Miss),
            video: VideoDialog::default(),
            opened_ms: None,
            wants_retry: false,
        }
    }

    fn show_page(&mut self, cx: &mut Context, age_ms: f64) -> Option<Command> {
        draw_background(&mut cx.ui.canvas, &cx.art.skin, self.assets.background());
        if self.page == Page::Overview {
            if age_ms < IGNORE_DRUM_MS {
                cx.ui.input.ignore_drum();
            }
            return overview::show(cx, &self.card, age_ms);
        }
        let (command, back) = (self.analysis.show(cx, &self.card), Page::Analysis);
        match self.page {
            Page::Overview | Page::Analysis => command,
            Page::Miss(index) => {
                miss::show(&mut cx.ui, &self.review, index, cx.settings.keys.hands())
            }
            Page::Video => (self.video.show(cx, |cx| performance(cx, &self.setup)))
                .then_some(Command::Show(back)),
        }
    }

    fn route_at(&self, time: SongTime) -> chart::Route {
        let taken = self.setup.loaded.chart.branches.iter().zip(&self.routes);
        let last = taken.take_while(|(branch, _)| branch.start <= time).last();
        last.map_or(chart::Route::Normal, |(_, route)| *route)
    }

    fn drills_for(&self, miss: usize) -> DrillPlan {
        let (miss, setup) = (&self.review.misses[miss], &self.setup);
        let (md5, rate) = (&setup.loaded.chart.info.md5, setup.prepared.mods().rate());
        let time = self.review.notes[miss.first_note()].time;
        let feature = Feature::pattern(self.review.pattern_of(miss));
        DrillPlan {
            passages: vec![(feature, Passage::around(md5, time, rate))],
            is_timed: false,
            origin: Some((
                setup.loaded.clone(),
                setup.prepared.rules(),
                self.route_at(time),
            )),
        }
    }

    fn apply(&mut self, ui: &mut Ui, command: Command) -> Next {
        let (setup, assets) = (self.setup.clone(), self.assets.clone());
        let (rules, mods) = (setup.prepared.rules(), *setup.prepared.mods());
        match command {
            Command::Show(page) => {
                if page == Page::Overview || self.page == Page::Overview {
                    ui.reset_focus();
                }
                self.page = page;
                Next::Stay
            }
            Command::Retry => Next::Cut(Box::new(Route::Play(PlayRequest {
                assets: Some(assets),
                ..PlayRequest::new(setup.again())
            }))),
            Command::Watch(time) => Next::push(Route::Play(PlayRequest {
                assets: Some(assets),
                position: time.map(|time| time - RUN_UP_MS * mods.rate()),
                is_over_results: true,
                ..PlayRequest::new(setup)
            })),
            Command::Practise(time) => Next::push(Route::Practice {
                drill: Drill::new(setup.loaded.chart.clone(), rules, mods, time)
                    .on_route(self.route_at(time.unwrap_or(SongTime::MAX))),
                loaded: setup.loaded,
                assets,
            }),
            Command::Drill(index) => Next::push(Route::Drills(self.drills_for(index))),
            Command::Leave => Next::Back,
        }
    }
}

impl Screen for ResultsScreen {
    fn title(&self) -> &str {
        match self.page {
            Page::Overview => "Results",
            Page::Analysis => "Analysis",
            Page::Miss(_) => "Miss",
            Page::Video => self.video.title(),
        }
    }

    fn enter(&mut self, _: &mut Context) {
        if self.opened_ms.is_some() && matches!(self.page, Page::Miss(_)) {
            self.page = Page::Analysis;
        }
    }

    fn input(&mut self, cx: &mut Context, event: &InputEvent) {
        if let Input::Pressed(button) = event.input {
            let is_retry = cx.settings.keys.retry.contains(&Binding(button));
            self.wants_retry |= is_retry && self.page != Page::Video;
        }
    }

    fn frame(&mut self, cx: &mut Context) -> Next {
        self.assets.load(cx);
        if let Some(rating) = self.rating.poll() {
            self.card.rate(&rating);
        }
        if self.opened_ms.is_none() && self.card.summary.passed {
            cx.play_sound(sounds::APPLAUSE);
        }
        let age_ms = cx.ui.clock_ms - *self.opened_ms.get_or_insert(cx.ui.clock_ms);
        let retry = self.wants_retry.then_some(Command::Retry);
        let command = self.show_page(cx, age_ms).or(retry);
        command.map_or(Next::Stay, |command| self.apply(&mut cx.ui, command))
    }

    fn is_page(&self) -> bool {
        true
    }

    fn leave(&mut self, cx: &mut Context) {
        SongPlayback::unload(&mut cx.audio);
    }
}
