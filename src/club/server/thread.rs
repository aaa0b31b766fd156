//! The server's thread, from opening the port to saying goodbye.

use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};
use tokio::sync::oneshot;

use super::ledger::Ledger;
use super::limits::CONNECTIONS;
use super::live_room::Judging;
use super::rooms::Rooms;
use super::shared::{JUDGES, Shared};
use super::{connection, page};
use crate::club::error::ClubError;
use crate::club::link::{Link, LinkKind};
use crate::club::protocol::limits::MAX_NAME_CHARS;
use crate::club::protocol::{ALPN, MemberId, Refusal, RoomId, ToClient};
use crate::club::room::Tenure;
use crate::club::store::matches::Match;
use crate::club::store::settings::Settings;
use crate::club::store::{members, schema};
use crate::net::{Credentials, Digest, Endpoint, HttpsServer, Identity, ListenOptions, name};
use crate::store::database::Database;
use crate::store::home::Home;
use crate::store::worker::yield_to_frames;

const CLUB_PORT: u16 = 8241;
const ROOM_PORT: u16 = 8242;
const USUAL_NAME: &str = "Velodon club";
const SWEEP_EVERY: Duration = Duration::from_millis(250);
/// The longest that a stopping server stays in order to tell its people.
const FAREWELL: Duration = Duration::from_secs(1);

/// Where a server listens, and what it is called.
#[derive(Clone, Debug, Default)]
pub struct ServerOptions {
    /// The address to listen on, or else the best of this computer's.
    pub bind: Option<IpAddr>,
    /// The port. Without one it is the same as last time. If that is taken, a club fails and a
    /// room takes any other, as both do with 0.
    pub port: Option<u16>,
    /// The name to put in the link, instead of the address.
    pub host_name: Option<String>,
    /// The club's or the room's name, or else the one that it had.
    pub name: Option<String>,
    /// Whether the link from last time stops working.
    pub renews_invitation: bool,
}

/// A running server. Dropping it tells everyone in a room, and waits for its threads.
pub struct Server {
    link: Link,
    endpoint: Endpoint,
    shared: Arc<Shared>,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Server {
    /// Serves the club in `home`, which is founded if there is none.
    pub fn club(home: &Home, options: ServerOptions) -> Result<Self, ClubError> {
        Self::start(home, options, None)
    }

    /// Serves one room, which the player with the secret that `host` gives for the server's
    /// fingerprint may open.
    pub(in crate::club) fn room(
        home: &Home,
        options: ServerOptions,
        host: &dyn Fn(Digest) -> Digest,
    ) -> Result<Self, ClubError> {
        Self::start(home, options, Some(host))
    }

    fn start(
        home: &Home,
        options: ServerOptions,
        host: Option<&dyn Fn(Digest) -> Digest>,
    ) -> Result<Self, ClubError> {
        let (kind, tenure, first_port) = match host {
            None => (LinkKind::Club, Tenure::Passes, CLUB_PORT),
            Some(_) => (LinkKind::Room, Tenure::Fixed, ROOM_PORT),
        };
        let file = schema::database_file(home, kind);
        let mut database = schema::open(&file)?;
        let mut settings = settings(&mut database, kind, &options)?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .max_blocking_threads(JUDGES)
            .thread_name("club-judge")
            .on_thread_start(yield_to_frames)
            .build()?;
        // A club on another port would be lost to its members.
        let kept_port = settings.port().filter(|_| kind == LinkKind::Club);
        let listen = ListenOptions {
            bind: options.bind,
            port: options.port.or(kept_port).filter(|&port| port != 0),
            host_name: options.host_name,
            identity: Identity::Pinned(settings.credentials.clone()),
        };
        let usual_port = settings.port().or(options.port).unwrap_or(first_port);
        let mut https = {
            let _inside = runtime.enter();
            HttpsServer::open(listen, usual_port, CONNECTIONS, Instant::now)?
        };
        https.also_offer(ALPN);
        https.shake_hands_aside(yield_to_frames)?;
        let endpoint = https.endpoint().clone();
        settings.address = endpoint.origin.trim_start_matches("https://").into();
        database.write(|db| settings.write(db))?;

        let link = settings.link(kind);
        let (to_judge, judgings) = unbounded_channel();
        let shared = Arc::new(Shared::new(
            settings.name,
            host.map(|host| host(link.fingerprint)),
            Rooms::new(tenure, to_judge),
            [
                Ledger::writing(database),
                Ledger::reading(schema::open(&file)?),
            ],
        ));
        let (stop, stopped) = oneshot::channel();
        let serving = serve(https, shared.clone(), judgings, stopped);
        let thread = crate::engine::spawn("club", move || {
            // A hosted room shares its computer with the game, whose own input comes first.
            if kind == LinkKind::Club {
                crate::engine::hurry_this_thread();
            }
            runtime.block_on(serving);
        });
        Ok(Self {
            link,
            endpoint,
            shared,
            running: Some((stop, thread)),
        })
    }

    /// The invitation, as it was at the start.
    pub fn link(&self) -> &Link {
        &self.link
    }

    /// Where it listens.
    pub fn endpoint(&self) -> &Endpoint {
        &self.endpoint
    }

    /// The club's or the room's.
    pub fn name(&self) -> &str {
        &self.shared.name
    }

    /// False after a panic on its thread.
    pub fn is_running(&self) -> bool {
        (self.running.as_ref()).is_some_and(|(_, thread)| !thread.is_finished())
    }

    /// Whether a guest without the link may ask the host to be let in.
    pub(in crate::club) fn take_knocks(&self, takes: bool) {
        self.shared.takes_knocks.store(takes, Ordering::Relaxed);
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            // A panic there has been reported by the panic hook already.
            _ = thread.join();
        }
    }
}

/// The stored settings, or new ones. A hosted room keeps only those, and forgets its guests.
fn settings(
    database: &mut Database,
    kind: LinkKind,
    options: &ServerOptions,
) -> Result<Settings, ClubError> {
    let mut settings = match database.read(Settings::read)? {
        Some(stored) => stored,
        None => {
            let now = Timestamp::now().as_second().max(0) as u64;
            Settings::new(USUAL_NAME.into(), Credentials::issue("velodon.local", now)?)
        }
    };
    if let Some(name) = &options.name {
        settings.name = name::clean(name, MAX_NAME_CHARS);
    }
    database.write(|db| {
        if kind == LinkKind::Room {
            db.execute_batch("DELETE FROM members; DELETE FROM matches")?;
        }
        (options
            .renews_invitation
            .then(|| settings.renew_invitation(db)))
        .transpose()
    })?;
    Ok(settings)
}

async fn serve(
    https: HttpsServer<MemberId>,
    shared: Arc<Shared>,
    mut judgings: UnboundedReceiver<(RoomId, Judging)>,
    mut stopped: oneshot::Receiver<()>,
) {
    let router = page::router(shared.clone());
    let mut sweeps = tokio::time::interval(SWEEP_EVERY);
    sweeps.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
    if shared.kind() == LinkKind::Club {
        tokio::spawn(expel_removed_members(shared.clone()));
    }
    loop {
        let own = shared.clone();
        let client = move |stream, pass| connection::serve(own, stream, pass);
        tokio::select! {
            () = https.accept_either(&router, client) => {}
            Some((room, judging)) = judgings.recv() => {
                tokio::spawn(conclude(shared.clone(), room, judging));
            }
            _ = sweeps.tick() => {
                https.sweep();
                shared.rooms().pass_time();
            }
            _ = &mut stopped => break,
        }
    }
    shared.rooms().say_goodbye(&match shared.kind() {
        LinkKind::Club => Refusal::ServerStopped,
        LinkKind::Room => Refusal::HostLeft,
    });
    let began = Instant::now();
    while shared.rooms().has_people() && began.elapsed() < FAREWELL {
        tokio::time::sleep(FAREWELL / 100).await;
    }
}

async fn conclude(shared: Arc<Shared>, room: RoomId, judging: Judging) {
    let summaries = shared.aside(move || Ok(judging())).await;
    let ended = shared.rooms().change(room, |live, now_ms| {
        live.room.conclude(summaries.unwrap_or_default(), now_ms);
        Ok(Match::of(live.room.state(), Timestamp::now().as_second()))
    });
    if let Ok(Some(ended)) = ended {
        // The ledger logs a failure.
        _ = shared.writer.run(move |db| ended.add(db)).await;
    }
}

/// The owner's commands write to the database, and tell the server nothing.
async fn expel_removed_members(shared: Arc<Shared>) {
    loop {
        tokio::time::sleep(2 * SWEEP_EVERY).await;
        for member in shared
            .reader
            .run(members::removed)
            .await
            .unwrap_or_default()
        {
            if let Some(outlet) = shared.rooms().leave(member) {
                outlet.close_with(&ToClient::Closed(Refusal::RemovedFromClub));
            }
        }
    }
}
