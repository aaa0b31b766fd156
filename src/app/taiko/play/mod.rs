//! The taiko play screen: live play, autoplay and replays.

mod captions;
pub(super) mod ending;
pub(super) mod frame_rate;
mod misses;
pub(super) mod pause;
mod screen;
pub(super) mod skip;
pub(super) mod timing_log;
pub(super) mod transport;

pub use screen::PlayScreen;
