//! Waits until the library has a replay's map, or is known not to.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context as _;

use super::setup::Setup;
use crate::app::ui::prelude::*;
use crate::app::{Context, Next, Route, Screen, Task};
use crate::store::author::Author;
use crate::store::library::{Activity, Entry, FileKind};
use crate::store::songs::{Choice, Loaded, Song, replayed};
use crate::taiko::replay::Replay;

pub struct FindingMap {
    /// The replay and its file, until loading starts.
    waiting: Option<(Box<Replay>, PathBuf)>,
    loading: Task<anyhow::Result<Setup>>,
}

impl FindingMap {
    pub fn new(replay: Box<Replay>, path: PathBuf) -> Self {
        Self {
            waiting: Some((replay, path)),
            loading: Task::default(),
        }
    }
}

fn map_beside(replay: &Path, md5: &str) -> Option<Loaded> {
    let files = std::path::absolute(replay)
        .ok()?
        .parent()?
        .read_dir()
        .ok()?;
    (files.flatten().map(|file| file.path()))
        .filter(|file| FileKind::of(file).is_some())
        .find_map(|file| Song::open(&file).ok()?.pick(Choice::Md5(md5)).ok())
}

fn load(entry: Option<Arc<Entry>>, replay: &Replay, path: &Path) -> anyhow::Result<Setup> {
    let (md5, file) = (&replay.map_md5, path.display());
    let loaded = match entry {
        Some(entry) => entry.load()?,
        None => map_beside(path, md5).context(format!(
            "{file}: its map (MD5 {md5}) is not in the library. \
             Add the map, then open the replay again."
        ))?,
    };
    let play = replayed(&loaded, replay, path)?;
    Ok(Setup::watching(loaded, &play, Author::of(replay)))
}

impl Screen for FindingMap {
    fn title(&self) -> &str {
        "Finding the replay's map"
    }

    fn frame(&mut self, cx: &mut Context) -> Next {
        let (room, status) = (cx.ui.page(self.title(), ""), cx.scan_status());
        (cx.ui).label(room, CENTRE, &status.unwrap_or_default(), BODY.shadow());
        let (catalogue, activity) = (cx.library.catalogue(), cx.library.activity());
        let index = self
            .waiting
            .as_ref()
            .and_then(|(replay, _)| catalogue.find(&replay.map_md5));
        let is_known =
            index.is_some() || matches!(activity, Activity::Measuring(..) | Activity::Idle);
        if let Some((replay, path)) = self.waiting.take_if(|_| is_known) {
            let entry = index.map(|index| catalogue.entries()[index].clone());
            self.loading = Task::spawn(move || load(entry, &replay, &path));
        }
        match self.loading.poll() {
            Some(Ok(setup)) => Next::replace(Route::play(setup)),
            Some(Err(error)) => Next::Fail(error),
            None => Next::Stay.or_back(cx.ui.back_pressed()),
        }
    }

    fn uses_library(&self) -> bool {
        true
    }
}
