//! A room's rules, on stepped time.

use velodon::club::protocol::limits::{COUNTDOWN_MS, GRACE_MS, KEEP_PLACE_MS, OVERTIME_MS};
use velodon::club::protocol::{
    Action, Goal, KeyChange, LaneStatus, MatchChange, MemberId, Phase, Picking, PressLog, Presses,
    Readiness, Refusal, Role,
};
use velodon::club::room::{Room, Tenure};
use velodon::taiko::rules::{Mods, Summary};

use crate::exercise::pick_by;
use crate::kit::play;

const SONG_MS: f64 = 60_000.0;

/// Member 1 is the host. Each is called by their number.
fn room_of(count: MemberId) -> Room {
    let mut room = Room::new(7, "Room".into(), 1, Tenure::Passes);
    for id in 1..=count {
        room.enter(id, &id.to_string(), Role::Player, 0.0).unwrap();
    }
    room
}

fn configure(room: &mut Room, goal: Goal, best_of: u8, picking: Picking) {
    for change in [
        MatchChange::Goal(goal),
        MatchChange::BestOf(best_of),
        MatchChange::Picking(picking),
    ] {
        room.act(1, Action::Configure(change), 0.0).unwrap();
    }
}

fn ready(room: &mut Room, id: MemberId, mods: Mods) {
    let pick = room.state().pick.as_ref().unwrap().number;
    let readiness = Readiness::Ready(mods);
    (room.act(id, Action::SetReadiness { pick, readiness }, 0.0)).unwrap();
}

fn start(room: &mut Room, players: &[MemberId]) {
    room.pick(pick_by(room.state().picker), SONG_MS).unwrap();
    players.iter().for_each(|&id| ready(room, id, Mods::NONE));
    room.act(room.state().host, Action::Start, 0.0).unwrap();
}

fn finish(room: &mut Room, id: MemberId) {
    let presses = Presses {
        round: room.state().round.as_ref().unwrap().number,
        from: 0,
        changes: Vec::new(),
        until_ms: Presses::COMPLETE,
    };
    room.add_presses(id, presses).unwrap();
}

fn phase(room: &Room) -> Phase {
    room.state().round.as_ref().unwrap().phase
}

fn summary(score: u64, [great, ok, miss]: [u32; 3], passed: bool) -> Summary {
    let accuracy = (f64::from(great) + f64::from(ok) / 2.0) / f64::from(great + ok + miss);
    Summary {
        score,
        great,
        ok,
        miss,
        accuracy,
        passed,
        ..play(0).summary()
    }
}

/// Members 1, 2 and so on play a round with these results. Returns their places.
fn round(room: &mut Room, summaries: &[Summary]) -> Vec<u8> {
    let players: Vec<_> = (1..=summaries.len() as MemberId).collect();
    start(room, &players);
    players.iter().for_each(|&id| finish(room, id));
    room.conclude(summaries.into(), 0.0);
    let mut placings = room.state().results.last().unwrap().placings.clone();
    placings.sort_by_key(|placing| placing.player);
    placings.iter().map(|placing| placing.place).collect()
}

#[test]
fn eight_play_and_the_next_watch_until_the_room_is_full() {
    let mut room = room_of(40);
    assert_eq!(room.state().all(Role::Player).count(), 8);
    assert_eq!(
        room.enter(41, "41", Role::Player, 0.0),
        Err(Refusal::RoomFull)
    );
    let wants_to_play = Action::SetRole(Role::Player);
    assert_eq!(
        room.act(9, wants_to_play.clone(), 0.0),
        Err(Refusal::RoomFull)
    );
    room.drop_out(2, 0.0);
    room.act(9, wants_to_play, GRACE_MS).unwrap();
    assert!(room.state().person(2).is_none());
}

#[test]
fn each_goal_has_its_own_winner_and_failing_early_wins_nothing() {
    let plays = [
        summary(900, [80, 17, 3], true),
        summary(800, [96, 0, 4], true),
        summary(700, [60, 39, 1], true),
        summary(100, [10, 0, 0], false),
    ];
    for (goal, places) in [
        (Goal::Score, [1, 2, 3, 4]),
        (Goal::Accuracy, [2, 1, 3, 4]),
        (Goal::Misses, [2, 3, 1, 4]),
    ] {
        let mut room = room_of(4);
        configure(&mut room, goal, 1, Picking::Host);
        assert_eq!(round(&mut room, &plays), places, "{goal:?}");
    }
    assert_eq!(
        round(&mut room_of(2), &[plays[0].clone(), plays[0].clone()]),
        [1, 1]
    );
}

#[test]
fn best_of_three_ends_at_two_wins_while_the_pick_goes_round() {
    let mut room = room_of(3);
    configure(&mut room, Goal::Score, 3, Picking::GoesRound);
    let scores = |scores: [u64; 3]| scores.map(|score| summary(score, [1, 0, 0], true));
    assert_eq!(room.pick(pick_by(2), SONG_MS), Err(Refusal::NotThePicker));
    round(&mut room, &scores([1, 2, 0]));
    assert_eq!((room.state().picker, &room.state().winners), (2, &None));
    round(&mut room, &scores([1, 2, 0]));
    assert_eq!(room.state().winners, Some(vec!["2".into()]));
    assert_eq!(room.state().picker, 3);

    round(&mut room, &scores([0, 0, 1]));
    let wins: Vec<_> = room
        .state()
        .people
        .iter()
        .map(|person| person.wins)
        .collect();
    assert_eq!((wins, room.state().picker), (vec![0, 0, 1], 1));
}

#[test]
fn everyone_plays_at_the_picks_rate_and_without_unfair_mods() {
    let mut room = room_of(2);
    let mut pick = pick_by(1);
    pick.rate = f64::NAN;
    assert_eq!(room.pick(pick.clone(), SONG_MS), Err(Refusal::OutOfRange));
    pick.rate = 1.25;
    room.pick(pick, SONG_MS).unwrap();
    assert_eq!(room.act(1, Action::Start, 0.0), Err(Refusal::NobodyReady));
    ready(&mut room, 1, "HD,HT,RX".parse().unwrap());
    ready(&mut room, 2, "AT,WU".parse().unwrap());
    room.act(1, Action::Start, 0.0).unwrap();
    let lanes = &room.state().running().unwrap().lanes;
    let mods: Vec<_> = lanes.iter().map(|lane| lane.mods.to_string()).collect();
    assert_eq!(mods, ["HD,DT=1.25", "DT=1.25"]);
    assert_eq!(room.pick(pick_by(1), SONG_MS), Err(Refusal::Playing));
}

#[test]
fn one_who_drops_keeps_their_lane_while_others_play_and_then_blocks_nobody() {
    let mut room = room_of(3);
    start(&mut room, &[1, 2, 3]);
    room.drop_out(1, 1000.0);
    room.drop_out(2, 1000.0);
    room.pass_time(SONG_MS / 2.0);
    assert_eq!((room.state().host, room.state().picker), (3, 3));
    room.enter(2, "2", Role::Player, SONG_MS / 2.0).unwrap();
    finish(&mut room, 2);
    finish(&mut room, 3);
    room.pass_time(SONG_MS);
    let round = room.state().running().unwrap();
    let ends: Vec<_> = round.lanes.iter().map(|lane| lane.status).collect();
    assert_eq!(
        ends,
        [LaneStatus::Left, LaneStatus::Finished, LaneStatus::Finished]
    );

    let summaries = [3, 2, 1].map(|score| summary(score, [1, 0, 0], true));
    room.conclude(summaries.into(), SONG_MS);
    assert_eq!(room.state().winners, Some(vec!["2".into()]));
    room.pass_time(1000.0 + KEEP_PLACE_MS);
    assert_eq!(room.state().people.len(), 2);
}

#[test]
fn a_drop_in_the_last_seconds_is_waited_for_and_one_who_never_finishes_is_not() {
    let mut room = room_of(2);
    start(&mut room, &[1, 2]);
    room.drop_out(2, SONG_MS);
    finish(&mut room, 1);
    room.pass_time(SONG_MS + GRACE_MS - 1.0);
    assert_eq!(phase(&room), Phase::Playing);
    room.enter(2, "2", Role::Player, SONG_MS + GRACE_MS - 1.0)
        .unwrap();
    room.pass_time(COUNTDOWN_MS + SONG_MS + OVERTIME_MS);
    assert_eq!(phase(&room), Phase::Playing);
    room.pass_time(COUNTDOWN_MS + SONG_MS + OVERTIME_MS + 1.0);
    assert_eq!(phase(&room), Phase::Judging);
}

#[test]
fn a_log_is_the_same_however_often_its_stretches_are_repeated() {
    let changes: Vec<KeyChange> = play(1).log().iter().map(|&frame| frame.into()).collect();
    let (mut random, mut log) = (fastrand::Rng::with_seed(1), PressLog::default());
    let mut relayed = PressLog::default();
    while log.changes().len() < changes.len() {
        let from = random.usize(0..=log.changes().len());
        let to = random.usize(from + 1..=changes.len().min(log.changes().len() + 5));
        let presses = Presses {
            round: 1,
            from: from as u32,
            changes: changes[from..to].into(),
            until_ms: changes[to - 1].ms,
        };
        if let Some(new) = log.add(presses).unwrap() {
            relayed.add(new).unwrap();
        }
        assert!(changes.starts_with(log.changes()) && relayed == log);
    }
    let mut with_a_gap = log.whole(1);
    with_a_gap.from = changes.len() as u32 + 1;
    assert_eq!(log.add(with_a_gap), Err(Refusal::Malformed));
}
