//! The maze records of a running game: known at once, saved by a queue.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::identity::LevelId;
use super::records::{BestRun, Records};
use crate::maze::rules::Recording;
use crate::store::home::Home;
use crate::store::saving::{SaveQueue, Store};

#[derive(Serialize, Deserialize)]
pub(in crate::store) enum Offer {
    Run(LevelId, BestRun),
    Chain(u32),
}

impl Store for Records {
    const NAME: &str = "maze";
    type Change = Offer;
    type Contents = ();

    fn subject(offer: &Offer) -> String {
        match offer {
            Offer::Run(level, _) => level.0.clone(),
            Offer::Chain(_) => String::new(),
        }
    }

    fn save(&mut self, offer: &Offer) -> anyhow::Result<()> {
        Ok(match offer {
            Offer::Run(level, run) => self.offer(level, &run.recording()),
            Offer::Chain(cleared) => self.offer_chain(*cleared),
        }?)
    }
}

/// The best of what was offered since the game started, or was left unsaved before that.
#[derive(Default)]
struct NewRecords {
    runs: HashMap<LevelId, Arc<Recording>>,
    longest_chain: u32,
}

impl NewRecords {
    fn add_run(&mut self, level: &LevelId, run: Arc<Recording>) {
        let best = better(self.runs.remove(level), run);
        self.runs.insert(level.clone(), best);
    }

    fn add_chain(&mut self, cleared: u32) {
        self.longest_chain = self.longest_chain.max(cleared);
    }
}

/// The faster of `old` and `new`, with the gems of both.
pub(super) fn better(old: Option<Arc<Recording>>, new: Arc<Recording>) -> Arc<Recording> {
    old.map_or(Arc::clone(&new), |old| {
        old.improved_by(&new).map_or(old, Arc::new)
    })
}

/// Saves records for as long as the game runs, whichever screen is open. Clones share one queue,
/// and dropping the last waits for it.
#[derive(Clone)]
pub struct LiveRecords(Rc<RefCell<Shared>>);

struct Shared {
    on_disk: Records,
    new: NewRecords,
    queue: SaveQueue<Records>,
}

impl LiveRecords {
    /// Starts the queue for the records of `home`.
    pub fn open(home: &Home) -> Self {
        let (on_disk, mut new) = (Records::of(home), NewRecords::default());
        let queue = SaveQueue::open(home, on_disk.clone(), |offer| match offer {
            Offer::Run(level, run) => new.add_run(level, run.recording().into()),
            Offer::Chain(cleared) => new.add_chain(*cleared),
        });
        Self(Rc::new(RefCell::new(Shared {
            on_disk,
            new,
            queue,
        })))
    }

    /// Takes in the queue's news. Call once a frame.
    pub fn poll(&self) {
        self.0.borrow_mut().queue.poll();
    }

    /// Why a record is not saved, while that lasts.
    pub fn fault(&self) -> Option<String> {
        self.0.borrow().queue.fault().map(Into::into)
    }

    /// Whether [`Self::poll`] has heard of a try at every record.
    pub fn is_idle(&self) -> bool {
        self.0.borrow().queue.is_idle()
    }

    /// Waits for a try at everything unsaved, and polls.
    pub fn flush(&self) {
        self.0.borrow().queue.flush();
        self.poll();
    }

    /// Keeps the gems of `run`, and the run itself if it is the best of its level.
    pub fn offer(&self, level: &LevelId, run: Recording) {
        let (mut shared, level, run) = (self.0.borrow_mut(), level.clone(), Arc::new(run));
        shared.new.add_run(&level, Arc::clone(&run));
        (shared.queue).push(move || Offer::Run(level, BestRun::of(&run)));
    }

    pub(super) fn offer_chain(&self, cleared: u32) {
        let mut shared = self.0.borrow_mut();
        shared.new.add_chain(cleared);
        shared.queue.push(move || Offer::Chain(cleared));
    }

    pub(super) fn on_disk(&self) -> Records {
        self.0.borrow().on_disk.clone()
    }

    pub(super) fn best_new_run(&self, level: &LevelId) -> Option<Arc<Recording>> {
        self.0.borrow().new.runs.get(level).cloned()
    }

    pub(super) fn longest_new_chain(&self) -> u32 {
        self.0.borrow().new.longest_chain
    }
}
