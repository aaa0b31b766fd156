//! The joined clubs, as a service that a frame polls.

use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use super::membership::{JoinedClub, Membership, Parcel};
use super::outbox::{Outcome, deliver};
use super::song::chart_text;
use super::visit::Visit;
use crate::club::error::ClubError;
use crate::club::link::Link;
use crate::net::Digest;
use crate::store::home::Home;
use crate::store::songs::Loaded;
use crate::store::worker::Worker;
use crate::taiko::replay::Replay;

/// How often a club that is away is tried again.
const RETRY_EVERY: Duration = Duration::from_secs(30);

/// Something to tell the player.
#[derive(Debug)]
pub enum ClubEvent {
    /// [`Clubs::join`] has worked, for the club of this name.
    Joined(String),
    /// What became of a play for the club with this fingerprint. `Waiting` comes once for each
    /// reason, however often the club is tried.
    Sent(Digest, Outcome),
    /// Joining failed, or the home folder cannot be read or written.
    Failed(ClubError),
}

enum News {
    /// From the disk's thread only, so that the lists come in order.
    List(Vec<JoinedClub>),
    Event(ClubEvent),
    /// Another thread has changed the database.
    Changed,
}

/// A change to the database. A home folder that has none needs no change.
type Edit = Box<dyn FnOnce(&mut Membership) -> Result<(), ClubError> + Send>;

/// Keeps two threads. One writes to the disk, and dropping this waits for it, so no play is lost.
/// The other sends, and nothing ever waits for it.
pub struct Clubs {
    home: Home,
    joined: Vec<JoinedClub>,
    accepted: u64,
    disk: Worker<Edit>,
    /// Wakes the thread that sends.
    courier: Sender<()>,
    sender: Sender<News>,
    news: Receiver<News>,
}

impl Clubs {
    /// Reads the list, and begins to send the plays that wait. It makes no file.
    pub fn open(home: &Home) -> Self {
        let ((sender, news), (courier, wakes)) = (mpsc::channel(), mpsc::channel());
        let (own_home, own_sender) = (home.clone(), sender.clone());
        crate::engine::spawn("club-outbox", move || carry(&own_home, &wakes, &own_sender));
        let (own_home, own_sender) = (home.clone(), sender.clone());
        let disk = Worker::spawn("clubs", move |edits: Receiver<Edit>| {
            for edit in edits {
                let list = edit_and_list(&own_home, edit);
                _ = own_sender.send(list.map_or_else(failure, News::List));
            }
        });
        let clubs = Self {
            home: home.clone(),
            joined: Vec::new(),
            accepted: 0,
            disk,
            courier,
            sender,
            news,
        };
        clubs.edit(|_| Ok(()));
        clubs
    }

    /// Call once a frame.
    pub fn poll(&mut self) -> Vec<ClubEvent> {
        let mut events = Vec::new();
        while let Ok(news) = self.news.try_recv() {
            match news {
                News::List(joined) => self.joined = joined,
                News::Event(event) => {
                    let is_accepted = matches!(event, ClubEvent::Sent(_, Outcome::Accepted(_)));
                    self.accepted += u64::from(is_accepted);
                    events.push(event);
                }
                News::Changed => self.edit(|_| Ok(())),
            }
        }
        events
    }

    /// In the order of joining.
    pub fn joined(&self) -> &[JoinedClub] {
        &self.joined
    }

    /// Counts the plays that clubs have taken. When it grows, a board may have changed.
    pub fn accepted(&self) -> u64 {
        self.accepted
    }

    /// Becomes a member called `player`, and sends the club all plays from now on. With a joined
    /// club's new link, it notes the new address.
    pub fn join(&self, link: Link, player: &str) {
        let (home, player) = (self.home.clone(), player.to_owned());
        let (sender, courier) = (self.sender.clone(), self.courier.clone());
        let join = move || -> Result<_, ClubError> {
            let name = Visit::as_member(&home, &link, &player)?
                .club_name()
                .to_owned();
            let mut membership = Membership::open(&home)?;
            membership.join(&link, &name, true)?;
            Ok(News::Event(ClubEvent::Joined(name)))
        };
        crate::engine::spawn("club-join", move || {
            _ = sender.send(join().unwrap_or_else(failure));
            _ = sender.send(News::Changed);
            _ = courier.send(());
        });
    }

    /// Chooses whether the club with this fingerprint is sent plays.
    pub fn set_sends_plays(&self, club: Digest, sends: bool) {
        self.edit(move |membership| Ok(membership.set_sends_plays(club, sends)?));
    }

    /// Forgets a club and the plays that wait for it. Joining again finds the same name and scores.
    pub fn leave(&self, club: Digest) {
        self.edit(move |membership| Ok(membership.leave(club)?));
    }

    /// Puts a finished play of `player`'s into the outbox of each club that is sent plays.
    pub fn submit(&self, chart: &Loaded, replay: Replay, player: &str) {
        let (chart, player, courier) = (chart.clone(), player.to_owned(), self.courier.clone());
        self.edit(move |membership| {
            let clubs = membership.clubs()?.into_iter();
            for club in clubs.filter(|club| club.sends_plays) {
                membership.post(&Parcel {
                    link: club.link,
                    player: player.clone(),
                    text: chart_text(&chart)?,
                    replay: replay.write(),
                })?;
                _ = courier.send(());
            }
            Ok(())
        });
    }

    /// Tries the clubs that are away now, and not at the next half minute.
    pub fn retry(&self) {
        _ = self.courier.send(());
    }

    fn edit(&self, edit: impl FnOnce(&mut Membership) -> Result<(), ClubError> + Send + 'static) {
        self.disk.send(Box::new(edit));
    }
}

fn failure(error: ClubError) -> News {
    News::Event(ClubEvent::Failed(error))
}

fn edit_and_list(home: &Home, edit: Edit) -> Result<Vec<JoinedClub>, ClubError> {
    let Some(mut membership) = Membership::open_existing(home)? else {
        return Ok(Vec::new());
    };
    edit(&mut membership)?;
    Ok(membership.clubs()?)
}

/// Empties the outbox whenever it is woken, and now and then.
fn carry(home: &Home, wakes: &Receiver<()>, sender: &Sender<News>) {
    let mut excuses = HashMap::<Digest, String>::new();
    let mut report = |club, outcome: Outcome| {
        let is_repeat = match &outcome {
            Outcome::Waiting(reason) => {
                excuses.insert(club, reason.to_string()) == Some(reason.to_string())
            }
            _ => {
                excuses.remove(&club);
                false
            }
        };
        if !is_repeat {
            _ = sender.send(News::Event(ClubEvent::Sent(club, outcome)));
            _ = sender.send(News::Changed);
        }
    };
    loop {
        let mut round = || -> Result<(), ClubError> {
            if let Some(mut membership) = Membership::open_existing(home)? {
                for club in membership.awaited()? {
                    deliver(home, &mut membership, club, |outcome| report(club, outcome))?;
                }
            }
            Ok(())
        };
        if let Err(error) = round() {
            tracing::warn!("plays cannot be sent to a club: {error}");
        }
        if wakes.recv_timeout(RETRY_EVERY) == Err(RecvTimeoutError::Disconnected) {
            return;
        }
        wakes.try_iter().for_each(drop);
    }
}
