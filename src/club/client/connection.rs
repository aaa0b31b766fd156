//! One connection to a server.

use std::io;
use std::net::Ipv4Addr;
use std::time::Duration;

use serde::de::DeserializeOwned;
use tokio::io::ReadHalf;
use tokio::net::TcpStream;
use tokio::task::JoinHandle;
use tokio_rustls::client::TlsStream;
use tokio_rustls::rustls::{self, pki_types::ServerName};

use crate::club::error::ClubError;
use crate::club::frames::Frames;
use crate::club::link::Link;
use crate::club::outlet::Outlet;
use crate::club::protocol::limits::{MAX_HELLO_BYTES, MAX_MESSAGE_BYTES};
use crate::club::protocol::{
    ALPN, Greeting, Hello, Refusal, ToClient, ToServer, VERSION, Welcome, decode,
};
use crate::engine::files::text::excerpt;
use crate::net::pinned_connector;

const MAX_RETRIES: u32 = 40;
const RETRY_PAUSE: Duration = Duration::from_millis(50);
/// The longest wait for a last message to go out.
const FAREWELL: Duration = Duration::from_millis(500);

/// The protocol itself, for use inside a tokio runtime. The game uses the types built on it.
pub struct Connection {
    address: String,
    reader: ReadHalf<TlsStream<TcpStream>>,
    frames: Frames,
    outlet: Outlet,
    writing: JoinHandle<io::Result<()>>,
}

impl Connection {
    /// Connects and says `hello`. It gives up after `patience` without an answer, and calls `wait`
    /// while the host of a room has still to let it in.
    pub async fn open(
        link: &Link,
        hello: &Hello,
        patience: Duration,
        wait: impl Fn(),
    ) -> Result<(Self, Welcome), ClubError> {
        let mut connection = within(patience, &link.address, Self::greet(link, hello)).await?;
        loop {
            match connection.receive_within(patience).await? {
                ToClient::Welcome(welcome) => return Ok((connection, welcome)),
                ToClient::Waiting => wait(),
                _ => return Err(Refusal::Malformed.into()),
            }
        }
    }

    async fn greet(link: &Link, hello: &Hello) -> Result<Self, ClubError> {
        let address = link.address.clone();
        let stream = insist(link).await.map_err(|reason| {
            match reason.get_ref().and_then(|inner| inner.downcast_ref()) {
                Some(rustls::Error::InvalidCertificate(_)) => {
                    ClubError::WrongCertificate(address.clone())
                }
                _ => unreachable(&address, reason),
            }
        })?;
        let ((reader, writer), outlet) = (tokio::io::split(stream), Outlet::default());
        outlet.send(&Greeting::default());
        outlet.send(hello);
        let own = outlet.clone();
        let mut connection = Self {
            address,
            reader,
            frames: Frames::default(),
            outlet,
            writing: tokio::spawn(async move { own.write_to(writer).await }),
        };
        let mut greeting: Greeting = connection.read(MAX_HELLO_BYTES).await?;
        if greeting.protocol != VERSION {
            greeting.program = excerpt(&greeting.program).into();
            return Err(ClubError::OtherVersion(greeting));
        }
        Ok(connection)
    }

    /// Never waits.
    pub fn send(&self, message: &ToServer) {
        self.outlet.send(message);
    }

    /// How many of the bytes that were sent wait to be written.
    pub fn backlog(&self) -> usize {
        self.outlet.waiting_bytes()
    }

    /// The next message. [`ToClient::Closed`] is an error. Nothing is lost if this future is dropped.
    pub async fn receive(&mut self) -> Result<ToClient, ClubError> {
        match self.read(MAX_MESSAGE_BYTES).await? {
            ToClient::Closed(reason) => Err(reason.into()),
            message => Ok(message),
        }
    }

    /// As [`receive`](Self::receive), but gives up after `patience`.
    pub async fn receive_within(&mut self, patience: Duration) -> Result<ToClient, ClubError> {
        within(patience, &self.address.clone(), self.receive()).await
    }

    async fn read<Message: DeserializeOwned>(
        &mut self,
        max_bytes: usize,
    ) -> Result<Message, ClubError> {
        loop {
            let frame = self.frames.take(max_bytes);
            if let Some(bytes) = frame.map_err(|_| Refusal::Malformed)? {
                return Ok(decode(bytes)?);
            }
            let filled = self.frames.fill(&mut self.reader).await;
            filled.map_err(|reason| unreachable(&self.address, reason))?;
        }
    }

    /// Sends `last`, and waits a moment for the server to hang up in turn.
    pub async fn close_with(mut self, last: &ToServer) {
        self.outlet.close_with(last);
        let drain = async { while self.receive().await.is_ok() {} };
        _ = tokio::time::timeout(FAREWELL, drain).await;
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.writing.abort();
    }
}

/// A server hangs up on an address that connects too often, which may be a neighbour's doing.
async fn insist(link: &Link) -> io::Result<TlsStream<TcpStream>> {
    use io::ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
    let hang_ups = [
        BrokenPipe,
        ConnectionAborted,
        ConnectionReset,
        UnexpectedEof,
    ];
    for _ in 0..MAX_RETRIES {
        match handshake(link).await {
            Err(error) if hang_ups.contains(&error.kind()) => tokio::time::sleep(RETRY_PAUSE).await,
            outcome => return outcome,
        }
    }
    handshake(link).await
}

async fn handshake(link: &Link) -> io::Result<TlsStream<TcpStream>> {
    let socket = TcpStream::connect(&link.address).await?;
    socket.set_nodelay(true)?;
    let any_name = ServerName::from(std::net::IpAddr::from(Ipv4Addr::UNSPECIFIED));
    let connector = pinned_connector(link.fingerprint, ALPN);
    connector.connect(any_name, socket).await
}

async fn within<T>(
    patience: Duration,
    address: &str,
    work: impl Future<Output = Result<T, ClubError>>,
) -> Result<T, ClubError> {
    let outcome = tokio::time::timeout(patience, work).await;
    outcome.unwrap_or_else(|_| Err(silent(address)))
}

/// The error for a server that does not answer.
pub(super) fn silent(address: &str) -> ClubError {
    let reason = io::Error::new(io::ErrorKind::TimedOut, "it does not answer");
    unreachable(address, reason)
}

fn unreachable(address: &str, mut reason: io::Error) -> ClubError {
    if reason.kind() == io::ErrorKind::UnexpectedEof {
        reason = io::Error::new(reason.kind(), "it hung up");
    }
    let address = address.into();
    ClubError::Unreachable { address, reason }
}

/// For a thread that waits for connections.
pub(super) fn runtime() -> io::Result<tokio::runtime::Runtime> {
    (tokio::runtime::Builder::new_current_thread().enable_all()).build()
}
