//! `tests/inputs/club-1.db`: a club as the first version of its tables holds it, without its key.
//! It is never rewritten. The browser tests serve it too.

use std::path::Path;

use velodon::club::client::{RoomClient, Visit};
use velodon::club::protocol::{Destination, Role};
use velodon::club::store::Owner;
use velodon::taiko::rules::Rules;

use crate::kit::{CHART, Computer, Seat, next_event, players, refusal, replay, with_mods};
use crate::rooms::{Drummer, start};
use crate::support::{project, wait_for};

const MARKUP: &str = "<img src=x onerror=alert(1)>";

fn record(file: &Path) {
    let names = [
        "Ann",
        MARKUP,
        "たいこの達人",
        "Wolfeschlegelsteinhausenberger",
        "مريم",
    ];
    let (owner, members) = (Computer::of("Owner"), names.map(Computer::of));
    let server = owner.serve();
    let (link, mut lazer) = (server.link(), replay(9));
    lazer.rules = Rules::Lazer;
    members[0].submit(link, &lazer).unwrap();
    for ((seed, member), mods) in (1..).zip(&members).zip(["HD", "", "HD,DT", "", "NF"]) {
        member.submit(link, &with_mods(replay(seed), mods)).unwrap();
    }
    let enter = |who: &Computer, room| {
        Seat::inside(RoomClient::enter(
            &who.home,
            &who.name,
            link.clone(),
            room,
            Role::Player,
        ))
    };
    let mut host = enter(&members[0], Destination::New("Friday night".into()));
    let mut guest = enter(
        &members[1],
        Destination::Room(host.room.state().unwrap().id),
    );
    start(&mut [&mut host, &mut guest]);
    Drummer::new(1).finish(&mut host);
    Drummer::new(2).finish(&mut guest);
    next_event!(host, RoundOver);
    wait_for("the match", || {
        Owner::of(&owner.home).unwrap().back_up(file).unwrap();
        let copy = rusqlite::Connection::open(file).unwrap();
        copy.execute_batch("DELETE FROM settings; PRAGMA page_size = 512; VACUUM")
            .unwrap();
        copy.query_row("SELECT 1 FROM matches", [], |_| Ok(())).ok()
    });
}

#[test]
fn a_club_from_the_first_version_opens_whole() {
    let (file, owner) = (project("tests/inputs/club-1.db"), Computer::of("Owner"));
    if !file.exists() {
        record(&file);
    }
    std::fs::copy(file, owner.path().join("club.db")).unwrap();
    let server = owner.serve();
    let board = owner.board(server.link()).unwrap();
    assert!(board.len() == 5 && players(&board).contains(&MARKUP));
    let mut visit = Visit::reading(&owner.home, server.link()).unwrap();
    for entry in board {
        let mut replay = visit.replay(entry.id).unwrap();
        let judged = replay.play(CHART.chart.clone()).unwrap().finish();
        assert_eq!(judged.score, entry.summary.score);
        // Under rules whose board is empty, only the stored marks can find the original.
        replay.rules = Rules::Arcade;
        let copy = refusal(owner.submit(server.link(), &replay));
        assert!(copy.to_string().ends_with(&entry.player));
    }
}
