//! `velodon club`.

use std::process::Command;

use serde_json::Value;
use velodon::club::Link;
use velodon::club::client::RoomClient;
use velodon::club::protocol::{Destination, Refusal, Role};

use crate::kit::{Computer, Seat, Served, chart_path, players, refusal, replay, with_mods};
use crate::support::{json_of, velodon};

fn club(computer: &Computer, words: &[&str]) -> Command {
    let mut command = velodon(computer.path());
    command.arg("club").args(words);
    command
}

fn submit(computer: &Computer, link: &Link, seed: u64, mods: &str) -> Command {
    let file = computer.path().join("play.osr");
    std::fs::write(&file, with_mods(replay(seed), mods).write()).unwrap();
    let mut command = club(computer, &["submit", &link.to_string()]);
    command.arg(chart_path()).arg(file);
    command
}

#[track_caller]
fn complaint(command: &mut Command) -> String {
    let output = command.arg("--json").output().unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn submit_prints_what_judge_does_and_board_lists_it() {
    let [owner, ann] = ["Owner", "<b>Ann</b>"].map(Computer::of);
    let served = Served::from(owner.path());
    let submitted = json_of(&mut submit(&ann, &served.link, 1, "HD"));
    let mut judge = velodon(ann.path());
    let judged = json_of(
        judge
            .arg("judge")
            .arg(chart_path())
            .arg(ann.path().join("play.osr")),
    );
    for (key, value) in judged.as_object().unwrap() {
        assert!(submitted[key] == *value || key == "player", "{key}");
    }
    assert_eq!(
        (&submitted["player"], &submitted["ranked"]),
        (&"<b>Ann</b>".into(), &true.into())
    );
    assert_eq!(
        json_of(&mut submit(&ann, &served.link, 2, "RX"))["ranked"],
        false
    );
    assert!(complaint(&mut submit(&ann, &served.link, 3, "AT")).contains("autoplay"));

    let url = served.link.to_string();
    let board =
        |more: &[&str]| json_of(club(&owner, &["board", &url]).arg(chart_path()).args(more));
    let all = board(&[]);
    assert_eq!(
        (&all[0]["player"], &all[0]["score"]),
        (&submitted["player"], &judged["score"])
    );
    assert_eq!((all[1].is_null(), board(&["--mods", "hd"])), (true, all));
    assert_eq!(board(&["--mods", "NM"]), Value::Array(vec![]));
    let mut other_rules = club(&owner, &["board", &url, "--rules", "lazer"]);
    let text = String::from_utf8(other_rules.arg(chart_path()).output().unwrap().stdout).unwrap();
    assert!(text.ends_with("No scores yet. There are some with --rules stable.\n"));
    let cut_short = complaint(club(&ann, &["board", &url[..url.len() - 1]]).arg(chart_path()));
    assert!(cut_short.contains("not a whole invitation"));
}

#[test]
fn a_play_that_finds_the_club_away_goes_with_the_next() {
    let [owner, ann] = ["Owner", "Ann"].map(Computer::of);
    let link = Served::from(owner.path()).link.clone();
    assert!(complaint(&mut submit(&ann, &link, 1, "")).contains("waits on disk"));
    let served = Served::from(owner.path());
    json_of(&mut submit(&ann, &served.link, 2, ""));
    assert_eq!(json_of(&mut club(&owner, &["members"]))[0]["plays"], 2);
}

#[test]
fn a_club_whose_port_is_taken_does_not_move_to_another() {
    let owner = Computer::of("Owner");
    let served = Served::from(owner.path());
    let second = complaint(&mut club(&owner, &["serve", "--bind", "127.0.0.1"]));
    assert!(second.contains(&format!("cannot listen on {}", served.link.address)));
    assert_eq!(
        json_of(&mut club(&owner, &["invitation"]))["url"],
        served.link.to_string()
    );
}

#[test]
fn the_owner_removes_renews_and_backs_up_while_it_runs() {
    let [owner, ann, bob, cat, heir] = ["Owner", "Ann", "Bob", "Cat", "Heir"].map(Computer::of);
    assert!(complaint(&mut club(&owner, &["members"])).contains("club serve"));
    let served = Served::from(owner.path());
    let link = &served.link;
    let id = ann.submit(link, &replay(1)).unwrap().entry.id.to_string();
    bob.submit(link, &replay(2)).unwrap();
    let backup = heir.path().join("club.db");
    json_of(club(&owner, &["backup"]).arg(&backup));
    assert!(
        complaint(club(&owner, &["backup"]).arg(owner.path().join("club.db"))).contains("club.db")
    );

    json_of(&mut club(&owner, &["remove-score", &id]));
    assert_eq!(refusal(ann.submit(link, &replay(1))), Refusal::NoSuchScore);
    assert_eq!(players(&ann.board(link).unwrap()), ["Bob"]);
    let new = Destination::New("Room".into());
    let mut seat = Seat::inside(RoomClient::enter(
        &bob.home,
        "Bob",
        link.clone(),
        new,
        Role::Player,
    ));
    json_of(&mut club(&owner, &["remove-member", "bob"]));
    assert!(seat.closed().contains("removed you from the club"));
    assert_eq!(refusal(bob.board(link)), Refusal::RemovedFromClub);
    assert!(complaint(&mut club(&owner, &["remove-member", "bob"])).contains("no member"));

    let renewed = json_of(&mut club(&owner, &["invitation", "--renew"]));
    let renewed: Link = renewed["url"].as_str().unwrap().parse().unwrap();
    assert_eq!(refusal(cat.board(link)), Refusal::WrongInvitation);
    assert_eq!(refusal(bob.board(link)), Refusal::WrongInvitation);
    assert_eq!(
        (cat.board(&renewed).unwrap(), ann.board(link).unwrap()),
        (vec![], vec![])
    );

    let restored = Served::from(heir.path());
    assert_eq!(
        (&restored.link.secret, restored.link.fingerprint),
        (&link.secret, link.fingerprint)
    );
    assert_eq!(ann.board(&restored.link).unwrap().len(), 2);
    #[cfg(unix)]
    for file in [
        backup,
        owner.path().join("club.db"),
        ann.path().join("joined-clubs.db"),
    ] {
        let mode = std::os::unix::fs::MetadataExt::mode(&file.metadata().unwrap());
        assert_eq!(mode & 0o077, 0, "{file:?}");
    }
}
