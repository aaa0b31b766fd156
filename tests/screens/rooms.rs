//! Several games in one room, on loopback.

use std::time::Duration;

use velodon::club::Link;
use velodon::engine::audio::Audio;
use velodon::engine::task::wait_for_tasks;
use velodon::engine::time::SongTime;
use velodon::playback::SongPlayback;

use crate::harness::{Game, Route, Scratch};
use crate::maps::put;
use crate::namespace;
use crate::play::play_to;
use crate::poor_network::PoorNetwork;
use crate::support::wait_for;

pub const NOTES: [u32; 4] = [1000, 2000, 3000, 4000];

/// A player who hosts on loopback.
pub fn player(name: &str) -> Scratch {
    Scratch::new().with(|settings| {
        settings.player = name.into();
        settings.rooms.address = "127.0.0.1".into();
    })
}

/// Gives them a song whose Oni has [`NOTES`], and whose Ura has one note more.
pub fn with_song(scratch: Scratch) -> Scratch {
    scratch.chart(&NOTES);
    let (folder, oni) = (scratch.path("few"), scratch.path("few/chart.osu"));
    let ura = std::fs::read_to_string(oni).unwrap().replace("Oni", "Ura");
    put(&folder.join("ura.osu"), ura + "0,0,4200,1,0\n");
    scratch.with(|settings| settings.library.add_folder(&folder))
}

/// Runs the `games` in frames of `frame_ms` until `holds` for each.
#[track_caller]
fn run_until(games: &mut [&mut Game], frame_ms: u64, what: &str, holds: impl Fn(&Game) -> bool) {
    wait_for(what, || {
        wait_for_tasks();
        games.iter_mut().for_each(|game| _ = game.frame(frame_ms));
        games.iter().all(|game| holds(game)).then_some(())
    });
    games.iter_mut().for_each(|game| _ = game.settle());
}

#[track_caller]
pub fn sees<'a>(game: &'a mut Game, text: &str) -> &'a mut Game {
    game.wait_until(text, |game| game.shows(text))
}

#[track_caller]
pub fn results(games: &mut [&mut Game]) -> String {
    run_until(games, 100, "the results", |game| {
        game.title().contains("Room results")
    });
    let title = games[0].title();
    assert!(games.iter().all(|game| game.title() == title), "{title}");
    title
}

fn host(scratch: &Scratch) -> (Game, Link) {
    let mut game = scratch.open(Route::Home(None));
    game.click("Rooms")
        .click("Host a room")
        .wait_for_title("Pick a song");
    game.click("Invite…")
        .show_picture("room-invitation")
        .click("Copy the link");
    let link = game.cx().window.clipboard().text().unwrap();
    (game, link.parse().unwrap())
}

fn guest(scratch: &Scratch, link: &Link) -> Game {
    let mut game = scratch.open(Route::Invited(link.clone()));
    game.wait_for_title(" ready: ");
    game
}

/// Presses the main button once it says `words`.
#[track_caller]
pub fn next_step<'a>(game: &'a mut Game, words: &str) -> &'a mut Game {
    game.wait_for_title(&format!("ready: {words}"))
        .click("Next step")
}

/// Goes down the list with `key`, to the difficulty with this `title`.
fn go_to<'a>(game: &'a mut Game, key: &str, title: &str) -> &'a mut Game {
    game.wait_for_title("Song select: ").press("Home");
    for _ in 0..30 {
        if game.title().contains(title) {
            break;
        }
        game.press(key);
    }
    game.assert_title(title)
}

pub fn select(game: &mut Game) -> &mut Game {
    go_to(game, "Down", "Few [Oni]")
}

pub fn pick(game: &mut Game) {
    select(next_step(game, "Pick a song"))
        .click("Pick")
        .wait_for_title("Room: ");
}

/// The first of the `players` starts, once all are ready.
pub fn start(players: &mut [&mut Game]) {
    players
        .iter_mut()
        .for_each(|game| _ = next_step(game, "Ready"));
    let count = players.len();
    next_step(
        players[0].wait_for_title(&format!("{count} of {count}")),
        "Start",
    );
    (players.iter_mut()).for_each(|game| _ = game.wait_for_title("Playing versus"));
}

pub fn hit(game: &mut Game, times_ms: &[u32]) {
    for &ms in times_ms {
        play_to(game, ms.into()).press("f");
    }
}

#[test]
fn a_guest_gets_the_song_and_all_show_the_same_results_as_a_watcher_does() {
    let homes = [
        with_song(player("Ann")),
        player("<b>Bea</b>"),
        with_song(player("Cy")),
    ];
    let (mut ann, link) = host(&homes[0]);
    let mut bea = guest(&homes[1], &link);
    let mut cy = homes[2].open(Route::Rooms(None));
    cy.cx().window.clipboard().set_text(format!(" {link}\n"));
    cy.show_picture("rooms")
        .click("Only watch")
        .click("Paste a link and join");
    sees(&mut cy, "Ann picks the song.");
    pick(&mut ann);

    sees(&mut bea, "Get it from Ann?").show_picture("room-lacks-song");
    sees(&mut ann, "Lacks the song");
    let known = bea.cx().library.catalogue().entries().len();
    next_step(&mut bea, "Get the song").wait_for_title("ready: Ready");
    assert_eq!(bea.cx().library.catalogue().entries().len(), known + 2);
    bea.click("Difficulty")
        .click("Mods")
        .click("Hidden")
        .click("Done");
    sees(&mut ann, "Ura").show_picture("room-lobby");

    start(&mut [&mut ann, &mut bea]);
    cy.wait_for_title("Watching versus")
        .assert_shows("Starting in");
    ann.show_picture("room-countdown");
    hit(&mut ann, &NOTES[..3]);
    ann.assert_shows("Waiting for presses");
    hit(&mut bea, &[1000, 2000, 3000, 4000, 4200]);
    play_to(&mut cy, 1500.0).show_picture("room-watching");
    let title = results(&mut [&mut ann, &mut bea, &mut cy]);
    assert!(title.contains("<b>Bea</b> wins the match"), "{title}");
    cy.show_picture("room-results");

    let own = |game: &mut Game| game.cx().scores.all().next().unwrap().summary.clone();
    let (first, second) = (own(&mut bea), own(&mut ann));
    assert_eq!(
        [first.great, first.miss, second.great, second.miss],
        [5, 0, 3, 1]
    );
    assert_eq!(first.mods.to_string(), "HD");
    let [first, second] = [first, second].map(|own| velodon::app::ui::grouped(own.score));
    assert!(title.contains(&format!("1. <b>Bea</b> {first}")), "{title}");
    assert!(title.contains(&format!("2. Ann {second}")), "{title}");
    assert_eq!(cy.cx().scores.all().count(), 0);

    ann.press("Enter")
        .show_picture("room-after-match")
        .press("Escape")
        .click("Leave");
    ann.assert_title("Rooms");
    bea.click("Continue")
        .wait_for_title("the host has left")
        .show_picture("room-closed");
    bea.press("Enter")
        .assert_title("Rooms")
        .press("Escape")
        .assert_title("Home");
}

#[test]
fn the_pick_goes_round_and_a_player_who_drops_returns_with_every_press() {
    let homes = [with_song(player("Ann")), with_song(player("Bea"))];
    let (mut ann, link) = host(&homes[0]);
    let network = PoorNetwork::to(&link, Duration::ZERO, Duration::ZERO);
    let mut bea = guest(&homes[1], &network.link);
    ann.click("Win by")
        .click("Best of")
        .click("Songs picked by");
    sees(&mut ann, "each in turn");
    pick(&mut ann);
    start(&mut [&mut ann, &mut bea]);
    hit(&mut bea, &NOTES[..1]);
    network.cut();
    hit(&mut bea, &NOTES[1..]);
    hit(&mut ann, &NOTES[..2]);
    play_to(&mut ann, 9000.0)
        .assert_title("Playing")
        .assert_shows("Waiting for presses");
    network.mend();
    let title = results(&mut [&mut ann, &mut bea]);
    assert!(title.contains("Bea wins the round: 1. Bea 100"), "{title}");

    sees(ann.press("Escape"), "Bea picks the song.").assert_shows("1 win");
    pick(bea.press("Escape"));
    start(&mut [&mut bea, &mut ann]);
    bea.press("Escape")
        .press("f k j d")
        .assert_shows("Leave this song?");
    bea.click("Leave").assert_title("Room: ");
    hit(&mut ann, &NOTES[..1]);
    let title = results(&mut [&mut ann, &mut bea]);
    assert!(
        title.contains("Ann and Bea share the match") && title.ends_with("Bea left"),
        "{title}"
    );
    ann.assert_shows("Bea (left)");
}

#[test]
fn a_drum_alone_hosts_a_round_and_a_guest_plays_on_when_the_host_quits() {
    let homes = [with_song(player("Ann")), with_song(player("Bea"))];
    let mut ann = homes[0].open(Route::Rooms(None));
    ann.press("f").wait_for_title("Pick a song");
    ann.click("Invite…").press("f");
    let link = ann.cx().window.clipboard().text().unwrap();
    let mut bea = guest(&homes[1], &link.parse().unwrap());
    for _ in 0..20 {
        if ann.focus() != "Next step" {
            ann.press("k");
        }
    }
    go_to(ann.press("f"), "k", "Few").press("f f");
    ann.wait_for_title("ready: Ready").press("f");
    next_step(&mut bea, "Ready");
    ann.wait_for_title("2 of 2 ready: Start")
        .press("f")
        .wait_for_title("Playing");
    hit(bea.wait_for_title("Playing"), &NOTES[..1]);
    drop(ann);
    hit(sees(&mut bea, "the host has left"), &NOTES[1..]);
    bea.step_until("the end", |game| game.title().contains("Room closed"));
    assert_eq!(bea.cx().scores.all().next().unwrap().summary.great, 4);
}

#[test]
fn a_namesake_keeps_their_own_score_and_a_broken_link_and_a_removal_are_explained() {
    let (mut ann, link) = host(&with_song(player("Ann")));
    let mut other = with_song(player("Ann")).open(Route::Rooms(None));
    other.cx().window.clipboard().set_text("hunter2".into());
    other
        .click("Paste a link and join")
        .assert_shows("not a whole invitation");
    assert!(!other.shows("hunter2"));
    other
        .click("Or type it here")
        .type_text(&link.to_string())
        .press("Enter");
    pick(&mut ann);
    start(&mut [&mut ann, &mut other]);
    hit(&mut other, &NOTES);
    assert!(results(&mut [&mut ann, &mut other]).contains("Ann 2 wins"));
    assert!(other.cx().scores.all().next().unwrap().is_own);

    ann.press("Escape").click("Person Ann 2").click("Remove");
    other
        .press("Escape")
        .wait_for_title("the host has removed you");
}

#[test]
fn a_room_is_found_on_the_local_network_only_when_shown() {
    namespace::run("rooms::a_room_is_found", || {
        let address = namespace::ADDRESS.to_string();
        let home = player("Ann").with(|settings| settings.rooms.address = address.clone());
        let (mut ann, _) = host(&home);
        let mut bea = player("Bea").open(Route::Rooms(None));
        bea.click("Look for rooms on the local network")
            .assert_shows("Looking…");
        ann.step(5000).click("Show on the local network");
        sees(&mut bea, "Ann's room")
            .show_picture("rooms-found")
            .click("Ann's room");
        sees(&mut bea, "Waiting for the host");
        sees(&mut ann, "Bea asks to come in")
            .show_picture("room-knock")
            .click("Let in Bea");
        bea.wait_for_title("0 of 2 ready");
    });
}

#[test]
fn a_song_that_is_put_in_step_late_leaves_out_what_it_missed() {
    let (mut audio, mut mixer) = Audio::offline(1000);
    let mut song = SongPlayback::load(&mut audio, None, SongTime::ZERO);
    song.resume(&mut audio);
    let agreed = mixer.now();
    mixer.advance(Duration::from_millis(70));
    song.fall_in_step(&mut audio, SongTime::from_ms(-4000.0), agreed);
    mixer.advance(Duration::from_millis(30));
    assert!(
        (song.position().ms() + 3900.0).abs() < 0.01,
        "{:?}",
        song.position()
    );
}
