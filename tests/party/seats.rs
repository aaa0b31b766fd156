//! Joining, steering, and keeping a seat.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Instant;

use serde_json::json;
use velodon::maze::party::limits::LEVEL_AFTER;
use velodon::maze::party::{ADVICE_AFTER, COLOURS};
use velodon::maze::physics::Tilt;
use velodon::maze::ring::{Phase, SEATS};

use crate::client::Phone;
use crate::setting::{Host, cue, ready_until, seat, tilt_until_cue, until};

#[test]
fn a_phone_steers_to_its_goal_and_the_next_phone_gets_the_ball() {
    let host = Host::open();
    let (mut ada, mut ben) = (host.link.join("Ada"), host.link.join("Ben"));
    let (mut goal, mut gift) = (None, None);
    until(|| {
        goal = goal.take().or(cue(&ada.play(0.5, 0.0), "goal"));
        gift = cue(&ben.play(0.0, 0.0), "gift");
        gift.is_some()
    });
    assert_eq!(
        (&goal.unwrap()["to"], &gift.unwrap()["from"]),
        (&json!(1), &json!(0))
    );
    assert_eq!(ben.frame["balls"].as_array().unwrap().len(), 2);
    assert_eq!(ben.roster["players"][0]["goals"], 1);
}

#[test]
fn a_phone_gets_every_frame_once_and_its_maze_before_it_needs_it() {
    let host = Host::open();
    let mut phone = host.link.join("Ada");
    let (mut ticks, mut mazes) = (Vec::new(), Vec::new());
    until(|| {
        let update = phone.play(0.5, 0.0);
        mazes.extend(
            update["mazes"]
                .as_array()
                .into_iter()
                .flatten()
                .map(|maze| maze["id"].clone()),
        );
        for frame in update["frames"].as_array().unwrap() {
            assert!(mazes.contains(&frame["maze"]));
            ticks.push(frame["tick"].as_u64().unwrap());
        }
        mazes.len() == 2
    });
    assert!(ticks.windows(2).all(|pair| pair[1] == pair[0] + 2));
}

#[test]
fn an_impact_reaches_the_phone_with_its_strength() {
    let host = Host::open();
    let bump = tilt_until_cue(&mut host.link.join("Ada"), 0.0, 0.6, "bump");
    assert!((0.0..=1.0).contains(&bump["strength"].as_f64().unwrap()));
}

#[test]
fn a_silent_phones_board_levels_out_and_its_seat_waits_for_it() {
    let mut host = Host::open();
    let mut phone = host.link.join("Ada");
    until(|| {
        phone.play(0.0, 1.0);
        host.snapshot().boards[0].tilt == Tilt::new(0.0, Tilt::FULL)
    });
    until(|| host.snapshot().boards[0].tilt == Tilt::LEVEL);
    until(|| host.snapshot().ring.players[0].away);
    let mut reloaded = Phone::new(host.link.connect(), &phone.secret);
    until(|| {
        reloaded.play(0.0, -0.25);
        host.snapshot().boards[0].tilt == Tilt::new(0.0, -0.25)
    });
    until(|| host.snapshot().ring.players[0].is_playing());
    assert_eq!(host.names(), ["Ada"]);
}

#[test]
fn a_tilt_that_was_overtaken_is_dropped() {
    let mut host = Host::open();
    let mut phone = host.link.join("Ada");
    // An attempt counts only if this machine was quick enough for the phone not to seem silent.
    until(|| {
        let (early, began) = (phone.request(0.0, -0.5), Instant::now());
        phone.play(0.0, 0.25);
        phone.connection.ask("play", &early);
        let ticks = host.party.look().0.counters.ticks;
        until(|| host.party.look().0.counters.ticks > ticks + 2);
        let tilt = host.snapshot().boards[0].tilt;
        let counts = began.elapsed() < LEVEL_AFTER;
        assert!(!counts || tilt == Tilt::new(0.0, 0.25));
        counts
    });
}

#[test]
fn a_phone_that_scans_again_gets_its_seat_back_under_the_same_name_only() {
    let mut host = Host::open();
    let mut old = host.link.join("Ada");
    std::thread::sleep(LEVEL_AFTER);
    let join = |name| json!({ "token": host.link.token, "name": name, "previous": old.secret });
    assert_eq!(
        host.link.connect().ask("join", &join("Ben")).json()["seat"],
        1
    );
    assert_eq!(
        host.link.connect().ask("join", &join("Ada")).json()["seat"],
        0
    );
    let request = old.request(0.0, 0.0);
    assert_eq!(
        old.connection.ask("play", &request).json()["error"],
        "no_seat"
    );
    assert_eq!(host.names(), ["Ada", "Ben"]);
}

#[test]
fn the_seventeenth_player_is_told_that_the_room_is_full_until_one_leaves() {
    let mut host = Host::open();
    let mut phones: Vec<_> = (0..SEATS).map(|_| host.link.join("Ada")).collect();
    let members = &host.party.notice().members;
    assert!(members.iter().map(|member| member.colour).eq(COLOURS));
    let refused = host
        .link
        .connect()
        .ask("join", &json!({ "token": host.link.token }));
    assert_eq!(
        (refused.status, &refused.json()["error"]),
        (409, &json!("full"))
    );
    let leave = json!({ "secret": phones[3].secret });
    assert_eq!(host.link.connect().ask("leave", &leave).status, 200);
    phones[3] = host.link.join("Late");
    assert_eq!(phones[3].play(0.0, 0.0)["seat"], 3);
}

#[test]
fn names_are_one_short_line_of_text_and_differ() {
    let mut host = Host::open();
    let long = "あいうえおかきくけこさしすせそたちつてと";
    for name in [
        "<b>A</b>",
        " a\r\n\tb ",
        "\u{1b}[2J\u{202e}c",
        "",
        " ",
        long,
        long,
    ] {
        host.link.join(name);
    }
    let cut = [
        "あいうえおかきくけこさしすせそた",
        "あいうえおかきくけこさしすせ 2",
    ];
    assert_eq!(
        host.names(),
        [
            "<b>A</b>", "a b", "[2Jc", "Player", "Player 2", cut[0], cut[1]
        ]
    );
}

#[test]
fn a_removed_player_loses_the_seat_and_the_link_while_the_others_play_on() {
    let mut host = Host::open();
    let (mut ada, mut ben) = (host.link.join("Ada"), host.link.join("Ben"));
    host.party.remove(seat(0));
    until(|| host.names() == ["Ben"]);
    let request = ada.request(0.0, 0.0);
    assert_eq!(
        host.link.connect().ask("play", &request).json()["error"],
        "no_seat"
    );
    let again = host
        .link
        .connect()
        .ask("join", &json!({ "token": host.link.token }));
    assert_eq!(again.json()["error"], "wrong_token");
    tilt_until_cue(&mut ben, 0.5, 0.0, "goal");
    crate::client::Link::new(&host.party.notice().invitation.url, host.home.path()).join("Cy");
}

#[test]
fn phones_begin_a_round_by_being_ready() {
    let mut host = Host::open();
    let mut phone = host.link.join("Ada");
    ready_until(&mut phone, "round");
    assert_eq!(host.snapshot().ring.phase, Phase::Round);
    assert!(phone.play(0.0, 0.0)["left_ms"].as_u64().unwrap() <= 180_000);
}

#[test]
fn the_hosts_own_controller_takes_a_seat_in_the_same_ring() {
    let mut host = Host::open();
    host.party.join_local(7, "Arrows");
    until(|| host.party.notice().local_seat(7) == Some(seat(0)));
    let mut phone = host.link.join("Ada");
    phone.play(0.0, 0.0);
    host.party.steer_local([Tilt::new(0.5, 0.0); SEATS]);
    assert_eq!(tilt_until_cue(&mut phone, 0.0, 0.0, "gift")["from"], 0);
    assert_eq!(host.snapshot().ring.players[1].goals, 0);
}

#[test]
fn the_port_closes_with_the_party() {
    let Host { party, link, .. } = Host::open();
    let mut phone = link.join("Ada");
    drop(party);
    assert!(phone.connection.reply().is_err());
    // A child process of another test holds a copy of the socket between its fork and its exec.
    until(|| TcpStream::connect(link.address).is_err());
}

#[cfg(target_os = "linux")]
#[test]
fn the_host_can_move_the_party_to_another_address() {
    let mut host = Host::open();
    host.party.listen_on([127, 0, 0, 2].into());
    until(|| {
        host.party
            .notice()
            .invitation
            .url
            .starts_with("https://127.0.0.2:")
    });
    crate::client::Link::new(&host.party.notice().invitation.url, host.home.path()).join("Ada");
    until(|| TcpStream::connect(host.link.address).is_err());
}

#[test]
fn the_network_is_explained_after_thirty_seconds_unless_someone_has_connected() {
    let before = Instant::now();
    let mut host = Host::open();
    let later = Instant::now() + ADVICE_AFTER;
    assert!(!host.party.notice().seems_blocked(before + ADVICE_AFTER / 2));
    assert!(host.party.notice().seems_blocked(later));
    let _visitor = host.link.dial();
    until(|| !host.party.notice().seems_blocked(later));
}

#[test]
fn a_link_typed_without_https_is_redirected() {
    let host = Host::open();
    let (mut socket, mut reply) = (host.link.dial(), String::new());
    let (address, token) = (host.link.address, &host.link.token);
    write!(socket, "GET /{token} HTTP/1.1\r\nhost: party\r\n\r\n").unwrap();
    socket.read_to_string(&mut reply).unwrap();
    assert!(
        reply.contains(&format!("location: https://{address}/{token}\r\n")),
        "{reply}"
    );
}
