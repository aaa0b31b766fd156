//! From loading to the end of a play.

use std::path::PathBuf;
use std::sync::mpsc::Sender;

use super::captions::Captions;
use super::device_watch::{DeviceNews, DeviceWatch};
use super::frame_rate::FrameRate;
use super::pause::{Countdown, OpenMenu};
use super::timing_log::TimingLog;
use super::transport::Transport;
use super::{Session, Setup};
use crate::app::results::ResultsScreen;
use crate::app::ui::{self, Action};
use crate::app::{Context, Next, Screen, Task};
use crate::engine::audio::Connection;
use crate::engine::host::Pace;
use crate::engine::input::{Input, InputEvent, KeyCode};
use crate::engine::time::SongTime;
use crate::store::settings::Binding;
use crate::taiko::rules::{Mod, Summary};
use crate::taiko::view::elements::sounds;
use crate::taiko::view::pause::{Choice, Menu};
use crate::taiko::view::prompts;

/// From the last judgement to the results, in real milliseconds.
const OUTRO_MS: f64 = 1000.0;
/// An intro shorter than this is not worth a skip button.
const SHORTEST_SKIP_MS: f64 = 500.0;

/// How a play ended.
pub struct Finish {
    /// The result.
    pub summary: Summary,
    /// Where its replay is being saved, unless it was a replay already.
    pub replay: Option<PathBuf>,
}

enum Phase {
    Loading,
    Playing(Option<Countdown>),
    Stopped(OpenMenu),
}

/// Plays or watches one chart, and goes on to its results.
pub struct PlayScreen {
    session: Session,
    phase: Phase,
    title: String,
    /// Where the first attempt starts, if not at the beginning.
    first_position: Option<SongTime>,
    /// Whether the input is that of a play which has been saved before.
    is_replay: bool,
    /// Whether its results are the screen beneath.
    is_over_results: bool,
    transport: Option<Transport>,
    captions: (Task<Captions>, Captions),
    frame_rate: FrameRate,
    had_focus: bool,
    device: DeviceWatch,
    log: TimingLog,
    report: Option<Sender<Finish>>,
}

impl PlayScreen {
    /// Plays `setup` live or by autoplay, and saves the result.
    pub fn new(cx: &mut Context, setup: Setup) -> Self {
        let (loaded, keys) = (setup.loaded.clone(), cx.settings.keys.clone());
        Self {
            title: "Loading".into(),
            phase: Phase::Loading,
            first_position: None,
            is_replay: false,
            is_over_results: false,
            transport: setup.presses.is_some().then(|| Transport::new(cx)),
            captions: (
                Task::spawn(move || Captions::read(&loaded, &keys)),
                Captions::default(),
            ),
            frame_rate: FrameRate::default(),
            had_focus: true,
            device: DeviceWatch::default(),
            log: TimingLog::if_wanted(),
            report: None,
            session: Session::new(cx, setup),
        }
    }

    /// Watches a replay, from `position` or else from its beginning. Nothing is saved.
    pub fn replay(cx: &mut Context, setup: Setup, position: Option<SongTime>) -> Self {
        Self {
            is_replay: true,
            first_position: position,
            ..Self::new(cx, setup)
        }
    }

    /// Ends a replay by going back to the results that it was started from.
    pub fn over_results(self) -> Self {
        Self {
            is_over_results: true,
            ..self
        }
    }

    /// Sends the result to `report` and ends the program, instead of showing the results.
    pub fn reporting_to(self, report: Option<Sender<Finish>>) -> Self {
        Self { report, ..self }
    }

    fn set_phase(&mut self, cx: &mut Context, phase: Phase) {
        let state = match &phase {
            Phase::Stopped(open) if open.menu == Menu::Paused => "Paused",
            Phase::Stopped(_) => "Failed",
            _ if self.is_replay => "Replay",
            _ => "Playing",
        };
        let info = &self.session.setup().loaded.chart.info;
        self.title = format!(
            "{state}: {} - {} [{}]",
            info.artist, info.title, info.difficulty
        );
        cx.window
            .set_cursor_visible(!self.session.is_live() || matches!(phase, Phase::Stopped(_)));
        self.phase = phase;
    }

    fn start(&mut self, cx: &mut Context) {
        let position = self
            .first_position
            .take()
            .unwrap_or(self.session.setup().start());
        self.session.start(cx, position);
        self.device.reset(cx);
        self.set_phase(cx, Phase::Playing(None));
    }

    fn stop(&mut self, cx: &mut Context, menu: Menu) {
        if matches!(self.phase, Phase::Playing(_)) {
            cx.audio.pause();
            let open = OpenMenu::new(cx, menu);
            self.set_phase(cx, Phase::Stopped(open));
        }
    }

    /// Pauses live play, unless it is as good as over.
    fn interrupt(&mut self, cx: &mut Context) {
        if self.session.is_live() && self.session.play().finished().is_none() {
            self.stop(cx, Menu::Paused);
        }
    }

    fn resume(&mut self, cx: &mut Context) {
        self.device.reset(cx);
        self.session.update_offsets(cx);
        self.set_phase(cx, Phase::Playing(Some(Countdown::new(cx))));
    }

    /// Pauses live play while the audio device is away. What is only watched goes on in silence.
    fn follow_device(&mut self, cx: &mut Context) {
        let is_playing = matches!(self.phase, Phase::Playing(_));
        let is_paused = matches!(&self.phase, Phase::Stopped(open) if open.menu == Menu::Paused);
        match self.device.poll(cx) {
            Some(DeviceNews::Interrupted) if is_playing => {
                cx.toasts
                    .warn("The audio device was lost or changed.".into());
                self.interrupt(cx);
            }
            // A pause that the player chose is the player's to end.
            Some(DeviceNews::Interrupted) => self.device.reset(cx),
            Some(DeviceNews::Restored) if is_paused => self.resume(cx),
            _ => {}
        }
    }

    fn offer_skip(&mut self, cx: &mut Context) {
        let target = self.session.setup().skip_target();
        if target - cx.audio.now() < SHORTEST_SKIP_MS {
            return;
        }
        let (button, space) = (
            prompts::skip(&mut cx.canvas, &cx.art.skin, cx.clock_ms),
            cx.canvas.space(),
        );
        let skips = |action: &mut Action| match *action {
            Action::Click(pixel) => button.contains(space.to_units(pixel)),
            Action::Accept | Action::Key(KeyCode::Space) => true,
            _ => false,
        };
        if cx.ui.action.take_if(skips).is_some() {
            cx.play_sound(sounds::MENU_HIT);
            self.session.seek(cx, target);
        }
    }

    fn playing(&mut self, cx: &mut Context) -> Next {
        if let Phase::Playing(countdown) = &mut self.phase {
            countdown.take_if(|countdown| countdown.frame(cx));
        }
        self.offer_skip(cx);
        if let Some(transport) = &mut self.transport {
            transport.frame(cx, &mut self.session);
        }
        let finished = self.session.play().finished();
        match cx.ui.action.take() {
            Some(Action::Back) if !self.session.is_live() => return Next::Back,
            Some(Action::Back) if finished.is_some() => return self.finish(cx),
            Some(Action::Back) => self.interrupt(cx),
            Some(Action::Vertical(step)) => ui::change_volume(cx, -step),
            Some(Action::Key(KeyCode::Minus)) => ui::change_volume(cx, -1),
            Some(Action::Key(KeyCode::Equal)) => ui::change_volume(cx, 1),
            _ if cx.ui.wheel != 0.0 => ui::change_volume(cx, cx.ui.wheel.signum() as i32),
            _ => {}
        }
        let failed = self.session.play().tally().failed.is_some();
        match finished {
            Some(time)
                if failed && self.session.is_live()
                    || self.session.now() - time > OUTRO_MS * cx.audio.rate() =>
            {
                self.finish(cx)
            }
            _ => Next::Stay,
        }
    }

    fn finish(&mut self, cx: &mut Context) -> Next {
        let play = self.session.play();
        let replay = (!self.is_replay).then(|| cx.scores.save_play(play, &cx.settings.player));
        if let Some(report) = &self.report {
            _ = report.send(Finish {
                summary: play.summary(),
                replay,
            });
            return Next::Quit;
        }
        if play.tally().failed.is_none() || !self.session.is_live() {
            let loaded = self.session.setup().loaded.clone();
            let results = match self.is_replay {
                true if self.is_over_results => return Next::Back,
                true => ResultsScreen::of_replay(cx, loaded, play, ""),
                false => ResultsScreen::after_play(cx, loaded, play),
            };
            self.session.let_ring();
            return Next::replace(results);
        }
        if play.prepared().mods().has(Mod::Perfect) {
            self.start(cx);
        } else {
            cx.play_sound(sounds::FAIL);
            self.stop(cx, Menu::Failed);
        }
        Next::Stay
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
            Input::Pressed(button)
                if cx.settings.keys.retry.contains(&Binding(button))
                    && !matches!(self.phase, Phase::Loading) =>
            {
                self.start(cx)
            }
            // A window that is opened without the focus has not lost it.
            Input::Focus(focused)
                if std::mem::replace(&mut self.had_focus, focused) && !focused =>
            {
                self.device.reset(cx);
                self.interrupt(cx)
            }
            _ => {}
        }
    }

    fn frame(&mut self, cx: &mut Context) -> Next {
        let loaded = self.session.load(cx) && cx.audio.status().connection != Connection::Opening;
        if matches!(self.phase, Phase::Loading) {
            if !loaded {
                return if cx.ui.take(Action::Back) {
                    Next::Back
                } else {
                    Next::Stay
                };
            }
            self.start(cx);
        }
        self.follow_device(cx);
        self.session.advance(cx);
        self.log.frame(cx, self.session.now());
        self.session.draw(cx);
        if let Some(captions) = self.captions.0.poll() {
            self.captions.1 = captions;
        }
        self.captions.1.draw(cx, self.session.now());
        self.frame_rate.draw(cx);
        let Phase::Stopped(menu) = &mut self.phase else {
            return self.playing(cx);
        };
        match menu.frame(cx) {
            Some(Choice::Continue) => self.resume(cx),
            Some(Choice::Retry) => self.start(cx),
            Some(Choice::Back) => return Next::Back,
            None => {}
        }
        Next::Stay
    }

    fn close(&mut self, cx: &mut Context) {
        self.session.close(cx);
    }

    fn pace(&self) -> Pace {
        if matches!(self.phase, Phase::Stopped(_)) {
            Pace::Smooth
        } else {
            Pace::Full
        }
    }

    fn drum_navigates(&self) -> bool {
        matches!(self.phase, Phase::Stopped(_)) || !self.session.is_live()
    }
}
