//! The host's hold on a party.

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Instant;

use super::server::{Request, Server};
use super::simulation::{Snapshot, Wired};
use super::{ADVICE_AFTER, Address, CertificateError, Controller, Identity, Invitation, Member};
use crate::maze::physics::Tilt;
use crate::maze::ring::{Command, Course, Event, Ring, SEATS, Seat, Settings};
use crate::maze::runner::{Frame, Runner, Steering};

/// Tried first, so that a phone finds the name and colour that it had at the last party.
pub const DEFAULT_PORT: u16 = 8240;

/// How to open a party.
#[derive(Clone, Debug)]
pub struct Options {
    /// The address to listen on, or else the best of [`addresses`](super::addresses).
    pub bind: Option<IpAddr>,
    /// The port, or else [`DEFAULT_PORT`] if it is free and any other if not.
    pub port: Option<u16>,
    /// The name in the link, or else the address.
    pub host_name: Option<String>,
    /// Where the certificate comes from.
    pub identity: Identity,
    /// How the game is run.
    pub settings: Settings,
    /// The mazes.
    pub course: Arc<Course>,
}

impl Options {
    /// New mazes and the usual rounds, on the best address.
    pub fn new(identity: Identity) -> Self {
        Self {
            bind: None,
            port: None,
            host_name: None,
            identity,
            settings: Settings::default(),
            course: Arc::new(Course::generate(fastrand::u64(..))),
        }
    }
}

/// Why a party could not open.
#[derive(Debug, thiserror::Error)]
pub enum PartyError {
    /// The port is taken, or the address is not this computer's.
    #[error("cannot listen on {address}: {reason}")]
    Listen {
        /// What was asked for.
        address: SocketAddr,
        /// What the system said.
        reason: io::Error,
    },
    /// There is no certificate.
    #[error(transparent)]
    Certificate(#[from] CertificateError),
    /// The system has no thread or handle to spare.
    #[error("cannot start the party")]
    System(#[from] io::Error),
}

/// What the server has to say to the host.
#[derive(Clone, Debug)]
pub struct Notice {
    /// The link. It changes with the address, and when a phone is removed.
    pub invitation: Arc<Invitation>,
    /// Where the server listens.
    pub listening: SocketAddr,
    /// The addresses that it could listen on, best first.
    pub addresses: Vec<Address>,
    /// Whether phones will warn about the certificate.
    pub self_signed: bool,
    /// Since when it has listened there, until the first connection comes.
    pub unvisited_since: Option<Instant>,
    /// Why the last change of address failed.
    pub fault: Option<String>,
    /// Everyone with a seat.
    pub members: Vec<Member>,
}

impl Notice {
    /// Whoever sits at `seat`.
    pub fn member(&self, seat: Seat) -> Option<&Member> {
        self.members.iter().find(|member| member.seat == seat)
    }

    /// The seat that the host's controller number `local` steers.
    pub fn local_seat(&self, local: u32) -> Option<Seat> {
        let steers = |member: &&Member| member.controller == Controller::Local(local);
        self.members.iter().find(steers).map(|member| member.seat)
    }

    /// Whether it is time for [`NETWORK_ADVICE`](super::NETWORK_ADVICE).
    pub fn seems_blocked(&self, now: Instant) -> bool {
        self.unvisited_since
            .is_some_and(|since| now.duration_since(since) >= ADVICE_AFTER)
    }
}

/// An open party. Dropping it closes the port and every connection.
pub struct Party {
    server: Server,
    runner: Runner<Wired>,
    steering: Steering<[Tilt; SEATS]>,
    course: Arc<Course>,
}

impl Party {
    /// Starts the physics and the server. This reads or writes the certificate's file.
    pub fn open(options: Options) -> Result<Self, PartyError> {
        let course = Arc::clone(&options.course);
        let (wired, wires) = Wired::new(Ring::new(Arc::clone(&course), options.settings));
        let (runner, steering) = Runner::start(wired)?;
        Ok(Self {
            server: Server::start(options, wires, runner.commands())?,
            runner,
            steering,
            course,
        })
    }

    /// The newest two states of the game, the server's newest notice, and the mazes.
    pub fn look(&mut self) -> (&Frame<Snapshot>, &Notice, &Course) {
        (self.runner.frame(), self.server.notice(), &self.course)
    }

    /// The server's newest notice. It knows of a member before the event that they joined.
    pub fn notice(&mut self) -> &Notice {
        self.server.notice()
    }

    /// The oldest event not yet taken. They pile up unless they are.
    pub fn next_event(&mut self) -> Option<Event> {
        self.runner.next_event()
    }

    /// Starts, ends or pauses play. Seats are given and taken by the other methods.
    pub fn command(&self, command: Command) {
        self.runner.send(command);
    }

    /// Gives a seat, if there is one, to the host's controller number `local`.
    pub fn join_local(&self, local: u32, name: &str) {
        self.server.send(Request::JoinLocal(local, name.to_owned()));
    }

    /// Sets the tilts, by seat, of the host's own controllers.
    pub fn steer_local(&mut self, tilts: [Tilt; SEATS]) {
        self.steering.set(tilts);
    }

    /// Frees a seat. If a phone had it, the link changes too, so that it cannot simply come back.
    pub fn remove(&self, seat: Seat) {
        self.server.send(Request::Remove(seat));
    }

    /// Moves to another address. If that fails, the party stays and the notice says why.
    pub fn listen_on(&self, ip: IpAddr) {
        self.server.send(Request::Listen(ip));
    }

    /// False once the physics or the server has panicked.
    pub fn is_running(&self) -> bool {
        self.runner.is_running() && self.server.is_running()
    }
}
