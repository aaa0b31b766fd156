//! Showing a file that was dropped, browsed to or named on the command line.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use super::context::Context;
use super::route::Route;
use super::screen::{Next, Screen};
use crate::app::Task;
use crate::app::maze::start::Start;
use crate::playback::SongPlayback;
use crate::store::maze::Origin;
use crate::store::maze::editing::Subject;
use crate::store::opening::{self, OpenError, Opened};

/// Starts finding out what `path` is.
pub fn start(cx: &Context, path: PathBuf) -> Task<Result<Opened, OpenError>> {
    let (home, library) = (cx.home.clone(), cx.settings.library.clone());
    Task::spawn(move || opening::open(&home, &library, &path))
}

/// Adds what was `opened` to the library or the scores, or chooses it if it is a skin.
pub fn adopt(cx: &mut Context, opened: &Opened) {
    match opened {
        Opened::Songs(path) => cx.add_songs(path),
        Opened::Skin(path) => cx.choose_skin(path),
        Opened::Replay(replay, file) => {
            (cx.scores).keep_replay(replay, file.clone(), &cx.settings.player)
        }
        Opened::Import(_) | Opened::Levels(_) | Opened::BrokenLevel(..) | Opened::MazeRun(_) => {}
    }
}

/// Adopts what was `opened`, and goes to the screen for it.
pub fn show(cx: &mut Context, opened: Opened) -> Next {
    SongPlayback::unload(&mut cx.audio);
    adopt(cx, &opened);
    Next::push(match opened {
        Opened::Songs(path) => Route::SongSelect(Some(path)),
        Opened::Replay(replay, path) => Route::ReplayFile(replay, path),
        Opened::Skin(_) => Route::SkinPicker,
        Opened::Import(folder) => Route::Import(Some(folder)),
        Opened::Levels(origin) => Route::MazeMenu(origin, Start::Unfinished),
        Opened::MazeRun(run) => Route::MazeRun(run),
        Opened::BrokenLevel(path, index) => {
            Route::EditMaze(Subject::Level(Origin::Path(path), index))
        }
    })
}

/// The files that were dropped on the window. They are opened one by one, once a menu is on top.
#[derive(Default)]
pub struct Drops {
    waiting: VecDeque<PathBuf>,
    opening: Task<Result<Opened, OpenError>>,
}

impl Drops {
    pub fn add(&mut self, cx: &mut Context, path: &Path, top: &dyn Screen) {
        self.waiting.push_back(path.into());
        if !top.uses_library() {
            (cx.toasts).tell("It will open when you are back in the menus.");
        }
    }

    pub fn poll(&mut self, cx: &mut Context, top: &mut dyn Screen) -> Next {
        if !top.uses_library() {
            return Next::Stay;
        }
        let result = self.opening.poll();
        if !self.opening.is_running()
            && let Some(path) = self.waiting.pop_front()
        {
            self.opening = start(cx, path);
        }
        match result {
            // Of several skins that come at once, only the last is shown.
            Some(Ok(skin @ Opened::Skin(_))) if self.opening.is_running() => adopt(cx, &skin),
            Some(Ok(opened)) if top.reveal(&opened) => adopt(cx, &opened),
            Some(Ok(opened)) => return show(cx, opened),
            Some(Err(error)) => cx.toasts.warn(error),
            None => {}
        }
        Next::Stay
    }
}
