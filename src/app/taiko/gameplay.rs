//! What the play and practice screens share: one chart's session, loaded and drawn.

use super::counter_loader::CounterLoader;
use super::loading;
use super::setup::Setup;
use super::song_assets::SongAssets;
use crate::app::ui::ToastPlace;
use crate::app::{Context, Next};
use crate::engine::audio::Connection;
use crate::engine::time::SongTime;
use crate::playback::{DeviceEvent, Offsets, Player, Session, SongPlayback};
use crate::taiko::play::Play;
use crate::taiko::view::{Options, View, layout, prompts};

/// Loading that takes less than this shows nothing, since words would only flicker.
const QUIET_LOADING_MS: f64 = 400.0;
/// The most that a storyboard can move the start of a play forward.
const LONGEST_PRELUDE_MS: f64 = 60_000.0;

/// Connects a [`Session`] of one player to the settings, the skin and the window.
///
/// Each frame, call [`load`](Self::load). Once that is true, call [`start`](Self::start) for each
/// attempt, and [`advance`](Self::advance) and [`draw`](Self::draw) each frame.
pub struct Gameplay {
    /// What the next attempt plays.
    pub setup: Setup,
    /// Those of the chart in `setup`.
    pub assets: SongAssets,
    /// It has no player until the first attempt.
    pub session: Session,
    view: View,
    counters: CounterLoader,
    /// When loading began.
    opened_ms: f64,
}

impl Gameplay {
    pub fn new(cx: &mut Context, setup: Setup, assets: SongAssets) -> Self {
        let (offsets, start) = (Offsets::default(), setup.start());
        Self {
            session: Session::new(&mut cx.audio, None, vec![], &cx.art.sounds, offsets, start),
            setup,
            assets,
            view: View::default(),
            counters: CounterLoader::default(),
            opened_ms: cx.ui.clock_ms,
        }
    }

    /// Takes in what the workers have loaded. Returns whether an attempt can start.
    pub fn load(&mut self, cx: &mut Context) -> bool {
        let has_background = self.assets.behind().load(cx, self.setup.prepared.mods());
        self.assets.load(cx)
            && has_background
            && cx.skins.is_current()
            && cx.audio.status().connection != Connection::Opening
    }

    /// The frame to show until an attempt can start.
    pub fn wait(&self, cx: &mut Context) -> Next {
        if self.assets.behind().warn(&mut cx.ui) {
            return Next::Stay.or_back(cx.ui.back_pressed());
        }
        let age_ms = cx.ui.clock_ms - self.opened_ms - QUIET_LOADING_MS;
        if age_ms < 0.0 {
            return Next::Stay.or_back(cx.ui.escaped());
        }
        loading::draw(cx, &self.setup, self.assets.background(), age_ms);
        Next::Stay.or_back(cx.ui.back_pressed())
    }

    /// The state of the attempt.
    pub fn play(&self) -> &Play {
        self.session.players()[0].play()
    }

    pub fn song(&mut self) -> &mut SongPlayback {
        self.session.song_mut()
    }

    /// Whether the player is drumming, and not watching.
    pub fn is_live(&self) -> bool {
        self.setup.presses.is_none()
    }

    /// The real milliseconds since the last judgement, once the play is over.
    pub fn finished_for_ms(&self) -> Option<f64> {
        Some((self.session.now() - self.play().finished()?) / self.session.song().rate())
    }

    /// What has become of the audio device. The player is told when it goes.
    pub fn follow_device(&mut self, cx: &mut Context) -> Option<DeviceEvent> {
        let event = self.song().follow_device(&mut cx.audio);
        if event == Some(DeviceEvent::Interrupted) {
            cx.toasts.warn("The audio device was lost or changed.");
        }
        event
    }

    /// Where a play of the whole chart starts: early enough for its storyboard too.
    pub fn first_position(&self) -> SongTime {
        let (usual, storyboard) = (
            self.setup.first_position(),
            self.assets.behind().background.span(),
        );
        let storyboard = storyboard.filter(|_| !self.setup.skips_intro);
        storyboard.map_or(usual, |span| {
            span.start.max(usual - LONGEST_PRELUDE_MS).min(usual)
        })
    }

    /// Whether the storyboard has more to show.
    pub fn is_storyboard_running(&self) -> bool {
        (self.assets.behind().background.span()).is_some_and(|span| self.session.now() < span.end)
    }

    /// Begins a fresh attempt, with the song running from `position`.
    pub fn start(&mut self, cx: &mut Context, position: SongTime) {
        self.setup.use_scroll_speed(cx.settings.play.scroll_speed);
        let player = self.setup.player(&cx.settings.keys);
        self.start_with(cx, vec![player], position);
    }

    /// The same with these `players`, in place of the one that the setup has.
    pub fn start_with(&mut self, cx: &mut Context, players: Vec<Player>, position: SongTime) {
        let (song, offsets) = (self.assets.song(cx), self.offsets(cx));
        let sounds = &cx.art.sounds;
        self.session = Session::new(&mut cx.audio, song, players, sounds, offsets, position);
        (self.session).set_storyboard_sounds(self.assets.behind().sounds.clone());
        let router = self.session.input_router(&mut cx.audio);
        let tap = router.map(|mut router| Box::new(move |event: &_| router.route(event)) as _);
        cx.window.set_tap(tap);
        self.song().resume(&mut cx.audio);
    }

    /// Those of the device that is playing, the window's monitor and this chart.
    fn offsets(&self, cx: &mut Context) -> Offsets {
        let device = cx.audio.status().device.as_ref();
        Offsets {
            audio: (cx.settings.audio.offsets).get(device.map_or("", |device| &device.id)),
            visual: cx.settings.video.offsets.get(&cx.window.monitor().name),
            map: cx.scores.offset_ms(&self.setup.loaded.chart.info.md5),
        }
    }

    /// Lets the attempt count towards the audio offset that the settings suggest.
    pub fn note_timing(&self, cx: &mut Context) {
        let offsets = self.offsets(cx);
        let device = cx.audio.status().device.as_ref();
        (cx.recent_timing).add(self.play(), device.map_or("", |device| &device.id), offsets);
    }

    /// Call it before resuming, since the device or the monitor may have changed.
    pub fn update_offsets(&mut self, cx: &mut Context) {
        let offsets = self.offsets(cx);
        self.song().set_offsets(offsets);
    }

    /// Judges the presses so far and lets the song's time pass.
    pub fn advance(&mut self, cx: &mut Context) {
        let before = self.session.now();
        self.session.advance(&mut cx.audio, cx.now, cx.seen);
        let is_over = self.play().finished().is_some();
        if let Some(data) = self.counters.follow(cx, &self.setup, is_over) {
            self.session.players_mut()[0].set_counter_data(data);
        }
        if let Some(sound) = prompts::break_sound(self.play(), before, self.session.now()) {
            cx.play_sound(sound);
        }
    }

    /// Just above the lane, unless that has been moved up to the score.
    pub fn toast_place(cx: &Context) -> ToastPlace {
        match cx.settings.play.lane_position {
            ..0 => ToastPlace::Corner,
            _ => ToastPlace::RightAbove(layout::LANE_TOP),
        }
    }

    /// Draws the play over the visible part of the canvas.
    pub fn draw(&mut self, cx: &mut Context, options: &Options) {
        let moment = self.session.players()[0].moment(&cx.art.skin, options);
        let picture = self.assets.background();
        (self.assets.behind().background).draw(&mut self.view, &mut cx.ui.canvas, moment, picture);
    }
}
