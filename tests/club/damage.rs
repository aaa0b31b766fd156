//! Damaged and shuffled messages.

use velodon::club::protocol::{
    Action, ChartText, Destination, Goal, KeyChange, LENGTH_BYTES, MatchChange, Picking, Presses,
    Readiness, Role, ToServer, encode,
};
use velodon::taiko::rules::Rules;

use crate::exercise::exercise;
use crate::support::project;

/// Two rounds among three, as [`exercise`] reads them.
fn conversation() -> Vec<Vec<u8>> {
    let act = |action| ToServer::Act(Box::new(action));
    let enter = |id| (id, ToServer::Enter(Destination::Room(1), Role::Player));
    let mut messages = Vec::from([0, 1, 2].map(enter));
    let changes = [
        MatchChange::Goal(Goal::Misses),
        MatchChange::BestOf(3),
        MatchChange::Picking(Picking::GoesRound),
    ];
    messages.extend(changes.map(|change| (0, act(Action::Configure(change)))));
    for (picker, round) in [(0, 1), (1, 2)] {
        let text = ChartText {
            bytes: "BPM:99\n#START\n1,\n#END".into(),
            is_tja: true,
            md5: String::new(),
        };
        let pick = ToServer::Pick {
            texts: vec![text],
            rules: Rules::Lazer,
            rate: 1.5,
            song_bytes: Some(9),
        };
        messages.push((picker, pick));
        messages.push((
            1,
            act(Action::SetDifficulty {
                pick: round,
                index: 1,
            }),
        ));
        let (pick, readiness) = (round, Readiness::Ready("HD,RD=3".parse().unwrap()));
        messages.extend([0, 1, 2].map(|id| (id, act(Action::SetReadiness { pick, readiness }))));
        let presses = ToServer::Presses(Presses {
            round,
            from: 0,
            changes: [(1000, 1), (1040, 0), (1500, 10)]
                .map(|(ms, held)| KeyChange { ms, held })
                .into(),
            until_ms: Presses::COMPLETE,
        });
        messages.extend([(0, act(Action::Start)), (0, presses.clone()), (1, presses)]);
        messages.push((2, act(Action::GiveUp(round))));
    }
    messages.extend([
        (2, act(Action::SetRole(Role::Watcher))),
        (1, ToServer::Ping(0.0)),
    ]);
    messages.extend([(0, act(Action::Remove(2))), (0, ToServer::Leave)]);
    let framed = |(sender, message): (u8, ToServer)| {
        let bytes = &encode(&message)[LENGTH_BYTES..];
        [&[sender, 1, bytes.len() as u8], bytes].concat()
    };
    messages.into_iter().map(framed).collect()
}

#[test]
fn the_fuzzers_seed_is_a_conversation_in_todays_protocol() {
    let (seed, bytes) = (
        project("tests/fuzz/seeds/two-rounds.club"),
        conversation().concat(),
    );
    if std::env::var_os("VELODON_UPDATE").is_some() {
        std::fs::write(&seed, &bytes).unwrap();
    }
    let advice = "if the protocol has changed, raise its VERSION and run with VELODON_UPDATE=1";
    assert!(std::fs::read(seed).unwrap() == bytes, "{advice}");
    assert_eq!(exercise(&bytes), 2);
}

#[test]
fn damaged_and_shuffled_messages_leave_a_room_in_order() {
    let (whole, mut rounds) = (conversation(), 0);
    for seed in 0..500 {
        let (mut random, mut messages) = (fastrand::Rng::with_seed(seed), whole.clone());
        for _ in 0..random.usize(1..6) {
            let [one, other] = [(); 2].map(|()| random.usize(..messages.len()));
            let at = random.usize(..messages[one].len());
            match random.u8(..4) {
                0 => messages.swap(one, other),
                1 => messages.insert(other, messages[one].clone()),
                2 => messages[one][at] = random.u8(..),
                _ => messages[one][at] ^= 1 << random.u8(..3),
            }
        }
        rounds += exercise(&messages.concat());
    }
    assert!(rounds > 300, "{rounds}");
}
