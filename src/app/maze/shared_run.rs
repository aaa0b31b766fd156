//! Watching somebody's run, and racing it.

use std::sync::Arc;

use anyhow::Result;

use super::attempt::{Attempt, Footer};
use super::dialog::{Choice, Dialog};
use super::figures::time;
use super::sharing::RunSaver;
use super::table::Table;
use crate::app::ui::Action;
use crate::app::{Context, Next, Screen};
use crate::engine::host::Pace;
use crate::engine::input::{Input, InputEvent, KeyCode};
use crate::maze::rules::{Game, Recording};
use crate::maze::run::SharedRun;
use crate::store::maze::LevelId;

pub struct RunScreen {
    run: SharedRun,
    table: Table,
    is_racing: bool,
    /// The player's own run, once a race has reached the goal.
    own: Option<Recording>,
    title: String,
    saver: RunSaver,
}

impl RunScreen {
    pub fn new(cx: &Context, run: SharedRun) -> Result<Self> {
        let mut screen = Self {
            table: Table::new(Attempt::start(cx, run.level.clone(), 1, None)?),
            run,
            is_racing: false,
            own: None,
            title: String::new(),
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
        self.table.attempt = Attempt::of(cx, level, game, None)?;
        (self.is_racing, self.own) = (is_racing, None);
        self.show(None);
        Ok(())
    }

    fn show(&mut self, dialog: Option<Dialog>) {
        let doing = match (&dialog, self.is_racing) {
            (Some(dialog), _) => dialog.heading,
            (None, true) => "Racing",
            (None, false) => "Watching",
        };
        self.title = format!("{} - {doing}", self.run.level.name);
        self.table.show(dialog);
    }

    fn advance(&mut self, cx: &mut Context) -> Result<Next> {
        self.saver.poll(cx);
        if let Some(own) = self.table.steer(cx)?.filter(|_| self.is_racing) {
            cx.maze_records
                .offer(&LevelId::of(&self.run.level), own.clone());
            self.own = Some(own);
        }
        let doing = if self.is_racing { "Racing" } else { "A run by" };
        let caption = format!(
            "{doing} {}  ·  {}",
            self.run.player,
            time(self.run.recording.ticks)
        );
        self.table.draw(cx, &caption, Footer::Play);
        let choice = match self.table.dialog() {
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
        let dialog = match (self.table.attempt.ended, self.is_racing) {
            (None, _) => cx.ui.take(Action::Back).then(Dialog::run_paused),
            _ if !self.table.attempt.is_over(cx.now) => None,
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
        self.table.hear(&event.input);
        if matches!(event.input, Input::Focus(false)) && self.is_racing && self.table.is_rolling() {
            self.show(Some(Dialog::run_paused()));
        }
    }

    fn pace(&self) -> Pace {
        self.table.pace()
    }

    fn drum_navigates(&self) -> bool {
        self.table.dialog().is_some()
    }
}
