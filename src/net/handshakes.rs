//! TLS handshakes on a thread of their own, so that a crowd arriving delays nobody who is there.

use std::io;

use tokio::net::TcpStream;
use tokio::runtime::{Builder, Handle};
use tokio::sync::oneshot;
use tokio::task::JoinSet;
use tokio_rustls::Accept;
use tokio_rustls::server::TlsStream;

pub(super) struct Handshakes {
    runtime: Handle,
    /// Dropping this ends the thread.
    _open: oneshot::Sender<()>,
}

impl Handshakes {
    /// The thread first calls `prepare`.
    pub fn start(prepare: fn()) -> io::Result<Self> {
        let runtime = Builder::new_current_thread().build()?;
        let (open, closed) = oneshot::channel();
        let handshakes = Self {
            runtime: runtime.handle().clone(),
            _open: open,
        };
        crate::engine::spawn("handshakes", move || {
            prepare();
            _ = runtime.block_on(closed);
        });
        Ok(handshakes)
    }

    /// Dropping this future closes the connection.
    pub async fn finish(&self, handshake: Accept<TcpStream>) -> io::Result<TlsStream<TcpStream>> {
        let mut task = JoinSet::new();
        task.spawn_on(handshake, &self.runtime);
        task.join_next().await.expect("the set has one task")?
    }
}
