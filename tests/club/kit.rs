//! A club on loopback, its members, and their plays.

use std::io::{BufRead, BufReader};
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::sync::LazyLock;

use tempfile::TempDir;
use velodon::club::client::{RoomClient, RoomEvent, Status, Visit, chart_text};
use velodon::club::protocol::{Entry, Receipt, Refusal, RoomState};
use velodon::club::server::{Server, ServerOptions};
use velodon::club::{ClubError, Link};
use velodon::store::home::Home;
use velodon::store::songs::{Choice, Loaded, Song};
use velodon::taiko::play::Play;
use velodon::taiko::replay::Replay;
use velodon::taiko::rules::Rules;

use crate::players::{Flaw, Player};
use crate::support::{project, velodon, wait_for};

pub static CHART: LazyLock<Loaded> = LazyLock::new(|| load(&chart_path()));

pub fn chart_path() -> PathBuf {
    project("maps/lantern-run/kantan.osu")
}

pub fn load(path: &Path) -> Loaded {
    Song::open(path).unwrap().pick(Choice::Easiest).unwrap()
}

/// A finished play of [`CHART`], with No Fail. Each `seed` is another person.
pub fn play(seed: u64) -> Play {
    Player::new(Flaw::None, seed).play(&CHART.chart, Rules::Stable)
}

pub fn replay(seed: u64) -> Replay {
    Replay::of(&play(seed), "Somebody", 1_800_000_000)
}

/// The same presses with these mods instead.
pub fn with_mods(replay: Replay, mods: &str) -> Replay {
    let mods = mods.parse().unwrap();
    Replay { mods, ..replay }
}

pub fn loopback() -> ServerOptions {
    ServerOptions {
        bind: Some(Ipv4Addr::LOCALHOST.into()),
        port: Some(0),
        ..ServerOptions::default()
    }
}

/// One person's home folder.
pub struct Computer {
    pub home: Home,
    pub name: String,
    folder: TempDir,
}

impl Computer {
    pub fn of(name: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let settings = format!("player = {name:?}\n");
        std::fs::write(folder.path().join("settings.toml"), settings).unwrap();
        Self {
            home: Home::at(folder.path()),
            name: name.into(),
            folder,
        }
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn serve(&self) -> Server {
        Server::club(&self.home, loopback()).unwrap()
    }

    #[expect(clippy::result_large_err, reason = "it is the client's own error")]
    pub fn submit(&self, link: &Link, replay: &Replay) -> Result<Receipt, ClubError> {
        let mut visit = Visit::as_member(&self.home, link, &self.name)?;
        visit.submit(&chart_text(&CHART)?, &replay.write())
    }

    #[expect(clippy::result_large_err, reason = "it is the client's own error")]
    pub fn board(&self, link: &Link) -> Result<Vec<Entry>, ClubError> {
        Visit::reading(&self.home, link)?.board(&CHART, Rules::Stable, None)
    }
}

#[track_caller]
pub fn refusal<T>(outcome: Result<T, ClubError>) -> Refusal {
    match outcome {
        Err(ClubError::Refused(reason)) => reason,
        Err(other) => panic!("{other}"),
        Ok(_) => panic!("it was not refused"),
    }
}

pub fn players(board: &[Entry]) -> Vec<&str> {
    board.iter().map(|entry| &*entry.player).collect()
}

/// `velodon club serve`, which is killed when dropped.
pub struct Served {
    process: Child,
    pub link: Link,
}

impl Served {
    pub fn from(home: &Path) -> Self {
        let mut command = velodon(home);
        command.args("club serve --bind 127.0.0.1 --port 0 --json".split(' '));
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(process.stdout.take().unwrap()).lines();
        let first: serde_json::Value =
            serde_json::from_str(&lines.next().unwrap().unwrap()).unwrap();
        let link = first["url"].as_str().unwrap().parse().unwrap();
        Self { process, link }
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

/// A room's client, and the events that no test has looked at yet.
pub struct Seat {
    pub room: RoomClient,
    events: Vec<RoomEvent>,
}

impl Seat {
    pub fn new(room: RoomClient) -> Self {
        let events = Vec::new();
        Self { room, events }
    }

    #[track_caller]
    pub fn inside(room: RoomClient) -> Self {
        let mut seat = Self::new(room);
        seat.until("the room", |room| match room.status() {
            Status::Closed(error) => panic!("{error}"),
            status => matches!(status, Status::Inside).then_some(()),
        });
        seat
    }

    #[track_caller]
    pub fn until<T>(
        &mut self,
        what: &str,
        mut look: impl FnMut(&mut RoomClient) -> Option<T>,
    ) -> T {
        wait_for(what, || {
            self.events.extend(self.room.poll());
            look(&mut self.room)
        })
    }

    #[track_caller]
    pub fn sees(&mut self, what: &str, is_so: impl Fn(&RoomState) -> bool) -> RoomState {
        self.until(what, |room| {
            room.state().filter(|state| is_so(state)).cloned()
        })
    }

    /// Takes the events up to the first that `wanted` has a use for.
    #[track_caller]
    pub fn event<T>(&mut self, what: &str, wanted: impl Fn(RoomEvent) -> Option<T>) -> T {
        wait_for(what, || {
            self.events.extend(self.room.poll());
            let mut next = || (!self.events.is_empty()).then(|| self.events.remove(0));
            std::iter::from_fn(&mut next).find_map(&wanted)
        })
    }

    #[track_caller]
    pub fn closed(&mut self) -> String {
        self.until("the end", |room| match room.status() {
            Status::Closed(error) => Some(error.to_string()),
            _ => None,
        })
    }

    pub fn link(&self) -> Link {
        self.room.invitation().unwrap().url.parse().unwrap()
    }
}

/// The value in the next event of this kind.
macro_rules! next_event {
    ($seat:expr, $kind:ident) => {
        $seat.event(stringify!($kind), |event| match event {
            velodon::club::client::RoomEvent::$kind(value) => Some(value),
            _ => None,
        })
    };
}
pub(crate) use next_event;
