//! The route finder and the bot among pieces.

use std::sync::Arc;

use glam::DVec2;
use velodon::maze::bot;
use velodon::maze::level::Level;
use velodon::maze::route::{self, Unreached};
use velodon::maze::rules::{Game, Status};

use crate::kit::*;

/// A passage eight cells long, with the start a cell from its left end and the goal at its right.
fn passage(lines: &str) -> Level {
    level(&format!("size 8 1\nstart 1.5 0.5\ngoal 7.5 0.5\n{lines}"))
}

#[track_caller]
fn assert_cleared(level: Level) {
    assert_eq!(route::solve(&level), Ok(()));
    let level = Arc::new(level);
    let run = bot::try_to_play(&level).unwrap();
    let (end, _) = play(&mut Game::new(level, 1, None), run);
    assert_eq!((end.status, end.lives), (Status::Cleared, Some(3)));
}

/// `obstacle` blocks a passage, and `remedy` opens it again.
#[track_caller]
fn assert_remedies(obstacle: &str, remedy: &str) {
    assert_eq!(route::solve(&passage(obstacle)), Err(Unreached::Goal));
    assert_cleared(passage(&format!("{obstacle}\n{remedy}")));
}

#[test]
fn a_door_needs_its_switch_on_the_near_side() {
    assert_remedies("door 4 0 4 1 red\nswitch 5 0.5 red", "switch 0.5 0.5 red");
}

#[test]
fn a_switch_that_cannot_be_avoided_shuts_a_door_until_another_undoes_it() {
    assert_remedies(
        "switch 3 0.5 blue\ndoor 6 0 6 1 blue open",
        "switch 4.5 0.5 blue off",
    );
}

#[test]
fn a_timer_must_last_to_its_door() {
    assert_remedies(
        "switch 0.5 0.5 red for 0.5\ndoor 6 0 6 1 red",
        "switch 2.5 0.5 red for 2",
    );
}

#[test]
fn the_bot_starts_a_timer_again_to_get_back_through_its_door() {
    assert_cleared(level(
        "size 8 1\nstart 1.5 0.5\ngoal 0.5 0.5\nkey 7.5 0.5\n\
         switch 2.5 0.5 red for 1\ndoor 3.5 0 3.5 1 red\nswitch 4.5 0.5 red for 1",
    ));
}

#[test]
fn a_portal_leads_past_a_wall() {
    assert_remedies("wall 4 0 4 1", "portal 0.5 0.5 5 0.5");
}

#[test]
fn a_headwind_stronger_than_the_tilt_blocks_unless_it_rests() {
    assert_eq!(
        route::solve(&passage("fan 6 0.5 3 0.5 strength 2")),
        Err(Unreached::Goal)
    );
    assert_cleared(passage("fan 6 0.5 3 0.5 strength 2 gust 2 2"));
    assert_cleared(passage("fan 6 0.5 3 0.5 strength 0.7"));
}

#[test]
fn sand_spoils_a_run_up_and_a_tailwind_makes_one() {
    assert_cleared(passage("hole 6 0.5"));
    assert_remedies(
        "hole 6 0.5\nsand 0 0 5 1",
        "ice 0 0 5.5 1\nfan 2 0.5 5.5 0.5 strength 1.5",
    );
}

#[test]
fn the_hub_of_a_turning_wall_blocks_a_passage_but_a_press_does_not() {
    assert_eq!(
        route::solve(&passage("turner 3.6 0.5 4.4 0.5")),
        Err(Unreached::Goal)
    );
    assert_cleared(passage("slider 4 0 4 1 by 0 -1 width 0.5"));
}

#[test]
fn the_bot_leaves_a_near_key_for_later_if_there_is_no_way_back_from_it() {
    assert_cleared(level(
        "size 12 1\nstart 6 0.5\ngoal 11.5 0.5\nkey 0.5 0.5\nkey 8.5 0.5\nfan 6.5 0.5 8 0.5 strength 2",
    ));
}

#[test]
fn a_blockage_shows_how_far_the_ball_gets() {
    assert_eq!(route::blockage(&passage("")), None);
    let blockage = route::blockage(&passage("door 4 0 4 1 red")).unwrap();
    assert_eq!(blockage.target, DVec2::new(37.5, 2.5));
    assert!(blockage.nearest.distance(DVec2::new(18.6, 2.5)) < 0.1);
    let across = || blockage.reached.iter().map(|point| point.x);
    assert_eq!(
        across().reduce(f64::min).zip(across().reduce(f64::max)),
        Some((1.5, 18.5))
    );
}
