//! The messages that wait to be written to one connection.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use serde::Serialize;
use tokio::io::{AsyncWrite, AsyncWriteExt};
use tokio::sync::Notify;

use super::protocol::encode;
use super::protocol::limits::MAX_MESSAGE_BYTES;

/// A connection with more than this waiting is closed.
const MAX_WAITING_BYTES: usize = MAX_MESSAGE_BYTES + (1 << 20);
/// So is one that takes nothing for this long.
const MAX_STALL: Duration = Duration::from_secs(10);
/// A message that is in no hurry causes no write within this time of the last one.
const UNHURRIED: Duration = Duration::from_millis(50);
/// A buffer shrinks back to this after a large message.
const USUAL_BYTES: usize = 2 << 10;

/// Sending never waits, so someone who stops reading delays nobody. All that waits goes out in one
/// write. Clones lead to the same connection.
#[derive(Clone, Default)]
pub struct Outlet(Arc<(Mutex<Queue>, Notify)>);

#[derive(Default)]
struct Queue {
    bytes: Vec<u8>,
    written_at: Option<Instant>,
    is_closed: bool,
}

impl Outlet {
    pub fn send(&self, message: &impl Serialize) {
        self.send_encoded(&encode(message));
    }

    pub fn send_encoded(&self, message: &[u8]) {
        self.queue().add(message);
        self.0.1.notify_one();
    }

    /// If something was written a moment ago, leaves `message` to go with the next one.
    pub fn send_unhurried(&self, message: &[u8], now: Instant) {
        let mut queue = self.queue();
        queue.add(message);
        if queue.written_at.is_none_or(|last| now - last >= UNHURRIED) {
            self.0.1.notify_one();
        }
    }

    /// Ends the connection after `last`.
    pub fn close_with(&self, last: &impl Serialize) {
        self.send(last);
        self.queue().is_closed = true;
    }

    pub fn waiting_bytes(&self) -> usize {
        self.queue().bytes.len()
    }

    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Writes what is sent, until the outlet is closed or the other side fails to take it.
    pub async fn write_to(&self, mut stream: impl AsyncWrite + Unpin) -> io::Result<()> {
        let mut bytes = Vec::new();
        loop {
            self.0.1.notified().await;
            let is_closed = {
                let mut queue = self.queue();
                std::mem::swap(&mut bytes, &mut queue.bytes);
                queue.written_at = Some(Instant::now());
                queue.is_closed
            };
            for piece in bytes.chunks(16 << 10) {
                tokio::time::timeout(MAX_STALL, stream.write_all(piece)).await??;
            }
            tokio::time::timeout(MAX_STALL, stream.flush()).await??;
            if is_closed {
                return stream.shutdown().await;
            }
            bytes.clear();
            bytes.shrink_to(USUAL_BYTES);
        }
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.0.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Queue {
    fn add(&mut self, message: &[u8]) {
        if self.bytes.len() + message.len() > MAX_WAITING_BYTES {
            (self.bytes, self.is_closed) = (Vec::new(), true);
        } else if !self.is_closed {
            self.bytes.extend_from_slice(message);
        }
    }
}
