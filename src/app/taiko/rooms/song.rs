//! Finding the picked song on this machine, and loading it before the round starts.

use std::sync::Arc;

use crate::app::taiko::song_assets::SongAssets;
use crate::app::{Context, Task};
use crate::club::protocol::Pick;
use crate::playback::{Jukebox, Track};
use crate::store::library::{Activity, Catalogue, Entry};
use crate::store::songs::Loaded;

/// How far this machine is with the song.
#[derive(Clone, Copy, PartialEq)]
pub enum Progress {
    Loading,
    Missing,
    Loaded,
}

pub struct Found {
    /// In the order of the pick's.
    pub difficulties: Vec<Loaded>,
    pub assets: SongAssets,
}

pub struct PickedSong {
    pub pick: Pick,
    pub progress: Progress,
    pub found: Option<Found>,
    /// Whether the player has said here that they are ready for it.
    pub was_ready: bool,
    /// The library as it was last searched.
    searched: Option<Arc<Catalogue>>,
    reading: Task<Option<Vec<Loaded>>>,
}

impl PickedSong {
    pub fn new(pick: Pick) -> Self {
        Self {
            pick,
            progress: Progress::Loading,
            found: None,
            was_ready: false,
            searched: None,
            reading: Task::default(),
        }
    }

    /// Call once a frame. The `jukebox` gets the song once it is loaded.
    pub fn follow(&mut self, cx: &mut Context, jukebox: &mut Jukebox) {
        let Some(found) = &self.found else {
            return self.search(cx);
        };
        if found.assets.load(cx) && self.progress != Progress::Loaded {
            self.progress = Progress::Loaded;
            let info = &found.difficulties[0].chart.info;
            let track = found.assets.song(cx).map(|song| Track::preview(song, info));
            jukebox.set(&mut cx.audio, track);
        }
    }

    fn search(&mut self, cx: &mut Context) {
        if let Some(difficulties) = self.reading.poll().flatten() {
            self.found = Some(Found {
                assets: SongAssets::new(cx, &difficulties[0]),
                difficulties,
            });
            return;
        }
        let catalogue = cx.library.catalogue();
        let is_searched = (self.searched.as_ref()).is_some_and(|old| Arc::ptr_eq(old, catalogue));
        if !is_searched && !self.reading.is_running() {
            self.searched = Some(catalogue.clone());
            let entry = |md5: &str| Some(catalogue.entries()[catalogue.find(md5)?].clone());
            let wanted = self.pick.difficulties.iter();
            let entries: Option<Vec<_>> = wanted.map(|one| entry(&one.chart.md5)).collect();
            if let Some(entries) = entries.filter(|entries| !entries.is_empty()) {
                self.reading = Task::spawn(move || entries.iter().map(read_unchanged).collect());
            }
        }
        let is_scanning = matches!(
            cx.library.activity(),
            Activity::Looking | Activity::Reading(..)
        );
        self.progress = match is_scanning || self.reading.is_running() {
            true => Progress::Loading,
            false => Progress::Missing,
        };
    }
}

fn read_unchanged(entry: &Arc<Entry>) -> Option<Loaded> {
    (entry.load().ok()).filter(|loaded| loaded.chart.info.md5 == entry.md5)
}

/// Reads the other difficulties of the song that `loaded` is one of.
pub fn read_others(cx: &Context, loaded: Loaded) -> Task<(Loaded, Vec<Loaded>)> {
    let (catalogue, md5) = (cx.library.catalogue(), loaded.chart.info.md5.clone());
    let song = catalogue.find(&md5).map(|index| catalogue.song_of(index));
    let places = song.map(|song| catalogue.songs()[song].entries.clone());
    let entries = catalogue.entries()[places.unwrap_or_default()].to_vec();
    Task::spawn(move || {
        // A guest's library may not list converts.
        let offered = entries
            .iter()
            .filter(|entry| entry.md5 != md5 && !entry.is_converted());
        (loaded, offered.filter_map(read_unchanged).collect())
    })
}
