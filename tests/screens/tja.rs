//! Dan and Tower courses and crowns, from play to results.

use std::fs;

use velodon::app::taiko::setup::Setup;
use velodon::store::songs::{Choice, Loaded, Song};
use velodon::taiko::rules::{Mod, Mods, Rules};

use crate::harness::{Game, Route, Scratch};
use crate::play::play_to;

/// Plays a course with dons at 1000 to 2500, of which the first `hits` are hit.
fn results(headers: &str, hits: u32) -> Game {
    results_in(&Scratch::new(), headers, hits)
}

fn course(scratch: &Scratch, headers: &str) -> Loaded {
    let chart = format!("TITLE:Trial\nBPM:120\nOFFSET:-1\n{headers}\n#START\n1111,\n#END");
    fs::create_dir_all(scratch.path("tja")).unwrap();
    fs::write(scratch.path("tja/trial.tja"), chart).unwrap();
    let loaded = Song::open(&scratch.path("tja/trial.tja")).unwrap();
    loaded.pick(Choice::Easiest).unwrap()
}

fn results_in(scratch: &Scratch, headers: &str, hits: u32) -> Game {
    let loaded = course(scratch, headers);
    let mut game = scratch.open(Route::play(Setup::new(
        loaded,
        Rules::Arcade,
        Default::default(),
    )));
    game.wait_for_title("Playing");
    for note in 0..hits {
        play_to(&mut game, f64::from(1000 + 500 * note)).press("f");
    }
    game.step_until("the results", |game| game.title().contains("Results"));
    game.step(2500);
    game
}

#[test]
fn the_results_of_a_dan_course_show_its_exams_and_their_verdict() {
    let headers = "COURSE:Dan\nEXAM1:jp,3,4,m\nEXAM2:jb,2,1,l";
    for (hits, verdict) in [
        (4, "Gold pass"),
        (3, "Every exam was met"),
        (2, "An exam was not met"),
    ] {
        let mut game = results(headers, hits);
        game.assert_shows("Exams")
            .assert_shows("at least")
            .assert_shows(verdict);
        game.show_picture(&format!("dan-{hits}"));
    }
}

#[test]
fn the_seek_bar_leaves_a_dan_courses_exams_in_view() {
    let scratch = Scratch::new();
    let loaded = course(&scratch, "COURSE:Dan\nEXAM1:jp,3,4,m\nEXAM2:jb,2,1,l");
    let setup = Setup::new(loaded, Rules::Arcade, Mods::NONE.with(Mod::Auto));
    let mut game = scratch.open(Route::play(setup));
    game.wait_until("the seek bar", |game| game.frame(16).shows("Leave"));
    game.press("Space").show_picture("dan-autoplay");
    let lane_middle = 0.41 * game.cx().ui.size().y as f32;
    assert!(game.place_of("Leave").y < lane_middle && lane_middle < game.place_of("at least").y);
}

#[test]
fn the_results_of_a_tower_course_show_its_lives() {
    results("COURSE:Tower\nLIFE:2", 3)
        .assert_shows("Lives left: 1 of 2")
        .show_picture("tower");
}

#[test]
fn arcade_results_show_the_crown_and_the_level() {
    let mut game = results("COURSE:Easy\nLEVEL:3", 4);
    game.assert_shows("Rainbow crown")
        .assert_shows("Level")
        .show_picture("crown");
}

#[test]
fn song_select_shows_the_level_in_place_of_od_and_hp() {
    let scratch = Scratch::new();
    let folder = scratch.path("tja");
    let scratch = scratch.with(|settings| settings.library.add_folder(&folder));
    for hits in [3, 4] {
        results_in(&scratch, "COURSE:Tower\nLEVEL:7", hits).settle();
    }
    let mut game = scratch.open(Route::SongSelect(None));
    game.settle().type_text("trial").step(1000).settle();
    game.assert_shows("Level").assert_shows("Lives");
    game.show_picture("crowns");
    assert!(!game.texts().contains(&"OD".into()));
}
