//! The server's thread, from opening the port to saying goodbye.

use std::net::IpAddr;
use std::sync::mpsc::Sender;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use axum::Router;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use super::feed::Feed;
use super::room::{Room, SharedRoom};
use super::routes;
use crate::maze::party::limits::{CONNECTIONS, FAREWELL};
use crate::maze::party::notice::Notice;
use crate::maze::party::options::{Options, PartyError};
use crate::maze::party::simulation::{Order, PhysicsChannels};
use crate::maze::ring::Seat;
use crate::net::HttpsServer;

/// Tried first, so that a phone finds the name and colour that it had at the last party.
const USUAL_PORT: u16 = 8240;
const SWEEP_EVERY: Duration = Duration::from_millis(100);
const LIST_ADDRESSES_EVERY: Duration = Duration::from_secs(2);
const CHECK_FAREWELL_EVERY: Duration = Duration::from_millis(10);

/// What the host can ask of the server.
pub enum Request {
    JoinLocal(u32, String),
    Remove(Seat),
    Listen(IpAddr),
    Close,
}

pub struct Server {
    requests: UnboundedSender<Request>,
    notices: triple_buffer::Output<Notice>,
    thread: Option<JoinHandle<()>>,
}

impl Server {
    pub(in crate::maze::party) fn start(
        options: Options,
        physics: PhysicsChannels,
        commands: Sender<Order>,
    ) -> Result<Self, PartyError> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        let https = {
            let (_inside, clock) = (runtime.enter(), options.clock.clone());
            HttpsServer::open(options.listen, USUAL_PORT, CONNECTIONS, move || clock.now())?
        };
        let feed = Feed::new(physics);
        let (room, notices) = Room::open(https.endpoint().clone(), options.clock, feed, commands);
        let (requests, inbox) = unbounded_channel();
        let thread = thread::Builder::new()
            .name("party".into())
            .spawn(move || runtime.block_on(serve(https, room, inbox)))?;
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
    mut https: HttpsServer<Seat>,
    room: SharedRoom,
    mut inbox: UnboundedReceiver<Request>,
) {
    let router = routes::router(room.clone());
    let [mut sweeps, mut listings] = [SWEEP_EVERY, LIST_ADDRESSES_EVERY].map(|period| {
        let mut timer = tokio::time::interval(period);
        timer.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
        timer
    });
    loop {
        tokio::select! {
            () = https.accept(&router) => room.lock().visited(),
            _ = sweeps.tick() => {
                room.lock().catch_up();
                https.sweep();
            }
            _ = listings.tick() => room.lock().list_addresses(),
            request = inbox.recv() => match request {
                Some(Request::JoinLocal(local, name)) => room.lock().join_local(local, &name),
                Some(Request::Remove(seat)) => room.lock().remove(seat),
                Some(Request::Listen(ip)) if ip == https.endpoint().listening.ip() => {}
                Some(Request::Listen(ip)) => match https.move_to(ip) {
                    Ok(()) => room.lock().moved_to(https.endpoint().clone()),
                    Err(error) => room.lock().failed_to_move(error.to_string()),
                },
                Some(Request::Close) | None => break,
            },
        }
    }
    // A phone that has not been told in time finds the port closed, and says that much.
    let _ = tokio::time::timeout(FAREWELL, say_goodbye(&https, &router, &room)).await;
}

/// A page hears only answers, so the server stays until each has asked once more.
async fn say_goodbye(https: &HttpsServer<Seat>, router: &Router, room: &SharedRoom) {
    room.lock().end();
    while room.lock().has_phones_to_tell() {
        let _ = tokio::time::timeout(CHECK_FAREWELL_EVERY, https.accept(router)).await;
    }
}
