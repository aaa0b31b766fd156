//! Wrong links, other versions, junk, floods, and clients that stop reading.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::Arc;
use std::time::SystemTime;

use tokio_rustls::rustls::pki_types::CertificateDer;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::{
    ClientConfig, ClientConnection, NamedGroup, RootCertStore, ServerConnection, StreamOwned,
};
use velodon::club::client::{RoomClient, Visit, chart_text};
use velodon::club::protocol::limits::{MAX_MESSAGE_BYTES, MAX_REPLAY_BYTES};
use velodon::club::protocol::{
    ALPN, Action, Destination, Greeting, Hello, KeyChange, Presses, Readiness, Refusal, Reply,
    Request, Role, ToClient, ToServer, VERSION, decode, encode,
};
use velodon::club::server::Server;
use velodon::club::{ClubError, Link};
use velodon::net::{Digest, Identity};
use velodon::taiko::rules::{Mods, Rules};

use crate::kit::{CHART, Computer, Seat, next_event, players, refusal, replay};

/// A club, and clients that keep to none of its rules.
struct Club {
    server: Server,
    owner: Computer,
}

struct Raw(StreamOwned<ClientConnection, TcpStream>);

impl Club {
    fn new() -> Self {
        let owner = Computer::of("Owner");
        let server = owner.serve();
        Self { server, owner }
    }

    fn link(&self) -> &Link {
        self.server.link()
    }

    #[expect(deprecated, reason = "there is only one provider of ciphers")]
    fn connect(&self, protocol: &[u8]) -> Raw {
        let database = rusqlite::Connection::open(self.owner.path().join("club.db")).unwrap();
        let query = "SELECT certificate FROM settings";
        let pem: String = database.query_row(query, [], |row| row.get(0)).unwrap();
        let mut roots = RootCertStore::empty();
        (roots.add(CertificateDer::from_pem_slice(pem.as_bytes()).unwrap())).unwrap();
        let mut config =
            (ClientConfig::builder().with_root_certificates(roots)).with_no_client_auth();
        config.alpn_protocols = vec![protocol.into()];
        let tls = ClientConnection::new(Arc::new(config), "velodon.local".try_into().unwrap());
        let socket = TcpStream::connect(&self.link().address).unwrap();
        Raw(StreamOwned::new(tls.unwrap(), socket))
    }

    fn member(&self, name: &str) -> Raw {
        let mut raw = self.connect(ALPN);
        raw.send(&Greeting::default());
        raw.send(&Hello {
            invitation: self.link().secret.clone(),
            secret: Digest::of(name.as_bytes()),
            name: name.into(),
            joins: true,
        });
        raw.frame().unwrap();
        assert!(matches!(raw.next(), Some(ToClient::Welcome(_))));
        raw
    }

    fn get(&self, path: &str) -> String {
        let (Raw(mut stream), mut answer) = (self.connect(b"http/1.1"), String::new());
        write!(
            stream,
            "GET {path} HTTP/1.1\r\nHost: club\r\nConnection: close\r\n\r\n"
        )
        .unwrap();
        _ = stream.read_to_string(&mut answer);
        answer
    }

    #[track_caller]
    fn assert_serves_others(&self) {
        let ann = Computer::of("Ann");
        ann.submit(self.link(), &replay(1)).unwrap();
        assert!(players(&ann.board(self.link()).unwrap()).contains(&"Ann"));
    }
}

impl Raw {
    fn send(&mut self, message: &impl serde::Serialize) {
        _ = self.0.write_all(&encode(message));
    }

    fn frame(&mut self) -> Option<Vec<u8>> {
        let mut length = [0; 4];
        self.0.read_exact(&mut length).ok()?;
        let mut bytes = vec![0; u32::from_le_bytes(length) as usize];
        self.0.read_exact(&mut bytes).ok().map(|()| bytes)
    }

    fn next(&mut self) -> Option<ToClient> {
        self.frame().map(|bytes| decode(&bytes).unwrap())
    }

    fn reply(&mut self) -> Option<Result<Reply, Refusal>> {
        std::iter::from_fn(|| self.next()).find_map(|message| match message {
            ToClient::Reply(reply) => Some(reply),
            _ => None,
        })
    }
}

#[test]
fn without_the_link_nothing_can_be_read_or_written() {
    let (club, eve) = (Club::new(), Computer::of("Eve"));
    club.assert_serves_others();
    let Link {
        secret,
        fingerprint,
        ..
    } = club.link();
    for wrong in [String::new(), secret[1..].into(), "0".repeat(secret.len())] {
        let mut link = club.link().clone();
        link.secret.clone_from(&wrong);
        assert_eq!(refusal(eve.board(&link)), Refusal::WrongInvitation);
        assert_eq!(
            refusal(eve.submit(&link, &replay(2))),
            Refusal::WrongInvitation
        );
    }
    let page = fingerprint.to_string();
    for name in [
        &page,
        "club.js",
        "api/overview",
        "api/board?chart=1&rules=stable",
    ] {
        let answer = club.get(&format!("/club/{secret}/{name}"));
        assert!(answer.starts_with("HTTP/1.1 200"), "{answer}");
        assert_eq!(answer.contains("\"Ann\""), name.starts_with("api"));
        for path in [
            format!("/club/x{secret}/{name}"),
            format!("/{name}"),
            "/".into(),
        ] {
            let answer = club.get(&path);
            assert!(
                answer.starts_with("HTTP/1.1 403") && !answer.contains("Ann"),
                "{answer}"
            );
        }
    }
    let mut raw = club.connect(ALPN);
    raw.send(&Greeting::default());
    raw.send(&ToServer::Request(Request::Replay(1)));
    raw.frame();
    assert_eq!(raw.next(), Some(ToClient::Closed(Refusal::Malformed)));
}

#[test]
fn a_server_with_another_certificate_is_told_nothing() {
    let (club, other) = (Club::new(), Club::new());
    let mut link = club.link().clone();
    link.address.clone_from(&other.link().address);
    let outcome = club.owner.board(&link);
    assert!(matches!(outcome, Err(ClubError::WrongCertificate(_))));
}

#[test]
fn a_client_cannot_choose_the_costliest_key_exchange() {
    let club = Club::new();
    let offers_p384_first = club.member("Ann");
    let agreed = offers_p384_first.0.conn.negotiated_key_exchange_group();
    assert_eq!(agreed.unwrap().name(), NamedGroup::X25519);
}

#[test]
fn another_version_gets_a_clear_message() {
    let newer = Greeting {
        protocol: VERSION + 1,
        program: "9.0.0".into(),
    };
    let club = Club::new();
    let mut raw = club.connect(ALPN);
    raw.send(&newer);
    assert_eq!(decode(&raw.frame().unwrap()), Ok(Greeting::default()));
    assert!(matches!(raw.next(), Some(ToClient::Closed(_))));

    let folder = club.owner.path();
    let tls = Identity::SelfSigned(folder.into()).load("host", SystemTime::now());
    let kept = std::fs::read(folder.join("key-host.json")).unwrap();
    let kept: serde_json::Value = serde_json::from_slice(&kept).unwrap();
    let pem = kept["certificate"].as_str().unwrap().as_bytes();
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let link = Link {
        address: listener.local_addr().unwrap().to_string(),
        fingerprint: Digest::of(&CertificateDer::from_pem_slice(pem).unwrap()),
        ..club.link().clone()
    };
    std::thread::spawn(move || {
        let tls = ServerConnection::new(tls.unwrap()).unwrap();
        let mut stream = StreamOwned::new(tls, listener.accept().unwrap().0);
        stream.write_all(&encode(&newer)).unwrap();
        _ = stream.read_to_end(&mut Vec::new());
    });
    let message = club.owner.board(&link).unwrap_err().to_string();
    assert!(message.contains("runs Velodon 9.0.0") && message.ends_with("update this game"));
}

#[test]
fn junk_closes_only_its_own_connection() {
    let (club, mut random) = (Club::new(), fastrand::Rng::with_seed(1));
    for round in 0..20 {
        let junk: Vec<_> = std::iter::repeat_with(|| random.u8(128..))
            .take(300)
            .collect();
        let mut plain = TcpStream::connect(&club.link().address).unwrap();
        plain
            .write_all(&[&[0x16][..round % 2], &junk].concat())
            .unwrap();
        _ = plain.read_to_end(&mut Vec::new());
        let length = [300, MAX_MESSAGE_BYTES as u32 + 1][round % 2];
        let mut raw = club.member("Eve");
        raw.0
            .write_all(&[&length.to_le_bytes()[..], &junk].concat())
            .unwrap();
        assert_eq!(raw.next(), Some(ToClient::Closed(Refusal::Malformed)));
    }
    let mut visit = Visit::as_member(&club.owner.home, club.link(), "Owner").unwrap();
    let mut chart = chart_text(&CHART).unwrap();
    for replay in [vec![1; 500], vec![1; MAX_REPLAY_BYTES + 1]] {
        assert!(matches!(
            refusal(visit.submit(&chart, &replay)),
            Refusal::BadReplay(_)
        ));
    }
    let (id, bytes) = (chart.id(), replay(1).write());
    chart.bytes.extend(b"\n");
    assert!(matches!(
        refusal(visit.submit(&chart, &bytes)),
        Refusal::BadChart(_)
    ));

    // An easier chart under the real one's SHA-256.
    let mut raw = club.member("Eve");
    let easier = crate::kit::load(&crate::support::project("maps/tutorial/tutorial.osu"));
    raw.send(&ToServer::Request(Request::Submit {
        chart: id,
        text: Some(chart_text(&easier).unwrap()),
        replay: bytes,
    }));
    assert!(matches!(raw.reply(), Some(Err(Refusal::BadChart(_)))));
    club.assert_serves_others();
}

#[test]
fn a_flood_of_connections_and_messages_from_the_same_address_keeps_nobody_out() {
    let club = Club::new();
    let new = Destination::New("Room".into());
    let (home, link) = (&club.owner.home, club.link().clone());
    let mut seat = Seat::inside(RoomClient::enter(home, "Owner", link, new, Role::Player));
    let mut flooder = club.member("Eve");
    _ = flooder
        .0
        .write_all(&encode(&ToServer::Request(Request::Rooms)).repeat(5000));
    let silent: Vec<_> = (0..8).map(|_| club.member("Mallory")).collect();
    let idle: Vec<_> = (0..100)
        .map(|_| TcpStream::connect(&club.link().address))
        .collect();
    club.assert_serves_others();
    seat.room.pick(CHART.clone(), Rules::Stable, 1.0);
    assert_eq!(next_event!(seat, Picked).number, 1);
    drop((silent, idle));
}

#[test]
fn a_watcher_who_stops_reading_is_dropped_and_holds_up_nobody() {
    let (club, ann) = (Club::new(), Computer::of("Ann"));
    let mut player = club.member("Bob");
    let new = Destination::New("Room".into());
    let mut host = Seat::inside(RoomClient::enter(
        &ann.home,
        "Ann",
        club.link().clone(),
        new,
        Role::Watcher,
    ));
    let room = Destination::Room(host.room.state().unwrap().id);
    host.room.pick(CHART.clone(), Rules::Stable, 1.0);
    let (pick, readiness) = (
        next_event!(host, Picked).number,
        Readiness::Ready(Mods::NONE),
    );
    player.send(&ToServer::Enter(room.clone(), Role::Player));
    player.send(&ToServer::Act(Box::new(Action::SetReadiness {
        pick,
        readiness,
    })));
    assert_eq!(
        [player.reply(), player.reply()],
        [(); 2].map(|()| Some(Ok(Reply::Done)))
    );
    host.room.act(Action::Start);
    let round = next_event!(host, RoundStarted).number;
    let mut send = |from: u32, count| {
        let change = |at: u32| KeyChange {
            ms: (at << 12) as i32,
            held: at as u8 & 1,
        };
        let changes = (from..from + count).map(change).collect();
        player.send(&ToServer::Presses(Presses {
            round,
            from,
            changes,
            until_ms: from as i32,
        }));
    };
    (0..12).for_each(|stretch| send(stretch * 8000, 8000));
    host.until("the presses", |room| {
        (room.take_presses(0).1.ms() == 88_000.0).then_some(())
    });

    // Each time it enters, it is sent the whole round.
    let mut deaf = club.member("Eve");
    (0..40).for_each(|_| deaf.send(&ToServer::Enter(room.clone(), Role::Watcher)));
    host.sees("Eve dropped", |state| {
        state.people.get(2).is_some_and(|eve| eve.is_away)
    });
    send(96_000, 1);
    host.until("the next press", |room| {
        (room.take_presses(0).1.ms() == 96_000.0).then_some(())
    });
}
