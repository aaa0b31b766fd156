//! One player at one board: the attempt, the device that steers it, and the dialog over it.

use anyhow::{Result, ensure};

use super::attempt::{Attempt, Footer, Overlay};
use super::dialog::Dialog;
use super::steering::TiltReader;
use crate::app::Context;
use crate::app::ui::Action;
use crate::engine::host::Pace;
use crate::engine::input::{Button, Input};
use crate::maze::rules::{Recording, Status};
use crate::maze::runner::Pause;

pub struct Table {
    /// A retry replaces it, and the player's device stays in hand.
    pub attempt: Attempt,
    dialog: Option<Dialog>,
    tilt: TiltReader,
    inspecting: bool,
}

impl Table {
    pub fn new(attempt: Attempt) -> Self {
        Self {
            attempt,
            dialog: None,
            tilt: TiltReader::new(),
            inspecting: false,
        }
    }

    pub fn dialog(&self) -> Option<&Dialog> {
        self.dialog.as_ref()
    }

    /// The game stands still while a dialog is open, unless it has ended.
    pub fn show(&mut self, dialog: Option<Dialog>) {
        let pauses = dialog.is_some() && self.attempt.ended.is_none();
        self.attempt.runner.send(Pause(pauses));
        self.dialog = dialog;
    }

    /// Whether the ball is in play, with no dialog over it.
    pub fn is_rolling(&mut self) -> bool {
        self.dialog.is_none() && self.attempt.state().status == Status::Playing
    }

    pub fn hear(&mut self, input: &Input) {
        // A click on a dialog's button does not hand the board to the mouse.
        if self.dialog.is_none() || !matches!(input, Input::Pressed(Button::Mouse(_))) {
            self.tilt.controls.hear(input);
        }
    }

    /// Leans the board as the player does. Returns the run if it has just reached the goal.
    pub fn steer(&mut self, cx: &mut Context) -> Result<Option<Recording>> {
        ensure!(
            self.attempt.runner.is_running(),
            "the maze's physics stopped"
        );
        self.attempt.steering.set(self.tilt.read(cx));
        Ok(self.attempt.catch_up(cx))
    }

    /// Draws the board without its dialog, and keeps its world's music playing.
    pub fn draw(&mut self, cx: &mut Context, caption: &str, footer: Footer) {
        (cx.maze_music).keep_playing(self.attempt.level.world, &cx.settings);
        let overlay = Overlay {
            caption,
            device: self.tilt.in_hand(cx),
            footer,
            inspects: self.inspecting,
        };
        self.attempt.draw(cx, &overlay);
        self.inspecting ^= self.dialog.is_none() && cx.ui.take(Action::Accept);
    }

    pub fn pace(&self) -> Pace {
        self.dialog.as_ref().map_or(Pace::Full, |_| Pace::Smooth)
    }
}
