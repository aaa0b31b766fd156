//! The search index of a running game, kept up to date by workers.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::facts::SearchIndex;
use crate::engine::task::Task;
use crate::store::home::Home;
use crate::store::library::entry::Entry;
use crate::store::library::live::LiveLibrary;
use crate::store::library::mod_stars::ModStars;
use crate::store::scores::{LiveScores, Records};
use crate::store::worker::yield_to_frames;
use crate::taiko::rules::Mods;

/// Stars are worked out for this long, and then shown.
const RATING_TIME: Duration = Duration::from_millis(400);

/// What an index was made from, besides its catalogue.
#[derive(Clone, Copy, Default, PartialEq)]
struct Revision {
    records: u64,
    stars: u64,
}

/// The newest [`SearchIndex`]. Work starts only in its methods, so none is done while another
/// screen is shown, and none of them waits or touches a file.
#[derive(Default)]
pub struct LiveSearchIndex {
    index: Arc<SearchIndex>,
    revision: Option<Revision>,
    wanted: Revision,
    indexing: Task<(SearchIndex, Revision)>,
    stars: Arc<ModStars>,
    rating: Task<()>,
    stops_rating: Arc<AtomicBool>,
    /// How many entries that count had no stars with the mods, when the last rating began.
    unrated: usize,
}

impl LiveSearchIndex {
    /// Call once a frame. Returns a new index, if there is one.
    pub fn follow(
        &mut self,
        home: &Home,
        library: &LiveLibrary,
        scores: &LiveScores,
        mods: Mods,
    ) -> Option<Arc<SearchIndex>> {
        if !self.stars.is_for(mods) {
            self.rest();
            self.stars = Arc::new(ModStars::new(home, mods));
            self.wanted.stars += 1;
        }
        self.wanted.stars += u64::from(self.rating.poll().is_some());
        self.wanted.records = scores.revision();
        let new = self.indexing.poll().map(|(index, revision)| {
            (self.index, self.revision) = (Arc::new(index), Some(revision));
            self.index.clone()
        });
        if !self.is_current(library) && !self.indexing.is_running() {
            let (catalogue, records) = (library.catalogue().clone(), Records::clone(scores));
            let (stars, revision) = (self.stars.clone(), self.wanted);
            self.indexing =
                Task::spawn(move || (SearchIndex::new(catalogue, &records, &stars), revision));
        }
        new
    }

    /// Whether the index has the library's newest catalogue, and all that [`Self::follow`] was told.
    pub fn is_current(&self, library: &LiveLibrary) -> bool {
        self.revision == Some(self.wanted)
            && Arc::ptr_eq(self.index.catalogue(), library.catalogue())
    }

    /// Goes on working out stars with the mods: those of `first`, and then all others. Call it once
    /// a frame, after [`Self::follow`].
    pub fn rate(&mut self, converts: bool, first: impl FnOnce() -> Vec<Arc<Entry>>) {
        let has_all_rated = self.revision.map(|has| has.stars) == Some(self.wanted.stars);
        if self.rating.is_running() || !has_all_rated {
            return;
        }
        self.unrated = self.index.unrated(converts).len();
        if self.unrated == 0 {
            return;
        }
        self.stops_rating = Arc::default();
        let (index, stars, first) = (self.index.clone(), self.stars.clone(), first());
        let is_stopped = self.stops_rating.clone();
        self.rating = Task::spawn(move || {
            let (start, entries) = (Instant::now(), index.catalogue().entries());
            let others = index
                .unrated(converts)
                .iter()
                .map(|&at| &entries[at as usize]);
            let goes_on = || start.elapsed() < RATING_TIME && !is_stopped.load(Ordering::Relaxed);
            let batch = first.iter().chain(others).take_while(|_| goes_on());
            let pool = rayon::ThreadPoolBuilder::new().start_handler(|_| yield_to_frames());
            let pool = pool.build().expect("the system can start threads");
            pool.install(|| stars.rate(batch.map(Arc::as_ref)));
        });
    }

    /// How many difficulties still lack their stars with the mods.
    pub fn unrated(&self) -> usize {
        self.unrated
    }

    /// Stops rating after the charts that are in hand, as before a play.
    pub fn rest(&self) {
        self.stops_rating.store(true, Ordering::Relaxed);
    }
}
