//! One client, from its greeting to its last message.

use std::convert::Infallible;
use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use tokio::io::ReadHalf;
use tokio::net::TcpStream;
use tokio_rustls::server::TlsStream;

use super::limits::{BYTE_RATE, MESSAGE_RATE, REQUEST_RATE};
use super::live_room::LiveRoom;
use super::shared::Shared;
use super::{admission, requests};
use crate::club::frames::Frames;
use crate::club::outlet::Outlet;
use crate::club::protocol::limits::{
    MAX_HELLO_BYTES, MAX_KEY_CHANGES_AT_ONCE, MAX_MESSAGE_BYTES, SONG_PART_BYTES,
};
use crate::club::protocol::{
    ChartText, ChartTitle, Destination, Difficulty, Greeting, Hello, MemberId, Pick, Refusal,
    Reply, Role, ToClient, ToServer, VERSION, Welcome, decode,
};
use crate::club::referee::read_difficulties;
use crate::net::{Allowance, Pass};
use crate::taiko::chart::Chart;
use crate::taiko::rules::Rules;

/// A larger message is decoded on another thread.
const QUICKLY_DECODED_BYTES: usize = 2 * SONG_PART_BYTES as usize;
const RENEW_PASS_EVERY: Duration = Duration::from_secs(1);
/// Closing a socket with unread bytes could lose the last message, so they are read for this long.
const LINGER: Duration = Duration::from_millis(200);

type Stream = TlsStream<TcpStream>;

pub async fn serve(shared: Arc<Shared>, stream: Stream, pass: Pass<MemberId>) {
    let ((mut reader, writer), now) = (tokio::io::split(stream), Instant::now());
    let outlet = Outlet::default();
    let mut client = Client {
        shared: &shared,
        reader: &mut reader,
        frames: Frames::default(),
        outlet: &outlet,
        pass,
        pass_renewed_at: now,
        is_admitted: false,
        member: None,
        bytes: Allowance::new(BYTE_RATE, now),
    };
    let listen = async move {
        let Err(end) = client.converse().await;
        if let End::Refused(reason) = end {
            client.outlet.close_with(&ToClient::Closed(reason));
            std::future::pending::<()>().await;
        }
    };
    tokio::select! {
        biased;
        () = listen => return,
        _ = outlet.write_to(writer) => {}
    }
    _ = tokio::time::timeout(LINGER, tokio::io::copy(&mut reader, &mut tokio::io::sink())).await;
}

enum End {
    HungUp,
    Refused(Refusal),
}

impl From<Refusal> for End {
    fn from(reason: Refusal) -> Self {
        Self::Refused(reason)
    }
}

struct Client<'a> {
    shared: &'a Shared,
    reader: &'a mut ReadHalf<Stream>,
    frames: Frames,
    outlet: &'a Outlet,
    pass: Pass<MemberId>,
    pass_renewed_at: Instant,
    is_admitted: bool,
    member: Option<(MemberId, String)>,
    bytes: Allowance,
}

impl Client<'_> {
    async fn converse(&mut self) -> Result<Infallible, End> {
        let hello = self.greet().await?;
        let [mut messages, mut requests] =
            [MESSAGE_RATE, REQUEST_RATE].map(|rate| Allowance::new(rate, Instant::now()));
        loop {
            let message = self.receive(MAX_MESSAGE_BYTES).await?;
            wait_for_turn(&mut messages, 1).await;
            if let Some(reply) = self.handle(message, &hello).await? {
                self.outlet.send(&ToClient::Reply(reply));
                wait_for_turn(&mut requests, 1).await;
            }
        }
    }

    async fn greet(&mut self) -> Result<Hello, End> {
        self.outlet.send(&Greeting::default());
        let greeting: Greeting = self.receive(MAX_HELLO_BYTES).await?;
        if greeting.protocol != VERSION {
            // The client has the greeting, and explains.
            return Err(Refusal::Malformed.into());
        }
        let hello: Hello = self.receive(MAX_HELLO_BYTES).await?;
        let (outlet, pass) = (self.outlet, &self.pass);
        let wait = || {
            outlet.send(&ToClient::Waiting);
            pass.renew(None);
        };
        self.member = admission::admit(self.shared, &hello, wait).await?;
        self.is_admitted = true;
        self.pass.renew(self.id());
        self.outlet.send(&ToClient::Welcome(Welcome {
            club: self.shared.name.clone(),
            member: self.id(),
        }));
        Ok(hello)
    }

    fn id(&self) -> Option<MemberId> {
        self.member.as_ref().map(|(id, _)| *id)
    }

    async fn receive<Message: DeserializeOwned + Send + 'static>(
        &mut self,
        max_bytes: usize,
    ) -> Result<Message, End> {
        loop {
            let frame = self.frames.take(max_bytes);
            match frame.map_err(|_: io::Error| Refusal::Malformed)? {
                Some(bytes) if bytes.len() <= QUICKLY_DECODED_BYTES => return Ok(decode(bytes)?),
                Some(bytes) => {
                    let bytes = bytes.to_vec();
                    return Ok(self.shared.aside(move || decode(&bytes)).await?);
                }
                None => {}
            }
            let count = self.frames.fill(self.reader).await;
            wait_for_turn(&mut self.bytes, count.map_err(|_| End::HungUp)?).await;
            if self.is_admitted && self.pass_renewed_at.elapsed() >= RENEW_PASS_EVERY {
                self.pass_renewed_at = Instant::now();
                self.pass.renew(self.id());
            }
        }
    }

    /// Returns the reply, for a message that gets one.
    async fn handle(
        &mut self,
        message: ToServer,
        hello: &Hello,
    ) -> Result<Option<Result<Reply, Refusal>>, End> {
        let done = |outcome: Result<(), Refusal>| Ok(Some(outcome.map(|()| Reply::Done)));
        match message {
            ToServer::Request(request) => {
                admission::check(self.shared, hello).await?;
                return Ok(Some(
                    requests::answer(self.shared, self.id(), request).await,
                ));
            }
            ToServer::Enter(destination, role) => {
                return done(self.enter(&destination, role, hello));
            }
            ToServer::Act(action) => {
                return done(self.in_room(|live, id, now_ms| live.room.act(id, *action, now_ms)));
            }
            ToServer::Pick {
                texts,
                rules,
                rate,
                song_bytes,
            } => return done(self.pick(texts, rules, rate, song_bytes).await),
            ToServer::Ping(sent_ms) => {
                let server_ms = self.shared.rooms().now_ms();
                self.outlet.send(&ToClient::Pong { sent_ms, server_ms });
            }
            ToServer::Presses(presses) => {
                if presses.changes.len() > MAX_KEY_CHANGES_AT_ONCE {
                    return Err(Refusal::Malformed.into());
                }
                self.in_room(|live, id, _| live.relay(id, presses))?;
            }
            ToServer::WantSong(offset) => self.in_room(|live, id, _| {
                live.want_song(id, offset);
                Ok(())
            })?,
            ToServer::SongPart(guest, part) => self.in_room(|live, id, _| {
                live.pass_song_part(id, guest, part);
                Ok(())
            })?,
            ToServer::Leave => {
                let id = self.in_room(|_, id, _| Ok(id))?;
                self.shared.rooms().leave(id);
            }
        }
        Ok(None)
    }

    fn enter(&self, destination: &Destination, role: Role, hello: &Hello) -> Result<(), Refusal> {
        let (id, name) = self.member.as_ref().ok_or(Refusal::NotAMember)?;
        let is_guest = self.shared.host.is_some_and(|host| host != hello.secret);
        if is_guest && matches!(destination, Destination::New(_)) {
            return Err(Refusal::NotAClub);
        }
        (self.shared.rooms()).enter((*id, self.outlet), name, destination, role)
    }

    async fn pick(
        &mut self,
        texts: Vec<ChartText>,
        rules: Rules,
        rate: f64,
        song_bytes: Option<u32>,
    ) -> Result<(), Refusal> {
        let by = self.in_room(|live, id, _| live.room.check_picker(id).map(|()| id))?;
        let read = self.shared.aside(move || {
            let charts = read_difficulties(&texts)?;
            let difficulty = |(text, chart): (&ChartText, &Arc<Chart>)| Difficulty {
                chart: text.id(),
                name: ChartTitle::of(&chart.info).difficulty,
            };
            let difficulties: Vec<_> = texts.iter().zip(&charts).map(difficulty).collect();
            Ok((charts, difficulties))
        });
        let (charts, difficulties) = read.await?;
        let pick = Pick {
            number: 0,
            by,
            chart: difficulties[0].chart.clone(),
            title: ChartTitle::of(&charts[0].info),
            difficulties,
            rules,
            rate,
            song_bytes,
        };
        let length_ms =
            |chart: &Arc<Chart>| chart.end().ms() - chart.start().ms().min(0.0) + chart.lead_in_ms;
        let longest_ms = charts.iter().map(length_ms).fold(0.0, f64::max);
        self.in_room(|live, _, _| {
            live.room.pick(pick, longest_ms)?;
            live.charts = charts;
            Ok(())
        })
    }

    /// Does `work` in the client's room, with its id and the time.
    fn in_room<T>(
        &self,
        work: impl FnOnce(&mut LiveRoom, MemberId, f64) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let id = self.id().ok_or(Refusal::NotAMember)?;
        (self.shared.rooms()).change_own((id, self.outlet), |live, now_ms| work(live, id, now_ms))
    }
}

impl Drop for Client<'_> {
    fn drop(&mut self) {
        _ = self.in_room(|live, id, now_ms| {
            live.detach(id);
            live.room.drop_out(id, now_ms);
            Ok(())
        });
    }
}

async fn wait_for_turn(allowance: &mut Allowance, turns: usize) {
    let wait = allowance.borrow(turns as f32, Instant::now());
    if !wait.is_zero() {
        tokio::time::sleep(wait).await;
    }
}
