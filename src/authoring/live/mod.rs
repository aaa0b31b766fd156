//! A skin that is loaded and checked again whenever one of its files is saved.

mod save;
mod watch;

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::authoring::check::{Checker, Problem};
use crate::engine::files::{FileError, Source};
use crate::engine::skin::load::{Loader, Prepared, Request};
pub use save::Save;
use watch::Watch;

/// One save is several events, so loading starts once they have paused for this long.
const QUIET: Duration = Duration::from_millis(6);
/// A folder that is written to without a pause is still loaded this often.
const LONGEST_WAIT: Duration = Duration::from_millis(40);
/// [`Live::wait`] gives up this long after a save.
const SAVE_PATIENCE: Duration = Duration::from_millis(150);
/// The frames that show a save have the cores for this long before it is checked.
const TIME_TO_SHOW: Duration = Duration::from_millis(60);
/// How often files are compared if the system cannot report changes.
const POLL_INTERVAL: Duration = Duration::from_millis(250);

/// News from a [`Live`] skin.
#[derive(Debug)]
pub enum Update {
    /// The skin as it is now.
    Loaded(Arc<Prepared>, Option<Save>),
    /// The problems in the skin last loaded.
    Checked(Vec<Problem>),
    /// The folder or archive cannot be opened at the moment.
    Failed(FileError),
}

enum Message {
    Saved(Save),
    Request(Request),
    Stop,
}

/// Loads a skin on a thread of its own, until dropped.
pub struct Live {
    messages: Sender<Message>,
    updates: Receiver<Update>,
    unloaded_since: UnloadedSince,
}

/// When the oldest save that is still to be loaded was noticed.
type UnloadedSince = Arc<Mutex<Option<Instant>>>;

impl Live {
    /// Starts loading `request`, and watching its skin.
    pub fn start(loader: Loader, request: Request) -> Self {
        let (messages, inbox) = channel();
        let (outbox, updates) = channel();
        let unloaded_since = UnloadedSince::default();
        let (saves, since) = (messages.clone(), unloaded_since.clone());
        let work = move || {
            let path = request.skin.as_ref().and_then(Source::path);
            let unloaded_since = since.clone();
            let report = move |save: Save| {
                if let Ok(mut since) = since.lock() {
                    since.get_or_insert(save.noticed);
                }
                drop(saves.send(Message::Saved(save)));
            };
            let worker = Worker {
                unloaded_since,
                watch: path.map(|path| Watch::start(path, report)),
                checker: Checker::new(&loader),
                loader,
                request,
                inbox,
                outbox,
            };
            worker.run();
        };
        crate::engine::spawn("skin watch", work);
        Self {
            messages,
            updates,
            unloaded_since,
        }
    }

    /// Loads the same skin again with other settings.
    pub fn request(&self, request: Request) {
        // The worker only stops when told to or on a panic, which is reported where it happens.
        drop(self.messages.send(Message::Request(request)));
    }

    /// The oldest update not yet taken.
    pub fn poll(&self) -> Option<Update> {
        self.updates.try_recv().ok()
    }

    /// Like [`Self::poll`], but while a save is being loaded it waits a moment for that.
    pub fn wait(&self) -> Option<Update> {
        let since = *self.unloaded_since.lock().ok()?;
        let waited = since.map_or(SAVE_PATIENCE, |since| since.elapsed());
        self.updates
            .recv_timeout(SAVE_PATIENCE.saturating_sub(waited))
            .ok()
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        drop(self.messages.send(Message::Stop));
    }
}

struct Worker {
    /// `None` for a bundled skin, which cannot change.
    watch: Option<Watch>,
    loader: Loader,
    checker: Checker,
    request: Request,
    inbox: Receiver<Message>,
    outbox: Sender<Update>,
    unloaded_since: UnloadedSince,
}

impl Worker {
    fn run(mut self) -> Option<()> {
        let mut save = None;
        loop {
            let pending = self.load(save)?;
            save = self.next_change(pending)?;
        }
    }

    /// `None` if nobody listens any more. If a message has come meanwhile, the check would only delay
    /// the next load, so that message is returned instead.
    fn load(&mut self, save: Option<Save>) -> Option<Option<Message>> {
        if let Some(watch) = &mut self.watch {
            watch.renew();
            // A source remembers its listing, so only a new one sees new files.
            match Source::open(watch.path()) {
                Ok(source) => self.request.skin = Some(source),
                Err(error) => return self.finish_load(Update::Failed(error)).map(|()| None),
            }
        }
        let prepared = Arc::new(self.loader.load(&self.request));
        let pause = save.as_ref().map_or(Duration::ZERO, |_| TIME_TO_SHOW);
        self.finish_load(Update::Loaded(prepared.clone(), save))?;
        if let Ok(message) = self.inbox.recv_timeout(pause) {
            return Some(Some(message));
        }
        let problems = self.checker.check(&self.request, &prepared);
        self.outbox
            .send(Update::Checked(problems))
            .ok()
            .map(|()| None)
    }

    fn finish_load(&self, result: Update) -> Option<()> {
        *self.unloaded_since.lock().ok()? = None;
        self.outbox.send(result).ok()
    }

    /// Waits for a reason to load again, and for the writing to pause. `None` means stop.
    fn next_change(&mut self, mut pending: Option<Message>) -> Option<Option<Save>> {
        let must_poll = self.watch.as_ref().is_some_and(|watch| !watch.is_working());
        let mut patience = if must_poll {
            POLL_INTERVAL
        } else {
            Duration::MAX
        };
        let mut first: Option<Save> = None;
        loop {
            match (pending.take()).map_or_else(|| self.inbox.recv_timeout(patience), Ok) {
                Ok(Message::Saved(save)) => {
                    first = Some(first.map_or(save.clone(), |first| first.followed_by(save)));
                }
                Ok(Message::Request(request)) => self.request = request,
                Ok(Message::Stop) | Err(RecvTimeoutError::Disconnected) => return None,
                Err(RecvTimeoutError::Timeout) => return Some(first),
            }
            let is_overdue = |save: &Save| save.noticed.elapsed() > LONGEST_WAIT;
            patience = if first.as_ref().is_some_and(is_overdue) {
                Duration::ZERO
            } else {
                QUIET
            };
        }
    }
}
