//! Playing the level as it stands. No record is kept.

use std::io;
use std::sync::Arc;

use anyhow::Result;

use crate::app::Context;
use crate::app::maze::attempt::{Attempt, Footer};
use crate::app::maze::figures::time;
use crate::app::maze::table::Table;
use crate::engine::input::KeyCode;
use crate::maze::level::Level;

pub struct Trial {
    pub table: Table,
}

impl Trial {
    pub fn start(cx: &Context, level: Arc<Level>) -> io::Result<Self> {
        Ok(Self {
            table: Table::new(Attempt::start(cx, level, 1, None)?),
        })
    }

    /// Returns whether it goes on.
    pub fn frame(&mut self, cx: &mut Context) -> Result<bool> {
        let table = &mut self.table;
        if let Some(run) = table.steer(cx)? {
            cx.toasts.tell(format!("Cleared in {}.", time(run.ticks)));
        }
        table.draw(cx, "P or Escape goes back to the editor", Footer::Trial);
        if cx.ui.take_key(KeyCode::KeyR) {
            table.attempt = Attempt::start(cx, table.attempt.level.clone(), 1, None)?;
        }
        let leaves =
            cx.ui.escaped() || cx.ui.take_key(KeyCode::KeyP) || cx.ui.take_key(KeyCode::F5);
        Ok(!leaves && !table.attempt.is_over(cx.now))
    }
}
