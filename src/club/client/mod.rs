//! The game's side of rooms and clubs. Nothing here listens or connects until it is asked to.
//!
//! | Type | For | A frame |
//! |---|---|---|
//! | [`RoomClient`] | Hosting or entering one room, and playing in it | polls it |
//! | [`LanSearch`] | Finding rooms on the local network | polls it |
//! | [`Clubs`] | The joined clubs, and the plays that wait to be sent | polls it |
//! | [`Visit`] | A club's rooms, boards and replays | runs it in a [`Task`](crate::engine::task::Task) |
//!
//! # A room
//!
//! [`RoomClient::host`] opens one, and [`RoomClient::enter`] enters one. For a [`Link`](super::Link)
//! of the kind `Room`, pasted or from [`LanSearch`], the destination is `Hosted`. In a club it is
//! `New(name)`, or `Room(id)` from [`Visit::rooms`]. Dropping the client leaves the room.
//!
//! Draw the lobby from [`RoomClient::status`] and [`RoomClient::state`], and act with
//! [`RoomClient::act`]. A round goes this way:
//!
//! ```no_run
//! # use velodon::club::client::{RoomClient, RoomEvent};
//! # use velodon::club::protocol::{Action, Readiness};
//! # use velodon::{playback::Player, store::songs::Loaded, taiko::rules::{Mods, Rules}};
//! # fn frame(room: &mut RoomClient, loaded: Loaded, own: &Player, other: &mut Player) {
//! // The picker chooses.
//! room.pick(loaded, Rules::Stable, 1.0);
//! for event in room.poll() {
//!     match event {
//!         // Look `pick.chart.md5` up in the library. If it is not there, say `LacksSong`, ask the
//!         // player, and if they agree call `room.fetch_song()`.
//!         RoomEvent::Picked(pick) => room.set_readiness(Readiness::Ready(Mods::NONE)),
//!         RoomEvent::SongArrived(loaded) => { /* It is in the library's imports too. */ }
//!         // After `room.act(Action::Start)`. Make a player for each of `round.lanes`, with its mods
//!         // and `round.pick.rules`. Start the song, lead-in included, at `room.starts_at()`.
//!         RoomEvent::RoundStarted(round) => {}
//!         RoomEvent::RoundOver(result) => { /* The same for everyone. */ }
//!         _ => {}
//!     }
//! }
//! // In each frame of the song, after the session has advanced:
//! room.send_play(own.play());
//! let (frames, known_until) = room.take_presses(1);
//! other.receive(&frames, known_until);
//! // When one's own play has ended, or else `room.act(Action::GiveUp(round.number))`:
//! room.finish_play(own.play());
//! # }
//! ```
//!
//! A lane's `known_until` comes in steps of up to 100 ms, and is 50 ms and the network's delay
//! behind. To move smoothly, a remote lane is drawn that much behind the song.
//!
//! After a drop the client returns by itself, for up to 30 s, and both sides send again what the
//! other may have missed. Meanwhile its status is `Returning`, and everything else works as before.
//!
//! # A club
//!
//! ```no_run
//! # use velodon::club::{Link, client::{Clubs, Visit}};
//! # use velodon::{engine::task::Task, store::{home::Home, songs::Loaded}, taiko::replay::Replay};
//! # fn example(home: Home, link: Link, loaded: Loaded, replay: Replay) {
//! let mut clubs = Clubs::open(&home);
//! clubs.join(link.clone(), "Ann");
//! // After a play. It goes to the clubs with `sends_plays`, now or when they are back.
//! clubs.submit(&loaded, replay.clone(), "Ann");
//! for event in clubs.poll() { /* Show it. `clubs.joined()` is up to date. */ }
//!
//! let top_replay = Task::spawn(move || {
//!     let mut visit = Visit::reading(&home, &link)?;
//!     let board = visit.board(&loaded, replay.rules, None)?;
//!     board.first().map(|entry| visit.replay(entry.id)).transpose()
//! });
//! # }
//! ```
//!
//! # In tests
//!
//! Give [`ServerOptions`](super::server::ServerOptions) a loopback `bind` and port 0.
//! [`LanSearch::start`] and [`RoomClient::announce`] use every network interface, so a test may call
//! them only in a network namespace of its own.

mod clock;
mod clubs;
mod connection;
mod lan;
mod membership;
mod outbox;
mod own_presses;
mod room;
mod room_events;
mod room_thread;
mod song;
mod transfer;
mod visit;

pub use clock::ServerClock;
pub use clubs::{ClubEvent, Clubs};
pub use connection::Connection;
pub use lan::{FoundRoom, LanSearch};
pub use membership::JoinedClub;
pub use outbox::{Outcome, submit};
pub use room::{Leaving, RoomClient};
pub use room_events::{RoomEvent, Status};
pub use song::chart_text;
pub use visit::Visit;
