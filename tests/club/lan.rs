//! Finding a room on the local network.

use velodon::club::client::{LanSearch, RoomClient, Status};
use velodon::club::protocol::{Action, Destination, Role};
use velodon::club::server::ServerOptions;

use crate::kit::{Computer, Seat, next_event};
use crate::namespace;
use crate::support::wait_for;

#[test]
fn a_guest_finds_the_room_and_the_host_lets_them_in_or_not() {
    namespace::run("lan::", find_and_knock);
}

fn find_and_knock() {
    let [ann, bob, eve] = ["Ann", "Bob", "Eve"].map(Computer::of);
    let options = ServerOptions {
        bind: Some(namespace::ADDRESS.into()),
        ..ServerOptions::default()
    };
    let mut host = Seat::inside(RoomClient::host(&ann.home, "Ann", options));
    host.room.announce(true);
    let mut search = LanSearch::start().unwrap();
    let found = wait_for("the room", || search.poll().next().cloned());
    assert_eq!((&*found.name, &*found.link.secret), ("Ann's room", ""));
    assert_eq!(found.link.fingerprint, host.link().fingerprint);

    let mut knock = |guest: &Computer, lets_in| {
        let (link, room) = (found.link.clone(), Destination::Hosted);
        let mut seat = Seat::new(RoomClient::enter(
            &guest.home,
            &guest.name,
            link,
            room,
            Role::Player,
        ));
        let knock = next_event!(host, Knocked);
        seat.until("the wait", |room| {
            matches!(room.status(), Status::Knocking).then_some(())
        });
        assert!(knock.name == guest.name && seat.room.state().is_none());
        host.room.act(Action::Answer {
            knock: knock.id,
            lets_in,
        });
        seat
    };
    assert_eq!(knock(&eve, false).closed(), "the host did not let you in");
    let mut seat = knock(&bob, true);
    seat.sees("both", |state| {
        state.people.len() == 2 && state.knocks.is_empty()
    });
    assert!(seat.room.invitation().is_none());
    host.room.act(Action::Remove(seat.room.me().unwrap()));
    seat.closed();
    let renamed = RoomClient::enter(
        &bob.home,
        "Rob",
        found.link,
        Destination::Hosted,
        Role::Player,
    );
    assert!(Seat::new(renamed).closed().contains("removed you"));

    host.room.announce(false);
    wait_for("its end", || (search.poll().count() == 0).then_some(()));
}
