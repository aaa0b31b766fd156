//! Playing the level as it stands. No record is kept.

use std::io;
use std::sync::Arc;

use crate::app::Context;
use crate::app::maze::attempt::{Attempt, END_DELAY, Overlay};
use crate::app::maze::figures::time;
use crate::app::maze::steering::TiltReader;
use crate::app::ui::Action;
use crate::engine::input::KeyCode;
use crate::maze::level::Level;

pub struct Trial {
    attempt: Attempt,
    pub tilt: TiltReader,
    inspecting: bool,
}

impl Trial {
    pub fn start(cx: &Context, level: Arc<Level>) -> io::Result<Self> {
        Ok(Self {
            attempt: Attempt::start(cx, level, 1, None)?,
            tilt: TiltReader::new(),
            inspecting: false,
        })
    }

    /// Returns whether it goes on.
    pub fn frame(&mut self, cx: &mut Context) -> io::Result<bool> {
        self.attempt.steering.set(self.tilt.read(cx));
        if let Some(run) = self.attempt.catch_up(cx) {
            cx.toasts.tell(format!("Cleared in {}.", time(run.ticks)));
        }
        (cx.maze_music).keep_playing(self.attempt.level.world, &cx.settings);
        let overlay = Overlay {
            caption: "P or Escape goes back to the editor",
            device: self.tilt.in_hand(cx),
            teaches: false,
            inspects: self.inspecting,
            can_pause: false,
        };
        self.attempt.draw(cx, &overlay);
        self.inspecting ^= cx.ui.take(Action::Accept);
        if cx.ui.take_key(KeyCode::KeyR) {
            self.attempt = Attempt::start(cx, self.attempt.level.clone(), 1, None)?;
        }
        let leaves =
            cx.ui.escaped() || cx.ui.take_key(KeyCode::KeyP) || cx.ui.take_key(KeyCode::F5);
        let is_over = (self.attempt.ended).is_some_and(|ended| cx.now >= ended + END_DELAY);
        Ok(!leaves && !is_over)
    }
}
