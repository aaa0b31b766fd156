//! The screen on which several lanes are played or watched.

use std::path::PathBuf;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use super::lineup::{Entrant, Lineup};
use super::request::{LaneFinish, Link, VersusOutcome, VersusRequest};
use crate::app::taiko::gameplay::Gameplay;
use crate::app::taiko::play::ending::{OUTRO_MS, SETTLE_MS, is_saved};
use crate::app::taiko::play::frame_rate::FrameRate;
use crate::app::taiko::play::pause::{Countdown, OpenMenu, WindowFocus};
use crate::app::taiko::play::skip;
use crate::app::taiko::play::timing_log::TimingLog;
use crate::app::taiko::play::transport::Transport;
use crate::app::taiko::play_keys;
use crate::app::taiko::rim_pairs::RimPairs;
use crate::app::taiko::song_assets::SongAssets;
use crate::app::ui::ToastPlace;
use crate::app::ui::prelude::*;
use crate::app::{Context, Next, Route, Screen};
use crate::engine::host::Pace;
use crate::engine::input::{Button, Input, InputEvent, KeyCode, MouseButton, PadButton};
use crate::engine::time::SongTime;
use crate::playback::{DeviceEvent, Player};
use crate::store::settings::Binding;
use crate::taiko::input::Key;
use crate::taiko::play::Play;
use crate::taiko::versus::Comparison;
use crate::taiko::view::Options;
use crate::taiko::view::elements::sounds;
use crate::taiko::view::pause::{Choice, Menu};
use crate::taiko::view::versus::LanesView;

/// A shared song is put in step again this long before it starts, since the sound may have stalled
/// while the screen was opened.
const LAST_STEP: Duration = Duration::from_millis(250);

enum Phase {
    Loading,
    Playing(Option<Countdown>),
    Paused(OpenMenu),
    /// The song runs on for the others while the player is asked. The drum answers only if it has
    /// asked, since someone who brushes Escape is still drumming.
    AskingToLeave {
        by_drum: bool,
    },
    /// The results have been handed on.
    Over,
}

/// What one attempt knows of a lane besides its play.
#[derive(Default)]
struct Lane {
    rims: RimPairs,
    /// Where a local player's replay has been saved.
    replay: Option<PathBuf>,
}

pub struct VersusScreen {
    lineup: Lineup,
    /// Its session has a player for each lane.
    game: Gameplay,
    view: LanesView,
    lanes: Vec<Lane>,
    phase: Phase,
    title: String,
    /// Set if the song is shared with other machines, and so never stops.
    start: Option<Instant>,
    /// When a shared song is to be put in step again.
    step_at: Option<Instant>,
    link: Option<Box<dyn Link>>,
    /// Only for watching recordings.
    transport: Option<Transport>,
    /// When a play was last saved.
    kept_ms: f64,
    /// Whether the wait for the results has been cut short.
    wants_results: bool,
    is_over_results: bool,
    focus: WindowFocus,
    frame_rate: FrameRate,
    log: TimingLog,
    report: Option<Sender<Vec<LaneFinish>>>,
}

impl VersusScreen {
    pub fn new(cx: &mut Context, request: VersusRequest) -> Self {
        let lineup = request.lineup;
        let setup = lineup.entrants()[lineup.lead()].setup.clone();
        let assets = (request.assets).unwrap_or_else(|| SongAssets::new(cx, &setup.loaded));
        let is_recorded = lineup.entrants().iter().all(Entrant::is_recorded);
        Self {
            game: Gameplay::new(cx, setup, assets),
            view: lineup.view(),
            lineup,
            lanes: Vec::new(),
            phase: Phase::Loading,
            title: "Loading".into(),
            start: request.start,
            step_at: request.start.and_then(|start| start.checked_sub(LAST_STEP)),
            link: request.link,
            transport: (is_recorded && request.start.is_none()).then(|| Transport::new(cx, None)),
            kept_ms: f64::NEG_INFINITY,
            wants_results: false,
            is_over_results: request.is_over_results,
            focus: WindowFocus::default(),
            frame_rate: FrameRate::default(),
            log: TimingLog::if_wanted(),
            report: request.report,
        }
    }

    /// Whether this machine alone decides when the song pauses or starts again.
    fn owns_song(&self) -> bool {
        self.start.is_none() && !self.lineup.has(Entrant::is_streamed)
    }

    fn is_refereed(&self) -> bool {
        (self.link.as_ref()).is_some_and(|link| link.has_own_results())
    }

    fn players(&self) -> &[Player] {
        self.game.session.players()
    }

    fn set_phase(&mut self, cx: &mut Context, phase: Phase) {
        let is_playing = matches!(phase, Phase::Playing(_));
        let state = match phase {
            Phase::Paused(_) => "Paused",
            _ if self.lineup.has(Entrant::is_local) => "Playing",
            _ => "Watching",
        };
        let info = &self.game.setup.loaded.chart.info;
        self.title = format!("{state} versus: {} - {}", info.artist, info.title);
        (cx.window).set_cursor_visible(!is_playing || self.transport.is_some());
        self.phase = phase;
    }

    fn first_position(&self, cx: &Context) -> SongTime {
        let Some(start) = self.start else {
            return match self.lineup.skips_intro {
                true => self.lineup.skip_target(),
                false => self.lineup.start(),
            };
        };
        let since = |later: Instant, earlier| later.duration_since(earlier).as_secs_f64() * 1000.0;
        let late_ms = since(cx.now, start) - since(start, cx.now);
        self.lineup.start() + late_ms * self.game.setup.prepared.mods().rate()
    }

    fn begin_attempt(&mut self, cx: &mut Context) {
        self.keep_finished(cx, 0.0);
        let position = self.first_position(cx);
        let players = (self.lineup).players(position, cx.settings.play.scroll_speed);
        self.lanes = players.iter().map(|_| Lane::default()).collect();
        self.wants_results = false;
        self.game.start_with(cx, players, position);
        if self.start.is_some() {
            self.step_at.take_if(|at| *at <= cx.now);
            self.fall_in_step(cx);
        }
        self.set_phase(cx, Phase::Playing(None));
    }

    fn fall_in_step(&mut self, cx: &mut Context) {
        let position = self.first_position(cx);
        (self.game.song()).fall_in_step(&mut cx.audio, position, cx.now);
        self.game.session.include_earlier_sounds(0.0);
    }

    /// The real milliseconds since the last judgement of `play`, once it is over.
    fn finished_for_ms(&self, play: &Play) -> Option<f64> {
        Some((play.now() - play.finished()?) / self.game.session.song().rate())
    }

    /// Saves each local play that has been over for `settle_ms`. Only one can be the owner's.
    fn keep_finished(&mut self, cx: &mut Context, settle_ms: f64) {
        let entrants = self.lineup.entrants();
        // A room may have changed the owner's name.
        let is_owner = |one: &Entrant| {
            one.is_local()
                && (self.is_refereed() || one.name.eq_ignore_ascii_case(&cx.settings.player))
        };
        let owner = entrants.iter().position(is_owner);
        for (lane, player) in self.game.session.players().iter().enumerate() {
            let (play, name) = (player.play(), &entrants[lane].name);
            let is_due = (self.finished_for_ms(play)).is_some_and(|ms| ms >= settle_ms);
            if !is_due || !player.is_local() || self.lanes[lane].replay.is_some() {
                continue;
            }
            if play.tally().failed.is_some() && settle_ms > 0.0 {
                cx.play_sound(sounds::FAIL);
            }
            self.kept_ms = cx.ui.clock_ms;
            self.lanes[lane].replay = Some(match Some(lane) == owner {
                true => cx.keep_own_play(&entrants[lane].setup.loaded, play),
                false => cx.scores.save_guest_play(play, name),
            });
        }
    }

    /// Whether every play has been over for `ms`. A drummer does not wait for a recording.
    fn is_over_for(&self, ms: f64) -> bool {
        let is_live = self.lineup.has(Entrant::is_local);
        let mut lanes = self.lineup.entrants().iter().zip(self.players());
        lanes.all(|(entrant, player)| {
            is_live && entrant.is_recorded()
                || (self.finished_for_ms(player.play())).is_some_and(|since| since >= ms)
        })
    }

    /// Pauses until a player continues, unless it is as good as over.
    fn pause(&mut self, cx: &mut Context) {
        let can_pause = self.owns_song() && self.transport.is_none() && !self.is_over_for(0.0);
        if can_pause && matches!(self.phase, Phase::Playing(_)) {
            self.game.song().pause(&mut cx.audio);
            let menu = OpenMenu::new(cx, Menu::Paused);
            self.set_phase(cx, Phase::Paused(menu));
        }
    }

    /// What Escape does while the song runs.
    fn interrupt(&mut self, cx: &mut Context, by_drum: bool) {
        if self.is_over_for(0.0) {
            self.wants_results = true;
        } else if self.owns_song() {
            self.pause(cx);
        } else {
            self.set_phase(cx, Phase::AskingToLeave { by_drum });
        }
    }

    fn resume(&mut self, cx: &mut Context) {
        self.game.update_offsets(cx);
        if matches!(self.phase, Phase::Paused(_)) {
            let countdown = Countdown::new(cx, self.game.song());
            self.set_phase(cx, Phase::Playing(Some(countdown)));
        } else {
            self.game.song().resume(&mut cx.audio);
        }
    }

    /// Pauses while the audio device is away, if the song can wait.
    fn follow_device(&mut self, cx: &mut Context) {
        match self.game.follow_device(cx) {
            Some(DeviceEvent::Interrupted) => {
                self.pause(cx);
                if !self.owns_song() || self.is_over_for(0.0) {
                    self.resume(cx);
                }
            }
            Some(DeviceEvent::Restored) => self.resume(cx),
            None => {}
        }
    }

    fn draw(&mut self, cx: &mut Context) {
        let (options, session) = (Options::from(&*cx.settings), &self.game.session);
        let moment_of = |lane: usize| session.players()[lane].moment(&cx.art.skin, &options);
        let (canvas, picture) = (&mut cx.ui.canvas, self.game.assets.background());
        let lead = moment_of(self.lineup.lead());
        (self.game.assets.behind().background).draw_behind(canvas, lead, picture);
        self.view.draw(canvas, session.now(), moment_of);
        self.frame_rate.draw(cx);
        if let Some(link) = &mut self.link {
            link.show(cx);
        }
    }

    /// Follows the keys and the drums while the song runs. Returns whether the player leaves.
    fn steer(&mut self, cx: &mut Context) -> bool {
        if let Phase::Playing(countdown) = &mut self.phase {
            countdown.take_if(|countdown| countdown.frame(cx));
        }
        let (mut skips, mut pauses) = (false, false);
        for (lane, player) in self.lanes.iter_mut().zip(self.game.session.players()) {
            skips |= lane.rims.take_pair();
            // Someone who is out cannot stop the others.
            pauses |= lane.rims.take_pause(player.play()) && player.play().finished().is_none();
        }
        if self.owns_song() {
            let target = self.lineup.skip_target();
            self.lineup.skips_intro |= skip::offer_to(cx, &mut self.game, target, skips);
        }
        if let Some(transport) = &mut self.transport
            && !transport.frame(cx, &mut self.game)
        {
            return true;
        }
        if pauses || cx.ui.take(Action::Back) {
            self.interrupt(cx, pauses);
        }
        play_keys::steer(cx, &mut self.game);
        false
    }

    /// Returns whether the player leaves.
    fn ask_to_leave(&mut self, cx: &mut Context) -> bool {
        let text = "The song goes on for the others.";
        let answer = (cx.ui).ask("Leave this song?", text, &[("Leave", true)], false);
        if answer == Some(false) {
            self.set_phase(cx, Phase::Playing(None));
        }
        answer == Some(true)
    }

    fn finish(&mut self, cx: &mut Context) -> Next {
        if self.is_over_results {
            return Next::Back;
        }
        self.keep_finished(cx, 0.0);
        if !is_saved(cx, self.kept_ms) {
            return Next::Stay;
        }
        if self.is_refereed() {
            return Next::Back;
        }
        let mut plays = Vec::from_iter(self.players().iter().map(|one| one.play().clone()));
        plays.iter_mut().for_each(|play| _ = play.finish());
        self.phase = Phase::Over;
        if let Some(report) = &self.report {
            _ = report.send(self.finishes(&plays));
            return Next::Quit;
        }
        Next::replace(Route::VersusResults(VersusOutcome {
            lineup: self.lineup.clone(),
            plays,
            assets: self.game.assets.clone(),
            allows_retry: self.owns_song() && self.lineup.has(Entrant::is_local),
        }))
    }

    fn finishes(&self, plays: &[Play]) -> Vec<LaneFinish> {
        let standings = Comparison::of(plays, self.lineup.criterion).standings;
        let finish = |lane: usize| LaneFinish {
            name: self.lineup.entrants()[lane].name.clone(),
            place: standings[lane].place,
            summary: plays[lane].summary(),
            replay: self.lanes[lane].replay.clone(),
        };
        (0..plays.len()).map(finish).collect()
    }

    fn press(&mut self, cx: &mut Context, button: Button, event: &InputEvent) {
        let is_drumming = matches!(self.phase, Phase::Playing(_)) && self.transport.is_none();
        if let Some((lane, quarter)) = self.lineup.struck(event.device, button) {
            if is_drumming {
                let play = self.game.session.players()[lane].play();
                (self.lanes[lane].rims).strike(Key::ALL[quarter], event.at, play);
            }
            if is_drumming || matches!(self.phase, Phase::AskingToLeave { by_drum: false }) {
                // A player's button means nothing else, whatever it would do in a menu.
                cx.ui.input.clear();
            }
        } else if cx.settings.keys.retry.contains(&Binding(button)) && self.owns_song() {
            self.begin_attempt(cx);
        } else if is_drumming && is_pause_button(button) {
            // At once, since the next strike would clear it from the menu's input.
            cx.ui.input.clear();
            self.interrupt(cx, false);
        }
    }
}

fn is_pause_button(button: Button) -> bool {
    matches!(
        button,
        Button::Key(KeyCode::Escape)
            | Button::Pad(PadButton::Start)
            | Button::Mouse(MouseButton::Right | MouseButton::Middle)
    )
}

impl Screen for VersusScreen {
    fn title(&self) -> &str {
        &self.title
    }

    fn input(&mut self, cx: &mut Context, event: &InputEvent) {
        match event.input {
            Input::Pressed(button) if !matches!(self.phase, Phase::Loading) => {
                self.log.press(cx, event.at);
                self.press(cx, button, event);
            }
            Input::Focus(focused) if self.focus.is_lost(focused) => self.pause(cx),
            _ => {}
        }
    }

    fn frame(&mut self, cx: &mut Context) -> Next {
        let is_ready = self.game.load(cx);
        match self.phase {
            Phase::Loading if is_ready => self.begin_attempt(cx),
            Phase::Loading => return self.game.wait(cx),
            _ => self.follow_device(cx),
        }
        if self.step_at.take_if(|at| *at <= cx.now).is_some() {
            self.fall_in_step(cx);
        }
        if let Phase::Paused(menu) = &mut self.phase {
            match menu.steer(cx) {
                Some(Choice::Continue) => self.resume(cx),
                Some(Choice::Retry) => self.begin_attempt(cx),
                Some(Choice::Back) => return Next::Back,
                None => {}
            }
        }
        if let Some(link) = &mut self.link
            && let Err(error) = link.exchange(self.game.session.players_mut())
        {
            return Next::Fail(error);
        }
        self.game.session.advance(&mut cx.audio, cx.now, cx.seen);
        self.log.frame(cx, self.game.session.now());
        self.draw(cx);
        self.keep_finished(cx, SETTLE_MS);
        let leaves = match &self.phase {
            Phase::Paused(menu) => {
                menu.draw(cx);
                return Next::Stay;
            }
            Phase::AskingToLeave { .. } => self.ask_to_leave(cx),
            _ => self.steer(cx),
        };
        match !leaves && (self.wants_results || self.is_over_for(OUTRO_MS)) {
            true => self.finish(cx),
            false => Next::Stay.or_back(leaves),
        }
    }

    fn leave(&mut self, cx: &mut Context) {
        self.keep_finished(cx, 0.0);
        cx.window.set_tap(None);
        if let Some(link) = &mut self.link {
            link.end(self.game.session.players());
        }
        // The song plays on under the results.
        if !matches!(self.phase, Phase::Over) {
            self.game.session.unload(&mut cx.audio);
        }
    }

    /// The lanes fill the screen down to its corner.
    fn toast_place(&self, _: &Context) -> ToastPlace {
        ToastPlace::TopAlone
    }

    fn pace(&self) -> Pace {
        match self.phase {
            Phase::Paused(_) => Pace::Smooth,
            _ => Pace::Full,
        }
    }

    fn drum_navigates(&self) -> bool {
        matches!(
            self.phase,
            Phase::Paused(_) | Phase::AskingToLeave { by_drum: true }
        ) || !self.lineup.has(Entrant::is_local)
    }

    fn guest_quarter(&self, device: u32, button: Button) -> Option<usize> {
        Some(self.lineup.struck(device, button)?.1)
    }
}
