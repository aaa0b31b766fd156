//! What each piece does to a ball.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::DVec2;
use velodon::maze::level::{Colour, Floor, Level};
use velodon::maze::physics::{Board, DOOR_TICKS, EventKind, Fate, Phase, TICK_RATE, Tilt};
use velodon::maze::ring::{self, Command, Course, Ring, SEATS, Seat, Settings};
use velodon::maze::rules::{Game, GameEvent};

use crate::kit::*;

const LEFT: Tilt = Tilt { x: -RIGHT.x, y: 0 };
const CRUSHED: EventKind = EventKind::Sank(Fate::Crushed);

/// A floor of 60 by 20 ball radii, in those units, with a goal out of the way.
fn floor(lines: &str) -> Level {
    level(&format!(
        "ball 1\nthickness 0\nsize 60 20\nstart 2 10\ngoal 58 18\n{lines}"
    ))
}

/// A ball at `x` on the floor's middle line, rolling right at `speed`.
fn rolling(lines: &str, x: f64, speed: f64) -> Board {
    board_with(floor(lines), &[([x, 10.0], [speed, 0.0])])
}

#[test]
fn a_door_stops_a_ball_until_a_switch_of_its_colour_is_pressed() {
    let door = "door 30 0 30 20 red";
    let mut board = started(floor(&format!("{door}\nswitch 10 10 blue")));
    hold(&mut board, RIGHT, 2000);
    assert!((ball(&board).position.x - 29.0).abs() < 1e-6);

    let mut board = started(floor(&format!("{door}\nswitch 10 10 red")));
    let events = hold(&mut board, RIGHT, 480);
    assert_eq!(events, [EventKind::Switch(0), EventKind::DoorOpens(0)]);
    assert!(ball(&board).position.x > 31.0 && board.state().openness(0) == 1.0);
}

#[test]
fn a_switch_raises_a_door_that_starts_open_and_a_hollow_one_lowers_it_again() {
    let lines = "door 50 0 50 20 green open\nswitch 10 10 green\nswitch 30 10 green off";
    let mut board = rolling(lines, 2.0, 30.0);
    assert_eq!(board.state().openness(0), 1.0);
    let expected = [
        EventKind::Switch(0),
        EventKind::DoorCloses(0),
        EventKind::Switch(1),
        EventKind::DoorOpens(0),
    ];
    assert_eq!(hold(&mut board, Tilt::LEVEL, 480), expected);
}

#[test]
fn a_timer_runs_from_when_the_ball_leaves_its_switch() {
    let mut board = rolling("door 50 0 50 20 red\nswitch 10 10 red for 2", 10.0, 0.0);
    let events = hold(&mut board, Tilt::LEVEL, 1000);
    assert_eq!(events, [EventKind::Switch(0), EventKind::DoorOpens(0)]);
    assert_eq!(board.state().seconds_left(Colour::Red), Some(2.0));
    board.remove_ball(ball(&board).id);
    assert_eq!(hold(&mut board, Tilt::LEVEL, 2 * TICK_RATE - 1), []);
    assert_eq!(
        hold(&mut board, Tilt::LEVEL, DOOR_TICKS.into()),
        [EventKind::DoorCloses(0)]
    );
    assert_eq!(board.state().openness(0), 0.0);
}

#[test]
fn a_door_waits_for_a_ball_to_leave_the_doorway() {
    let level = floor("door 30 0 30 20 red open\nswitch 10 10 red");
    let mut board = board_with(level, &[([30.5, 10.0], [0.0; 2]), ([10.0, 10.0], [0.0; 2])]);
    assert_eq!(hold(&mut board, Tilt::LEVEL, 500), [EventKind::Switch(0)]);
    assert_eq!(
        hold_until(&mut board, RIGHT, |_| true),
        EventKind::DoorCloses(0)
    );
    assert!(ball(&board).position.x > 31.0);
}

#[test]
fn a_sliding_wall_strikes_a_ball_away_faster_than_it_goes_itself() {
    let mut board = rolling("slider 10 0 10 20 by 30 0 speed 10", 15.0, 0.0);
    assert_eq!(
        hold_until(&mut board, Tilt::LEVEL, |_| true),
        EventKind::Wall(10.0)
    );
    assert!((ball(&board).velocity.x - 14.0).abs() < 0.1);
}

#[test]
fn a_ball_that_leans_on_a_sliding_wall_goes_with_it_both_ways_in_silence() {
    let mut board = rolling("slider 10 0 10 20 by 2 0 speed 0.4", 11.0 + 1e-9, 0.0);
    for _ in 0..10 * TICK_RATE {
        assert_eq!(hold(&mut board, LEFT, 1), []);
        let wall = board.level().movers[0].pose(board.state().seconds());
        assert!((1.0..1.02).contains(&wall.distance(ball(&board).position)));
    }
}

#[test]
fn a_wall_pushes_a_row_of_balls_and_crushes_one_only_when_there_is_no_room() {
    let row = [50.0, 52.5, 55.0].map(|x| ([x, 10.0], [0.0; 2]));
    let mut board = board_with(floor("slider 48 0 48 20 by 11.5 0 speed 0.8"), &row);
    hold_until(&mut board, LEFT, |kind| *kind == CRUSHED);
    let balls = &board.state().balls;
    for (ball, x) in balls.iter().zip([55.0, 57.0, 59.0]) {
        assert!((ball.position.x - x).abs() < 0.01, "{ball:?}");
        assert_eq!(ball.phase == Phase::Rolling, x > 55.0);
    }
}

#[test]
fn a_ball_slips_out_of_a_wide_wedge_and_is_crushed_in_a_sharp_one() {
    for (far_end, crushed) in [(50, false), (57, true)] {
        let mut board = rolling(
            &format!("slider 57.5 8 {far_end} 16 by 6 0 speed 5"),
            58.9,
            0.0,
        );
        assert_eq!(
            hold(&mut board, Tilt::LEVEL, 280).contains(&CRUSHED),
            crushed
        );
    }
}

#[test]
fn being_crushed_costs_a_life() {
    let mut game = Game::new(
        Arc::new(floor("slider 40 18 60 18 by 0 -18 speed 2")),
        1,
        None,
    );
    let (end, _) = play(&mut game, [RIGHT; 2400]);
    assert_eq!(end.lives, Some(2));
}

#[test]
fn a_turning_wall_goes_clockwise_at_an_even_pace() {
    let level = floor("turner 30 10 36 10 about 30 10 period 4\nturner 40 10 44 10 period -4");
    for tick in (0..100_000).step_by(37) {
        let seconds = f64::from(tick) / 240.0;
        let direction = DVec2::from_angle(TAU * (seconds / 4.0).fract());
        let [hand, bar] = [0, 1].map(|index| level.movers[index].pose(seconds));
        assert!(hand.axis.distance(direction) < 1e-14);
        assert!(
            hand.centre
                .distance(DVec2::new(30.0, 10.0) + 3.0 * direction)
                < 1e-13
        );
        assert!(bar.axis.distance(direction.with_y(-direction.y)) < 1e-14);
    }
}

#[test]
fn ice_keeps_a_ball_going_and_sand_stops_it() {
    let coast = |lines| {
        let mut board = rolling(lines, 5.0, 10.0);
        hold(&mut board, Tilt::LEVEL, TICK_RATE);
        (ball(&board).floor, ball(&board).velocity.x.round())
    };
    assert_eq!(coast(""), (Floor::Plain, 6.0));
    assert_eq!(coast("ice 0 0 60 20"), (Floor::Ice, 10.0));
    assert_eq!(coast("ice 0 0 60 20\nsand 5 10 8"), (Floor::Sand, 0.0));
    assert_eq!(coast("sand 5 10 8\nice 0 0 60 20"), (Floor::Ice, 10.0));
}

#[test]
fn the_tilt_has_little_grip_on_ice() {
    let mut board = rolling("ice 0 0 60 20", 5.0, 0.0);
    hold(&mut board, RIGHT, TICK_RATE);
    assert!((ball(&board).velocity.x - 9.36).abs() < 0.01);
}

#[test]
fn a_fan_of_strength_one_balances_a_full_tilt_within_its_stream() {
    let balls = [([30.0, 10.0], [0.0; 2]), ([30.0, 13.0], [0.0; 2])];
    let mut board = board_with(floor("fan 50 10 10 10 width 5 strength 1"), &balls);
    hold(&mut board, RIGHT, TICK_RATE);
    assert_eq!(ball(&board).position.x, 30.0);
    assert!(board.state().balls[1].position.x > 39.0);
}

#[test]
fn a_gust_blows_and_rests_in_turn() {
    let mut board = rolling("fan 10 10 50 10 gust 1 3 phase 0.5", 30.0, 0.0);
    hold(&mut board, Tilt::LEVEL, 2 * TICK_RATE - 1);
    assert_eq!(ball(&board).position.x, 30.0);
    hold(&mut board, Tilt::LEVEL, TICK_RATE);
    let fastest = ball(&board).velocity.x;
    hold(&mut board, Tilt::LEVEL, 10);
    assert!(fastest > 10.0 && ball(&board).velocity.x < fastest);
}

#[test]
fn a_magnet_draws_a_ball_to_rest_on_it_or_drives_it_out_of_reach() {
    let rest = |lines, x| {
        let mut board = rolling(lines, x, 0.0);
        hold(&mut board, Tilt::LEVEL, 30 * TICK_RATE);
        assert_eq!(ball(&board).velocity, DVec2::ZERO);
        ball(&board).position.x
    };
    assert!((rest("magnet 30 10 8", 25.0) - 30.0).abs() < 0.05);
    assert!(rest("magnet 30 10 8 strength -1", 25.0) < 22.0);
    assert_eq!(rest("magnet 30 10 8", 21.0), 21.0);
}

#[test]
fn a_portal_keeps_the_velocity_and_leads_back_once_the_ball_has_left_it() {
    let mut board = rolling("portal 10 10 40 5", 5.0, 20.0);
    hold_until(&mut board, Tilt::LEVEL, |kind| {
        *kind == EventKind::Portal(0)
    });
    let out = ball(&board);
    assert!(out.position == DVec2::new(40.0, 5.0) && out.velocity.x > 17.0 && out.in_portal);
    assert_eq!(hold_until(&mut board, LEFT, |_| true), EventKind::Portal(0));
    assert_eq!(ball(&board).position, DVec2::new(10.0, 10.0));
}

#[test]
fn a_portal_waits_while_a_ball_stands_at_its_other_end() {
    let ends = [([10.0, 10.0], [0.0; 2]), ([41.5, 5.0], [0.0; 2])];
    let mut board = board_with(floor("portal 10 10 40 5"), &ends);
    assert_eq!(hold(&mut board, Tilt::LEVEL, 100), []);
    board.remove_ball(board.state().balls[1].id);
    assert_eq!(hold(&mut board, Tilt::LEVEL, 100), [EventKind::Portal(0)]);
}

#[test]
fn no_ball_is_fast_enough_to_miss_a_piece() {
    for (line, event) in [
        ("gem 20 10 0.1", EventKind::Gem(0)),
        ("switch 20 10 0.1 red", EventKind::Switch(0)),
        ("portal 20 10 40 5 0.1", EventKind::Portal(0)),
    ] {
        assert_eq!(
            hold(&mut rolling(line, 5.0, 5000.0), Tilt::LEVEL, 1),
            [event]
        );
    }
    for line in ["door 20 0 20 20 red", "slider 20 0 20 20 by -5 0 speed 48"] {
        let mut board = rolling(line, 5.0, 5000.0);
        hold(&mut board, Tilt::LEVEL, 1);
        assert!(ball(&board).position.x < 19.0 && ball(&board).velocity.x < 0.0);
    }
}

#[test]
fn a_run_reports_its_gems_and_the_goal_waits_for_none() {
    let level = floor("goal 40 10\ngem 10 10\ngem 10 2\ngem 20 10");
    let (_, events) = play(&mut Game::new(Arc::new(level), 1, None), [RIGHT; 600]);
    assert!(matches!(events.last(), Some(GameEvent::Cleared(run)) if run.gems == 0b101));
}

#[test]
fn a_ball_never_lines_up_behind_a_door_or_where_a_wall_passes() {
    let mut board = started(floor("door 3.2 0 3.2 20 red\nslider 0 15 3 15 by 0 3"));
    (0..10).for_each(|_| _ = board.add_ball());
    let placed = board
        .state()
        .balls
        .iter()
        .filter(|ball| ball.phase == Phase::Rolling);
    assert!(
        placed
            .clone()
            .all(|ball| ball.position.x == 2.0 && ball.position.y < 14.0)
    );
    assert_eq!(placed.count(), 6);
}

#[test]
fn a_party_plays_by_the_same_rules_and_lays_each_board_afresh() {
    let level = floor("switch 10 10 red\ndoor 30 0 30 20 red\nportal 35 10 45 3\ngoal 55 3");
    let mut ring = Ring::new(Arc::new(Course::of(level, [])), Settings::default());
    let (seat, mut events) = (Seat::all().next().unwrap(), Vec::new());
    ring.command(Command::Join(seat), &mut events);
    (0..540).for_each(|_| ring.step(&[RIGHT; SEATS], &mut events));
    assert!(
        events
            .iter()
            .any(|event| matches!(event, ring::Event::Goal(..)))
    );
    assert_eq!(ring.board(seat).state().openness(0), 1.0);
    (0..150).for_each(|_| ring.step(&[Tilt::LEVEL; SEATS], &mut events));
    let fresh = ring.board(seat).state();
    assert!(fresh.openness(0) == 0.0 && !fresh.is_on(Colour::Red));
}

#[test]
fn a_sliding_wall_passes_exactly_the_points_that_it_comes_near() {
    let level = floor("slider 20 4 30 9 by 15 2  -6 8 width 1.5");
    let (mover, mut random) = (&level.movers[0], fastrand::Rng::with_seed(5));
    let poses: Vec<_> = (0..400)
        .map(|moment| mover.pose(mover.period() * f64::from(moment) / 800.0))
        .collect();
    for _ in 0..300 {
        let point = DVec2::new(random.f64(), random.f64()) * level.size;
        let gaps = poses.iter().map(|pose| pose.distance(point));
        let least = gaps.fold(f64::INFINITY, f64::min);
        assert!(mover.passes(point, least + 0.01), "{point}");
        assert!(least < 0.2 || !mover.passes(point, least - 0.15), "{point}");
    }
}
