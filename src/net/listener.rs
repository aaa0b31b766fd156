//! A listening socket with its certificate, and the address that links give for it.

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::SystemTime;

use tokio::net::TcpListener;
use tokio_rustls::TlsAcceptor;

use super::address::{Address, addresses};
use super::certificate::{CertificateError, Identity};
use super::invitation::Invitation;

/// Where and as whom a server listens.
#[derive(Clone, Debug)]
pub struct ListenOptions {
    /// The address to listen on, or else the best of this computer's.
    pub bind: Option<IpAddr>,
    /// The port, or else the server's usual one if that is free, and any other if not.
    pub port: Option<u16>,
    /// The name to put in links, instead of the address.
    pub host_name: Option<String>,
    /// Where the certificate comes from.
    pub identity: Identity,
}

/// Why a server cannot listen.
#[derive(Debug, thiserror::Error)]
pub enum ListenError {
    /// The port is taken, or the address is not this computer's.
    #[error("cannot listen on {address}: {reason}")]
    Socket {
        /// What was asked for.
        address: SocketAddr,
        /// What the system said.
        reason: io::Error,
    },
    /// No certificate could be read or made.
    #[error(transparent)]
    Certificate(#[from] CertificateError),
}

/// Where a server can be reached.
#[derive(Clone, Debug)]
pub struct Endpoint {
    /// The socket's own address.
    pub listening: SocketAddr,
    /// The addresses that it could listen on, best first.
    pub addresses: Vec<Address>,
    /// Whether browsers will warn about the certificate.
    pub self_signed: bool,
    /// `https://host:port`.
    pub(crate) origin: Arc<str>,
}

impl Endpoint {
    pub(crate) fn invitation(&self, token: impl std::fmt::Display) -> Invitation {
        Invitation::new(format!("{}/{token}", self.origin))
    }
}

pub(super) struct Listener {
    pub socket: TcpListener,
    pub tls: TlsAcceptor,
    pub endpoint: Endpoint,
}

impl Listener {
    pub fn open(options: &ListenOptions, usual_port: u16) -> Result<Self, ListenError> {
        let addresses = addresses();
        let best = addresses[0].ip;
        let ip = options.bind.unwrap_or(best);
        let linked = if ip.is_unspecified() { best } else { ip };
        let name = options.host_name.as_deref();
        let host = name.map_or_else(|| linked.to_string(), str::to_owned);
        let tls = options.identity.load(&host, SystemTime::now())?;
        let (socket, listening) = match options.port {
            Some(port) => bind(ip, port)?,
            None => bind(ip, usual_port).or_else(|_| bind(ip, 0))?,
        };
        let origin = match name {
            Some(name) => format!("https://{name}:{}", listening.port()),
            None => format!("https://{}", SocketAddr::new(linked, listening.port())),
        };
        Ok(Self {
            socket,
            tls: tls.into(),
            endpoint: Endpoint {
                listening,
                addresses,
                self_signed: !matches!(options.identity, Identity::Given { .. }),
                origin: origin.into(),
            },
        })
    }
}

/// Returns the socket and its address, in which port 0 has become a real one.
fn bind(ip: IpAddr, port: u16) -> Result<(TcpListener, SocketAddr), ListenError> {
    let address = SocketAddr::new(ip, port);
    let bound = std::net::TcpListener::bind(address).and_then(|socket| {
        socket.set_nonblocking(true)?;
        let listening = socket.local_addr()?;
        Ok((TcpListener::from_std(socket)?, listening))
    });
    bound.map_err(|reason| ListenError::Socket { address, reason })
}
