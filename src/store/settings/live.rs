//! The settings of a running game: changed at once, saved and reloaded by a worker.

use std::ops::Deref;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use super::{Settings, SettingsError, SettingsFile};
use crate::engine::files::Stamp;
use crate::store::worker::Worker;

/// How often the file is checked for outside edits, and a failed save is tried again.
const CHECK_EVERY: Duration = Duration::from_millis(500);

/// What [`LiveSettings::poll`] has to tell.
#[derive(Debug)]
pub enum SettingsNews {
    /// The settings changed, here or in the file: apply them.
    Changed,
    /// The file cannot be read or saved: tell the player. Changes hold for this run, and are
    /// saved if the fault goes away.
    Fault(SettingsError),
}

/// The current [`Settings`], by `Deref`. Only [`Self::open`] touches a file on the caller's
/// thread. Dropping it waits for the last save.
pub struct LiveSettings {
    current: Settings,
    /// Counts calls to `change`, so that a report about older settings is known as stale.
    edits: u64,
    changed: bool,
    fault: Option<String>,
    worker: Worker<Edit>,
    reports: Receiver<Report>,
}

type Report = Result<(u64, Settings), SettingsError>;

impl LiveSettings {
    /// Loads `file`. If that fails the defaults hold, and the first poll says why.
    pub fn open(file: SettingsFile) -> Self {
        let (sender, reports) = mpsc::channel();
        let stamp = Stamp::at(file.path());
        let (current, fault) = match file.load() {
            Ok(settings) => (settings, None),
            Err(error) => (Settings::default(), Some(error)),
        };
        let mut saver = Saver {
            file,
            stamp,
            unsaved: None,
            edits: 0,
            last_fault: None,
            reports: sender,
        };
        let message = fault.as_ref().map(ToString::to_string);
        if let Some(error) = fault {
            saver.report_fault(error);
        }
        Self {
            current,
            edits: 0,
            changed: false,
            fault: message,
            worker: Worker::spawn("settings", move |edits| saver.run(&edits)),
            reports,
        }
    }

    /// Changes the settings now, and has the change saved.
    pub fn change(&mut self, edit: impl FnOnce(&mut Settings)) {
        let before = self.current.clone();
        edit(&mut self.current);
        if self.current != before {
            self.edits += 1;
            self.changed = true;
            self.worker.send(Edit {
                number: self.edits,
                before,
                after: self.current.clone(),
            });
        }
    }

    /// Why the file is not in use, while that lasts.
    pub fn fault(&self) -> Option<&str> {
        self.fault.as_deref()
    }

    /// Call once a frame, until it returns `None`. Allocates nothing.
    pub fn poll(&mut self) -> Option<SettingsNews> {
        while let Ok(report) = self.reports.try_recv() {
            match report {
                Ok((edits, settings)) => {
                    self.fault = None;
                    if edits == self.edits && settings != self.current {
                        self.current = settings;
                        self.changed = true;
                    }
                }
                Err(error) => {
                    self.fault = Some(error.to_string());
                    return Some(SettingsNews::Fault(error));
                }
            }
        }
        std::mem::take(&mut self.changed).then_some(SettingsNews::Changed)
    }
}

impl Deref for LiveSettings {
    type Target = Settings;

    fn deref(&self) -> &Settings {
        &self.current
    }
}

struct Edit {
    number: u64,
    before: Settings,
    after: Settings,
}

/// The worker's side.
struct Saver {
    file: SettingsFile,
    /// The file's time and size when it was last read.
    stamp: Option<Stamp>,
    /// All the edits that are not in the file yet, as one.
    unsaved: Option<Edit>,
    edits: u64,
    last_fault: Option<String>,
    reports: Sender<Report>,
}

impl Saver {
    fn run(&mut self, edits: &Receiver<Edit>) {
        loop {
            let first = edits.recv_timeout(CHECK_EVERY);
            let closing = matches!(first, Err(RecvTimeoutError::Disconnected));
            for edit in first.into_iter().chain(edits.try_iter()) {
                self.edits = edit.number;
                let before = self
                    .unsaved
                    .take()
                    .map_or(edit.before, |older| older.before);
                self.unsaved = Some(Edit { before, ..edit });
            }
            self.synchronise();
            if closing {
                return;
            }
        }
    }

    fn synchronise(&mut self) {
        let stamp = Stamp::at(self.file.path());
        let result = match &self.unsaved {
            Some(edit) => self.file.save_change(&edit.before, &edit.after),
            None if stamp != self.stamp => self.file.load(),
            None => return,
        };
        self.stamp = stamp;
        match result {
            Ok(settings) => {
                (self.unsaved, self.last_fault) = (None, None);
                self.reports.send(Ok((self.edits, settings))).ok();
            }
            Err(error) => self.report_fault(error),
        }
    }

    fn report_fault(&mut self, error: SettingsError) {
        let message = Some(error.to_string());
        if message != self.last_fault {
            self.last_fault = message;
            self.reports.send(Err(error)).ok();
        }
    }
}
