//! What all of a server's connections share.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::Semaphore;

use super::charts::RecentCharts;
use super::ledger::Ledger;
use super::rooms::Rooms;
use crate::club::link::LinkKind;
use crate::club::protocol::Refusal;
use crate::net::Digest;

/// The threads that judge.
pub const JUDGES: usize = 2;

/// Only the server's one thread locks the rooms and the charts, so it never waits for them.
pub struct Shared {
    pub name: String,
    /// The secret of the player whose own server this is. A club has none.
    pub host: Option<Digest>,
    /// Whether a guest without the link may ask to be let in.
    pub takes_knocks: AtomicBool,
    pub writer: Ledger,
    pub reader: Ledger,
    /// The page's queries can be long, so only one at a time waits for the reader.
    pub page_turn: tokio::sync::Mutex<()>,
    rooms: Mutex<Rooms>,
    charts: Mutex<RecentCharts>,
    judges: Arc<Semaphore>,
}

impl Shared {
    pub fn new(
        name: String,
        host: Option<Digest>,
        rooms: Rooms,
        [writer, reader]: [Ledger; 2],
    ) -> Self {
        Self {
            name,
            host,
            takes_knocks: AtomicBool::new(false),
            writer,
            reader,
            page_turn: tokio::sync::Mutex::default(),
            rooms: Mutex::new(rooms),
            charts: Mutex::default(),
            judges: Arc::new(Semaphore::new(JUDGES)),
        }
    }

    pub fn kind(&self) -> LinkKind {
        self.host.map_or(LinkKind::Club, |_| LinkKind::Room)
    }

    pub fn rooms(&self) -> MutexGuard<'_, Rooms> {
        self.rooms.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn charts(&self) -> MutexGuard<'_, RecentCharts> {
        self.charts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Does slow `work` on another thread, when its turn comes.
    pub async fn aside<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let turn = Arc::clone(&self.judges).acquire_owned().await;
        let done = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            work()
        });
        done.await.map_err(|_| Refusal::Malformed)?
    }
}
