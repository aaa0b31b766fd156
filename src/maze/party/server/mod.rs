//! The server's thread.

mod connections;
mod entrance;
mod feed;
mod room;
mod routes;

use std::net::IpAddr;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use super::simulation::Wires;
use super::{Notice, Options, PartyError};
use crate::maze::ring::{Command, Seat};
use connections::Connections;
use entrance::Entrance;
use room::Room;

const SWEEP_EVERY: Duration = Duration::from_millis(100);
const LIST_ADDRESSES_EVERY: Duration = Duration::from_secs(2);
/// A failed accept, as when the process is out of handles, would fail again at once.
const ACCEPT_RETRY: Duration = Duration::from_millis(20);

/// What the host can ask of the server.
pub(super) enum Request {
    JoinLocal(u32, String),
    Remove(Seat),
    Listen(IpAddr),
    Close,
}

/// What the server's tasks share. They all run on one thread, so the lock is never contended.
#[derive(Clone)]
struct Shared(Arc<Mutex<State>>);

struct State {
    room: Room,
    connections: Connections,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        // A request that panicked ends its own connection, not the party.
        self.0.lock().unwrap_or_else(|poison| poison.into_inner())
    }
}

pub(super) struct Server {
    requests: UnboundedSender<Request>,
    notices: triple_buffer::Output<Notice>,
    thread: Option<JoinHandle<()>>,
}

impl Server {
    pub fn start(
        options: Options,
        wires: Wires,
        commands: Sender<Command>,
    ) -> Result<Self, PartyError> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        let entrance = {
            let _inside = runtime.enter();
            Entrance::open(&options, options.bind)?
        };
        let (room, notices) = Room::new(entrance.sign.clone(), &options, wires, commands);
        let shared = Shared(Arc::new(Mutex::new(State {
            room,
            connections: Connections::default(),
        })));
        let (requests, inbox) = unbounded_channel();
        let thread = thread::Builder::new()
            .name("party".into())
            .spawn(move || runtime.block_on(serve(entrance, options, shared, inbox)))?;
        Ok(Self {
            requests,
            notices,
            thread: Some(thread),
        })
    }

    pub fn notice(&mut self) -> &Notice {
        self.notices.read()
    }

    pub fn send(&self, request: Request) {
        // This fails only after a panic on the thread, which `is_running` reports.
        let _ = self.requests.send(request);
    }

    pub fn is_running(&self) -> bool {
        let thread = self.thread.as_ref();
        thread.is_some_and(|thread| !thread.is_finished())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.send(Request::Close);
        if let Some(thread) = self.thread.take() {
            // A panic there has been reported by the panic hook already.
            let _ = thread.join();
        }
    }
}

async fn serve(
    mut entrance: Entrance,
    options: Options,
    shared: Shared,
    mut inbox: UnboundedReceiver<Request>,
) {
    let router = routes::router(shared.clone());
    let [mut sweeps, mut listings] = [SWEEP_EVERY, LIST_ADDRESSES_EVERY].map(|period| {
        let mut timer = tokio::time::interval(period);
        timer.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
        timer
    });
    loop {
        tokio::select! {
            accepted = entrance.accept() => match accepted {
                Ok((stream, peer)) => entrance.admit(stream, peer.ip(), &shared, &router),
                Err(_) => tokio::time::sleep(ACCEPT_RETRY).await,
            },
            _ = sweeps.tick() => {
                let (mut state, now) = (shared.lock(), Instant::now());
                state.room.sweep(now);
                state.connections.sweep(now);
            }
            _ = listings.tick() => shared.lock().room.list_addresses(),
            request = inbox.recv() => match request {
                Some(Request::JoinLocal(local, name)) => shared.lock().room.join_local(local, &name),
                Some(Request::Remove(seat)) => shared.lock().room.remove(seat),
                Some(Request::Listen(ip)) if ip == entrance.sign.listening.ip() => {}
                Some(Request::Listen(ip)) => match Entrance::open(&options, Some(ip)) {
                    Ok(new) => {
                        entrance = new;
                        shared.lock().room.moved_to(entrance.sign.clone());
                    }
                    Err(error) => shared.lock().room.failed_to_move(&error),
                },
                Some(Request::Close) | None => return,
            },
        }
    }
}
