//! The thread behind a [`RoomClient`](super::RoomClient). It holds the connection, and makes it again.

use std::collections::VecDeque;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use tokio::sync::mpsc::UnboundedReceiver;
use tokio::sync::oneshot;
use tokio::task::JoinSet;

use super::clock::ServerClock;
use super::connection::{Connection, runtime, silent};
use super::lan::Announcement;
use super::membership::Membership;
use super::own_presses::in_messages;
use super::room_events::{RoomEvent, Status};
use super::song;
use super::transfer::{Download, Upload};
use crate::club::error::ClubError;
use crate::club::link::Link;
use crate::club::protocol::{
    Action, ChartText, Destination, Hello, MemberId, Pick, PressLog, Presses, Readiness, Refusal,
    Role, RoomState, ToClient, ToServer,
};
use crate::club::server::{Server, ServerOptions};
use crate::store::home::Home;
use crate::store::songs::Loaded;
use crate::taiko::rules::Rules;

const FIRST_PATIENCE: Duration = Duration::from_secs(10);
/// A connection that is silent for this long is given up, and so is each attempt to return.
const MAX_SILENCE: Duration = Duration::from_secs(3);
/// The same while a message waits for its reply, since a chart can be slow to send.
const MAX_SILENCE_WHILE_ASKING: Duration = Duration::from_secs(12);
const RETURN_FOR: Duration = Duration::from_secs(30);
const RETURN_PAUSE: Duration = Duration::from_millis(200);
const PING_EVERY: Duration = Duration::from_millis(1000);
/// Until the clock has settled, and while parts of a song wait to be sent.
const HURRIED_TICK: Duration = Duration::from_millis(50);

pub enum Plan {
    Host(ServerOptions),
    Enter(Link, Destination, Role),
}

pub enum Command {
    Act(Box<Action>),
    Pick(Box<Loaded>, Vec<Loaded>, Rules, f64),
    Presses(Presses),
    FetchSong,
    CancelFetch,
    Announce(bool),
}

pub enum News {
    Status(Status),
    Entered(MemberId, Link),
    State(Box<RoomState>),
    Presses(u8, Presses),
    Clock(ServerClock),
    SongProgress(Option<f32>),
    Announced(bool),
    Event(RoomEvent),
}

/// The thread's ends of its channels.
pub struct Channels {
    pub commands: UnboundedReceiver<Command>,
    pub news: Sender<News>,
    /// Wakes when the screen has dropped its client.
    pub dropped: oneshot::Receiver<()>,
    /// The zero of the client's clock.
    pub began: Instant,
}

/// The result of work on files.
enum Done {
    Packed(Vec<ChartText>, Option<Vec<u8>>, Rules, f64),
    Kept(Result<Box<Loaded>, ClubError>),
}

pub fn run(home: Home, player: &str, plan: Plan, channels: Channels) {
    let news = channels.news.clone();
    let visit = || -> Result<(), ClubError> {
        let secret = Membership::open(&home)?.secret()?;
        let (link, destination, role, server) = match plan {
            Plan::Enter(link, destination, role) => (link, destination, role, None),
            Plan::Host(mut options) => {
                (options.name).get_or_insert_with(|| format!("{player}'s room"));
                let server = Server::room(&home, options, &|own| secret.for_server(own))?;
                let room = Destination::New(server.name().into());
                (server.link().clone(), room, Role::Player, Some(server))
            }
        };
        let mut stay = Stay {
            hello: secret.hello(&link, Some(player)),
            home,
            link,
            destination,
            role,
            channels,
            announcement: None,
            server,
            state: None,
            unanswered: VecDeque::new(),
            own: (0, PressLog::default()),
            clock: ServerClock::default(),
            upload: None,
            download: None,
            fetched_pick: None,
            jobs: JoinSet::new(),
            inside_at: None,
        };
        let runtime = runtime()?;
        runtime.block_on(stay.last())
    };
    if let Err(error) = visit() {
        _ = news.send(News::Status(Status::Closed(error)));
    }
}

/// One stay in one room, over any number of connections.
struct Stay {
    home: Home,
    link: Link,
    hello: Hello,
    destination: Destination,
    role: Role,
    channels: Channels,
    announcement: Option<Announcement>,
    server: Option<Server>,
    state: Option<Box<RoomState>>,
    /// Sent again after a drop.
    unanswered: VecDeque<ToServer>,
    /// The player's own presses, and their round. They too are sent again.
    own: (u32, PressLog),
    clock: ServerClock,
    upload: Option<Upload>,
    download: Option<Download>,
    /// The number of the pick whose song is being fetched or checked.
    fetched_pick: Option<u32>,
    jobs: JoinSet<Result<Done, ClubError>>,
    /// When the room was last heard from.
    inside_at: Option<Instant>,
}

impl Stay {
    /// Ends without an error when the player leaves.
    async fn last(&mut self) -> Result<(), ClubError> {
        loop {
            let patience = self.inside_at.map_or(FIRST_PATIENCE, |_| MAX_SILENCE);
            let news = self.channels.news.clone();
            let knocking = move || _ = news.send(News::Status(Status::Knocking));
            let opened = tokio::select! {
                opened = Connection::open(&self.link, &self.hello, patience, knocking) => opened,
                _ = &mut self.channels.dropped => return Ok(()),
            };
            let error = match opened {
                Ok((connection, welcome)) => {
                    let member = welcome.member.ok_or(Refusal::Malformed)?;
                    match self.converse(connection, member).await {
                        Ok(()) => return Ok(()),
                        Err(error) => error,
                    }
                }
                Err(error) => error,
            };
            let is_recent = self.inside_at.is_some_and(|at| at.elapsed() < RETURN_FOR);
            if !is_recent || !matches!(error, ClubError::Unreachable { .. }) {
                return Err(error);
            }
            self.tell(News::Status(Status::Returning));
            tokio::time::sleep(RETURN_PAUSE).await;
        }
    }

    async fn converse(
        &mut self,
        mut connection: Connection,
        member: MemberId,
    ) -> Result<(), ClubError> {
        self.enter(&mut connection, member).await?;
        let mut tick_at = Instant::now();
        loop {
            tokio::select! {
                biased;
                command = self.channels.commands.recv() => match command {
                    Some(command) => self.apply(command, &connection),
                    None => break,
                },
                message = connection.receive() => self.hear(message?),
                Some(Ok(done)) = self.jobs.join_next() => self.finish_job(done, &connection),
                () = tokio::time::sleep_until(tick_at.into()) => {
                    let most = match self.unanswered.is_empty() && connection.backlog() == 0 {
                        true => MAX_SILENCE,
                        false => MAX_SILENCE_WHILE_ASKING,
                    };
                    if self.inside_at.is_some_and(|at| at.elapsed() > most) {
                        return Err(silent(&self.link.address));
                    }
                }
            }
            self.transfer(&connection);
            if Instant::now() >= tick_at {
                connection.send(&ToServer::Ping(self.now_ms()));
                let is_calm =
                    self.clock.is_settled() && !self.upload.as_ref().is_some_and(Upload::is_wanted);
                tick_at = Instant::now() + if is_calm { PING_EVERY } else { HURRIED_TICK };
            }
        }
        connection.close_with(&ToServer::Leave).await;
        Ok(())
    }

    /// Enters the room, and sends again what the server may have missed.
    async fn enter(
        &mut self,
        connection: &mut Connection,
        member: MemberId,
    ) -> Result<(), ClubError> {
        let destination = match &self.state {
            Some(state) => Destination::Return(state.id),
            None => self.destination.clone(),
        };
        let own = self.state.as_ref().and_then(|state| state.person(member));
        let role = own.map_or(self.role, |person| person.role);
        connection.send(&ToServer::Ping(self.now_ms()));
        connection.send(&ToServer::Enter(destination, role));
        let mut early = Vec::new();
        loop {
            match connection.receive_within(FIRST_PATIENCE).await? {
                ToClient::Reply(reply) => break reply.map(drop)?,
                pong @ ToClient::Pong { .. } => self.hear(pong),
                message => early.push(message),
            }
        }
        self.tell(News::Entered(member, self.link.clone()));
        early.into_iter().for_each(|message| self.hear(message));
        self.tell(News::Status(Status::Inside));
        self.send_presses(self.own.1.whole(self.own.0), connection);
        (self.unanswered.iter()).for_each(|message| connection.send(message));
        Ok(())
    }

    fn hear(&mut self, message: ToClient) {
        if self.state.is_some() || matches!(message, ToClient::State(_)) {
            self.inside_at = Some(Instant::now());
        }
        match message {
            ToClient::Pong { sent_ms, server_ms } => {
                self.clock.add(sent_ms, server_ms, self.now_ms());
                self.tell(News::Clock(self.clock.clone()));
            }
            ToClient::Reply(reply) => {
                self.unanswered.pop_front();
                _ = reply.map_err(|reason| self.fail(reason.into()));
            }
            ToClient::State(state) => {
                self.state = Some(state.clone());
                self.tell(News::State(state));
            }
            ToClient::Presses(lane, presses) => self.tell(News::Presses(lane, presses)),
            ToClient::SongWanted(guest, offset) => {
                (self.upload.iter_mut()).for_each(|upload| upload.want(guest, offset));
            }
            ToClient::SongPart(part) => {
                if let Some(download) = &mut self.download {
                    download.add(&part);
                    let share = download.progress();
                    self.tell(News::SongProgress(Some(share)));
                }
            }
            ToClient::Welcome(_) | ToClient::Waiting | ToClient::Closed(_) => {}
        }
    }

    fn apply(&mut self, command: Command, connection: &Connection) {
        match command {
            Command::Act(action) => self.ask(ToServer::Act(action), connection),
            Command::Pick(picked, others, rules, rate) => {
                self.jobs.spawn_blocking(move || {
                    let offered = song::offer(*picked, others)?;
                    let archive = song::pack(&offered);
                    let texts = offered.into_iter().map(|(_, text)| text).collect();
                    Ok(Done::Packed(texts, archive, rules, rate))
                });
            }
            Command::Presses(presses) => {
                if presses.round != self.own.0 {
                    self.own = (presses.round, PressLog::default());
                }
                if let Ok(Some(new)) = self.own.1.add(presses) {
                    self.send_presses(new, connection);
                }
            }
            Command::FetchSong if self.download.is_some() => {}
            Command::FetchSong => match self.pick().and_then(Download::of) {
                Some(download) => {
                    let (pick, readiness) = (download.pick.number, Readiness::Fetching);
                    (self.download, self.fetched_pick) = (Some(download), Some(pick));
                    self.tell(News::SongProgress(Some(0.0)));
                    let action = Action::SetReadiness { pick, readiness };
                    self.ask(ToServer::Act(Box::new(action)), connection);
                }
                None => self.fail(ClubError::BadSong("it is too large to send".into())),
            },
            Command::CancelFetch => self.end_download(Readiness::LacksSong, connection),
            Command::Announce(announces) => {
                if let Err(error) = self.announce(announces) {
                    self.fail(error);
                }
                self.tell(News::Announced(self.announcement.is_some()));
            }
        }
    }

    fn finish_job(&mut self, done: Result<Done, ClubError>, connection: &Connection) {
        match done {
            Ok(Done::Packed(texts, archive, rules, rate)) => {
                let song_bytes = archive.as_ref().map(|archive| archive.len() as u32);
                self.upload = archive.map(|archive| Upload::new(texts[0].id().sha256, archive));
                let pick = ToServer::Pick {
                    texts,
                    rules,
                    rate,
                    song_bytes,
                };
                self.ask(pick, connection);
            }
            Ok(Done::Kept(Ok(loaded))) => {
                self.end_download(Readiness::NotReady, connection);
                self.tell(News::Event(RoomEvent::SongArrived(loaded)));
            }
            Ok(Done::Kept(Err(error))) => {
                self.end_download(Readiness::LacksSong, connection);
                self.fail(error);
            }
            Err(error) => self.fail(error),
        }
    }

    fn transfer(&mut self, connection: &Connection) {
        let state = self.state.as_deref();
        let pick = state.and_then(|state| state.pick.as_ref());
        if let Some(upload) = &mut self.upload {
            upload.send(pick, connection);
        }
        let Some(download) = &mut self.download else {
            return;
        };
        if pick != Some(&download.pick) {
            self.download = None;
            self.tell(News::SongProgress(None));
        } else if download.is_whole() {
            let (home, pick) = (self.home.clone(), download.pick.clone());
            let archive = std::mem::take(&mut download.archive);
            self.download = None;
            let keep = move || Ok(Done::Kept(song::keep(&home, &pick, &archive).map(Box::new)));
            self.jobs.spawn_blocking(keep);
        } else if state.is_some_and(|state| state.person(download.pick.by).is_none()) {
            self.end_download(Readiness::LacksSong, connection);
            self.fail(ClubError::BadSong("its picker has left".into()));
        } else {
            download.ask(connection);
        }
    }

    /// A player who has moved on to another pick keeps their readiness for it.
    fn end_download(&mut self, readiness: Readiness, connection: &Connection) {
        self.download = None;
        self.tell(News::SongProgress(None));
        if let Some(pick) = self.fetched_pick.take() {
            let action = Action::SetReadiness { pick, readiness };
            self.ask(ToServer::Act(Box::new(action)), connection);
        }
    }

    fn announce(&mut self, announces: bool) -> Result<(), ClubError> {
        let server = self.server.as_ref().ok_or(Refusal::NotTheHost)?;
        let (name, address) = (server.name(), server.endpoint().listening);
        self.announcement = None;
        let start = || Announcement::start(name, address, self.link.fingerprint);
        let started = announces.then(start).transpose();
        server.take_knocks(matches!(started, Ok(Some(_))));
        self.announcement = started?;
        Ok(())
    }

    fn pick(&self) -> Option<&Pick> {
        self.state.as_ref()?.pick.as_ref()
    }

    fn ask(&mut self, message: ToServer, connection: &Connection) {
        connection.send(&message);
        self.unanswered.push_back(message);
    }

    fn send_presses(&self, presses: Presses, connection: &Connection) {
        for stretch in in_messages(presses) {
            connection.send(&ToServer::Presses(stretch));
        }
    }

    fn now_ms(&self) -> f64 {
        self.channels.began.elapsed().as_secs_f64() * 1000.0
    }

    fn fail(&self, error: ClubError) {
        self.tell(News::Event(RoomEvent::Failed(error)));
    }

    fn tell(&self, news: News) {
        // The screen may have gone, which the commands' channel says too.
        _ = self.channels.news.send(news);
    }
}
