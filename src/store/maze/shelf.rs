//! Levels and their records, kept current by a worker.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use super::{LevelId, LevelSet, Origin, RecordError, Records};
use crate::engine::files::Stamp;
use crate::maze::level::Level;
use crate::maze::rules::Recording;
use crate::store::worker::Worker;

const CHECK_EVERY: Duration = Duration::from_millis(100);

/// A level and the player's best run of it.
#[derive(Clone, Debug)]
pub struct Slot {
    /// The level.
    pub level: Arc<Level>,
    /// Its name in the records.
    pub id: LevelId,
    /// The best run.
    pub best: Option<Arc<Recording>>,
}

/// Everything that is read from disk.
#[derive(Clone, Debug)]
pub struct Stock {
    /// The levels as their files have them.
    pub set: Arc<LevelSet>,
    /// One for each of them.
    pub slots: Vec<Slot>,
    /// The most mazes cleared in one endless game.
    pub longest_chain: u32,
}

enum Job {
    Run(LevelId, Arc<Recording>),
    Chain(u32),
}

/// Levels that are read again when their files are saved, and records that are written, all off
/// the caller's thread.
pub struct Shelf {
    stock: Option<Stock>,
    loads: u32,
    news: Receiver<Result<Stock, String>>,
    worker: Worker<Job>,
}

impl Shelf {
    /// Starts reading.
    pub fn open(origin: Origin, records: Records) -> Self {
        let (tell, news) = mpsc::channel();
        let keeper = Keeper {
            origin,
            records,
            news: tell,
        };
        Self {
            stock: None,
            loads: 0,
            news,
            worker: Worker::spawn("maze files", move |jobs| keeper.run(&jobs)),
        }
    }

    /// Takes in what the worker has read, and returns its next complaint. After a bad save the last
    /// good levels stay.
    pub fn poll(&mut self) -> Option<String> {
        loop {
            match self.news.try_recv().ok()? {
                Ok(stock) => (self.stock, self.loads) = (Some(stock), self.loads + 1),
                Err(complaint) => return Some(complaint),
            }
        }
    }

    /// The levels, once they have been read.
    pub fn stock(&self) -> Option<&Stock> {
        self.stock.as_ref()
    }

    /// How many times the levels have been read.
    pub fn loads(&self) -> u32 {
        self.loads
    }

    /// Keeps `run` if it is the best of its level.
    pub fn record(&mut self, id: &LevelId, run: Recording) {
        let run = Arc::new(run);
        let slots = self.stock.iter_mut().flat_map(|stock| &mut stock.slots);
        for slot in slots.filter(|slot| slot.id == *id) {
            if slot.best.as_ref().is_none_or(|best| run.ticks < best.ticks) {
                slot.best = Some(Arc::clone(&run));
            }
        }
        self.worker.send(Job::Run(id.clone(), run));
    }

    /// Keeps `cleared` if it is the most so far.
    pub fn record_chain(&mut self, cleared: u32) {
        if let Some(stock) = &mut self.stock {
            stock.longest_chain = stock.longest_chain.max(cleared);
        }
        self.worker.send(Job::Chain(cleared));
    }
}

/// The worker's side.
struct Keeper {
    origin: Origin,
    records: Records,
    news: Sender<Result<Stock, String>>,
}

type Stamps = Vec<(PathBuf, Option<Stamp>)>;

impl Keeper {
    fn run(&self, jobs: &Receiver<Job>) {
        let mut loaded = self.stamps();
        let mut seen = loaded.clone();
        self.load();
        loop {
            match jobs.recv_timeout(CHECK_EVERY) {
                Ok(Job::Run(id, run)) => self.or_complain(self.records.offer(&id, &run)),
                Ok(Job::Chain(cleared)) => self.or_complain(self.records.offer_chain(cleared)),
                Err(RecvTimeoutError::Disconnected) => return,
                Err(RecvTimeoutError::Timeout) => {
                    // An editor saves in several steps, so a change must stand for one round.
                    let stamps = self.stamps();
                    if stamps == seen && stamps != loaded {
                        loaded.clone_from(&stamps);
                        self.load();
                    }
                    seen = stamps;
                }
            }
        }
    }

    fn stamps(&self) -> Stamps {
        let files = self.origin.files().unwrap_or_default();
        files
            .iter()
            .map(|file| (file.clone(), Stamp::at(file)))
            .collect()
    }

    /// Damaged records are told of after the levels, so that they do not look like a failure to load.
    fn load(&self) {
        let set = match LevelSet::open(&self.origin) {
            Ok(set) => set,
            Err(error) => return self.tell(Err(error.to_string())),
        };
        let mut faults = Vec::new();
        let longest_chain = self
            .records
            .longest_chain()
            .map_err(|error| faults.push(error))
            .unwrap_or_default();
        let slots = set.entries().iter().map(|entry| {
            let id = LevelId::of(&entry.level);
            let best = self
                .records
                .best(&id)
                .map_err(|error| faults.push(error))
                .unwrap_or_default();
            Slot {
                level: Arc::new(entry.level.clone()),
                id,
                best: best.map(Arc::new),
            }
        });
        let slots = slots.collect();
        self.tell(Ok(Stock {
            set: Arc::new(set),
            slots,
            longest_chain,
        }));
        faults
            .into_iter()
            .for_each(|fault| self.or_complain(Err(fault)));
    }

    fn or_complain(&self, result: Result<(), RecordError>) {
        if let Err(error) = result {
            self.tell(Err(error.to_string()));
        }
    }

    fn tell(&self, news: Result<Stock, String>) {
        // Nobody listens once the shelf is being dropped.
        _ = self.news.send(news);
    }
}
