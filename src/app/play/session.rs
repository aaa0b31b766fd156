//! A chart being played: its song, sounds, input and picture around one [`Play`].

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use super::drummer::{Drummer, Offsets};
use super::scenery::LiveScenery;
use crate::app::{Context, Task};
use crate::engine::audio::{Song, SongError};
use crate::engine::time::SongTime;
use crate::export::sounds::{Backing, HitSounds, load_song};
use crate::store::songs::Loaded;
use crate::store::stage::StageRequest;
use crate::taiko::input::InputFrame;
use crate::taiko::play::Play;
use crate::taiko::replay::autoplay;
use crate::taiko::rules::{Mod, Mods, Prepared, Rules};
use crate::taiko::sounds::Cue;
use crate::taiko::view::{Art, Options, View, prompts};

/// The least real time between the song's start, or a skip, and the first object.
const LEAD_IN_MS: f64 = 3000.0;

/// What to play, and who plays it.
#[derive(Clone)]
pub struct Setup {
    /// The chart and its files.
    pub loaded: Loaded,
    /// The chart with its rules and mods.
    pub prepared: Arc<Prepared>,
    /// The input of autoplay or a replay; `None` for live play.
    pub presses: Option<Arc<[InputFrame]>>,
}

impl Setup {
    /// Live play, or autoplay if `mods` say so.
    pub fn new(loaded: Loaded, rules: Rules, mods: Mods) -> Self {
        let prepared = Prepared::new(loaded.chart.clone(), rules, mods);
        let presses = mods.has(Mod::Auto).then(|| autoplay(&prepared).into());
        Self {
            loaded,
            prepared,
            presses,
        }
    }

    /// Watches the input that `play` holds.
    pub fn watching(loaded: Loaded, play: &Play) -> Self {
        Self {
            loaded,
            prepared: play.prepared().clone(),
            presses: Some(play.log().into()),
        }
    }

    /// The moment that is just the lead-in before the first object.
    pub fn skip_target(&self) -> SongTime {
        self.prepared.start() - LEAD_IN_MS * self.prepared.mods().rate().max(1.0)
    }

    /// Where a play of the whole chart starts: at the song's start, or early enough before it.
    pub fn start(&self) -> SongTime {
        let asked = self.prepared.start() - self.loaded.chart.lead_in_ms;
        SongTime::ZERO.min(self.skip_target()).min(asked)
    }

    fn new_play(&self) -> Play {
        match &self.presses {
            Some(presses) => Play::replaying(self.prepared.clone(), presses),
            None => Play::new(self.prepared.clone()),
        }
    }
}

/// The one game loop of live play, autoplay, replays and practice.
///
/// Each frame, call [`load`](Self::load). Once that is true, call [`start`](Self::start) for each
/// attempt, and [`advance`](Self::advance) and [`draw`](Self::draw) each frame. Pause and resume
/// through [`Context::audio`].
pub struct Session {
    setup: Setup,
    play: Play,
    view: View,
    scenery: LiveScenery,
    reading_song: Option<Task<Result<Song, SongError>>>,
    song: Option<Song>,
    attempt: Option<Attempt>,
    /// The song time of the frame being built.
    drawn: SongTime,
}

struct Attempt {
    sounds: HitSounds,
    backing: Backing,
    offsets: Offsets,
    drummer_offsets: triple_buffer::Input<Offsets>,
    log: Receiver<InputFrame>,
}

impl Session {
    /// Starts loading the song, the background picture and the map's own skin.
    pub fn new(cx: &mut Context, setup: Setup) -> Self {
        let (loaded, folder) = (&setup.loaded, setup.loaded.source().clone());
        if let (Some(wanted), None) = (&loaded.chart.info.audio, &loaded.audio) {
            cx.toasts.warn(format!(
                "{} is missing, so the song plays silent.",
                folder.describe(wanted)
            ));
        }
        let request = StageRequest::new(loaded.clone(), None).as_set(&cx.settings);
        let overrides = request.skin_request(cx.canvas.size());
        cx.wardrobe
            .use_map(overrides.map_images, overrides.map_sounds);
        Self {
            reading_song: loaded
                .audio
                .clone()
                .map(|name| Task::spawn(move || Song::read(&folder, &name))),
            song: None,
            scenery: LiveScenery::new(request),
            play: setup.new_play(),
            view: View::new(setup.prepared.clone()),
            attempt: None,
            drawn: setup.start(),
            setup,
        }
    }

    /// Takes in what the workers have loaded. Returns whether all is there.
    pub fn load(&mut self, cx: &mut Context) -> bool {
        self.scenery.update(cx);
        if let Some(song) = self.reading_song.as_ref().and_then(Task::poll) {
            self.reading_song = None;
            self.song = song
                .map_err(|error| cx.toasts.warn(format!("The song plays silent. {error}")))
                .ok();
        }
        let skin_is_ready = self.attempt.is_some() || cx.wardrobe.is_current();
        self.reading_song.is_none() && self.scenery.current.is_some() && skin_is_ready
    }

    /// What is being played.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Has later attempts play other rules, mods, presses or another section of the same chart.
    pub fn set_setup(&mut self, setup: Setup) {
        self.setup = setup;
    }

    /// The state of the attempt.
    pub fn play(&self) -> &Play {
        &self.play
    }

    /// The song time that the frame shows.
    pub fn now(&self) -> SongTime {
        self.drawn
    }

    /// Whether the player is drumming, and not watching.
    pub fn is_live(&self) -> bool {
        self.setup.presses.is_none()
    }

    /// Begins a fresh attempt, with the song running from `position`.
    pub fn start(&mut self, cx: &mut Context, position: SongTime) {
        let Setup {
            prepared,
            presses,
            loaded,
        } = &self.setup;
        let offsets = Offsets::current(cx, &loaded.chart);
        let (drummer_offsets, offsets_on_main) = triple_buffer::triple_buffer(&offsets);
        let sounds = HitSounds::new(prepared, &cx.art.sounds);
        let (sender, log) = mpsc::channel();
        self.play = self.setup.new_play();
        let drummer = self.is_live().then(|| Drummer {
            bindings: cx.settings.keys.clone(),
            clock: cx.audio.clock(),
            offsets: offsets_on_main,
            play: self.play.clone(),
            sounds: sounds.clone(),
            voices: cx.audio.voices(),
            log: sender,
            holders: [None; 4],
        });
        load_song(&mut cx.audio, self.song.clone(), prepared, position);
        cx.window.set_tap(
            drummer.map(|mut drummer| Box::new(move |event: &_| drummer.hear(event)) as _),
        );
        cx.audio.play();
        let backing = Backing::new(prepared, sounds.clone(), presses.as_deref());
        self.attempt = Some(Attempt {
            sounds,
            backing,
            offsets,
            drummer_offsets,
            log,
        });
        self.play.seek(position);
        self.drawn = position;
    }

    /// Takes up the offsets of the device and monitor that are in use now. Call it before resuming.
    pub fn update_offsets(&mut self, cx: &mut Context) {
        if let Some(attempt) = &mut self.attempt {
            attempt.offsets = Offsets::current(cx, &self.setup.loaded.chart);
            attempt.drummer_offsets.write(attempt.offsets);
        }
    }

    /// Takes the song and the play to `position`, without sounds.
    pub fn seek(&mut self, cx: &mut Context, position: SongTime) {
        cx.audio.seek(position);
        if let Some(attempt) = &self.attempt {
            self.drawn = attempt.offsets.drawn(cx.audio.anchor(cx.now));
            self.play.seek(
                self.drawn
                    .min(attempt.offsets.judged(cx.audio.anchor(cx.now))),
            );
        }
    }

    /// Judges the presses so far and lets the song's time pass.
    pub fn advance(&mut self, cx: &mut Context) {
        let Some(attempt) = &mut self.attempt else {
            return;
        };
        let before = std::mem::replace(
            &mut self.drawn,
            attempt.offsets.drawn(cx.audio.anchor(cx.seen)),
        );
        attempt.backing.update(&mut cx.audio, attempt.offsets.map);
        if self.setup.presses.is_some() {
            self.play.advance(self.drawn);
        } else {
            let now = attempt.offsets.judged(cx.audio.anchor(cx.now));
            let mut sound = |cues: &[Cue]| {
                for cue in cues.iter().filter(|cue| cue.key.is_none()) {
                    attempt
                        .sounds
                        .play(&[*cue], |sample, voice| cx.audio.play_sample(sample, voice));
                }
            };
            attempt
                .log
                .try_iter()
                .for_each(|frame| sound(self.play.feed(frame)));
            sound(self.play.advance(now));
        }
        if let Some(sound) = prompts::break_sound(&self.play, before, self.drawn) {
            cx.play_sound(sound);
        }
    }

    /// Draws the playfield and its HUD over the visible part of the canvas.
    pub fn draw(&mut self, cx: &mut Context) {
        self.draw_with(cx, &Options::from(&*cx.settings));
    }

    /// Like [`draw`](Self::draw), with other looks than the settings ask for.
    pub fn draw_with(&mut self, cx: &mut Context, options: &Options) {
        if let Some(scenery) = &self.scenery.current {
            let art = Art {
                skin: &cx.art.skin,
                scenery,
            };
            self.view
                .draw(&mut cx.canvas, &self.play, self.drawn, art, options);
        }
    }

    /// Stops listening to the drum, and drops the sounds that were still to come.
    pub fn stop(&mut self, cx: &mut Context) {
        cx.window.set_tap(None);
        if self.attempt.take().is_some() {
            cx.audio.load(None, SongTime::ZERO);
        }
    }

    /// Ends the attempt but leaves the song playing, for the next screen to stop.
    pub fn let_ring(&mut self) {
        self.attempt = None;
    }

    /// Also gives back its pictures and the map's skin.
    pub fn close(&mut self, cx: &mut Context) {
        self.stop(cx);
        self.scenery.release(cx);
        cx.wardrobe.use_map(None, None);
    }
}
