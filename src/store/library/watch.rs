//! Noticing that the song folders changed.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

/// Changes come in bursts; a scan waits until this long has passed without one.
const SETTLE: Duration = Duration::from_millis(300);
/// But no longer than this after the first.
const LONGEST_WAIT: Duration = Duration::from_secs(3);
/// How often folders are checked for having come or gone, as when a drive is plugged in.
const PRESENCE_EVERY: Duration = Duration::from_secs(2);
/// How often folders that the system cannot watch are scanned instead.
const UNWATCHED_EVERY: Duration = Duration::from_secs(30);

pub(super) struct Watch {
    _watcher: Option<RecommendedWatcher>,
    /// Each folder, and whether it was there.
    folders: Vec<(PathBuf, bool)>,
    is_complete: bool,
    stirred: Arc<AtomicBool>,
    /// The first and the last change since the last scan.
    burst: Option<(Instant, Instant)>,
    presence_checked: Instant,
    scanned: Instant,
}

impl Watch {
    pub fn new(folders: impl IntoIterator<Item = PathBuf>) -> Self {
        let stirred = Arc::new(AtomicBool::new(false));
        let flag = stirred.clone();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            // Our own scans cause access events.
            if !event.is_ok_and(|event| event.kind.is_access()) {
                flag.store(true, Ordering::Relaxed);
            }
        })
        .ok();
        let mut is_complete = true;
        let mut watch = |folder: PathBuf| {
            let exists = folder.exists();
            is_complete &= !exists
                || (watcher.as_mut()).is_some_and(|watcher| {
                    watcher.watch(&folder, RecursiveMode::Recursive).is_ok()
                });
            (folder, exists)
        };
        let folders = folders.into_iter().map(&mut watch).collect();
        let now = Instant::now();
        Self {
            _watcher: watcher,
            folders,
            is_complete,
            stirred,
            burst: None,
            presence_checked: now,
            scanned: now,
        }
    }

    /// Whether a folder came or went, so that a new watch is needed.
    pub fn is_outdated(&mut self) -> bool {
        if self.presence_checked.elapsed() < PRESENCE_EVERY {
            return false;
        }
        self.presence_checked = Instant::now();
        (self.folders.iter()).any(|(folder, existed)| folder.exists() != *existed)
    }

    /// Whether it is time to scan.
    pub fn take_change(&mut self) -> bool {
        let now = Instant::now();
        if self.stirred.swap(false, Ordering::Relaxed) {
            self.burst = Some((self.burst.map_or(now, |(first, _)| first), now));
        }
        let settled = (self.burst)
            .is_some_and(|(first, last)| now - last >= SETTLE || now - first >= LONGEST_WAIT);
        let is_due = settled || !self.is_complete && now - self.scanned >= UNWATCHED_EVERY;
        if is_due {
            (self.burst, self.scanned) = (None, now);
        }
        is_due
    }
}
