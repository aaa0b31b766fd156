//! The taiko play screen: live play, autoplay and replays.

mod captions;
mod device_watch;
mod drummer;
mod frame_rate;
mod pause;
mod scenery;
mod screen;
mod session;
mod timing_log;
mod transport;

pub(super) use scenery::LiveScenery;
pub use screen::{Finish, PlayScreen};
pub use session::{Session, Setup};
