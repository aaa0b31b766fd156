//! Gives a room whatever messages some bytes hold. The fuzzer uses this too.

use velodon::club::protocol::limits::{MAX_PLAYERS, MAX_WATCHERS};
use velodon::club::protocol::{
    ChartId, ChartTitle, Difficulty, Greeting, Hello, LENGTH_BYTES, LaneStatus, MemberId, Phase,
    Pick, Request, Role, ToClient, ToServer, decode, encode,
};
use velodon::club::referee::{judge_lane, judge_replay, read_difficulties};
use velodon::club::room::{Room, Tenure};
use velodon::net::Digest;
use velodon::taiko::chart::{Chart, osu};
use velodon::taiko::rules::Rules;

use std::sync::{Arc, LazyLock};

static CHART: LazyLock<Arc<Chart>> = LazyLock::new(|| {
    let chart = osu::parse(include_bytes!("../fuzz/seeds/every-kind.osu"));
    Arc::new(chart.unwrap())
});

pub fn pick_by(by: MemberId) -> Pick {
    let (sha256, md5) = (Digest::default(), String::new());
    let chart = ChartId { sha256, md5 };
    let named = |name: &str| Difficulty {
        chart: chart.clone(),
        name: name.into(),
    };
    Pick {
        number: 0,
        by,
        difficulties: ["Easy", "Hard"].map(named).into(),
        chart,
        title: ChartTitle::default(),
        rules: Rules::Stable,
        rate: 1.0,
        song_bytes: None,
    }
}

/// Each message comes after three bytes: its sender, the seconds since the last one, and its
/// length. One that cannot be read drops its sender. Returns how many rounds were played.
pub fn exercise(mut bytes: &[u8]) -> u32 {
    let (mut room, mut now_ms) = (Room::new(1, "Room".into(), 0, Tenure::Passes), 0.0);
    while let [member, seconds, length, rest @ ..] = bytes {
        let (member, message) = (MemberId::from(*member), rest.len().min((*length).into()));
        let (message, after) = rest.split_at(message);
        (bytes, now_ms) = (after, now_ms + f64::from(*seconds) * 1000.0);
        _ = (decode::<Greeting>(message), decode::<Hello>(message));
        _ = decode::<ToClient>(message);
        match decode(message) {
            Ok(message) => apply(&mut room, member, message, now_ms),
            Err(_) => room.drop_out(member, now_ms),
        }
        room.pass_time(now_ms);
        if let Some(round) = (room.state().running()).filter(|round| round.phase == Phase::Judging)
        {
            let lanes = round.lanes.iter().zip(room.logs());
            let rules = round.pick.rules;
            let summaries =
                lanes.map(|(lane, log)| judge_lane(CHART.clone(), rules, lane.mods, log));
            room.conclude(summaries.collect(), now_ms);
        }
        check(&room);
    }
    room.state().round.as_ref().map_or(0, |round| round.number)
}

fn apply(room: &mut Room, member: MemberId, message: ToServer, now_ms: f64) {
    match message {
        ToServer::Enter(_, role) => _ = room.enter(member, "Name", role, now_ms),
        ToServer::Act(action) => _ = room.act(member, *action, now_ms),
        ToServer::Presses(presses) => _ = room.add_presses(member, presses),
        ToServer::Leave => room.leave(member, now_ms),
        ToServer::Pick {
            texts, rules, rate, ..
        } => {
            _ = read_difficulties(&texts);
            let mut pick = pick_by(member);
            (pick.rules, pick.rate) = (rules, rate);
            _ = room.pick(pick, 60_000.0);
        }
        ToServer::Request(Request::Submit { replay, .. }) => {
            _ = judge_replay(CHART.clone(), &replay);
        }
        _ => _ = room.knock("Guest".into()),
    }
}

fn check(room: &Room) {
    let state = room.state();
    assert!(state.all(Role::Player).count() <= MAX_PLAYERS);
    assert!(state.all(Role::Watcher).count() <= MAX_WATCHERS);
    assert!(state.results.len() <= state.settings.best_of.into());
    if state.people.iter().any(|person| !person.is_away) {
        assert!(state.person(state.host).is_some() && state.person(state.picker).is_some());
    }
    if let Some(round) = state.running() {
        assert_eq!(round.lanes.len(), room.logs().len());
        assert!(
            round
                .lanes
                .iter()
                .any(|lane| lane.status == LaneStatus::Playing)
        );
    }
    let sent = encode(&ToClient::State(Box::new(state.clone())));
    assert_eq!(
        encode(&decode::<ToClient>(&sent[LENGTH_BYTES..]).unwrap()),
        sent
    );
}
