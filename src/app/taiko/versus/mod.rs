//! Versus: one song with a lane for each of up to eight players, and results that compare them.
//!
//! The lobby, song select and the command line each make a [`Lineup`] and open
//! [`Route::Versus`](crate::app::Route::Versus) with it. An [`Entrant`] drums here, is a recording,
//! or is streamed from elsewhere, in any mix. With nobody local it is a spectator's view.
//!
//! To play with other machines:
//!
//! 1. Make an [`Entrant::streamed`] for each remote player. Its `offset_ms` is how far its lane
//!    runs behind the song; set it to minus the network's delay and a little more.
//! 2. Give the [`VersusRequest`](request::VersusRequest) a `start`: the instant at which the song
//!    is at [`Lineup::start`]. It may have passed, as for a late spectator. Such a play cannot be
//!    paused, skipped or retried, and Back asks before it leaves.
//! 3. Give it a [`Link`](request::Link), which sees the players in each frame. It sends the
//!    [log](crate::taiko::play::Play::log) of the local ones, whose newest frames may still change,
//!    and hands the others' frames to [`Player::receive`](crate::playback::Player::receive). The play
//!    ends when every lane has, so complete the stream of someone who is gone up to `SongTime::MAX`.
//!
//! Local plays are saved as they end. The results then replace the play screen, and their Back
//! returns to the screen that opened it.

mod lineup;
mod lobby;
mod play;
pub mod request;
mod results;

pub use lineup::{Entrant, Lineup, LineupError};
pub(in crate::app) use lobby::LobbyScreen;
pub(in crate::app) use play::VersusScreen;
pub(in crate::app) use results::VersusResults;
