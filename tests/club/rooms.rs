//! Rooms, through the game's own client.

use std::time::Duration;

use velodon::club::client::{RoomClient, ServerClock, Visit};
use velodon::club::protocol::{Action, Destination, Readiness, Role, Round};
use velodon::club::{Link, LinkKind};
use velodon::engine::time::SongTime;
use velodon::store::songs::Song;
use velodon::taiko::input::InputFrame;
use velodon::taiko::play::Play;
use velodon::taiko::rules::{Prepared, Rules};

use crate::kit::{CHART, Computer, Seat, chart_path, load, loopback, next_event, play};
use crate::players::{Flaw, Player};
use crate::poor_network::PoorNetwork;

fn host(computer: &Computer) -> Seat {
    Seat::inside(RoomClient::host(&computer.home, &computer.name, loopback()))
}

fn enter(computer: &Computer, link: &Link, room: Destination, role: Role) -> RoomClient {
    RoomClient::enter(&computer.home, &computer.name, link.clone(), room, role)
}

fn guest(computer: &Computer, link: &Link) -> Seat {
    Seat::inside(enter(computer, link, Destination::Hosted, Role::Player))
}

/// The first of `seats` picks, and starts when all are ready.
pub fn start(seats: &mut [&mut Seat]) -> Round {
    seats[0].room.pick(CHART.clone(), Rules::Stable, 1.0);
    for seat in seats.iter_mut() {
        assert_eq!(next_event!(seat, Picked).chart.md5, CHART.chart.info.md5);
    }
    ready_and_start(seats)
}

fn ready_and_start(seats: &mut [&mut Seat]) -> Round {
    for seat in seats.iter() {
        (seat.room).set_readiness(Readiness::Ready("NF".parse().unwrap()));
    }
    seats[0].sees("all ready", |state| {
        (state.all(Role::Player)).all(|person| matches!(person.readiness, Readiness::Ready(_)))
    });
    seats[0].room.act(Action::Start);
    let rounds = seats.iter_mut().map(|seat| next_event!(seat, RoundStarted));
    rounds.last().unwrap()
}

/// Someone at the drum, whose song the test moves on.
pub struct Drummer {
    presses: std::vec::IntoIter<InputFrame>,
    play: Play,
}

impl Drummer {
    pub fn new(seed: u64) -> Self {
        let mods = "NF".parse().unwrap();
        Self {
            presses: Vec::from(play(seed).log()).into_iter(),
            play: Play::new(Prepared::new(CHART.chart.clone(), Rules::Stable, mods)),
        }
    }

    fn play_until(&mut self, ms: f64, seat: &mut Seat) {
        let time = SongTime::from_ms(ms);
        while (self.presses.as_slice().first()).is_some_and(|next| next.time <= time) {
            self.play.feed(self.presses.next().unwrap());
        }
        self.play.advance(time);
        seat.room.send_play(&self.play);
    }

    pub fn finish(&mut self, seat: &mut Seat) {
        self.play_until(CHART.chart.end().ms() + 1000.0, seat);
        seat.room.finish_play(&self.play);
    }
}

/// Follows a lane up to `ms`, and checks that no press comes after its time was called known.
fn follow(seat: &mut Seat, lane: usize, ms: f64, seen: &mut (Vec<InputFrame>, SongTime)) {
    seat.until("the lane", |room| {
        let (frames, until) = room.take_presses(lane);
        assert!(frames.iter().all(|frame| frame.time > seen.1) && until >= seen.1);
        seen.0.extend(frames);
        seen.1 = until;
        (until.ms() >= ms).then_some(())
    });
}

#[test]
fn a_cut_loses_no_press_and_all_get_the_results_of_their_own_plays() {
    let [ann, bob, cat] = ["Ann", "Bob", "Cat"].map(Computer::of);
    let mut ann = host(&ann);
    let network = PoorNetwork::to(&ann.link(), Duration::ZERO, Duration::from_millis(3));
    let mut bob = guest(&bob, &network.link);
    let round = start(&mut [&mut ann, &mut bob]);
    let (mut anns, mut bobs) = (Drummer::new(1), Drummer::new(2));
    let (mut of_ann, mut of_bob) = ((vec![], SongTime::MIN), (vec![], SongTime::MIN));
    assert_eq!(
        (ann.room.own_lane(), bob.room.own_lane()),
        (Some(0), Some(1))
    );
    assert!(bob.room.starts_at().is_some());

    for second in 1..=30 {
        let ms = f64::from(second) * 1000.0;
        match second {
            11 => network.cut(),
            16 => network.mend(),
            _ => {}
        }
        anns.play_until(ms, &mut ann);
        bobs.play_until(ms, &mut bob);
        if second % 10 == 0 {
            follow(&mut ann, 1, ms - 100.0, &mut of_bob);
            follow(&mut bob, 0, ms - 100.0, &mut of_ann);
        }
    }
    let mut cat = Seat::inside(enter(&cat, &ann.link(), Destination::Hosted, Role::Watcher));
    assert_eq!(next_event!(cat, RoundStarted).number, round.number);
    anns.finish(&mut ann);
    bobs.finish(&mut bob);

    let result = next_event!(ann, RoundOver);
    assert_eq!(next_event!(bob, RoundOver), result);
    assert_eq!(next_event!(cat, RoundOver), result);
    follow(&mut ann, 1, f64::INFINITY, &mut of_bob);
    follow(&mut bob, 0, f64::INFINITY, &mut of_ann);
    for (lane, drummer, seen) in [(0, &mut anns, of_ann), (1, &mut bobs, of_bob)] {
        assert_eq!(seen.0, drummer.play.log());
        assert_eq!(cat.room.presses(lane), drummer.play.log());
        let mut placings = result.placings.iter();
        let placing = placings.find(|own| own.player == round.lanes[lane].player);
        assert_eq!(placing.unwrap().summary, drummer.play.finish());
    }
    let winners = ann.room.state().unwrap().winners.clone();
    assert_eq!(winners, Some(vec![result.placings[0].name.clone()]));
}

#[test]
fn everyone_is_told_when_the_host_leaves_and_the_link_works_next_time() {
    let [ann, bob] = ["Player", "Player"].map(Computer::of);
    let first = host(&ann);
    let link = first.link();
    assert_eq!(link.kind, LinkKind::Room);
    let mut seat = guest(&bob, &link);
    let state = seat.room.state().unwrap();
    let names: Vec<_> = state.people.iter().map(|person| &person.name).collect();
    assert_eq!(names, ["Player", "Player 2"]);
    first.room.leave().wait();
    assert_eq!(seat.closed(), "the host has left");

    let mut second = host(&ann);
    assert_eq!(second.link(), link);
    let seat = guest(&bob, &link);
    assert_eq!(next_event!(second, Came), "Player 2");
    drop(seat);
    assert_eq!(next_event!(second, Went), "Player 2");
}

#[test]
fn a_guest_without_the_link_cannot_even_knock_on_a_room_that_is_not_announced() {
    let [ann, bob] = ["Ann", "Bob"].map(Computer::of);
    let ann = host(&ann);
    let link = Link {
        secret: String::new(),
        ..ann.link()
    };
    let mut bob = Seat::new(enter(&bob, &link, Destination::Hosted, Role::Player));
    assert!(bob.closed().contains("invitation is wrong"));
}

#[test]
fn a_guest_gets_the_song_from_the_picker_and_nothing_else_from_its_folder() {
    let [ann, bob] = ["Ann", "Bob"].map(Computer::of);
    let downloads = ann.path().join("Downloads");
    std::fs::create_dir(&downloads).unwrap();
    std::fs::copy(chart_path(), downloads.join("kantan.osu")).unwrap();
    let audio: Vec<u8> = (0..700_000_u32).map(|at| (at % 251) as u8).collect();
    std::fs::write(downloads.join("audio.ogg"), &audio).unwrap();
    std::fs::write(downloads.join("passport.jpg"), "private").unwrap();
    let picker = host(&ann);
    let mut seat = guest(&bob, &picker.link());
    (picker.room).pick(load(&downloads.join("kantan.osu")), Rules::Lazer, 1.5);
    let pick = next_event!(seat, Picked);
    assert_eq!((pick.rules, pick.rate), (Rules::Lazer, 1.5));
    assert!(pick.song_bytes.unwrap() > 700_000);

    seat.room.fetch_song();
    let loaded = next_event!(seat, SongArrived);
    assert_eq!(loaded.source().names(), ["audio.ogg", "kantan.osu"]);
    assert_eq!(*loaded.source().read("audio.ogg", 1 << 20).unwrap(), audio);
    let kept = loaded.source().path().unwrap();
    assert!(kept.starts_with(bob.path()) && Song::open(kept).is_ok());
    assert_eq!(seat.room.song_progress(), None);
}

#[test]
fn each_player_is_judged_on_their_own_difficulty() {
    let [ann, bob] = ["Ann", "Bob"].map(Computer::of);
    let mut ann = host(&ann);
    let mut bob = guest(&bob, &ann.link());
    let oni = load(&chart_path().with_file_name("oni.osu"));
    let mut other_song = load(&chart_path().with_file_name("futsuu.osu"));
    other_song.audio = Some("other.ogg".into());
    let others = vec![CHART.clone(), other_song, oni.clone()];
    ann.room
        .pick_among(CHART.clone(), others, Rules::Stable, 1.0);
    let offered = next_event!(bob, Picked).difficulties;
    assert!(offered.iter().map(|one| &one.name).eq(["Kantan", "Oni"]));
    bob.room.fetch_song();
    assert!(
        next_event!(bob, SongArrived)
            .source()
            .find("oni.osu")
            .is_some()
    );
    bob.room.set_difficulty(2);
    assert!(
        next_event!(bob, Failed)
            .to_string()
            .contains("out of range")
    );
    bob.room.set_difficulty(1);
    next_event!(ann, Picked);
    let round = ready_and_start(&mut [&mut ann, &mut bob]);
    assert!(round.lanes.iter().map(|lane| lane.difficulty).eq([0, 1]));

    let plays = [
        play(1),
        Player::new(Flaw::None, 2).play(&oni.chart, Rules::Stable),
    ];
    ann.room.finish_play(&plays[0]);
    bob.room.finish_play(&plays[1]);
    let mut placings = next_event!(ann, RoundOver).placings;
    placings.sort_by_key(|placing| placing.player);
    for (placing, play) in placings.iter().zip(plays) {
        assert_eq!(placing.summary, play.summary());
        assert_eq!(placing.difficulty, play.chart().info.difficulty);
    }
}

#[test]
fn a_club_lists_its_rooms_and_another_takes_over_from_a_host_who_leaves() {
    let [owner, ann, bob, cat] = ["Owner", "Ann", "Bob", "Cat"].map(Computer::of);
    let server = owner.serve();
    let (link, new) = (server.link(), Destination::New("  Friday\nnight ".into()));
    let first = Seat::inside(enter(&ann, link, new, Role::Player));
    let rooms = Visit::reading(&bob.home, link).unwrap().rooms().unwrap();
    assert_eq!((&*rooms[0].name, &*rooms[0].host), ("Friday night", "Ann"));
    let room = || Destination::Room(rooms[0].id);
    let mut second = Seat::inside(enter(&bob, link, room(), Role::Player));
    let mut third = Seat::inside(enter(&cat, link, room(), Role::Player));
    third.room.act(Action::Start);
    assert_eq!(
        next_event!(third, Failed).to_string(),
        "only the host can do that"
    );

    drop(first);
    assert_eq!(next_event!(second, NewHost), "Bob");
    assert_eq!(next_event!(third, NewHost), "Bob");
    second.room.act(Action::Remove(third.room.me().unwrap()));
    assert!(third.closed().contains("removed you"));
    assert!(
        Seat::new(enter(&cat, link, room(), Role::Player))
            .closed()
            .contains("removed you")
    );
    drop(server);
    assert!(second.closed().contains("was stopped"));
}

#[test]
fn the_servers_clock_is_read_within_5_ms_through_150_ms_of_delay_and_40_of_jitter() {
    for seed in 0..200 {
        let (mut random, mut clock) = (fastrand::Rng::with_seed(seed), ServerClock::default());
        let lead_ms = random.f64() * 1e7;
        for ping in 0..60 {
            let [there, back] = [(); 2].map(|()| 150.0 + 40.0 * random.f64().powi(2));
            let sent_ms = f64::from(ping) * 1000.0;
            clock.add(sent_ms, sent_ms + there + lead_ms, sent_ms + there + back);
        }
        assert!(clock.own_ms(lead_ms).unwrap().abs() < 5.0, "seed {seed}");
    }
}
