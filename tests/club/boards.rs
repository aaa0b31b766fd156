//! A club's members, scores and boards, and the outbox.

use velodon::club::client::{ClubEvent, Clubs, Outcome, Visit, chart_text};
use velodon::club::protocol::Refusal;
use velodon::club::store::Owner;
use velodon::store::songs::Song;
use velodon::taiko::replay::Replay;
use velodon::taiko::rules::Rules;

use crate::kit::{CHART, Computer, play, players, refusal, replay, with_mods};
use crate::players::{Flaw, Player};
use crate::support::wait_for;

#[test]
fn a_board_has_each_members_best_and_a_filter_by_mods() {
    let [owner, ann, bob] = ["Owner", "Ann", "Bob"].map(Computer::of);
    let server = owner.serve();
    let link = server.link();
    let score = |who: &Computer, seed, mods| {
        let receipt = who.submit(link, &with_mods(replay(seed), mods)).unwrap();
        (who.name.clone(), receipt.entry.summary.score)
    };
    let halved = score(&ann, 1, "NF");
    let (anns, bobs) = (score(&ann, 2, "HD"), score(&bob, 3, ""));
    score(&bob, 4, "DA,OD=0");
    let mut lazer = replay(5);
    lazer.rules = Rules::Lazer;
    let lazer = bob.submit(link, &lazer).unwrap().entry;

    let mut visit = Visit::reading(&owner.home, link).unwrap();
    let mut board = |mods: Option<&str>| -> Vec<_> {
        let board = visit.board(
            &CHART,
            Rules::Stable,
            mods.map(|mods| mods.parse().unwrap()),
        );
        let line = |entry: velodon::club::protocol::Entry| (entry.player, entry.summary.score);
        board.unwrap().into_iter().map(line).collect()
    };
    let mut best = [anns, bobs.clone()];
    best.sort_by_key(|(_, score)| std::cmp::Reverse(*score));
    assert_eq!(board(None), best);
    assert_eq!(board(Some("NF")), [halved]);
    assert_eq!(board(Some("NM")), [bobs]);
    assert_eq!(board(Some("DA,OD=0")), []);
    assert_eq!(
        visit.board(&CHART, Rules::Lazer, None).unwrap()[0].id,
        lazer.id
    );
    let members = Owner::of(&owner.home).unwrap().members().unwrap();
    assert_eq!(members.len(), 2, "reading makes no member");
}

#[test]
fn each_course_of_a_tja_file_has_its_own_board() {
    let ann = Computer::of("Ann");
    let (server, file) = (ann.serve(), ann.path().join("song.tja"));
    let course = |name| format!("COURSE:{name}\n#START\n{}#END\n", "1212,\n".repeat(9));
    std::fs::write(
        &file,
        format!("BPM:120\n{}{}", course("Easy"), course("Oni")),
    )
    .unwrap();
    let courses = Song::open(&file).unwrap().charts().unwrap().playable;
    let play = Player::new(Flaw::None, 1).play(&courses[1].chart, Rules::Arcade);
    let mut visit = Visit::as_member(&ann.home, server.link(), "Ann").unwrap();
    let bytes = Replay::of(&play, "Ann", 0).write();
    let wrong = visit.submit(&chart_text(&courses[0]).unwrap(), &bytes);
    assert!(matches!(refusal(wrong), Refusal::BadReplay(_)));
    visit
        .submit(&chart_text(&courses[1]).unwrap(), &bytes)
        .unwrap();
    let count = |course| visit.board(course, Rules::Arcade, None).unwrap().len();
    assert_eq!(courses.iter().map(count).collect::<Vec<_>>(), [0, 1]);
}

#[test]
fn an_entrys_replay_can_be_watched_but_not_sent_as_ones_own() {
    let [owner, ann, bob] = ["Owner", "Ann", "Bob"].map(Computer::of);
    let server = owner.serve();
    let (link, mut forged) = (server.link(), replay(1));
    forged.header.score = 99_999_999;
    let id = ann.submit(link, &forged).unwrap().entry.id;
    assert_eq!(ann.submit(link, &replay(1)).unwrap().entry.id, id);

    let mut fetched = Visit::reading(&bob.home, link).unwrap().replay(id).unwrap();
    assert_eq!(
        (&*fetched.player, fetched.header),
        ("Ann", replay(1).header)
    );
    let watched = fetched.play(CHART.chart.clone()).unwrap().finish();
    assert_eq!(watched, play(1).summary());
    (fetched.player, fetched.rules) = ("Bob".into(), Rules::Lazer);
    fetched
        .frames
        .iter_mut()
        .for_each(|frame| frame.time += 4.0);
    assert_eq!(
        refusal(bob.submit(link, &fetched)),
        Refusal::Copy("Ann".into())
    );
    assert_eq!(players(&bob.board(link).unwrap()), ["Ann"]);
}

#[test]
fn nobody_can_take_a_members_name_or_one_that_looks_like_it() {
    let [owner, ann] = ["Owner", "Ann"].map(Computer::of);
    let server = owner.serve();
    ann.submit(server.link(), &replay(1)).unwrap();
    for name in ["Ann", " aNN ", "A\u{200b}nn", "\u{ff21}nn"] {
        let visit = Visit::as_member(&owner.home, server.link(), name);
        assert!(matches!(refusal(visit), Refusal::NameTaken(_)), "{name}");
    }
}

#[test]
fn plays_wait_on_disk_while_the_club_is_away_and_go_only_where_chosen() {
    let [owner, other, ann] = ["Owner", "Other", "Ann"].map(Computer::of);
    let (server, unchosen) = (owner.serve(), other.serve());
    let link = server.link().clone();
    drop(Clubs::open(&ann.home));
    assert_eq!(
        ann.path().read_dir().unwrap().count(),
        1,
        "only the settings"
    );
    let mut clubs = Clubs::open(&ann.home);
    clubs.join(link.clone(), "Ann");
    clubs.join(unchosen.link().clone(), "Ann");
    wait_for("both clubs", || {
        clubs.poll();
        (clubs.joined().len() == 2).then_some(())
    });
    clubs.set_sends_plays(unchosen.link().fingerprint, false);
    drop(server);
    clubs.submit(&CHART, with_mods(replay(1), "AT"), "Ann");
    clubs.submit(&CHART, replay(2), "Ann");
    wait_for("the outbox", || {
        let is_waiting = |event: &_| matches!(event, ClubEvent::Sent(_, Outcome::Waiting(_)));
        clubs.poll().iter().any(is_waiting).then_some(())
    });
    drop(clubs);

    let server = owner.serve();
    assert_eq!(*server.link(), link);
    let mut clubs = Clubs::open(&ann.home);
    wait_for("the board", || ann.board(&link).unwrap().pop());
    wait_for("an empty outbox", || {
        clubs.poll();
        let waiting: Vec<_> = clubs.joined().iter().map(|club| club.waiting).collect();
        (waiting == [0, 0]).then_some(())
    });
    assert_eq!(
        ann.board(&link).unwrap()[0].summary.score,
        play(2).summary().score
    );
    assert_eq!(ann.board(unchosen.link()).unwrap(), []);
}
