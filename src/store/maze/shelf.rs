//! Levels and their records, kept current by a worker.

use std::convert::Infallible;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use super::identity::LevelId;
use super::levels::{LevelSet, Origin};
use super::live::{LiveRecords, better};
use super::records::Records;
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
    /// The best run, with the gems of all finished runs.
    pub best: Option<Arc<Recording>>,
}

impl Slot {
    /// The gems ever brought to the goal: one bit for each of the level's, from the lowest.
    pub fn gems(&self) -> u64 {
        self.best.as_ref().map_or(0, |best| best.gems)
    }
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

impl Stock {
    /// Whether its levels are in more than one world.
    pub fn has_worlds(&self) -> bool {
        (self.slots.windows(2)).any(|pair| pair[0].level.world != pair[1].level.world)
    }
}

/// Levels and their records. They are read off the caller's thread, and again whenever a level's
/// file is saved.
pub struct Shelf {
    stock: Option<Stock>,
    loads: u32,
    has_heard: bool,
    records: LiveRecords,
    news: Receiver<Result<Stock, String>>,
    _reader: Worker<Infallible>,
}

impl Shelf {
    /// Starts reading.
    pub fn open(origin: Origin, records: &LiveRecords) -> Self {
        let (tell, news) = mpsc::channel();
        let reader = Reader {
            origin,
            records: records.on_disk(),
            news: tell,
        };
        Self {
            stock: None,
            loads: 0,
            has_heard: false,
            records: records.clone(),
            news,
            _reader: Worker::spawn("maze levels", move |closing| reader.run(&closing)),
        }
    }

    /// Takes in what the worker has read, and returns its next complaint. After a bad save the last
    /// good levels stay.
    pub fn poll(&mut self) -> Option<String> {
        loop {
            let news = self.news.try_recv().ok()?;
            self.has_heard = true;
            match news {
                Ok(stock) => (self.stock, self.loads) = (Some(stock), self.loads + 1),
                Err(complaint) => return Some(complaint),
            }
            self.show_new_records();
        }
    }

    /// Whether [`Self::poll`] has taken in the first reading, or its failure.
    pub fn is_idle(&self) -> bool {
        self.has_heard
    }

    /// The levels, once they have been read.
    pub fn stock(&self) -> Option<&Stock> {
        self.stock.as_ref()
    }

    /// How many times the levels have been read.
    pub fn loads(&self) -> u32 {
        self.loads
    }

    /// Keeps the gems of `run`, and the run itself if it is the best of its level.
    pub fn record(&mut self, id: &LevelId, run: Recording) {
        self.records.offer(id, run);
        self.show_new_records();
    }

    /// Keeps `cleared` if it is the most so far.
    pub fn record_chain(&mut self, cleared: u32) {
        self.records.offer_chain(cleared);
        self.show_new_records();
    }

    /// This run's records count whether or not they have reached the disk.
    fn show_new_records(&mut self) {
        let Some(stock) = &mut self.stock else { return };
        stock.longest_chain = stock.longest_chain.max(self.records.longest_new_chain());
        for slot in &mut stock.slots {
            if let Some(new) = self.records.best_new_run(&slot.id) {
                slot.best = Some(better(slot.best.take(), new));
            }
        }
    }
}

/// The worker's side.
struct Reader {
    origin: Origin,
    records: Records,
    news: Sender<Result<Stock, String>>,
}

type Stamps = Vec<(PathBuf, Option<Stamp>)>;

impl Reader {
    fn run(&self, closing: &Receiver<Infallible>) {
        let mut loaded = self.stamps();
        let mut seen = loaded.clone();
        self.load();
        while closing.recv_timeout(CHECK_EVERY) == Err(RecvTimeoutError::Timeout) {
            // An editor saves in several steps, so a change must stand for one round.
            let stamps = self.stamps();
            if stamps == seen && stamps != loaded {
                loaded.clone_from(&stamps);
                self.load();
            }
            seen = stamps;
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
        (faults.iter()).for_each(|fault| self.tell(Err(fault.to_string())));
    }

    fn tell(&self, news: Result<Stock, String>) {
        // Nobody listens once the shelf is being dropped.
        _ = self.news.send(news);
    }
}
