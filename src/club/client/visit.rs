//! Asking a club for something, and waiting for the answer.

use std::time::Duration;

use tokio::runtime::Runtime;

use super::connection::{Connection, runtime};
use super::membership::Membership;
use super::song::chart_text;
use crate::club::error::ClubError;
use crate::club::link::{Link, LinkKind};
use crate::club::protocol::{
    BoardQuery, ChartText, Entry, Receipt, Refusal, Reply, Request, RoomListing, ScoreId, ToClient,
    ToServer,
};
use crate::club::referee::check_sizes;
use crate::store::home::Home;
use crate::store::songs::Loaded;
use crate::taiko::replay::{Header, Replay};
use crate::taiko::rules::{Mods, Rules};

const CONNECT_PATIENCE: Duration = Duration::from_secs(10);
const REPLY_PATIENCE: Duration = Duration::from_secs(60);

/// A short connection to a club. Every method waits, so a screen uses it inside a
/// [`Task`](crate::engine::task::Task). The server hangs up after ten idle seconds.
pub struct Visit {
    connection: Connection,
    runtime: Runtime,
    club: String,
}

impl Visit {
    /// Connects in order to read, without becoming a member.
    pub fn reading(home: &Home, link: &Link) -> Result<Self, ClubError> {
        Self::open(home, link, None)
    }

    /// Connects as the member called `player`, who joins if that name is free.
    pub fn as_member(home: &Home, link: &Link, player: &str) -> Result<Self, ClubError> {
        Self::open(home, link, Some(player))
    }

    fn open(home: &Home, link: &Link, player: Option<&str>) -> Result<Self, ClubError> {
        if link.kind != LinkKind::Club {
            return Err(Refusal::NotAClub.into());
        }
        let hello = Membership::open(home)?.secret()?.hello(link, player);
        let runtime = runtime()?;
        let opening = Connection::open(link, &hello, CONNECT_PATIENCE, || {});
        let (connection, welcome) = runtime.block_on(opening)?;
        Ok(Self {
            connection,
            runtime,
            club: welcome.club,
        })
    }

    /// What the club calls itself.
    pub fn club_name(&self) -> &str {
        &self.club
    }

    /// The open rooms, by name.
    pub fn rooms(&mut self) -> Result<Vec<RoomListing>, ClubError> {
        match self.ask(Request::Rooms)? {
            Reply::Rooms(rooms) => Ok(rooms),
            _ => Err(Refusal::Malformed.into()),
        }
    }

    /// Each member's best, the highest first. With `mods`, only plays with exactly those count.
    pub fn board(
        &mut self,
        chart: &Loaded,
        rules: Rules,
        mods: Option<Mods>,
    ) -> Result<Vec<Entry>, ClubError> {
        let chart = chart_text(chart)?.id();
        match self.ask(Request::Board(BoardQuery { chart, rules, mods }))? {
            Reply::Board(entries) => Ok(entries),
            _ => Err(Refusal::Malformed.into()),
        }
    }

    /// An entry's replay, to watch or to race. Its name and figures are the club's, whatever the
    /// file said.
    pub fn replay(&mut self, id: ScoreId) -> Result<Replay, ClubError> {
        let Reply::Replay(entry, bytes) = self.ask(Request::Replay(id))? else {
            return Err(Refusal::Malformed.into());
        };
        let replay = Replay::read(&bytes).map_err(|error| Refusal::BadReplay(error.to_string()))?;
        Ok(Replay {
            header: Header::of(&entry.summary),
            player: entry.player,
            ..replay
        })
    }

    /// Sends a `.osr` file, and its chart if the club lacks that. Nothing is kept if it fails.
    pub fn submit(&mut self, chart: &ChartText, replay: &[u8]) -> Result<Receipt, ClubError> {
        check_sizes(chart.bytes.len(), replay.len())?;
        for text in [None, Some(chart)] {
            let request = Request::Submit {
                chart: chart.id(),
                text: text.cloned(),
                replay: replay.into(),
            };
            if let Reply::Receipt(receipt) = self.ask(request)? {
                return Ok(*receipt);
            }
        }
        Err(Refusal::Malformed.into())
    }

    fn ask(&mut self, request: Request) -> Result<Reply, ClubError> {
        self.connection.send(&ToServer::Request(request));
        match (self.runtime).block_on(self.connection.receive_within(REPLY_PATIENCE))? {
            ToClient::Reply(reply) => Ok(reply?),
            _ => Err(Refusal::Malformed.into()),
        }
    }
}
