//! The parts that know neither game.

pub mod audio;
pub mod files;
pub mod gpu;
pub mod host;
pub mod input;
mod priority;
pub mod skin;
pub mod sprite;
pub mod time;

/// Starts a thread with a name for debuggers and profilers.
pub(crate) fn spawn<T: Send + 'static>(
    name: &str,
    work: impl FnOnce() -> T + Send + 'static,
) -> std::thread::JoinHandle<T> {
    let builder = std::thread::Builder::new().name(name.into());
    builder.spawn(work).expect("the system can start a thread")
}
