//! Rooms of four, who play one round after another in real time, and send as the game does.

use std::ops::Range;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::task::JoinSet;
use velodon::club::Link;
use velodon::club::client::{Connection, chart_text};
use velodon::club::protocol::limits::COUNTDOWN_MS;
use velodon::club::protocol::{
    Action, ChartText, Destination, KeyChange, MemberId, Presses, Readiness, Role, RoomState,
    ToClient, ToServer,
};
use velodon::store::songs::Loaded;
use velodon::taiko::rules::Rules;

use crate::kit::{connect, ms_since, quantile, spread};
use crate::players::{Flaw, Player};

/// The rooms open during the first part of this, and have all counted down by its end.
pub const WARM_UP: Duration = Duration::from_secs(9);
const OPENING: Duration = Duration::from_secs(4);
const ROOM_SIZE: usize = 4;
const DIFFERENT_PLAYS: u64 = 16;
/// As in the game: the least time between two messages, and the most.
const STEPS_MS: (i32, i32) = (20, 100);
/// The run is also reported in this many parts, which shows when a delay came.
const PARTS: usize = 10;
const PING_EVERY: Duration = Duration::from_secs(1);

/// The messages of one play, each of which is sent at its `until_ms`.
type Script = Arc<[Presses]>;
/// When each lane of a room last sent the messages of its round, by their `until_ms`.
type Stamps = Arc<Mutex<[Vec<(i32, Instant)>; ROOM_SIZE]>>;

pub struct Crowd {
    text: ChartText,
    scripts: Vec<Script>,
    rooms: usize,
}

#[derive(Default)]
pub struct Tally {
    players: usize,
    messages: usize,
    rounds: usize,
    /// From one player's sending a press to another's having read it, in each part of the run.
    relays_ms: [Vec<f32>; PARTS],
    seconds: f64,
}

impl Tally {
    pub fn print(mut self) {
        let per_second = |count: usize| count as f64 / self.seconds;
        println!(
            "{} players sent {:.0} messages a second, and {} rounds were judged",
            self.players,
            per_second(self.messages),
            self.rounds / ROOM_SIZE
        );
        let all = self.relays_ms.concat();
        let rate = per_second(all.len());
        println!("{rate:.0} presses relayed a second: {}", spread(all));
        let p99 = |part: &mut Vec<f32>| format!("{:.1}", quantile(part, 0.99));
        let parts = self.relays_ms.each_mut().map(p99);
        println!("their p99 over time, ms: {}", parts.join(" "));
    }
}

fn script(chart: &Loaded, seed: u64) -> Script {
    let play = Player::new(Flaw::None, seed).play(&chart.chart, Rules::Stable);
    let changes: Vec<KeyChange> = play.log().iter().map(|&frame| frame.into()).collect();
    let (mut script, mut from, mut until_ms) = (Vec::new(), 0, changes[0].ms - STEPS_MS.1);
    while from < changes.len() {
        let rest = &changes[from..];
        let press_ms = (rest.iter().find(|change| change.held != 0)).map(|press| press.ms);
        until_ms =
            (press_ms.unwrap_or(i32::MAX)).clamp(until_ms + STEPS_MS.0, until_ms + STEPS_MS.1);
        let count = rest.partition_point(|change| change.ms <= until_ms);
        script.push(Presses {
            round: 0,
            from: from as u32,
            changes: rest[..count].into(),
            until_ms,
        });
        from += count;
    }
    script.into()
}

impl Crowd {
    pub fn prepare(chart: &Loaded, rooms: usize) -> Self {
        Self {
            text: chart_text(chart).unwrap(),
            scripts: (0..DIFFERENT_PLAYS)
                .map(|seed| script(chart, seed))
                .collect(),
            rooms,
        }
    }

    pub async fn play(self, link: &Link, measured: Range<Instant>) -> Tally {
        let (crowd, mut rooms) = (Arc::new(self), JoinSet::new());
        for number in 0..crowd.rooms {
            rooms.spawn(room(crowd.clone(), number, link.clone(), measured.clone()));
        }
        let mut all = Tally {
            seconds: (measured.end - measured.start).as_secs_f64(),
            ..Tally::default()
        };
        for one in rooms.join_all().await.into_iter().flatten() {
            all.players += 1;
            all.messages += one.messages;
            all.rounds += one.rounds;
            for (part, own) in all.relays_ms.iter_mut().zip(one.relays_ms) {
                part.extend(own);
            }
        }
        all
    }
}

async fn room(
    crowd: Arc<Crowd>,
    number: usize,
    link: Link,
    measured: Range<Instant>,
) -> Vec<Tally> {
    tokio::time::sleep(OPENING * number as u32 / crowd.rooms as u32).await;
    let (mut bots, stamps) = (JoinSet::new(), Stamps::default());
    let mut destination = Destination::New(format!("Room {number}"));
    for lane in 0..ROOM_SIZE {
        let index = number * ROOM_SIZE + lane;
        let (mut connection, id) = connect(&link, &format!("Player {index}")).await.unwrap();
        connection.send(&ToServer::Enter(destination, Role::Player));
        let ToClient::State(state) = connection.receive().await.unwrap() else {
            panic!("room {number} cannot be entered");
        };
        destination = Destination::Room(state.id);
        if lane == 0 {
            connection.send(&ToServer::Pick {
                texts: vec![crowd.text.clone()],
                rules: Rules::Stable,
                rate: 1.0,
                song_bytes: None,
            });
        }
        let mut bot = Bot {
            connection,
            id,
            lane,
            script: crowd.scripts[index % crowd.scripts.len()].clone(),
            stamps: stamps.clone(),
            measured: measured.clone(),
            round: 0,
            playing: None,
            has_asked: None,
            tally: Tally::default(),
        };
        bot.see(&state);
        bots.spawn(bot.run());
    }
    bots.join_all().await
}

struct Bot {
    connection: Connection,
    id: MemberId,
    lane: usize,
    script: Script,
    stamps: Stamps,
    measured: Range<Instant>,
    round: u32,
    /// When its first message was due, and the index of its next.
    playing: Option<(Instant, usize)>,
    /// The last thing that it asked for, so that it asks once.
    has_asked: Option<Action>,
    tally: Tally,
}

impl Bot {
    async fn run(mut self) -> Tally {
        let mut ping_at = Instant::now();
        let mut alarm = std::pin::pin!(tokio::time::sleep(Duration::ZERO));
        while Instant::now() < self.measured.end {
            let wake_at = self.due().map_or(ping_at, |due| due.min(ping_at)).into();
            if alarm.deadline() != wake_at {
                alarm.as_mut().reset(wake_at);
            }
            tokio::select! {
                biased;
                message = self.connection.receive() => self.hear(message.unwrap()),
                () = &mut alarm => {
                    if Instant::now() >= ping_at {
                        self.connection.send(&ToServer::Ping(0.0));
                        ping_at += PING_EVERY;
                    }
                    self.drum();
                }
            }
        }
        self.tally
    }

    fn due(&self) -> Option<Instant> {
        let (began, next) = self.playing?;
        let ms = self.script[next].until_ms - self.script[0].until_ms;
        Some(began + Duration::from_millis(ms as u64))
    }

    fn drum(&mut self) {
        let now = Instant::now();
        let Some((began, next)) = self.playing.filter(|_| self.due() <= Some(now)) else {
            return;
        };
        let mut presses = self.script[next].clone();
        presses.round = self.round;
        self.playing = (next + 1 < self.script.len()).then_some((began, next + 1));
        if self.playing.is_none() {
            presses.until_ms = Presses::COMPLETE;
        }
        self.stamps.lock().unwrap()[self.lane].push((presses.until_ms, now));
        self.tally.messages += usize::from(self.measured.contains(&now));
        self.connection.send(&ToServer::Presses(presses));
    }

    fn hear(&mut self, message: ToClient) {
        match message {
            ToClient::State(state) => self.see(&state),
            ToClient::Reply(reply) => _ = reply.unwrap(),
            ToClient::Presses(lane, presses) if presses.changes.iter().any(|one| one.held != 0) => {
                let stamps = &self.stamps.lock().unwrap()[usize::from(lane)];
                let (_, sent) = *stamps
                    .iter()
                    .rfind(|(ms, _)| *ms == presses.until_ms)
                    .unwrap();
                if self.measured.contains(&sent) {
                    let Range { start, end } = self.measured;
                    let part = (sent - start).div_duration_f64(end - start) * PARTS as f64;
                    self.tally.relays_ms[part as usize].push(ms_since(sent));
                }
            }
            _ => {}
        }
    }

    fn see(&mut self, state: &RoomState) {
        if let Some(round) = state.running() {
            if round.number != self.round {
                self.stamps.lock().unwrap()[self.lane].clear();
                let countdown = Duration::from_secs_f64(COUNTDOWN_MS / 1000.0);
                (self.round, self.playing) = (round.number, Some((Instant::now() + countdown, 0)));
                (self.has_asked, self.tally.rounds) = (None, round.number as usize - 1);
            }
            return;
        }
        let is_ready = |readiness| matches!(readiness, Readiness::Ready(_));
        let ready = state
            .people
            .iter()
            .filter(|person| is_ready(person.readiness));
        let action = match &state.pick {
            Some(pick) if !is_ready(state.person(self.id).unwrap().readiness) => {
                let (pick, readiness) = (pick.number, Readiness::Ready("NF".parse().unwrap()));
                Action::SetReadiness { pick, readiness }
            }
            _ if state.host == self.id && ready.count() == ROOM_SIZE => Action::Start,
            _ => return,
        };
        if self.has_asked.replace(action.clone()).as_ref() != Some(&action) {
            self.connection.send(&ToServer::Act(Box::new(action)));
        }
    }
}
