//! The log file, and what happens on a panic.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::store::home::Home;

/// A log longer than this starts afresh.
const MAX_LOG_BYTES: u64 = 1 << 20;

/// Sends `tracing` events to the log, and makes a panic on any thread end the process with one
/// message. The file is only made once there is something to say.
pub fn start() {
    let folder = Home::locate().map_or_else(|_| std::env::temp_dir(), |home| home.data);
    let path: PathBuf = folder.join("velodon.log");
    let log = path.clone();
    let writer = move || {
        open(&log).map_or_else(
            |_| Box::new(io::sink()) as Box<dyn Write>,
            |file| Box::new(file),
        )
    };
    tracing_subscriber::fmt()
        .with_writer(writer)
        .with_thread_names(true)
        .init();
    std::panic::set_hook(Box::new(move |panic| {
        tracing::error!("{panic}\n{}", std::backtrace::Backtrace::force_capture());
        let (cause, path) = (
            panic.payload_as_str().unwrap_or("no message"),
            path.display(),
        );
        super::terminal::complain(&format!(
            "stopped by a fault of its own ({cause}). The details are in {path}"
        ));
        // The other threads may be waiting for this one, so none may carry on.
        std::process::exit(101);
    }));
}

fn open(path: &Path) -> io::Result<File> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    if path.metadata().is_ok_and(|log| log.len() > MAX_LOG_BYTES) {
        fs::remove_file(path)?;
    }
    File::options().create(true).append(true).open(path)
}
