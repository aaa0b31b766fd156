//! The save queue that the settings, the scores and the maze records each use.
//!
//! A change that cannot be saved stays in the queue and is tried again, and holds back only later
//! changes to the same thing. While it waits, a copy lies in a rescue file, which the next start
//! takes up.

mod queue;
mod rescue;
mod saver;

pub(super) use queue::SaveQueue;
pub(super) use rescue::Rescue;
pub(super) use saver::Store;
