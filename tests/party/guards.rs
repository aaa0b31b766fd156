//! Bad and greedy clients are refused, and the other players notice nothing.

use std::io::{ErrorKind, Read, Write};
use std::time::{Duration, Instant};

use serde_json::json;
use velodon::maze::party::limits::{
    Allowance, CONNECTION_RATE, GUEST_RATE, JOIN_RATE, MAX_BODY_BYTES, MAX_GUEST_CONNECTIONS,
    MAX_HEAD_BYTES, MAX_SEAT_CONNECTIONS, Rate, SEAT_RATE,
};

use crate::client::{Link, Phone, Reply, post};
use crate::setting::{Host, cue, until};

/// Runs `mischief` while a player rolls to the goal. Each of that player's requests must be
/// answered on their first connection, with no frame missing.
fn beside_a_player(mischief: impl FnOnce(&Link) + Send) {
    let host = Host::open();
    let (link, mut player) = (&host.link, host.link.join("Ada"));
    player.play(0.0, 0.0);
    std::thread::scope(|scope| {
        let mischief = scope.spawn(move || mischief(link));
        let (mut scored, mut newest) = (false, None);
        until(|| {
            let update = player.play(0.5, 0.0);
            for frame in update["frames"].as_array().unwrap() {
                let tick = frame["tick"].as_u64().unwrap();
                assert!(newest.replace(tick).is_none_or(|before| tick == before + 2));
            }
            scored |= cue(&update, "goal").is_some();
            scored && mischief.is_finished()
        });
    });
    assert!(host.party.is_running());
}

fn get(link: &Link, path: &str) -> Reply {
    let request = format!("GET {path} HTTP/1.1\r\nhost: party\r\n\r\n");
    link.connect().exchange(request.as_bytes()).unwrap()
}

fn status_of(link: &Link, request: &str) -> u16 {
    link.connect().exchange(request.as_bytes()).unwrap().status
}

#[test]
fn joining_needs_the_token_and_steering_the_seats_secret() {
    beside_a_player(|link| {
        let nearly = format!("{}!", &link.token[1..]);
        for wrong in ["", "x", &link.token[..15], &nearly, &link.token.repeat(2)] {
            let body = json!({ "token": wrong, "secret": wrong, "sequence": 1, "x": 1, "y": 0, "ready": true });
            for what in ["door", "join", "play", "ready", "leave"] {
                assert_eq!(
                    link.connect().ask(what, &body).status,
                    403,
                    "{what} {wrong}"
                );
            }
        }
        let with_token = json!({ "secret": link.token, "sequence": 1, "x": 1, "y": 0 });
        assert_eq!(link.connect().ask("play", &with_token).status, 403);
        assert_eq!(get(link, &format!("/{nearly}")).status, 403);
        assert!(!get(link, "/").body.contains(&link.token));
    });
}

#[test]
fn the_page_is_served_with_a_policy_that_forbids_outside_requests() {
    let host = Host::open();
    let page = get(&host.link, &format!("/{}", host.link.token.to_uppercase()));
    assert_eq!(page.status, 200);
    assert!(
        page.head
            .contains("content-security-policy: default-src 'self';")
    );
    assert!(!page.head.contains("strict-transport-security"));
    assert!(
        get(&host.link, "/page/main.js")
            .head
            .contains("content-type: text/javascript")
    );
    for missing in [
        "/page/none.js",
        "/page/..%2fmod.rs",
        "/page/../../Cargo.toml",
    ] {
        assert_eq!(get(&host.link, missing).status, 404);
    }
}

#[test]
fn malformed_bodies_and_impossible_numbers_are_refused() {
    beside_a_player(|link| {
        let secret = link.join("Ben").secret;
        let numbers = [
            "NaN", "Infinity", "1e999", "-1e999", "null", "\"0\"", "1.01", "[0]",
        ];
        let tilts =
            numbers.map(|x| format!(r#"{{"secret":"{secret}","sequence":1,"x":{x},"y":0}}"#));
        let shapes = ["", "{", "null", "[]", "{}", &"[".repeat(MAX_BODY_BYTES)].map(String::from);
        for body in tilts.iter().chain(&shapes) {
            assert_eq!(status_of(link, &post("play", body)), 400, "{body}");
        }
        assert_eq!(status_of(link, "not http at all\r\n\r\n"), 400);
    });
}

#[test]
fn oversized_bodies_and_headers_are_refused_unread() {
    beside_a_player(|link| {
        let (start, large) = (
            "POST /api/join HTTP/1.1\r\n",
            " ".repeat(MAX_BODY_BYTES + 1),
        );
        assert_eq!(status_of(link, &post("join", &large)), 413);
        assert_eq!(
            status_of(link, &format!("{start}content-length: 9999999999\r\n\r\n")),
            413
        );
        let chunk = format!("{:x}\r\n{large}\r\n", large.len());
        assert_eq!(
            status_of(
                link,
                &format!("{start}transfer-encoding: chunked\r\n\r\n{chunk}")
            ),
            413
        );
        let header = format!("{start}x: {}", "y".repeat(2 * MAX_HEAD_BYTES));
        match link.connect().exchange(header.as_bytes()) {
            Ok(reply) => assert_eq!(reply.status, 431),
            Err(error) => assert_ne!(error.kind(), ErrorKind::WouldBlock),
        }
    });
}

#[test]
fn a_seat_that_floods_is_held_to_its_rate() {
    beside_a_player(|link| {
        let (began, mut flooder) = (Instant::now(), link.join("Ben"));
        let request = post("play", &flooder.request(0.0, 0.0).to_string());
        let mut statuses = Vec::new();
        while !statuses.contains(&429) && statuses.len() < 20_000 {
            flooder
                .connection
                .0
                .get_mut()
                .write_all(request.repeat(20).as_bytes())
                .unwrap();
            statuses.extend((0..20).map(|_| flooder.connection.reply().unwrap().status));
        }
        let served = statuses.iter().filter(|&&status| status == 200).count() as f32;
        assert!(served <= SEAT_RATE.burst + SEAT_RATE.per_second * began.elapsed().as_secs_f32());
    });
}

#[test]
fn guessing_tokens_and_churning_seats_are_held_to_their_rates() {
    beside_a_player(|link| {
        let (began, mut guest) = (Instant::now(), link.connect());
        for guess in 0..45 {
            assert_eq!(
                guest
                    .ask("join", &json!({ "token": guess.to_string() }))
                    .status,
                403
            );
        }
        assert!(GUEST_RATE.burst + GUEST_RATE.per_second * began.elapsed().as_secs_f32() >= 44.0);

        let (began, mut seated) = (Instant::now(), 0.0);
        for _ in 0..60 {
            let mut guest = link.connect();
            if let Some(secret) = guest
                .ask("join", &json!({ "token": link.token }))
                .json()
                .get("secret")
            {
                guest.ask("leave", &json!({ "secret": secret }));
                seated += 1.0;
            }
        }
        assert!(seated <= JOIN_RATE.burst + JOIN_RATE.per_second * began.elapsed().as_secs_f32());
    });
}

#[test]
fn a_flood_of_silent_connections_costs_only_its_own_and_keeps_nobody_out() {
    beside_a_player(|link| {
        let mut silent: Vec<_> = (0..MAX_GUEST_CONNECTIONS + 20)
            .map(|_| link.dial())
            .collect();
        link.join("Cy").play(0.0, 0.0);
        let mut closed = 0;
        for socket in &mut silent {
            socket.set_nonblocking(true).unwrap();
            closed += usize::from(socket.read(&mut [0]).is_ok());
        }
        assert!(closed >= 20, "{closed}");
    });
}

#[test]
fn a_flood_of_new_connections_is_held_to_its_rate() {
    beside_a_player(|link| {
        let is_served = |_: &usize| {
            let (mut socket, mut reply) = (link.dial(), [0]);
            let sent = socket.write_all(b"GET / HTTP/1.1\r\n\r\n");
            sent.and_then(|()| socket.read_exact(&mut reply)).is_ok()
        };
        let began = Instant::now();
        let served = (0..1000).filter(is_served).count() as f32;
        let Rate { per_second, burst } = CONNECTION_RATE;
        assert!(served > 0.0 && served <= burst + per_second * began.elapsed().as_secs_f32());
    });
}

#[test]
fn one_seat_cannot_hoard_connections() {
    beside_a_player(|link| {
        let secret = link.join("Ben").secret;
        let mut pages = Vec::new();
        for _ in 0..=MAX_SEAT_CONNECTIONS {
            pages.push(Phone::new(link.connect(), &secret));
            pages.last_mut().unwrap().play(0.0, 0.0);
        }
        let request = post("play", &pages[0].request(0.0, 0.0).to_string());
        assert!(pages[0].connection.exchange(request.as_bytes()).is_err());
    });
}

#[test]
fn clients_that_never_read_or_never_finish_are_dropped() {
    beside_a_player(|link| {
        let mut stalled = link.connect();
        stalled
            .0
            .get_mut()
            .write_all(b"POST /api/play HTTP/1.1\r\ncontent-length: 9\r\n\r\n{")
            .unwrap();
        let mut deaf = link.join("Ben");
        // Each of these asks for the seat's whole record, so the socket's buffers soon fill.
        let mut request = deaf.request(0.0, 0.0);
        request["tick"] = json!(1);
        let request = post("play", &request.to_string());
        let dropped = (0..5000).any(|_| {
            std::thread::sleep(Duration::from_millis(9));
            deaf.connection
                .0
                .get_mut()
                .write_all(request.as_bytes())
                .is_err()
        });
        assert!(dropped);
        assert_ne!(stalled.reply().err().unwrap().kind(), ErrorKind::WouldBlock);
    });
}

#[test]
fn an_allowance_gives_its_burst_at_once_and_then_its_rate() {
    let now = Instant::now();
    let mut allowance = Allowance::new(SEAT_RATE, now);
    let mut turns = |at| (0..1000).filter(|_| allowance.take(at)).count();
    assert_eq!(turns(now), 60);
    assert_eq!(turns(now + Duration::from_millis(100)), 12);
    assert_eq!(turns(now + Duration::from_secs(100)), 60);
}
