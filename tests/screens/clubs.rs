//! Joining a club, its board in song select, and its rooms.

use std::net::Ipv4Addr;

use velodon::club::Link;
use velodon::club::server::{Server, ServerOptions};

use crate::harness::{Game, Route, Scratch};
use crate::rooms::{NOTES, hit, pick, player, results, sees, select, start, with_song};

fn serve(owner: &Scratch, port: u16) -> Server {
    let options = ServerOptions {
        bind: Some(Ipv4Addr::LOCALHOST.into()),
        port: Some(port),
        name: Some("Night Drummers".into()),
        ..ServerOptions::default()
    };
    Server::club(&owner.home(), options).unwrap()
}

fn join(scratch: &Scratch, link: &Link) -> Game {
    let mut game = scratch.open(Route::Invited(link.clone()));
    game.show_picture("club-join")
        .click("Join and send my plays");
    sees(&mut game, "Gets your plays");
    game
}

/// From the page of rooms.
fn to_songs(game: &mut Game) -> &mut Game {
    select(game.press("Escape").click("Taiko"))
}

/// From song select, and back to it.
fn play(game: &mut Game, times_ms: &[u32]) {
    hit(game.click("Play").wait_for_title("Playing"), times_ms);
    game.step_until("the results", |game| game.title().contains("Results"));
    game.press("Escape").wait_for_title("Song select");
}

#[test]
fn plays_reach_the_board_where_they_are_filtered_watched_and_raced() {
    let owner = Scratch::new();
    let server = serve(&owner, 0);
    let hidden = player("Ann").with(|settings| settings.play.mods = "HD".parse().unwrap());
    let mut ann = join(&with_song(hidden), server.link());
    play(sees(to_songs(&mut ann), "No plays here yet."), &NOTES);
    sees(&mut ann, "1. Ann");

    let mut bea = join(&with_song(player("Bea")), server.link());
    play(to_songs(&mut bea), &[1010, 2030]);
    sees(&mut bea, "2. Bea")
        .step(5000)
        .show_picture("club-beside-scores");
    bea.press("shift+F7")
        .show_picture("club-board")
        .click("Mods");
    assert!(sees(&mut bea, "1. Bea").shows("No mods") && !bea.shows("Ann"));
    assert!(!sees(bea.click("Mods"), "1. Ann").shows("2. Bea"));

    bea.click("Club play 1")
        .show_picture("club-entry")
        .click("Watch")
        .wait_for_title("Replay: ");
    bea.step_until("the results", |game| game.title().contains("Results"));
    bea.step(3000)
        .assert_shows("Ann")
        .press("Escape")
        .wait_for_title("Song select");
    let misses = bea.cx().scores.all().map(|score| score.summary.miss);
    assert_eq!(Vec::from_iter(misses), [2], "only Bea's own play is kept");
    sees(&mut bea, "1. Ann")
        .click("Club play 1")
        .click("Race against it");
    bea.wait_for_title("Playing versus");
    bea.step_until("the results", |game| game.title().contains("Ann wins"));
}

#[test]
fn plays_wait_while_the_club_is_away_and_none_goes_unasked() {
    let (owner, home) = (Scratch::new(), with_song(player("Ann")));
    let server = serve(&owner, 0);
    let (link, port) = (server.link().clone(), server.endpoint().listening.port());
    let mut ann = join(&home, &link);
    drop(server);
    play(sees(to_songs(&mut ann), "The club is away."), &NOTES[..1]);
    drop(ann);

    let mut ann = home.open(Route::Rooms(None));
    sees(&mut ann, "1 play waiting")
        .click("Night Drummers")
        .click("Send my plays");
    let _server = serve(&owner, port);
    ann.step(5000).click("Send 1 waiting play");
    ann.wait_until("its end", |game| !game.shows("waiting play"));
    drop(ann);

    let mut ann = home.open(Route::SongSelect(None));
    play(sees(select(&mut ann), "1. Ann"), &NOTES);
    drop(ann);
    let mut ann = home.open(Route::SongSelect(None));
    sees(select(&mut ann), "1. Ann")
        .click("Club play 1")
        .assert_shows("·  25");
    drop(ann);

    let mut ann = home.open(Route::Rooms(None));
    sees(&mut ann, "Night Drummers");
    assert!(!ann.shows("waiting"));
    ann.click("Night Drummers")
        .click("Leave the club…")
        .click("Leave");
    sees(&mut ann, "Join one with its link");
}

#[test]
fn members_meet_in_a_room_of_their_club() {
    let owner = Scratch::new();
    let server = serve(&owner, 0);
    let [mut ann, mut bea] =
        ["Ann", "Bea"].map(|name| join(&with_song(player(name)), server.link()));
    ann.click("Night Drummers").click("Open a room");
    pick(&mut ann);
    bea.click("Night Drummers")
        .show_picture("club")
        .click("Invite…");
    bea.show_picture("club-invitation")
        .click("Done")
        .click("Ann's room");
    start(&mut [&mut ann, &mut bea]);
    hit(&mut ann, &NOTES);
    assert!(results(&mut [&mut ann, &mut bea]).contains("Ann wins the match"));
    drop(ann);
    bea.press("Escape").wait_for_title("0 of 1 ready");
    assert!(bea.labels().contains(&"Best of".into()));
}
