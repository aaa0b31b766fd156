//! The scores of a running game: known at once, saved by a worker.

use std::collections::VecDeque;
use std::ops::Deref;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use super::{Change, Finished, Records, Score, ScoreBook};
use crate::engine::files;
use crate::store::database::StoreError;
use crate::store::home::Home;
use crate::store::settings::MAX_OFFSET_MS;
use crate::store::worker::Worker;
use crate::taiko::play::Play;
use crate::taiko::rules::Mod;

/// How often a failed save is tried again, and other copies' scores are looked for.
const CHECK_EVERY: Duration = Duration::from_secs(1);

/// What [`LiveScores::poll`] has to tell.
#[derive(Debug)]
pub enum ScoresNews {
    /// The play with this replay file is safely on disk.
    Saved(PathBuf),
    /// Something cannot be saved: tell the player. It is kept and tried again until the game ends.
    Fault(StoreError),
}

enum Job {
    Play(Box<Finished>),
    Change(Change),
    /// Freeing years of scores would take a frame.
    Free(Records),
}

enum Report {
    /// With how many jobs had been taken in.
    Records(u64, Records),
    Accepted(Score),
    Saved(Score),
    Fault(StoreError),
}

/// The current [`Records`], by `Deref`; empty for the moment that loading takes. Nothing here
/// touches a file on the caller's thread. Dropping it waits for the last save.
pub struct LiveScores {
    records: Records,
    replays: PathBuf,
    /// The changes that the worker's next [`Records`] may not have yet, by job number.
    recent: Vec<(u64, Change)>,
    jobs_sent: u64,
    /// The replay of the newest score, until it is saved or saving fails.
    saving: Option<String>,
    worker: Worker<Job>,
    reports: Receiver<Report>,
}

impl LiveScores {
    /// Starts the worker, which loads the book of `home`.
    pub fn open(home: &Home) -> Self {
        let (sender, reports) = mpsc::channel();
        let saver = Saver {
            home: home.clone(),
            book: None,
            seen_revision: None,
            unsaved: VecDeque::new(),
            jobs_taken: 0,
            last_fault: None,
            reports: sender,
        };
        Self {
            records: Records::default(),
            replays: ScoreBook::replays_folder(home),
            recent: Vec::new(),
            jobs_sent: 0,
            saving: None,
            worker: Worker::spawn("scores", move |jobs| saver.run(&jobs)),
            reports,
        }
    }

    /// Has a finished play saved as a replay file and a score, and returns the file's path.
    /// Autoplay gets the file but no score.
    ///
    /// The score joins the records in a later [`Self::poll`], so right after this call
    /// [`Records::best`] is still the best before this play.
    pub fn save_play(&mut self, play: &Play, player: &str) -> PathBuf {
        let finished = Finished::now(play, player, self.offset_ms(&play.chart().info.md5));
        let path = self.replay_path(&finished.score);
        if !finished.score.summary.mods.has(Mod::Auto) {
            self.saving = Some(finished.score.replay.clone());
        }
        self.worker.send(Job::Play(Box::new(finished)));
        path
    }

    /// Whether [`Self::poll`] has yet to tell that the last score is on disk, or cannot be saved.
    pub fn is_saving(&self) -> bool {
        self.saving.is_some()
    }

    /// Where the replay of `score` is.
    pub fn replay_path(&self, score: &Score) -> PathBuf {
        self.replays.join(&score.replay)
    }

    /// Sets the offset of the chart with this MD5, within [`MAX_OFFSET_MS`].
    pub fn set_offset(&mut self, md5: &str, ms: f64) {
        if ms.is_finite() {
            self.change(Change::Offset(
                md5.into(),
                ms.clamp(-MAX_OFFSET_MS, MAX_OFFSET_MS),
            ));
        }
    }

    /// Makes the song with this key a favourite, or not.
    pub fn set_favourite(&mut self, song: &str, is_favourite: bool) {
        self.change(Change::Favourite(song.into(), is_favourite));
    }

    /// Call once a frame, until it returns `None`.
    pub fn poll(&mut self) -> Option<ScoresNews> {
        loop {
            match self.reports.try_recv().ok()? {
                Report::Records(jobs_taken, mut records) => {
                    self.recent.retain(|(job, _)| *job > jobs_taken);
                    (self.recent.iter()).for_each(|(_, change)| records.apply(change.clone()));
                    self.worker
                        .send(Job::Free(std::mem::replace(&mut self.records, records)));
                }
                Report::Accepted(score) => {
                    self.records.apply(Change::Score(score.into(), Vec::new()))
                }
                Report::Saved(score) => {
                    self.saving.take_if(|replay| *replay == score.replay);
                    return Some(ScoresNews::Saved(self.replay_path(&score)));
                }
                Report::Fault(error) => {
                    self.saving = None;
                    return Some(ScoresNews::Fault(error));
                }
            }
        }
    }

    fn change(&mut self, change: Change) {
        self.jobs_sent += 1;
        self.records.apply(change.clone());
        self.recent.push((self.jobs_sent, change.clone()));
        self.worker.send(Job::Change(change));
    }
}

impl Deref for LiveScores {
    type Target = Records;

    fn deref(&self) -> &Records {
        &self.records
    }
}

/// The worker's side.
struct Saver {
    home: Home,
    book: Option<ScoreBook>,
    seen_revision: Option<i64>,
    unsaved: VecDeque<Change>,
    jobs_taken: u64,
    last_fault: Option<String>,
    reports: Sender<Report>,
}

impl Saver {
    fn run(mut self, jobs: &Receiver<Job>) {
        let mut closing = false;
        loop {
            match self.synchronise() {
                Ok(()) => self.last_fault = None,
                Err(error) => self.fail(error),
            }
            if closing {
                return;
            }
            let first = jobs.recv_timeout(CHECK_EVERY);
            closing = matches!(first, Err(RecvTimeoutError::Disconnected));
            first
                .into_iter()
                .chain(jobs.try_iter())
                .for_each(|job| self.accept(job));
        }
    }

    fn accept(&mut self, job: Job) {
        match job {
            Job::Play(finished) if finished.score.summary.mods.has(Mod::Auto) => {
                let change = finished.into_change();
                if let Err(error) = self.write_replay(&change) {
                    self.reports.send(Report::Fault(error.into())).ok();
                }
            }
            Job::Play(finished) => {
                // Each play that cannot be saved is worth a message of its own.
                self.last_fault = None;
                self.reports
                    .send(Report::Accepted(finished.score.clone()))
                    .ok();
                self.unsaved.push_back(finished.into_change());
            }
            Job::Change(change) => {
                self.jobs_taken += 1;
                self.unsaved.push_back(change);
            }
            Job::Free(records) => drop(records),
        }
    }

    fn synchronise(&mut self) -> Result<(), StoreError> {
        let book = match &mut self.book {
            Some(book) => book,
            none => none.insert(ScoreBook::open(&self.home)?),
        };
        let revision = Some(book.others_revision()?);
        if revision != self.seen_revision {
            let mut records = book.records()?;
            (self.unsaved.iter()).for_each(|change| records.apply(change.clone()));
            self.reports
                .send(Report::Records(self.jobs_taken, records))
                .ok();
            self.seen_revision = revision;
            book.write_replays()?;
        }
        while let Some(change) = self.unsaved.front() {
            book.save(change)?;
            if let Some(Change::Score(score, _)) = self.unsaved.pop_front() {
                self.reports.send(Report::Saved(*score)).ok();
            }
        }
        Ok(())
    }

    /// Writes the replay file of a score, apart from the book.
    fn write_replay(&self, change: &Change) -> Result<(), files::FileError> {
        let Change::Score(score, bytes) = change else {
            return Ok(());
        };
        let path = ScoreBook::replays_folder(&self.home).join(&score.replay);
        if path.exists() {
            Ok(())
        } else {
            files::write_file(&path, bytes)
        }
    }

    /// Reports `error`, and keeps at least the replay files if only the database is at fault.
    fn fail(&mut self, error: StoreError) {
        for change in &self.unsaved {
            self.write_replay(change).ok();
        }
        let message = Some(error.to_string());
        if message != self.last_fault {
            tracing::warn!("{error}");
            self.last_fault = message;
            self.reports.send(Report::Fault(error)).ok();
        }
    }
}
