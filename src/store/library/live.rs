//! The library of a running game: scanned, watched and measured by a worker.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use super::catalogue::Catalogue;
use super::entry::Entry;
use super::messages::{Activity, Job, Report};
use super::scanner::Scanner;
use crate::store::database::StoreError;
use crate::store::home::Home;
use crate::store::settings;
use crate::store::worker::yield_to_frames;

/// What [`LiveLibrary::poll`] has to tell.
#[derive(Debug)]
pub enum LibraryNews {
    /// There is a new catalogue.
    Changed,
    /// The library works, but will have to be scanned again at the next start.
    Fault(StoreError),
}

/// The newest [`Catalogue`]. Nothing here touches a file or waits, not even dropping it: the
/// database holds nothing that the next scan would not find again.
pub struct LiveLibrary {
    catalogue: Arc<Catalogue>,
    activity: Activity,
    configured: Option<(Vec<PathBuf>, bool)>,
    scans_asked: u64,
    resting: bool,
    jobs: Sender<Job>,
    reports: Receiver<Report>,
}

impl LiveLibrary {
    /// Starts the worker, which does nothing until it is [configured](Self::configure) and not
    /// [resting](Self::rest).
    pub fn open(home: &Home) -> Self {
        let (jobs, queue) = mpsc::channel();
        let (sender, reports) = mpsc::channel();
        let home = home.clone();
        let run = move || {
            let Some(first) = first_jobs(&queue) else {
                return;
            };
            // The player may be waiting for this part, so it keeps the usual priority.
            let mut scanner = Scanner::new(&home, sender);
            scanner.start(first);
            let pool = rayon::ThreadPoolBuilder::new()
                .thread_name(|index| format!("library-{index}"))
                .start_handler(|_| yield_to_frames());
            let pool = pool.build().expect("the system can start threads");
            pool.install(move || scanner.run(&queue));
        };
        crate::engine::spawn("library", run);
        Self {
            catalogue: Arc::default(),
            activity: Activity::Looking,
            configured: None,
            scans_asked: 0,
            resting: false,
            jobs,
            reports,
        }
    }

    /// The songs. Empty until the worker has loaded them.
    pub fn catalogue(&self) -> &Arc<Catalogue> {
        &self.catalogue
    }

    /// What the worker is doing.
    pub fn activity(&self) -> Activity {
        self.activity
    }

    /// Whether [`Self::poll`] has all that the worker will find until it is asked for more.
    pub fn is_idle(&self) -> bool {
        self.configured.is_none() || self.resting || self.activity == Activity::Idle
    }

    /// Follows the settings, scanning if they changed.
    pub fn configure(&mut self, wanted: &settings::Library) {
        let is_same = |(folders, converts): &(Vec<PathBuf>, bool)| {
            *folders == wanted.folders && *converts == wanted.converts
        };
        if !self.configured.as_ref().is_some_and(is_same) {
            self.configured = Some((wanted.folders.clone(), wanted.converts));
            self.ask_for_scan(Job::Configure(wanted.folders.clone(), wanted.converts));
        }
    }

    /// Looks for changes now.
    pub fn rescan(&mut self) {
        self.ask_for_scan(Job::Rescan);
    }

    /// While resting, as during a play, the worker uses neither the processor nor the disk.
    pub fn rest(&mut self, resting: bool) {
        if std::mem::replace(&mut self.resting, resting) != resting {
            self.send(Job::Rest(resting));
        }
    }

    /// Has these difficulties measured before the others, since they are in view.
    pub(crate) fn measure_first(&self, entries: Vec<Arc<Entry>>) {
        self.send(Job::MeasureFirst(entries));
    }

    /// Hands over a catalogue that is no longer needed.
    pub(crate) fn retire(&self, catalogue: Arc<Catalogue>) {
        self.send(Job::Free(catalogue));
    }

    /// Call once a frame, until it returns `None`.
    pub fn poll(&mut self) -> Option<LibraryNews> {
        while let Ok(report) = self.reports.try_recv() {
            match report {
                Report::Catalogue(catalogue) => {
                    let old = std::mem::replace(&mut self.catalogue, catalogue);
                    self.retire(old);
                    return Some(LibraryNews::Changed);
                }
                Report::Activity(scans, activity) if scans == self.scans_asked => {
                    self.activity = activity
                }
                Report::Activity(..) => {}
                Report::Fault(error) => return Some(LibraryNews::Fault(error)),
            }
        }
        None
    }

    fn ask_for_scan(&mut self, job: Job) {
        self.scans_asked += 1;
        self.activity = Activity::Looking;
        self.send(job);
    }

    fn send(&self, job: Job) {
        self.jobs.send(job).ok();
    }
}

/// Waits until there is a reason to load the library, and returns the jobs up to then.
fn first_jobs(queue: &Receiver<Job>) -> Option<Vec<Job>> {
    let (mut jobs, mut is_configured, mut is_resting) = (Vec::new(), false, false);
    while !is_configured || is_resting {
        let job = queue.recv().ok()?;
        match job {
            Job::Configure(..) => is_configured = true,
            Job::Rest(resting) => is_resting = resting,
            _ => {}
        }
        jobs.push(job);
    }
    Some(jobs)
}
