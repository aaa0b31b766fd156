//! The listening socket, and each connection from its first byte to its first request.

use std::convert::Infallible;
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::{Instant, SystemTime};

use axum::Router;
use axum::response::{IntoResponse, Redirect, Response};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio_rustls::TlsAcceptor;

use super::Shared;
use super::connections::ConnectionId;
use crate::maze::party::limits::MAX_HEAD_BYTES;
use crate::maze::party::{Address, DEFAULT_PORT, Options, PartyError, addresses};
use crate::maze::ring::Seat;

/// The first byte of every TLS connection.
const TLS_HANDSHAKE: u8 = 0x16;

/// Where an [`Entrance`] is.
#[derive(Clone)]
pub struct Sign {
    /// `https://host:port`.
    pub origin: Arc<str>,
    pub listening: SocketAddr,
    pub addresses: Vec<Address>,
}

pub struct Entrance {
    listener: TcpListener,
    tls: TlsAcceptor,
    pub sign: Sign,
}

impl Entrance {
    /// Call inside the runtime.
    pub fn open(options: &Options, bind: Option<IpAddr>) -> Result<Self, PartyError> {
        let addresses = addresses();
        let best = addresses[0].ip;
        let bind = bind.unwrap_or(best);
        let linked = if bind.is_unspecified() { best } else { bind };
        let name = options.host_name.as_deref();
        let host = name.map_or_else(|| linked.to_string(), str::to_owned);
        let tls = options.identity.load(&host, SystemTime::now())?;
        let listener = listen(bind, options.port)?;
        let listening = listener.local_addr()?;
        let origin = match name {
            Some(name) => format!("https://{name}:{}", listening.port()),
            None => format!("https://{}", SocketAddr::new(linked, listening.port())),
        };
        listener.set_nonblocking(true)?;
        Ok(Self {
            listener: TcpListener::from_std(listener)?,
            tls: tls.into(),
            sign: Sign {
                origin: origin.into(),
                listening,
                addresses,
            },
        })
    }

    pub async fn accept(&self) -> io::Result<(TcpStream, SocketAddr)> {
        self.listener.accept().await
    }

    /// Serves `stream` until either side ends it, unless `peer` connects too often.
    pub fn admit(&self, stream: TcpStream, peer: IpAddr, shared: &Shared, router: &Router) {
        let mut state = shared.lock();
        state.room.visited();
        let Some((id, evicted)) = state.connections.admit(peer, Instant::now()) else {
            return;
        };
        let visit = Visit {
            id,
            shared: shared.clone(),
            router: TowerToHyperService::new(router.clone()),
            origin: Arc::clone(&self.sign.origin),
        };
        let tls = self.tls.clone();
        tokio::spawn(async move {
            // Errors are the other side's, and usual: a browser hangs up to show its warning.
            tokio::select! {
                _ = visit.serve(stream, tls) => {}
                _ = evicted => {}
            }
            visit.shared.lock().connections.closed(id);
        });
    }
}

fn listen(ip: IpAddr, port: Option<u16>) -> Result<std::net::TcpListener, PartyError> {
    let on = |port| {
        let address = SocketAddr::new(ip, port);
        std::net::TcpListener::bind(address)
            .map_err(|reason| PartyError::Listen { address, reason })
    };
    port.map_or_else(|| on(DEFAULT_PORT).or_else(|_| on(0)), on)
}

struct Visit {
    id: ConnectionId,
    shared: Shared,
    router: TowerToHyperService<Router>,
    origin: Arc<str>,
}

impl Visit {
    async fn serve(&self, stream: TcpStream, tls: TlsAcceptor) -> io::Result<()> {
        stream.set_nodelay(true)?;
        let mut http = http1::Builder::new();
        http.max_buf_size(MAX_HEAD_BYTES).header_read_timeout(None);
        let mut first = [0];
        stream.peek(&mut first).await?;
        let served = if first == [TLS_HANDSHAKE] {
            let stream = TokioIo::new(tls.accept(stream).await?);
            let answer = service_fn(|request| self.answer(request));
            http.serve_connection(stream, answer).await
        } else {
            let redirect = service_fn(|request| self.redirect(request));
            http.keep_alive(false);
            http.serve_connection(TokioIo::new(stream), redirect).await
        };
        served.map_err(io::Error::other)
    }

    /// A response that names a seat goes out at once. Any other waits for its turn.
    async fn answer(&self, request: hyper::Request<Incoming>) -> Result<Response, Infallible> {
        let response = self.router.call(request).await?;
        let now = Instant::now();
        if let Some(&seat) = response.extensions().get::<Seat>() {
            self.shared
                .lock()
                .connections
                .served_seat(self.id, seat, now);
        } else {
            let wait = self.shared.lock().connections.served_guest(self.id, now);
            if !wait.is_zero() {
                tokio::time::sleep(wait).await;
            }
        }
        Ok(response)
    }

    /// For a link that was typed without its `https://`.
    async fn redirect(&self, request: hyper::Request<Incoming>) -> Result<Response, Infallible> {
        let path = request.uri().path().trim_start_matches('/');
        Ok(Redirect::temporary(&format!("{}/{path}", self.origin)).into_response())
    }
}
