//! The host's screen, in a real window with real keys.

use qrcode::{Color, QrCode};
use serde_json::{Value, json};

use crate::client::{Link, Phone};
use crate::setting::until;
use crate::support::desktop::{Desktop, Game};
use crate::support::wait_for;

fn open(desktop: &Desktop) -> (Game<'_>, String) {
    let command = "maze party --json --bind 127.0.0.1 --port 0 --size 1024x768 --fps 20";
    let game = desktop.start(command.split(' '));
    let url = wait_for("the link", || {
        let printed = std::fs::read(desktop.path("stdout")).ok()?;
        let line: Value = serde_json::from_slice(&printed).ok()?;
        line["url"].as_str().map(String::from)
    });
    game.wait_for_title("Party lobby");
    (game, url)
}

#[track_caller]
fn hears(phone: &mut Phone, holds: impl Fn(&Value) -> bool) {
    until(|| {
        phone.play(0.0, 0.0);
        holds(&phone.roster)
    });
}

/// Whether the pure black pixels on the sidebar's pure white square spell `url`.
fn shows_code(picture: &image::RgbaImage, url: &str) -> bool {
    let is = |x: u32, y: u32, level: u8| picture.get_pixel(x, y).0[..3] == [level; 3];
    let square = (60..304).flat_map(|x| (116..360).map(move |y| (x, y)));
    let dark: Vec<_> = square.filter(|&(x, y)| is(x, y, 0)).collect();
    let (Some(&(left, top)), Some(&(right, _))) = (dark.first(), dark.last()) else {
        return false;
    };
    let code = QrCode::new(url).unwrap();
    let (width, module) = (
        code.width() as u32,
        (right + 1 - left) / code.width() as u32,
    );
    (0..).zip(code.to_colors()).all(|(index, color)| {
        let (x, y) = (left + index % width * module, top + index / width * module);
        is(x, y, if color == Color::Dark { 0 } else { 255 })
    })
}

#[test]
fn the_host_shows_the_code_plays_on_the_keyboard_and_runs_the_party() {
    let desktop = Desktop::new();
    let (game, url) = open(&desktop);
    until(|| shows_code(&game.screenshot(), &url));
    let link = Link::new(&url, &desktop.home());
    let mut phone = link.join("Ada");

    game.keys("w");
    hears(&mut phone, |roster| roster["players"][1]["name"] == "WASD");
    game.keys("Return");
    hears(&mut phone, |roster| roster["phase"] == "round");
    game.keys("Left");
    hears(&mut phone, |roster| {
        roster["players"][2]["name"] == "Arrows"
    });
    game.keys("Escape");
    hears(&mut phone, |roster| roster["paused"] == true);

    game.wait_for_title("Party paused");
    game.keys("Right Return");
    hears(&mut phone, |roster| roster["phase"] == "standings");
    game.wait_for_title("Party standings");
    game.keys("Tab Tab Tab Return");
    game.wait_for_title("Party players");
    game.keys("Down Return");
    let ready = json!({ "secret": phone.secret, "ready": false });
    until(|| link.connect().ask("ready", &ready).status == 403);
    until(|| !shows_code(&game.screenshot(), &url));

    game.keys("Escape");
    game.wait_for_title("Party standings");
    game.keys("Escape");
    game.finish();
}
