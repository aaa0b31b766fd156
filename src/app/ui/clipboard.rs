//! The system's clipboard, on a worker, since another program may be slow to answer for it.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};

enum Job {
    Copy(String),
    Paste(Sender<String>),
}

/// The worker starts with the first job. On X11 it also holds what was copied.
#[derive(Default)]
pub struct Clipboard {
    jobs: Option<Sender<Job>>,
    pasting: Option<Receiver<String>>,
}

impl Clipboard {
    pub fn copy(&mut self, text: &str) {
        self.send(Job::Copy(text.into()));
    }

    /// Asks for the text, which [`Self::poll`] gives.
    pub fn paste(&mut self) {
        let (answer, pasting) = mpsc::channel();
        self.pasting = Some(pasting);
        self.send(Job::Paste(answer));
    }

    pub fn is_pasting(&self) -> bool {
        self.pasting.is_some()
    }

    pub fn poll(&mut self) -> Option<String> {
        let answer = self.pasting.as_ref()?.try_recv();
        self.pasting.take_if(|_| answer != Err(TryRecvError::Empty));
        answer.ok()
    }

    fn send(&mut self, job: Job) {
        let jobs = self.jobs.get_or_insert_with(|| {
            let (jobs, queue) = mpsc::channel();
            crate::engine::spawn("clipboard", move || {
                if let Err(error) = serve(queue) {
                    tracing::warn!("the clipboard cannot be used: {error}");
                }
            });
            jobs
        });
        _ = jobs.send(job);
    }
}

fn serve(jobs: Receiver<Job>) -> Result<(), arboard::Error> {
    let mut clipboard = arboard::Clipboard::new()?;
    for job in jobs {
        match job {
            Job::Copy(text) => _ = clipboard.set_text(text),
            // An empty clipboard, or one that holds a picture, pastes nothing.
            Job::Paste(answer) => _ = clipboard.get_text().map(|text| answer.send(text)),
        }
    }
    Ok(())
}
