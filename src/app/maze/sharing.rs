//! Saving a run for others.

use std::path::PathBuf;

use crate::app::{Context, Task};
use crate::maze::run::SharedRun;
use crate::store::maze::save_run;

/// Checks and writes runs off the main thread.
#[derive(Default)]
pub struct RunSaver(Task<anyhow::Result<PathBuf>>);

impl RunSaver {
    /// Starts saving the run that `make` gives for the player's name.
    pub fn save(
        &mut self,
        cx: &Context,
        make: impl FnOnce(&str) -> anyhow::Result<SharedRun> + Send + 'static,
    ) {
        let (home, player) = (cx.home.clone(), cx.settings.player.clone());
        // A tracked task is waited for, so that leaving at once loses no file.
        self.0 = Task::spawn_tracked(move |_| Ok(save_run(&home, &make(&player)?)?));
    }

    /// Says where a run went. Call once a frame.
    pub fn poll(&mut self, cx: &mut Context) {
        match self.0.poll() {
            Some(Ok(path)) => cx.toasts.advise(format!("Saved {}", path.display())),
            Some(Err(error)) => cx.toasts.warn(format!("{error:#}")),
            None => {}
        }
    }
}
