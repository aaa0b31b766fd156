//! The host's screen at a party on loopback.

use std::net::Ipv4Addr;

use qrcode::{Color, QrCode};
use serde_json::json;
use velodon::engine::input::{Button, Input, KeyCode};
use velodon::engine::sprite::{Rect, uvec2};
use velodon::maze::level::{Disc, Level, Rules};
use velodon::maze::party::limits::FAREWELL;
use velodon::maze::party::{ADVICE_AFTER, Options, Party, own_identity};
use velodon::maze::ring::Course;

use crate::client::Link;
use crate::harness::{Game, Route, Scratch};

const NETWORK_ADVICE: &str = "No phone has connected yet";

/// The link is for the first certificate and token.
fn open_with(scratch: &Scratch, change: impl FnOnce(&mut Options)) -> (Game, Link) {
    let (data, mut url) = (scratch.home().data, String::new());
    let game = scratch.open_with(Scratch::usual_size(), |cx| {
        let mut options = Options::new(own_identity(&data), 1);
        (options.listen.bind, options.listen.port) = (Some(Ipv4Addr::LOCALHOST.into()), Some(0));
        options.clock = cx.clock.clone();
        change(&mut options);
        let mut party = Party::open(options).unwrap();
        url.clone_from(&party.notice().invitation.url);
        Route::Party(party)
    });
    (game, Link::new(&url, &data))
}

fn open() -> (Game, Link) {
    open_with(&Scratch::new(), |_| {})
}

/// The server's thread gives out the seats, and the next tick shows them.
fn wait_for_player(game: &mut Game, name: &str) {
    game.wait_until(name, |game| game.frame(5).shows(name));
}

/// Compares all but the sidebar, whose code, link and advice differ from run to run.
#[track_caller]
fn assert_picture(game: &mut Game, name: &str) {
    let scale = game.cx().ui.space().scale;
    game.masked = Some(Rect::new(
        32.0 * scale,
        88.0 * scale,
        300.0 * scale,
        604.0 * scale,
    ));
    game.assert_picture(name);
}

/// Whether the pure black pixels in the sidebar spell the code of `link`.
fn shows_code(game: &mut Game, link: &Link) -> bool {
    game.size = uvec2(1024, 768);
    let picture = game.step(400).picture();
    let is = |x: u32, y: u32, level: u8| picture.get_pixel(x, y).0 == [level; 3];
    let square = (60..304).flat_map(|x| (116..360).map(move |y| (x, y)));
    let dark: Vec<_> = square.filter(|&(x, y)| is(x, y, 0)).collect();
    let (&(left, top), &(right, _)) = (dark.first().unwrap(), dark.last().unwrap());
    let code = QrCode::new(format!("https://{}/{}", link.address, link.token)).unwrap();
    let width = code.width() as u32;
    let module = (right + 1 - left) / width;
    (0..).zip(code.to_colors()).all(|(index, color)| {
        let (x, y) = (left + index % width * module, top + index / width * module);
        is(x, y, if color == Color::Dark { 0 } else { 255 })
    })
}

#[test]
fn the_host_plays_on_the_keyboard_and_runs_a_round() {
    let (mut game, link) = open();
    assert_picture(game.assert_title("Party lobby"), "party-empty");
    game.press("Enter")
        .assert_shows("A round needs at least one player");
    let mut phone = link.join("Ada");
    wait_for_player(game.press("w"), "WASD");
    game.press("Enter").step(3500).assert_shows("3:00");
    wait_for_player(game.press("Left"), "Arrows");
    game.press("Escape").step(50).assert_title("Party paused");
    phone.play(0.0, 0.0);
    assert_eq!(phone.roster["paused"], true);
    game.press("Right Enter")
        .step(50)
        .assert_title("Party standings");
    game.assert_focus("Rematch")
        .press("Escape")
        .assert_shows("Close the party?");
    game.click("Cancel")
        .click("Close party")
        .step(FAREWELL.as_millis() as u64);
    assert!(game.press("Enter").has_ended);
}

#[test]
fn the_code_spells_the_link_until_a_phone_is_removed() {
    let (mut game, link) = open();
    assert!(shows_code(&mut game, &link));
    let mut phone = link.join("Ada");
    game.step(50)
        .click("Players")
        .click("Remove Ada")
        .assert_focus("Done");
    game.wait_until("the removal", |game| game.labels() == ["Done"]);
    assert_eq!(phone.refusal()["error"], "removed");
    assert!(!shows_code(game.walk(&[("Escape", "Party lobby")]), &link));
}

#[test]
fn advice_about_the_firewall_is_for_the_lobby_only() {
    let (mut game, _) = open();
    game.frame(ADVICE_AFTER.as_millis() as u64)
        .assert_shows(NETWORK_ADVICE);
    game.click("Join with arrows");
    wait_for_player(&mut game, "Arrows");
    assert!(!game.click("Start round").step(50).shows(NETWORK_ADVICE));
}

#[test]
fn a_tie_stays_a_tie_when_a_guest_leaves() {
    let mut level = Level::enclosed(glam::DVec2::splat(12.0), 0.8);
    level.rules = Rules::Instant;
    level
        .goals
        .push(Disc::new(glam::DVec2::new(10.0, 6.0), 1.5));
    let (mut game, link) = open_with(&Scratch::new(), |options| {
        options.course = Course::of(level, []).into()
    });
    let mut phone = link.join("Ada");
    wait_for_player(game.press("w"), "WASD");
    game.click("Endless")
        .step(500)
        .send(Input::Pressed(Button::Key(KeyCode::KeyD)));
    for _ in 0..3 {
        phone.play(0.6, 0.0);
        game.step(300);
    }
    game.press("Escape")
        .step(50)
        .click("Finish now")
        .step(50)
        .assert_shows("A tie!");
    phone
        .connection
        .ask("leave", &json!({ "secret": phone.secret }));
    game.step(50).assert_shows("A tie!").assert_shows("Ada");
}

#[test]
fn a_full_room_with_long_names_shows_every_number() {
    let (mut game, link) = open();
    let names = ["Ada", "Wolfgang Amadeus", "WWWWWWWWWWWWWWWW", "Zoë"];
    let _phones: Vec<_> = names
        .repeat(4)
        .into_iter()
        .map(|name| link.join(name))
        .collect();
    assert_picture(game.step(50).click("Endless").step(500), "party-full");
    // Four names, each in its tile and in the sidebar.
    assert_eq!(game.texts().iter().filter(|text| *text == " 4").count(), 8);
    game.click("Players")
        .show_picture("party-players")
        .click("Done");
    game.press("Escape").step(50).click("Finish now").step(50);
    assert_picture(&mut game, "party-standings");
}

#[test]
fn the_host_chooses_a_pack_to_play_together_and_sees_who_leans_where() {
    let scratch = Scratch::new();
    let (mut game, link) = open_with(&scratch, |_| {});
    let _phones = ["Ada", "Ben", "Cleo"].map(|name| link.join(name));
    wait_for_player(&mut game, "Cleo");
    game.click("Change game").click("Together");
    let file = scratch.path("mine.maze");
    std::fs::write(&file, "velodon maze 1\n+-----+\n| S G |\n+-----+").unwrap();
    game.drop_file(&file).step(50).assert_shows("Levels: mine");
    game.click("Temple").step(50).assert_shows("Levels: Temple");
    assert_picture(&mut game, "party-setup");
    game.click("My levels")
        .assert_shows("that you save in the editor");
    game.click("Done").click("Endless").step(50);
    for _ in 0..3 {
        game.click("Skip level");
    }
    for (key, name) in [(KeyCode::KeyW, "WASD"), (KeyCode::ArrowRight, "Arrows")] {
        wait_for_player(game.send(Input::Pressed(Button::Key(key))), name);
        game.send(Input::Repeated(key));
    }
    game.step(400);
    game.click("Skip level");
    game.step(400).assert_shows("Temple  ·  5 of 12");
    game.assert_shows("WASD").assert_shows("Three Seals");
    game.click("Pause").step(50).click("Finish now").step(50);
    game.assert_shows("0 levels cleared");
    game.frame(FAREWELL.as_millis() as u64);
}
