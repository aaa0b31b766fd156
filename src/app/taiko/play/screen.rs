//! From loading to the end of a play.

use std::sync::mpsc::Sender;
use std::time::Instant;

use super::captions::Captions;
use super::ending::{Ending, OUTRO_MS, SETTLE_MS};
use super::frame_rate::FrameRate;
use super::misses::Misses;
use super::pause::{Countdown, OpenMenu, WindowFocus};
use super::skip;
use super::timing_log::TimingLog;
use super::transport::Transport;
use crate::app::taiko::gameplay::Gameplay;
use crate::app::taiko::play_keys;
use crate::app::taiko::requests::{Finish, PlayRequest};
use crate::app::taiko::rim_pairs::RimPairs;
use crate::app::taiko::setup::Setup;
use crate::app::taiko::song_assets::SongAssets;
use crate::app::ui::{ToastPlace, prelude::*};
use crate::app::{Context, Next, Route, Screen, Task};
use crate::engine::host::Pace;
use crate::engine::input::{Button, Input, InputEvent, MouseButton};
use crate::engine::time::SongTime;
use crate::playback::DeviceEvent;
use crate::store::settings::Binding;
use crate::store::songs::{Loaded, SongError};
use crate::taiko::input::Key;
use crate::taiko::view::Options;
use crate::taiko::view::elements::sounds;
use crate::taiko::view::pause::{Choice, Menu};

enum Phase {
    Loading,
    Playing(Option<Countdown>),
    Stopped(OpenMenu),
    /// The ending has been handed on.
    Over,
}

/// Plays or watches one chart, and goes on to its results.
pub struct PlayScreen {
    game: Gameplay,
    /// Each retry starts at once, while a worker looks whether the chart has been edited.
    rereading: Task<Result<Option<Loaded>, SongError>>,
    /// Whether the chart was read before an earlier attempt.
    is_retry: bool,
    phase: Phase,
    title: String,
    /// Where the first attempt starts, if not at the beginning.
    first_position: Option<SongTime>,
    /// Whether its results are the screen beneath.
    is_over_results: bool,
    transport: Option<Transport>,
    /// This attempt, once it is over and kept.
    ending: Option<Ending>,
    /// Whether the wait for the results is over, or has been cut short.
    wants_results: bool,
    rims: RimPairs,
    captions: Captions,
    frame_rate: FrameRate,
    focus: WindowFocus,
    log: TimingLog,
    report: Option<Sender<Finish>>,
}

impl PlayScreen {
    pub fn new(cx: &mut Context, request: PlayRequest) -> Self {
        let (setup, is_retry) = (request.setup, request.assets.is_some());
        let assets = request
            .assets
            .unwrap_or_else(|| SongAssets::new(cx, &setup.loaded));
        let misses = (setup.is_replay()).then(|| Misses::new(&setup, request.position.is_some()));
        Self {
            title: "Loading".into(),
            phase: Phase::Loading,
            first_position: request.position,
            is_over_results: request.is_over_results,
            transport: setup
                .presses
                .is_some()
                .then(|| Transport::new(cx, misses.flatten())),
            ending: None,
            wants_results: false,
            rims: RimPairs::default(),
            captions: Captions::load(&setup.loaded, &cx.settings.keys),
            frame_rate: FrameRate::default(),
            focus: WindowFocus::default(),
            log: TimingLog::if_wanted(),
            report: request.report,
            rereading: Task::default(),
            is_retry,
            game: Gameplay::new(cx, setup, assets),
        }
    }

    fn set_phase(&mut self, cx: &mut Context, phase: Phase) {
        let state = match &phase {
            Phase::Stopped(open) if open.menu == Menu::Paused => "Paused",
            Phase::Stopped(_) => "Failed",
            _ if self.game.setup.is_replay() => "Replay",
            _ => "Playing",
        };
        let info = &self.game.setup.loaded.chart.info;
        self.title = format!(
            "{state}: {} - {} [{}]",
            info.artist, info.title, info.difficulty
        );
        cx.window
            .set_cursor_visible(!self.game.is_live() || matches!(phase, Phase::Stopped(_)));
        self.phase = phase;
    }

    fn restarts_on_fail(&self) -> bool {
        self.game.setup.prepared.mods().restarts_on_fail() && self.report.is_none()
    }

    /// Saves live play that is over, before it is left or started again.
    fn keep_if_over(&mut self, cx: &mut Context) {
        if matches!(self.phase, Phase::Loading | Phase::Over) || !self.game.is_live() {
            return;
        }
        let play = self.game.play();
        // The attempt that starts by itself after a fail may find nobody at the drum.
        let is_abandoned = self.restarts_on_fail() && play.log().is_empty();
        if self.ending.is_none() && play.finished().is_some() && !is_abandoned {
            self.ending = Some(Ending::keep(cx, &self.game));
        }
    }

    fn start(&mut self, cx: &mut Context) {
        self.keep_if_over(cx);
        (self.ending, self.wants_results) = (None, false);
        let position = self.first_position.take();
        (self.game).start(cx, position.unwrap_or(self.game.first_position()));
        self.set_phase(cx, Phase::Playing(None));
        if std::mem::replace(&mut self.is_retry, true) && !self.game.setup.is_replay() {
            let loaded = self.game.setup.loaded.clone();
            self.rereading = Task::spawn(move || loaded.edited());
        }
    }

    /// Starts again with the chart as it has been edited.
    fn follow_edit(&mut self, cx: &mut Context) {
        match self.rereading.poll() {
            Some(Ok(Some(loaded))) => {
                self.keep_if_over(cx);
                let (assets, old) = (SongAssets::new(cx, &loaded), &self.game.setup.prepared);
                let setup = Setup {
                    skips_intro: self.game.setup.skips_intro,
                    ..Setup::new(loaded, old.rules(), *old.mods())
                };
                self.game = Gameplay::new(cx, setup, assets);
                (self.phase, self.is_retry) = (Phase::Loading, false);
            }
            Some(Err(error)) => cx
                .toasts
                .warn(format!("The chart plays as it was. {error}")),
            _ => {}
        }
    }

    fn open_menu(&mut self, cx: &mut Context, menu: Menu) {
        let open = OpenMenu::new(cx, menu);
        self.set_phase(cx, Phase::Stopped(open));
    }

    /// Pauses live play until the player continues, unless it is as good as over.
    fn interrupt(&mut self, cx: &mut Context) {
        let has_started = !matches!(self.phase, Phase::Loading);
        if has_started && self.game.is_live() && self.game.play().finished().is_none() {
            self.game.song().pause(&mut cx.audio);
            if matches!(self.phase, Phase::Playing(_)) {
                self.open_menu(cx, Menu::Paused);
            }
        }
    }

    fn resume(&mut self, cx: &mut Context) {
        self.game.update_offsets(cx);
        if self.game.is_live() {
            let countdown = Countdown::new(cx, self.game.song());
            self.set_phase(cx, Phase::Playing(Some(countdown)));
        } else {
            self.game.song().resume(&mut cx.audio);
        }
    }

    /// Pauses while the audio device is away.
    fn follow_device(&mut self, cx: &mut Context) {
        match self.game.follow_device(cx) {
            Some(DeviceEvent::Interrupted) => {
                if self.game.play().finished().is_some() {
                    self.game.song().resume(&mut cx.audio);
                } else if self.game.is_live() {
                    self.open_menu(cx, Menu::Paused);
                }
            }
            Some(DeviceEvent::Restored) => self.resume(cx),
            None => {}
        }
    }

    /// Follows the pause or fail menu before anything is drawn, so that a retry is in this frame.
    /// Returns whether the player leaves.
    fn steer_menu(&mut self, cx: &mut Context) -> bool {
        let Phase::Stopped(menu) = &mut self.phase else {
            return false;
        };
        let choice = menu.steer(cx);
        match choice {
            Some(Choice::Continue) => self.resume(cx),
            Some(Choice::Retry) => self.start(cx),
            Some(Choice::Back) | None => {}
        }
        choice == Some(Choice::Back)
    }

    fn playing(&mut self, cx: &mut Context) -> Next {
        if let Phase::Playing(countdown) = &mut self.phase {
            countdown.take_if(|countdown| countdown.frame(cx));
        }
        let by_drum = self.rims.take_pair();
        skip::offer(cx, &mut self.game, by_drum);
        if (self.game.finished_for_ms()).is_some_and(|since_ms| since_ms > OUTRO_MS) {
            // A script that waits for the result has nobody to skip for it.
            let lingers = self.game.is_storyboard_running() && self.report.is_none();
            self.wants_results |= !lingers || skip::is_asked_for(cx, by_drum);
        }
        if self.rims.take_pause(self.game.play()) {
            self.interrupt(cx);
        }
        if let Some(transport) = &mut self.transport
            && !transport.frame(cx, &mut self.game)
        {
            return Next::Back;
        }
        let finished = self.game.finished_for_ms();
        if cx.ui.take(Action::Back) {
            self.wants_results = finished.is_some();
            self.interrupt(cx);
        }
        play_keys::steer(cx, &mut self.game);
        finished.map_or(Next::Stay, |since_ms| self.outro(cx, since_ms))
    }

    /// What follows the last judgement, `since_ms` real milliseconds after it.
    fn outro(&mut self, cx: &mut Context, since_ms: f64) -> Next {
        let failed = self.game.is_live() && self.game.play().tally().failed.is_some();
        if since_ms > SETTLE_MS || failed {
            self.keep_if_over(cx);
        }
        if failed && self.report.is_none() {
            self.fail(cx);
            return Next::Stay;
        }
        if !(self.wants_results || failed) {
            return Next::Stay;
        }
        if self.is_over_results {
            return Next::Back;
        }
        (self.ending).get_or_insert_with(|| Ending::keep(cx, &self.game));
        let Some(ending) = self.ending.take_if(|ending| ending.is_safe(cx)) else {
            return Next::Stay;
        };
        self.phase = Phase::Over;
        if let Some(report) = &self.report {
            _ = report.send(ending.finish);
            return Next::Quit;
        }
        Next::replace(Route::Results(ending.outcome))
    }

    fn fail(&mut self, cx: &mut Context) {
        if self.restarts_on_fail() && !self.game.play().log().is_empty() {
            self.start(cx);
        } else {
            cx.play_sound(sounds::FAIL);
            self.game.song().pause(&mut cx.audio);
            self.open_menu(cx, Menu::Failed);
        }
    }

    fn press(&mut self, cx: &mut Context, button: Button, at: Instant) {
        if cx.settings.keys.retry.contains(&Binding(button)) {
            self.start(cx);
        } else if let Some(quarter) = cx.settings.keys.quarter_of(button) {
            if matches!(self.phase, Phase::Playing(_)) {
                (self.rims).strike(Key::ALL[quarter], at, self.game.play());
                // A drum's buttons may be a pad's Back or D-pad, which would pause or turn the volume.
                if matches!(button, Button::Pad(_)) && self.game.is_live() {
                    cx.ui.input.clear();
                }
            }
        } else if matches!(
            button,
            Button::Mouse(MouseButton::Right | MouseButton::Middle)
        ) {
            self.interrupt(cx);
        }
    }
}

impl Screen for PlayScreen {
    fn title(&self) -> &str {
        &self.title
    }

    fn input(&mut self, cx: &mut Context, event: &InputEvent) {
        if matches!(event.input, Input::Pressed(_)) {
            self.log.press(cx, event.at);
        }
        match event.input {
            Input::Pressed(button) if !matches!(self.phase, Phase::Loading) => {
                self.press(cx, button, event.at)
            }
            Input::Focus(focused) if self.focus.is_lost(focused) => self.interrupt(cx),
            _ => {}
        }
    }

    fn frame(&mut self, cx: &mut Context) -> Next {
        self.follow_edit(cx);
        let is_ready = self.game.load(cx);
        match self.phase {
            Phase::Loading if is_ready => self.start(cx),
            Phase::Loading => return self.game.wait(cx),
            _ => self.follow_device(cx),
        }
        if self.steer_menu(cx) {
            return Next::Back;
        }
        self.game.advance(cx);
        self.log.frame(cx, self.game.session.now());
        self.game.draw(cx, &Options::from(&*cx.settings));
        self.captions.draw(cx, self.game.session.now());
        self.frame_rate.draw(cx);
        let Phase::Stopped(menu) = &self.phase else {
            return self.playing(cx);
        };
        menu.draw(cx);
        let wants_misses = menu.asks_for_misses(cx);
        let Some(mut ending) = self.ending.take_if(|_| wants_misses) else {
            return Next::Stay;
        };
        (self.phase, ending.outcome.opens_at_miss) = (Phase::Over, true);
        Next::replace(Route::Results(ending.outcome))
    }

    fn leave(&mut self, cx: &mut Context) {
        self.keep_if_over(cx);
        cx.window.set_tap(None);
        // The song plays on under the results.
        if !matches!(self.phase, Phase::Over) {
            self.game.session.unload(&mut cx.audio);
        }
    }

    fn pace(&self) -> Pace {
        if matches!(self.phase, Phase::Stopped(_)) {
            Pace::Smooth
        } else {
            Pace::Full
        }
    }

    fn toast_place(&self, cx: &Context) -> ToastPlace {
        Gameplay::toast_place(cx)
    }

    fn drum_navigates(&self) -> bool {
        matches!(self.phase, Phase::Stopped(_)) || !self.game.is_live()
    }
}
