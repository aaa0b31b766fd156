//! Slow work that a frame must not wait for.

use std::sync::mpsc::{self, Receiver};

/// A result that a thread is working on. Dropping it abandons the result.
pub struct Task<T>(Receiver<T>);

impl<T: Send + 'static> Task<T> {
    /// Starts `work` on a thread of its own.
    pub fn spawn(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, result) = mpsc::channel();
        std::thread::spawn(move || sender.send(work()).is_ok());
        Self(result)
    }

    /// The result, once, when it is ready.
    pub fn poll(&self) -> Option<T> {
        self.0.try_recv().ok()
    }
}
