//! The room's client, which the lobby and a round share.

use std::ops::{Deref, DerefMut};

use crate::app::Context;
use crate::club::client::{RoomClient, RoomEvent};

const HELD: &str = "the client is there until the stay is dropped";

pub struct Stay {
    client: Option<RoomClient>,
    /// Whether the game goes on without the room. If not, dropping it waits until the others have
    /// been told.
    pub is_left: bool,
}

impl Stay {
    pub fn new(client: RoomClient) -> Self {
        Self {
            client: Some(client),
            is_left: false,
        }
    }

    /// Takes in the room's news. While the player `is_drumming`, only faults are shown.
    pub fn follow(&mut self, cx: &mut Context, is_drumming: bool) {
        for event in self.poll() {
            match event {
                RoomEvent::SongArrived(_) => cx.library.rescan(),
                RoomEvent::Failed(error) => cx.toasts.warn(error),
                _ if is_drumming => {}
                RoomEvent::Came(name) => cx.toasts.tell(format!("{name} has come in.")),
                RoomEvent::Went(name) => cx.toasts.tell(format!("{name} has left.")),
                RoomEvent::NewHost(name) => cx.toasts.tell(format!("{name} is the host now.")),
                RoomEvent::Knocked(_)
                | RoomEvent::Picked(_)
                | RoomEvent::RoundStarted(_)
                | RoomEvent::RoundOver(_) => {}
            }
        }
    }
}

impl Deref for Stay {
    type Target = RoomClient;

    fn deref(&self) -> &RoomClient {
        self.client.as_ref().expect(HELD)
    }
}

impl DerefMut for Stay {
    fn deref_mut(&mut self) -> &mut RoomClient {
        self.client.as_mut().expect(HELD)
    }
}

impl Drop for Stay {
    fn drop(&mut self) {
        if let Some(client) = self.client.take_if(|_| !self.is_left) {
            client.leave().wait();
        }
    }
}
