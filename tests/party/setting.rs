//! A plain level, and a party on loopback that plays it.

use std::net::Ipv4Addr;
use std::sync::Arc;

use glam::DVec2;
use serde_json::{Value, json};
use tempfile::TempDir;
use velodon::maze::level::{Disc, Level, Rules};
use velodon::maze::party::{Identity, Options, Party, Snapshot};
use velodon::maze::ring::{Course, Seat, Settings};

use crate::client::{Link, Phone};
use crate::support::wait_for;

/// Two open rooms: the goal is to the right, a hole to the left, and a wall below.
pub fn plain_course() -> Arc<Course> {
    let mut level = Level::enclosed(DVec2::new(30.0, 10.0), 0.8);
    level.rules = Rules::Instant;
    level.goals.push(Disc::new(DVec2::new(27.0, 5.0), 4.0));
    level.holes.push(Disc::new(DVec2::new(3.0, 5.0), 4.0));
    Arc::new(Course::of(level.clone(), [level]))
}

pub fn seat(index: usize) -> Seat {
    Seat::all().nth(index).unwrap()
}

pub fn on_loopback(identity: Identity) -> Options {
    Options {
        bind: Some(Ipv4Addr::LOCALHOST.into()),
        port: Some(0),
        host_name: None,
        identity,
        settings: Settings::default(),
        course: plain_course(),
    }
}

pub struct Host {
    pub party: Party,
    pub link: Link,
    pub home: TempDir,
}

impl Host {
    pub fn open() -> Self {
        let home = TempDir::new().unwrap();
        let mut party = Party::open(on_loopback(Identity::kept_in(home.path()))).unwrap();
        let link = Link::new(&party.notice().invitation.url, home.path());
        Self { party, link, home }
    }

    pub fn snapshot(&mut self) -> &Snapshot {
        &self.party.look().0.current
    }

    pub fn names(&mut self) -> Vec<String> {
        let members = self.party.notice().members.iter();
        members.map(|member| member.name.clone()).collect()
    }
}

#[track_caller]
pub fn until(mut condition: impl FnMut() -> bool) {
    wait_for("a condition", || condition().then_some(()));
}

/// Says that the phone's player is ready, and plays until the party is in `phase`.
#[track_caller]
pub fn ready_until(phone: &mut Phone, phase: &str) {
    let ready = json!({ "secret": phone.secret, "ready": true });
    phone.connection.ask("ready", &ready);
    until(|| {
        phone.play(0.0, 0.0);
        phone.roster["phase"] == phase
    });
}

/// Holds a tilt until an update has a cue of `kind`, and returns that cue.
#[track_caller]
pub fn tilt_until_cue(phone: &mut Phone, x: f64, y: f64, kind: &str) -> Value {
    wait_for(kind, || cue(&phone.play(x, y), kind))
}

pub fn cue(update: &Value, kind: &str) -> Option<Value> {
    let frames = update["frames"].as_array()?.iter();
    let mut cues = frames
        .filter_map(|frame| frame["cues"].as_array())
        .flatten();
    cues.find(|cue| cue["kind"] == kind).cloned()
}
