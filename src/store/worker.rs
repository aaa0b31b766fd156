//! A thread that does the file work which the frame thread must not.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;

/// A thread and its queue of jobs. Dropping it closes the queue and waits for the thread, so
/// that what was asked for is saved before the process ends.
pub struct Worker<Job> {
    jobs: Option<Sender<Job>>,
    thread: Option<JoinHandle<()>>,
}

impl<Job: Send + 'static> Worker<Job> {
    /// Starts `body`, which should return when its queue closes.
    pub fn spawn(name: &str, body: impl FnOnce(Receiver<Job>) + Send + 'static) -> Self {
        let (jobs, queue) = mpsc::channel();

        Self {
            jobs: Some(jobs),
            thread: Some(crate::engine::spawn(name, || body(queue))),
        }
    }

    /// Queues `job`. Never waits.
    pub fn send(&self, job: Job) {
        // Only a panic closes the other end, and that is reported by itself.
        self.jobs.as_ref().map(|jobs| jobs.send(job));
    }
}

impl<Job> Drop for Worker<Job> {
    fn drop(&mut self) {
        self.jobs = None;
        self.thread.take().map(JoinHandle::join);
    }
}

/// Lowers the calling thread's priority, where the system keeps one for each thread.
pub fn yield_to_frames() {
    #[cfg(target_os = "linux")]
    {
        const NICENESS: i32 = 5;
        // SAFETY: takes no pointer, and on Linux changes only the calling thread.
        unsafe { libc::nice(NICENESS) };
    }
}
