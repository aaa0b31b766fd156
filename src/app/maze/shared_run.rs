//! Watching somebody's run, and racing it.

use std::sync::Arc;

use anyhow::{Result, ensure};

use super::attempt::{Attempt, END_DELAY, Overlay};
use super::dialog::{Choice, Dialog};
use super::figures::time;
use super::sharing::RunSaver;
use super::steering::TiltReader;
use crate::app::ui::Action;
use crate::app::{Context, Next, Screen};
use crate::engine::host::Pace;
use crate::engine::input::{Button, Input, InputEvent, KeyCode};
use crate::maze::rules::{Game, Recording};
use crate::maze::run::SharedRun;
use crate::maze::runner::Pause;
use crate::store::maze::LevelId;

pub struct RunScreen {
    run: SharedRun,
    attempt: Attempt,
    is_racing: bool,
    inspecting: bool,
    /// The player's own run, once a race has reached the goal.
    own: Option<Recording>,
    dialog: Option<Dialog>,
    title: String,
    tilt: TiltReader,
    saver: RunSaver,
}

impl RunScreen {
    pub fn new(cx: &Context, run: SharedRun) -> Result<Self> {
        let mut screen = Self {
            attempt: Attempt::start(cx, run.level.clone(), 1, None)?,
            run,
            is_racing: false,
            inspecting: false,
            own: None,
            dialog: None,
            title: String::new(),
            tilt: TiltReader::new(),
            saver: RunSaver::default(),
        };
        screen.show(Some(Dialog::shared_run(&screen.run)));
        Ok(screen)
    }

    fn start(&mut self, cx: &Context, is_racing: bool) -> Result<()> {
        let (level, run) = (self.run.level.clone(), Arc::clone(&self.run.recording));
        let game = match is_racing {
            true => Game::new(level.clone(), 1, Some(run)),
            false => Game::replaying(level.clone(), run),
        };
        self.attempt = Attempt::of(cx, level, game, None)?;
        (self.is_racing, self.own) = (is_racing, None);
        self.show(None);
        Ok(())
    }

    fn show(&mut self, dialog: Option<Dialog>) {
        let is_over = self.attempt.ended.is_some();
        self.attempt
            .runner
            .send(Pause(dialog.is_some() && !is_over));
        let doing = match (&dialog, self.is_racing) {
            (Some(dialog), _) => dialog.heading,
            (None, true) => "Racing",
            (None, false) => "Watching",
        };
        self.title = format!("{} - {doing}", self.run.level.name);
        self.dialog = dialog;
    }

    fn advance(&mut self, cx: &mut Context) -> Result<Next> {
        ensure!(
            self.attempt.runner.is_running(),
            "the maze's physics stopped"
        );
        self.saver.poll(cx);
        self.attempt.steering.set(self.tilt.read(cx));
        if let Some(own) = self.attempt.catch_up(cx).filter(|_| self.is_racing) {
            cx.maze_records
                .offer(&LevelId::of(&self.run.level), own.clone());
            self.own = Some(own);
        }
        cx.maze_music
            .keep_playing(self.run.level.world, &cx.settings);
        let doing = if self.is_racing { "Racing" } else { "A run by" };
        let caption = format!(
            "{doing} {}  ·  {}",
            self.run.player,
            time(self.run.recording.ticks)
        );
        let overlay = Overlay {
            caption: &caption,
            device: self.tilt.in_hand(cx),
            teaches: false,
            inspects: self.inspecting,
            can_pause: true,
        };
        self.attempt.draw(cx, &overlay);
        let choice = match &self.dialog {
            Some(dialog) => dialog.show(cx),
            None => self.play_keys(cx),
        };
        match choice {
            Some(Choice::Resume) => self.show(None),
            Some(Choice::Watch) => self.start(cx, false)?,
            Some(Choice::Retry) => self.start(cx, true)?,
            Some(Choice::Share) => self.share(cx),
            Some(Choice::Leave) => return Ok(Next::Back),
            Some(Choice::Next) | None => {}
        }
        Ok(Next::Stay)
    }

    fn share(&mut self, cx: &Context) {
        if let Some(own) = self.own.clone() {
            let SharedRun {
                level, level_text, ..
            } = self.run.clone();
            let make =
                move |player: &str| Ok(SharedRun::new(player, &level.name, &level_text, &own)?);
            self.saver.save(cx, make);
        }
    }

    fn play_keys(&mut self, cx: &mut Context) -> Option<Choice> {
        self.inspecting ^= cx.ui.take(Action::Accept);
        let dialog = match (self.attempt.ended, self.is_racing) {
            (None, _) => cx.ui.take(Action::Back).then(Dialog::run_paused),
            (Some(ended), _) if cx.now < ended + END_DELAY => None,
            (Some(_), true) => Some(Dialog::raced(
                &self.run,
                self.own.as_ref().map(|own| own.ticks),
            )),
            (Some(_), false) => Some(Dialog::shared_run(&self.run)),
        };
        if dialog.is_some() {
            // Keys that were meant for the ball do not work the dialog.
            cx.ui.input.clear();
            self.show(dialog);
        }
        cx.ui.take_key(KeyCode::KeyR).then_some(Choice::Retry)
    }
}

impl Screen for RunScreen {
    fn title(&self) -> &str {
        &self.title
    }

    fn frame(&mut self, cx: &mut Context) -> Next {
        self.advance(cx).unwrap_or_else(Next::Fail)
    }

    fn input(&mut self, _: &mut Context, event: &InputEvent) {
        let is_in_race = self.is_racing && self.dialog.is_none() && self.attempt.ended.is_none();
        match &event.input {
            // A click on a button does not hand the board to the mouse.
            Input::Pressed(Button::Mouse(_)) if self.dialog.is_some() => {}
            Input::Focus(false) if is_in_race => self.show(Some(Dialog::run_paused())),
            input => self.tilt.controls.hear(input),
        }
    }

    fn pace(&self) -> Pace {
        self.dialog.as_ref().map_or(Pace::Full, |_| Pace::Smooth)
    }

    fn drum_navigates(&self) -> bool {
        self.dialog.is_some()
    }
}
