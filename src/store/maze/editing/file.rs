//! An edited level's file, as a screen sees it. It never waits for the disk until it is closed.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::disk::{Disk, Saving};
use crate::engine::files::FileError;
use crate::engine::task::Task;

/// Seconds between looks at the file, and between tries to keep unsaved work.
const ROUND_SECONDS: f32 = 0.5;
/// How long closing waits for a write that is under way.
const PATIENCE: Duration = Duration::from_secs(60);

/// What has come of the work on the disk.
#[derive(Debug)]
pub enum News {
    /// The save has succeeded.
    Saved,
    /// Nothing was saved, because another program has changed the file.
    Conflict,
    /// The save has failed.
    Failed(FileError),
    /// Another program has written these bytes.
    Changed(Vec<u8>),
}

enum Outcome {
    Saved(Arc<[u8]>, PathBuf),
    Kept(bool),
    Other(Option<News>),
}

/// Saves when asked, keeps a copy of each unsaved version, and watches for other programs' changes.
pub struct LevelFile {
    disk: Arc<Mutex<Disk>>,
    task: Task<Outcome>,
    path: PathBuf,
    /// What can be lost at no cost: the file's bytes, or those of a level that is still as it came.
    saved: Arc<[u8]>,
    present: Arc<[u8]>,
    is_unsaved: bool,
    /// Whether the copy has been told of `present`, and whether that failed.
    is_kept: bool,
    is_at_risk: bool,
    wanted: Option<Saving>,
    seconds: f32,
}

fn lock(disk: &Mutex<Disk>) -> MutexGuard<'_, Disk> {
    disk.lock().unwrap_or_else(PoisonError::into_inner)
}

impl LevelFile {
    pub(super) fn new(disk: Disk, saved: Vec<u8>, present: Vec<u8>) -> Self {
        Self {
            path: disk.path.clone(),
            disk: Arc::new(Mutex::new(disk)),
            task: Task::default(),
            is_unsaved: saved != present,
            saved: saved.into(),
            present: present.into(),
            is_kept: false,
            is_at_risk: false,
            wanted: None,
            seconds: 0.0,
        }
    }

    /// Where a save goes.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether there is work that the file does not hold.
    pub fn is_unsaved(&self) -> bool {
        self.is_unsaved
    }

    /// Whether no folder takes a copy of that work.
    pub fn is_at_risk(&self) -> bool {
        self.is_at_risk
    }

    /// Call with the document's bytes whenever they change.
    pub fn follow(&mut self, bytes: Vec<u8>) {
        if *self.present != bytes {
            self.present = bytes.into();
            self.count_as_saved(self.saved.clone());
        }
    }

    /// Call when the document has taken the `bytes` of [`News::Changed`], and been followed.
    pub fn adopt(&mut self, bytes: &[u8]) {
        lock(&self.disk).known = Some(crc32fast::hash(bytes));
        self.count_as_saved(self.present.clone());
    }

    fn count_as_saved(&mut self, bytes: Arc<[u8]>) {
        (self.is_unsaved, self.saved, self.is_kept) = (bytes != self.present, bytes, false);
    }

    /// Starts a save, whose end [`Self::poll`] tells of.
    pub fn save(&mut self, saving: Saving) {
        self.wanted = Some(saving);
    }

    /// Gives up the unsaved work, by removing its copy.
    pub fn discard(&mut self) {
        self.task.wait(PATIENCE);
        lock(&self.disk).keep(None);
        (self.is_kept, self.is_at_risk) = (true, false);
    }

    /// Takes back a [`Self::discard`].
    pub fn keep_again(&mut self) {
        self.is_kept = false;
    }

    /// Call once a frame, with the seconds since the last.
    pub fn poll(&mut self, seconds: f32) -> Option<News> {
        self.seconds += seconds;
        match self.task.poll() {
            Some(outcome) => return self.take_in(outcome),
            None if self.task.is_running() => {}
            None => self.start_work(),
        }
        None
    }

    fn take_in(&mut self, outcome: Outcome) -> Option<News> {
        match outcome {
            Outcome::Saved(bytes, path) => {
                self.path = path;
                self.count_as_saved(bytes);
                Some(News::Saved)
            }
            Outcome::Kept(has_worked) => {
                self.is_at_risk = !has_worked;
                None
            }
            Outcome::Other(news) => news,
        }
    }

    /// The copy comes first, so that a save which fails or hangs loses nothing.
    fn start_work(&mut self) {
        let (disk, bytes) = (self.disk.clone(), self.present.clone());
        if !self.is_kept {
            let work = self.is_unsaved.then_some(bytes);
            self.task = Task::spawn(move || Outcome::Kept(lock(&disk).keep(work.as_deref())));
            self.is_kept = true;
        } else if let Some(saving) = self.wanted.take() {
            self.task = Task::spawn(move || {
                let mut disk = lock(&disk);
                match disk.save(&bytes, saving) {
                    Ok(true) => Outcome::Saved(bytes, disk.path.clone()),
                    Ok(false) => Outcome::Other(Some(News::Conflict)),
                    Err(error) => Outcome::Other(Some(News::Failed(error))),
                }
            });
        } else if self.seconds >= ROUND_SECONDS {
            (self.seconds, self.is_kept) = (0.0, !self.is_at_risk);
            self.task = Task::spawn(move || Outcome::Other(lock(&disk).look().map(News::Changed)));
        }
    }
}

impl Drop for LevelFile {
    fn drop(&mut self) {
        self.is_kept &= !self.is_at_risk;
        // A save that was asked for in the last frame still happens.
        self.seconds = f32::NEG_INFINITY;
        loop {
            if let Some(outcome) = self.task.wait(PATIENCE) {
                self.take_in(outcome);
            }
            if self.task.is_running() || self.is_kept && self.wanted.is_none() {
                return;
            }
            self.start_work();
        }
    }
}
