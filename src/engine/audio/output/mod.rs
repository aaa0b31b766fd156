//! Where the mix goes: a device, nowhere, or a caller's buffer.

mod alsa;
mod backend;
mod device;
mod offline;
mod silent;
mod status;
mod watch;
mod worker;

use std::sync::mpsc;

pub(in crate::engine) use alsa::quieten_alsa;
pub use offline::OfflineMixer;
pub use status::{BUFFER_SIZES, Connection, DeviceChoice, DeviceName, Status};
pub use watch::{Counts, Health, Watch};
use worker::{Request, Worker};

use super::mixer::Parts;
use crate::engine::spawn;

/// The handle's side of the worker that owns the output.
pub(super) struct Remote {
    requests: mpsc::Sender<Request>,
    status: triple_buffer::Output<Status>,
    choice: DeviceChoice,
}

impl Remote {
    pub fn start(parts: Parts, choice: DeviceChoice) -> Self {
        let (requests, inbox) = mpsc::channel();
        let (reports, status) = triple_buffer::triple_buffer(&Status::default());
        let first_choice = choice.clone();
        spawn("audio-device", move || {
            Worker::new(parts, first_choice, reports).work(&inbox);
        });
        Self {
            requests,
            status,
            choice,
        }
    }

    /// The remote of the offline mixer, which has no worker.
    pub fn unconnected(sample_rate: u32) -> Self {
        let status = Status {
            connection: Connection::Absent,
            sample_rate,
            ..Status::default()
        };
        Self {
            requests: mpsc::channel().0,
            status: triple_buffer::triple_buffer(&status).1,
            choice: DeviceChoice::default(),
        }
    }

    pub fn status(&mut self) -> &Status {
        self.status.read()
    }

    pub fn choose(&mut self, choice: DeviceChoice) {
        if choice != self.choice {
            self.choice = choice.clone();
            self.request(Request::Choose(choice));
        }
    }

    pub fn refresh_devices(&self) {
        self.request(Request::ListDevices);
    }

    fn request(&self, request: Request) {
        // The offline mixer has no device to ask about.
        let _ = self.requests.send(request);
    }
}
