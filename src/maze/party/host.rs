//! What the host does with an open party.

use std::net::IpAddr;
use std::sync::Arc;

use super::notice::Notice;
use super::options::{Options, PartyError};
use super::server::{Request, Server};
use super::simulation::{NetworkedRing, Order, Snapshot};
use crate::maze::physics::Tilt;
use crate::maze::ring::{Command, Course, Event, Ring, SEATS, Seat};
use crate::maze::runner::{Frame, Runner, Steering};

/// An open party. Dropping it tells the phones that it has ended, and closes the port.
pub struct Party {
    server: Server,
    runner: Runner<NetworkedRing>,
    steering: Steering<[Tilt; SEATS]>,
    /// The one that the physics was given last.
    course: Arc<Course>,
}

impl Party {
    /// Starts the physics and the server. This reads or writes the certificate's file.
    pub fn open(options: Options) -> Result<Self, PartyError> {
        let course = Arc::clone(&options.course);
        let ring = Ring::new(Arc::clone(&course), options.settings);
        let (ring, channels) = NetworkedRing::new(ring, options.clock.clone());
        let (runner, steering) = Runner::start_on(&options.clock, ring)?;
        Ok(Self {
            server: Server::start(options, channels, runner.commands())?,
            runner,
            steering,
            course,
        })
    }

    /// The newest two states of the game, the server's newest notice, and the mazes.
    pub fn look(&mut self) -> (&Frame<Snapshot>, &Notice, &Course) {
        let frame = self.runner.frame();
        let course = frame.current.course.as_ref().unwrap_or(&self.course);
        (frame, self.server.notice(), course)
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
        self.runner.send(Order::Game(command));
    }

    /// Goes to the lobby with other mazes. Everyone keeps their seat.
    pub fn change_course(&mut self, course: Course) {
        self.course = Arc::new(course.following(&self.course));
        self.runner.send(Order::Course(Arc::clone(&self.course)));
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
