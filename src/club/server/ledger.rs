//! The database, on a thread of its own.

use std::sync::mpsc::Receiver;

use rusqlite::Connection;
use tokio::sync::oneshot;

use crate::club::protocol::Refusal;
use crate::store::database::{Database, StoreError};
use crate::store::worker::{Worker, yield_to_frames};

const MAX_JOBS_PER_COMMIT: usize = 64;

/// Hands over a job's result.
type Delivery = Box<dyn FnOnce() + Send>;
type Job = Box<dyn FnOnce(&Connection) -> rusqlite::Result<Delivery> + Send>;

/// A connection to the database, and the jobs that wait for it.
pub struct Ledger(Worker<Job>);

impl Ledger {
    /// All the jobs that have gathered share one commit, and hear nothing until that is durable.
    pub fn writing(mut database: Database) -> Self {
        Self::start(MAX_JOBS_PER_COMMIT, move |jobs| {
            database.write(|db| jobs.into_iter().map(|job| job(db)).collect())
        })
    }

    pub fn reading(database: Database) -> Self {
        Self::start(1, move |jobs| {
            database.read(|db| jobs.into_iter().map(|job| job(db)).collect())
        })
    }

    fn start(
        most_at_once: usize,
        mut run: impl FnMut(Vec<Job>) -> Result<Vec<Delivery>, StoreError> + Send + 'static,
    ) -> Self {
        Self(Worker::spawn("club-store", move |queue: Receiver<Job>| {
            yield_to_frames();
            while let Ok(first) = queue.recv() {
                let jobs = std::iter::once(first).chain(queue.try_iter());
                match run(jobs.take(most_at_once).collect()) {
                    Ok(deliveries) => deliveries.into_iter().for_each(|deliver| deliver()),
                    Err(error) => tracing::error!("{error}"),
                }
            }
        }))
    }

    pub async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (sender, result) = oneshot::channel();
        self.0.send(Box::new(move |db| {
            let value = job(db)?;
            Ok(Box::new(move || _ = sender.send(value)) as Delivery)
        }));
        result.await.map_err(|_| Refusal::Storage)
    }
}
