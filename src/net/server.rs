//! An HTTPS server that holds every connection to its limits.

use std::convert::Infallible;
use std::io;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use axum::Router;
use axum::response::{IntoResponse, Redirect, Response};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpStream;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::server::TlsStream;

use super::connections::{ConnectionId, ConnectionLimits, Connections};
use super::handshakes::Handshakes;
use super::listener::{Endpoint, ListenError, ListenOptions, Listener};

/// The first byte of every TLS connection.
const TLS_HANDSHAKE: u8 = 0x16;
const HTTP: &[u8] = b"http/1.1";
/// A failed accept, as when the process is out of handles, would fail again at once.
const ACCEPT_RETRY: Duration = Duration::from_millis(20);

/// `Member` identifies a client that has proved who it is. A route says so by putting a `Member`
/// in its response's extensions. Every other client is a guest, and is held to tighter limits.
///
/// Call every method inside a tokio runtime.
pub struct HttpsServer<Member> {
    listener: Listener,
    options: ListenOptions,
    usual_port: u16,
    handshakes: Option<Arc<Handshakes>>,
    shared: Arc<Shared<Member>>,
}

struct Shared<Member> {
    connections: Mutex<Connections<Member>>,
    max_head_bytes: usize,
    now: Box<dyn Fn() -> Instant + Send + Sync>,
}

impl<Member> Shared<Member> {
    fn connections(&self) -> MutexGuard<'_, Connections<Member>> {
        self.connections
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}

impl<Member: Copy + PartialEq + Send + Sync + 'static> HttpsServer<Member> {
    /// Starts listening. The limits are measured by the time that `now` gives.
    pub fn open(
        options: ListenOptions,
        usual_port: u16,
        limits: ConnectionLimits,
        now: impl Fn() -> Instant + Send + Sync + 'static,
    ) -> Result<Self, ListenError> {
        Ok(Self {
            listener: Listener::open(&options, usual_port)?,
            options,
            usual_port,
            handshakes: None,
            shared: Arc::new(Shared {
                connections: Mutex::new(Connections::new(limits)),
                max_head_bytes: limits.max_head_bytes,
                now: Box::new(now),
            }),
        })
    }

    pub fn endpoint(&self) -> &Endpoint {
        &self.listener.endpoint
    }

    /// Listens on `ip` instead, and keeps the open connections. After an error nothing has changed.
    pub fn move_to(&mut self, ip: IpAddr) -> Result<(), ListenError> {
        let options = ListenOptions {
            bind: Some(ip),
            ..self.options.clone()
        };
        self.listener = Listener::open(&options, self.usual_port)?;
        Ok(())
    }

    /// Waits for the next connection, and starts a task that answers its requests with `router`.
    /// No connection is lost if this future is dropped.
    pub async fn accept(&self, router: &Router) {
        self.accept_either(router, |_, _| async {}).await;
    }

    /// Lets clients ask for `protocol` in the TLS handshake, instead of HTTP.
    pub fn also_offer(&mut self, protocol: &[u8]) {
        let mut config = ServerConfig::clone(self.listener.tls.config());
        config.alpn_protocols = vec![protocol.into(), HTTP.into()];
        self.listener.tls = Arc::new(config).into();
    }

    /// Leaves TLS handshakes to another thread, which first calls `prepare`.
    pub fn shake_hands_aside(&mut self, prepare: fn()) -> io::Result<()> {
        self.handshakes = Some(Arc::new(Handshakes::start(prepare)?));
        Ok(())
    }

    /// As [`accept`](Self::accept), but `other` serves a client that asks for the protocol of
    /// [`also_offer`](Self::also_offer). Its future is dropped when the connection must close.
    pub async fn accept_either<Serving: Future<Output = ()> + Send + 'static>(
        &self,
        router: &Router,
        other: impl FnOnce(TlsStream<TcpStream>, Pass<Member>) -> Serving + Send + 'static,
    ) {
        let (stream, peer) = loop {
            match self.listener.socket.accept().await {
                Ok(accepted) => break accepted,
                Err(_) => tokio::time::sleep(ACCEPT_RETRY).await,
            }
        };
        let now = (self.shared.now)();
        let Some((id, evicted)) = self.shared.connections().admit(peer.ip(), now) else {
            return;
        };
        let connection = Connection {
            id,
            shared: Arc::clone(&self.shared),
            handshakes: self.handshakes.clone(),
            router: TowerToHyperService::new(router.clone()),
            origin: Arc::clone(&self.endpoint().origin),
        };
        let tls = self.listener.tls.clone();
        tokio::spawn(async move {
            // Errors are the other side's, and usual: a browser hangs up to show its warning.
            tokio::select! {
                _ = connection.serve(stream, tls, other) => {}
                _ = evicted => {}
            }
            connection.shared.connections().close(id);
        });
    }

    /// Closes idle connections. Call it several times a second.
    pub fn sweep(&self) {
        self.shared.connections().sweep((self.shared.now)());
    }
}

/// Keeps a connection that does not speak HTTP from being closed as idle.
pub struct Pass<Member> {
    id: ConnectionId,
    shared: Arc<Shared<Member>>,
}

impl<Member: Copy + PartialEq> Pass<Member> {
    /// Notes that the client is active, and who it is if it has proved that.
    pub fn renew(&self, member: Option<Member>) {
        let (mut connections, now) = (self.shared.connections(), (self.shared.now)());
        match member {
            Some(member) => connections.served_member(self.id, member, now),
            None => _ = connections.served_guest(self.id, now),
        }
    }
}

struct Connection<Member> {
    id: ConnectionId,
    shared: Arc<Shared<Member>>,
    handshakes: Option<Arc<Handshakes>>,
    router: TowerToHyperService<Router>,
    origin: Arc<str>,
}

impl<Member: Copy + PartialEq + Send + Sync + 'static> Connection<Member> {
    async fn serve<Serving: Future<Output = ()>>(
        &self,
        stream: TcpStream,
        tls: TlsAcceptor,
        other: impl FnOnce(TlsStream<TcpStream>, Pass<Member>) -> Serving,
    ) -> io::Result<()> {
        stream.set_nodelay(true)?;
        let mut http = http1::Builder::new();
        http.max_buf_size(self.shared.max_head_bytes)
            .header_read_timeout(None);
        let mut first = [0];
        stream.peek(&mut first).await?;
        let served = if first == [TLS_HANDSHAKE] {
            let stream = match &self.handshakes {
                Some(aside) => aside.finish(tls.accept(stream)).await?,
                None => tls.accept(stream).await?,
            };
            if (stream.get_ref().1.alpn_protocol()).is_some_and(|asked| asked != HTTP) {
                let (id, shared) = (self.id, Arc::clone(&self.shared));
                other(stream, Pass { id, shared }).await;
                return Ok(());
            }
            let stream = TokioIo::new(stream);
            let answer = service_fn(|request| self.answer(request));
            http.serve_connection(stream, answer).await
        } else {
            let redirect = service_fn(|request| self.redirect(request));
            http.keep_alive(false);
            http.serve_connection(TokioIo::new(stream), redirect).await
        };
        served.map_err(io::Error::other)
    }

    /// A member's response goes out at once. A guest's waits for its turn.
    async fn answer(&self, request: hyper::Request<Incoming>) -> Result<Response, Infallible> {
        let response = self.router.call(request).await?;
        let now = &self.shared.now;
        if let Some(&member) = response.extensions().get::<Member>() {
            self.shared
                .connections()
                .served_member(self.id, member, now());
        } else {
            let turn = self.shared.connections().served_guest(self.id, now());
            while now() < turn {
                tokio::time::sleep(turn - now()).await;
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
