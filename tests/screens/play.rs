//! The play screen.

use std::fs;

use velodon::app::taiko::setup::Setup;
use velodon::engine::audio::{Connection, Status};
use velodon::engine::input::{Button, Input, KeyCode, PadButton};
use velodon::engine::time::SongTime;
use velodon::store::songs::{Choice, Loaded, Song};
use velodon::taiko::rules::{Rules, Summary};

use crate::allocations::allocations_of;
use crate::harness::{Game, Route, Scratch};
use crate::support::corpus;

fn route(loaded: Loaded, mods: &str) -> Route {
    Route::play(Setup::new(loaded, Rules::Stable, mods.parse().unwrap()))
}

pub fn play(scratch: &Scratch, times_ms: &[u32], mods: &str) -> Game {
    let mut game = scratch.open(route(scratch.chart(times_ms), mods));
    game.wait_for_title("Playing");
    game
}

/// Lets time pass until the song, which plays at its usual rate, is at `ms`.
pub fn play_to(game: &mut Game, ms: f64) -> &mut Game {
    let left = ms - game.cx().audio.now().ms();
    game.step(left.round() as u64)
}

fn stored(game: &mut Game) -> Vec<Summary> {
    let scores = game.settle().cx().scores.all();
    scores.map(|score| score.summary.clone()).collect()
}

fn result(game: &mut Game) -> Summary {
    game.step_until("the results", |game| game.title().contains("Results"));
    stored(game).pop().unwrap()
}

#[test]
fn each_key_is_judged_by_its_colour_and_its_time() {
    let mut game = play(&Scratch::new(), &[1000, 1500, 2000, 2500], "NF");
    play_to(&mut game, 1000.0).press("f");
    play_to(&mut game, 1560.0).press("j");
    play_to(&mut game, 2000.0).press("d");
    let result = result(&mut game);
    assert_eq!((result.great, result.ok, result.miss), (1, 1, 2));
}

#[test]
fn a_drum_whose_centre_is_a_pads_back_button_hits_and_does_not_pause() {
    let centre = Button::Pad(PadButton::East);
    let scratch = Scratch::new().with(|settings| settings.keys.bind(1, 1, centre));
    let mut game = play(&scratch, &[1000, 2000], "NF");
    play_to(&mut game, 1000.0)
        .tap(centre)
        .assert_title("Playing");
    assert_eq!(result(&mut game).great, 1);
}

#[test]
fn the_offsets_of_the_device_and_of_the_map_apply_from_the_first_press() {
    let scratch = Scratch::new().with(|settings| settings.audio.offsets.set("test", 70.0));
    let loaded = scratch.chart(&[1000]);
    let mut earlier = scratch.open(Route::Problems);
    (earlier.cx().scores).set_offset(&loaded.chart.info.md5, 130.0);
    drop(earlier);
    let mut game = play(&scratch, &[1000], "NF");
    play_to(&mut game, 800.0).press("f");
    assert_eq!(result(&mut game).great, 1);
}

#[test]
fn a_play_can_be_paused_resumed_retried_and_left() {
    let mut game = play(&Scratch::new(), &[3000, 9000], "NF");
    play_to(&mut game, 500.0).walk(&[("Escape", "Paused")]);
    game.assert_focus("Continue").assert_picture("paused");
    game.click("Continue").assert_title("Playing").step(1950);
    assert_eq!(game.cx().audio.now().ms().round(), 500.0);
    assert_eq!(game.step(550).cx().audio.now().ms().round(), 1000.0);

    game.send(Input::Focus(false))
        .settle()
        .assert_title("Paused");
    game.send(Input::Focus(true)).click("Retry");
    assert_eq!(game.cx().audio.now(), SongTime::ZERO);
    game.walk(&[("Escape", "Paused"), ("Backquote", "Playing")]);
    assert!(game.press("Escape Up Enter").has_ended);
}

#[test]
fn the_drum_steers_the_pause_menu_but_not_with_the_last_strokes_of_the_play() {
    let mut game = play(&Scratch::new(), &[9000], "");
    game.walk(&[("Escape k f", "Paused")]).step(600);
    game.press("k")
        .assert_focus("Retry")
        .walk(&[("f", "Playing")]);
}

#[test]
fn perfect_starts_again_after_a_mistake_and_stops_when_nobody_plays() {
    let mut game = play(&Scratch::new(), &[0, 500], "PF");
    play_to(&mut game, 0.0).press("d").assert_title("Playing");
    assert!(game.cx().audio.now() < SongTime::ZERO);
    game.step(20_000).assert_title("Failed");
    assert_eq!(stored(&mut game).len(), 1);
}

#[test]
fn a_retry_plays_the_chart_as_it_has_been_edited() {
    for (from_results, retry) in [(false, "Down Enter"), (true, "Backquote")] {
        let scratch = Scratch::new();
        let mut game = play(&scratch, &[0], "NF");
        match from_results {
            true => _ = result(&mut game),
            false => _ = game.press("Escape"),
        }
        let edited = scratch.chart(&[0, 100, 200]);
        game.press(retry).wait_for_title("Playing");
        result(&mut game);
        let score = game.cx().scores.latest(&edited.chart.info.md5).cloned();
        assert_eq!(score.unwrap().summary.miss, 3);
    }
}

#[test]
fn a_retry_of_a_chart_that_is_gone_plays_it_as_it_was_and_says_so() {
    let scratch = Scratch::new();
    let mut game = play(&scratch, &[0, 100], "NF");
    fs::remove_dir_all(scratch.path("few")).unwrap();
    game.press("Backquote").assert_shows("plays as it was");
    assert_eq!(result(&mut game).miss, 2);
}

#[test]
fn a_lost_device_pauses_live_play_and_its_return_counts_down_into_it() {
    let mut game = play(&Scratch::new(), &[3000], "NF");
    play_to(&mut game, 1000.0).mixer.report(Status {
        connection: Connection::Lost,
        interruptions: 1,
        ..Status::default()
    });
    game.settle().assert_shows("device was lost").step(5000);
    game.assert_title("Paused").mixer.report(Status {
        interruptions: 1,
        ..Game::audio_status()
    });
    game.settle().assert_title("Playing").step(2000);
    play_to(&mut game, 3000.0).press("f");
    assert_eq!(result(&mut game).great, 1);
}

#[test]
fn with_no_audio_device_autoplay_runs_silent_and_says_so() {
    let mut game = play(&Scratch::new(), &[0, 100], "AT");
    game.mixer.report(Status {
        connection: Connection::Absent,
        ..Status::default()
    });
    game.step(100).assert_shows("plays silent");
    game.step_until("the results", |game| game.title().contains("Results"));
}

#[test]
fn autoplay_can_be_slowed_paused_and_sought_on_top_of_its_mods() {
    let mut game = play(&Scratch::new(), &[5000, 60_000], "AT,DT");
    let now = |game: &mut Game| game.cx().audio.now().ms().round();
    assert_eq!(now(game.step(1000)), 1500.0);
    assert_eq!(now(game.press("Down Down").step(1000)), 2250.0);
    assert_eq!(now(game.press("Right")), 7250.0);
    assert_eq!(now(game.press("Space Left").step(1000)), 7240.0);
    game.assert_picture("autoplay-paused");
}

#[test]
fn a_frame_of_steady_play_allocates_nothing_with_every_counter_on() {
    let notes = Vec::from_iter((0..20_000).step_by(100));
    let scratch = (Scratch::new().with(crate::hud::every_counter))
        .with(|settings| (settings.play.lane_cover, settings.play.scroll_speed) = (20, 120));
    result(&mut play(&scratch, &notes, "NF"));
    let mut game = play(&scratch, &notes, "NF");
    game.assert_shows("+0");
    game.cx().ui.transcript = None;
    let key = Button::Key(KeyCode::KeyF);
    let drum = |game: &mut Game| -> u64 {
        let inputs = [Input::Pressed(key), Input::Released(key)]
            .into_iter()
            .cycle();
        let allocations = inputs.take(100).map(|input| {
            game.send(input);
            allocations_of(|| _ = game.frame(50))
        });
        allocations.sum()
    };
    drum(play_to(&mut game, 0.0));
    assert_eq!(drum(&mut game), 0);
}

#[test]
#[ignore = "needs VELODON_CORPUS"]
fn each_real_set_with_audio_shows_a_picture_and_is_heard() {
    let sets = fs::read_dir(corpus("sets")).unwrap();
    let charts = sets.map(|set| Song::open(&set.unwrap().path())?.pick(Choice::Easiest));
    let mut played = 0;
    for loaded in charts.map(Result::unwrap).filter(|set| set.audio.is_some()) {
        let name = loaded.file.to_string();
        let mut game = Scratch::new().open(route(loaded, "NF"));
        let picture = game.wait_for_title("Playing").step(400).picture();
        let colours: std::collections::HashSet<_> = picture.pixels().collect();
        assert!(colours.len() > 1000 && !game.shows("silent"), "{name}");
        // Nobody presses a key, so whatever is heard is the song. The seek has it decoded.
        game.cx().audio.seek(SongTime::ZERO);
        let mut heard = vec![[0.0_f32; 2]; 10_000];
        game.mixer.render(&mut heard);
        let loud = heard.iter().filter(|[left, _]| left.abs() > 0.002);
        assert!(loud.count() > 500, "{name}");
        played += 1;
    }
    assert!(played >= 5);
}
