//! How closely four of the game's own clients agree on when a song starts.

use std::net::Ipv4Addr;
use std::thread::sleep;
use std::time::Duration;

use velodon::club::client::RoomClient;
use velodon::club::protocol::{Action, Destination, Readiness, Role, RoomState};
use velodon::club::server::ServerOptions;
use velodon::store::home::Home;
use velodon::store::songs::Loaded;
use velodon::taiko::rules::{Mods, Rules};

use crate::poor_network::PoorNetwork;

/// Each way's delay and jitter, in milliseconds.
const NETWORKS: [(u64, u64); 3] = [(0, 0), (150, 0), (150, 40)];
const COUNTDOWN: Duration = Duration::from_secs(3);

pub fn measure(chart: &Loaded) {
    for (delay, jitter) in NETWORKS {
        let apart = apart(
            chart,
            Duration::from_millis(delay),
            Duration::from_millis(jitter),
        );
        println!("{delay} ms of delay and up to {jitter} more: the starts are {apart:.2?} apart");
    }
}

fn until(rooms: &mut [RoomClient], is_so: impl Fn(&RoomState) -> bool) {
    while !rooms.iter().all(|room| room.state().is_some_and(&is_so)) {
        rooms.iter_mut().for_each(|room| _ = room.poll());
        sleep(Duration::from_millis(10));
    }
}

fn apart(chart: &Loaded, delay: Duration, jitter: Duration) -> Duration {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    let options = ServerOptions {
        bind: Some(Ipv4Addr::LOCALHOST.into()),
        port: Some(0),
        ..ServerOptions::default()
    };
    let mut rooms = vec![RoomClient::host(&home, "Host", options)];
    until(&mut rooms, |_| true);
    let link = rooms[0].invitation().unwrap().url.parse().unwrap();
    let network = PoorNetwork::to(&link, delay, jitter);
    rooms.extend(["A", "B", "C"].map(|name| {
        RoomClient::enter(
            &home,
            name,
            network.link.clone(),
            Destination::Hosted,
            Role::Player,
        )
    }));
    rooms[0].pick(chart.clone(), Rules::Stable, 1.0);
    until(&mut rooms, |state| state.pick.is_some());
    rooms[0].set_readiness(Readiness::Ready(Mods::NONE));
    rooms[0].act(Action::Start);
    until(&mut rooms, |state| state.round.is_some());
    sleep(COUNTDOWN);
    rooms.iter_mut().for_each(|room| _ = room.poll());
    let starts = rooms.iter().map(|room| room.starts_at().unwrap());
    starts.clone().max().unwrap() - starts.min().unwrap()
}
