//! The results that compare the lanes, and what can be done from there.

use super::lineup::Lineup;
use super::request::{VersusOutcome, VersusRequest};
use crate::app::taiko::requests::Outcome;
use crate::app::taiko::video_dialog::{VideoDialog, performance};
use crate::app::ui::prelude::*;
use crate::app::{Context, Next, Route, Screen};
use crate::engine::input::{Button, Input, InputEvent};
use crate::playback::SongPlayback;
use crate::store::settings::Binding;
use crate::taiko::view::elements::sounds;
use crate::taiko::view::results::draw_background;
use crate::taiko::view::versus::Scoreboard;

/// The drums are ignored for this long, so that the last strokes of a play choose nothing.
const IGNORE_DRUM_MS: f64 = 1500.0;

pub struct VersusResults {
    outcome: VersusOutcome,
    /// The lanes as recordings, to watch or to export.
    recorded: Lineup,
    board: Scoreboard,
    title: String,
    video: Option<VideoDialog>,
    /// When the first frame was drawn.
    opened_ms: Option<f64>,
    wants_retry: bool,
}

impl VersusResults {
    pub fn new(cx: &Context, outcome: VersusOutcome) -> Self {
        let (lineup, original) = (&outcome.lineup, cx.settings.library.original_titles);
        let names = Vec::from_iter(lineup.entrants().iter().map(|entrant| &entrant.name[..]));
        let board = Scoreboard::new(&names, &outcome.plays, lineup.criterion, original);
        Self {
            recorded: lineup.recorded(&outcome.plays),
            title: format!("Versus results: {}", board.headline),
            board,
            outcome,
            video: None,
            opened_ms: None,
            wants_retry: false,
        }
    }

    fn request(&self, lineup: &Lineup) -> VersusRequest {
        VersusRequest {
            assets: Some(self.outcome.assets.clone()),
            ..VersusRequest::new(lineup.clone())
        }
    }

    fn buttons(&mut self, cx: &mut Context) -> Next {
        let (ui, widths) = (&mut cx.ui, [FILL, fixed(160.0), fixed(160.0), fixed(160.0)]);
        let [hint, left, middle, retry] = ui.footer().columns(widths);
        let (watch, video) = match self.outcome.allows_retry {
            true => (left, middle),
            false => (middle, retry),
        };
        let words = "Choose a player for more.";
        ui.label(
            hint.padded(GAP, 0.0),
            LEFT,
            words,
            SMALL.color(PAPER).shadow(),
        );
        if self.outcome.allows_retry && ui.primary_button(retry, "Play again") | self.wants_retry {
            return Next::Cut(Box::new(Route::Versus(self.request(&self.outcome.lineup))));
        }
        if ui.button(watch, "Watch") {
            return Next::push(Route::Versus(VersusRequest {
                is_over_results: true,
                ..self.request(&self.recorded)
            }));
        }
        if ui.button(video, "Save as video") {
            self.video = Some(VideoDialog::default());
        }
        Next::Stay.or_back(ui.back_pressed())
    }

    /// Makes each row a button, and returns the lane of the one that was pressed.
    fn rows(&self, ui: &mut Ui) -> Option<usize> {
        let mut chosen = None;
        for (place, (lane, rect)) in self.board.rows(ui.screen.size()).enumerate() {
            let response = ui.interact(rect, &format!("Row {}", place + 1), Role::Button);
            ui.focus_ring(rect, RADIUS, response);
            chosen = chosen.or(response.activated.then_some(lane));
        }
        chosen
    }

    fn own_results(&self, cx: &Context, lane: usize) -> Route {
        let (setup, assets) = (&self.recorded.entrants()[lane].setup, &self.outcome.assets);
        let (loaded, play) = (setup.loaded.clone(), &self.outcome.plays[lane]);
        let mut outcome = Outcome::of_replay(cx, loaded, assets.clone(), play, "");
        outcome.author = setup.author.clone().unwrap_or_default();
        Route::Results(outcome)
    }

    fn show_video_dialog(&mut self, cx: &mut Context) {
        let lineup = &self.recorded;
        let subject = |cx: &Context| {
            let (first, rivals) = lineup.for_export();
            let (mut performance, _) = performance(cx, &first);
            (performance.rivals, performance.criterion) = (rivals, lineup.criterion);
            (performance, lineup.start())
        };
        self.video.take_if(|dialog| dialog.show(cx, subject));
    }
}

impl Screen for VersusResults {
    fn title(&self) -> &str {
        self.video
            .as_ref()
            .map_or(&self.title, |video| video.title())
    }

    fn input(&mut self, cx: &mut Context, event: &InputEvent) {
        if let Input::Pressed(button) = event.input {
            let is_retry = cx.settings.keys.retry.contains(&Binding(button));
            let is_drum = self.guest_quarter(event.device, button).is_some();
            self.wants_retry |= is_retry && !is_drum && self.video.is_none();
        }
    }

    fn frame(&mut self, cx: &mut Context) -> Next {
        self.outcome.assets.load(cx);
        if self.opened_ms.is_none() {
            cx.play_sound(sounds::APPLAUSE);
        }
        let age_ms = cx.ui.clock_ms - *self.opened_ms.get_or_insert(cx.ui.clock_ms);
        if age_ms < IGNORE_DRUM_MS {
            cx.ui.input.ignore_drum();
        }

        let picture = self.outcome.assets.background();
        draw_background(&mut cx.ui.canvas, &cx.art.skin, picture);
        let (next, chosen) = (self.buttons(cx), self.rows(&mut cx.ui));
        self.board.draw(&mut cx.ui.canvas, &cx.art.skin);
        self.show_video_dialog(cx);
        chosen.map_or(next, |lane| Next::push(self.own_results(cx, lane)))
    }

    fn leave(&mut self, cx: &mut Context) {
        SongPlayback::unload(&mut cx.audio);
    }

    fn is_page(&self) -> bool {
        true
    }

    fn guest_quarter(&self, device: u32, button: Button) -> Option<usize> {
        Some(self.outcome.lineup.struck(device, button)?.1)
    }
}
