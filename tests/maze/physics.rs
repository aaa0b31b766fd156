use glam::DVec2;
use velodon::maze::level::{Disc, Level, Rules, Wall, generate};
use velodon::maze::physics::{BUMPER_KICK, EventKind, Fate, Phase, SINK_TICKS, Tilt};

use crate::kit::*;

fn sank(kind: &EventKind) -> bool {
    matches!(kind, EventKind::Sank(_))
}

#[test]
fn a_tilt_accelerates_by_forty_radii_for_each_unit_of_sine() {
    let mut board = board_with(open_floor(100.0), &[([10.0, 50.0], [0.0, 0.0])]);
    hold(&mut board, Tilt::new(0.5, 0.0), 240);
    // (20 - 0.6) / 0.5 * (1 - e^-0.5)
    assert!((ball(&board).velocity.x - 15.27).abs() < 0.05);
    assert_eq!(ball(&board).position.y, 50.0);
}

#[test]
fn a_rolling_ball_stops_on_a_level_board() {
    let mut board = board_with(open_floor(100.0), &[([10.0, 50.0], [10.0, 3.0])]);
    hold(&mut board, Tilt::LEVEL, 1200);
    assert_eq!(ball(&board).velocity, DVec2::ZERO);
}

#[test]
fn a_wall_gives_back_four_tenths_of_the_approach_and_keeps_the_rest() {
    let mut board = board_with(open_floor(100.0), &[([98.9, 50.0], [100.0, 50.0])]);
    assert!(
        matches!(hold(&mut board, Tilt::LEVEL, 1)[..], [EventKind::Wall(speed)] if (speed - 100.0).abs() < 0.3)
    );
    let velocity = ball(&board).velocity;
    assert!((velocity.x / velocity.y + 0.8).abs() < 1e-9, "{velocity}");
}

#[test]
fn balls_that_meet_head_on_share_momentum_and_never_pass() {
    for speed in [10.0, 100.0, 1000.0, 5000.0] {
        let mut board = board_with(
            open_floor(200.0),
            &[([95.0, 50.0], [speed, 0.0]), ([100.0, 50.0], [0.0, 0.0])],
        );
        hold_until(&mut board, Tilt::LEVEL, |kind| {
            matches!(kind, EventKind::Ball(_))
        });
        let [first, second] = board.state().balls[..] else {
            panic!()
        };
        assert!(first.position.x + 2.0 <= second.position.x);
        assert!(
            (first.velocity.x / second.velocity.x - 0.3 / 0.7).abs() < 0.01,
            "at {speed}"
        );
    }
}

#[test]
fn a_wall_made_of_pieces_is_as_smooth_as_a_whole_one() {
    let along =
        |pieces: u32| {
            let mut level = open_floor(200.0);
            let x = |piece: u32| 200.0 * f64::from(piece) / f64::from(pieces);
            level.walls.extend((0..pieces).map(|piece| {
                Wall::block(DVec2::new(x(piece), 50.0), DVec2::new(x(piece + 1), 51.0))
            }));
            let mut board = board_with(level, &[([5.0, 48.999], [0.0, 0.0])]);
            assert_eq!(hold(&mut board, Tilt::new(0.4, 0.6), 1200), []);
            ball(&board).position
        };
    assert!(along(1).x > 100.0);
    assert!(along(1).distance(along(170)) < 1e-6);
}

#[test]
fn a_heap_of_balls_comes_to_rest_in_silence() {
    for tilt in [
        Tilt::new(0.4, 0.4),
        Tilt::new(0.1, 0.6),
        Tilt::new(-0.9, 0.3),
    ] {
        let mut board = started(open_floor(14.0));
        (1..8).for_each(|_| _ = board.add_ball());
        hold(&mut board, tilt, 3600);
        let before = board.state().clone();
        assert_eq!(hold(&mut board, tilt, 240), []);
        for (before, after) in before.balls.iter().zip(&board.state().balls) {
            assert!(
                before.position.distance(after.position) < 1e-6,
                "{tilt:?}: {before:?} {after:?}"
            );
            assert!(after.velocity.length() < 0.5);
        }
    }
}

#[test]
fn a_slow_ball_drops_and_a_fast_one_skims_unless_the_level_forbids_it() {
    let cross = |rules, speed| {
        let holes = vec![Disc::new(DVec2::new(50.0, 50.0), 1.4)];
        let mut board = board_with(
            Level {
                holes,
                rules,
                ..open_floor(100.0)
            },
            &[([47.0, 50.0], [speed, 0.0])],
        );
        hold(&mut board, Tilt::LEVEL, 100).contains(&EventKind::Sank(Fate::Hole))
    };
    assert!(cross(Rules::Skim, 20.0));
    assert!(!cross(Rules::Skim, 30.0));
    for speed in [20.0, 30.0, 1000.0, 3000.0] {
        assert!(cross(Rules::Instant, speed) && cross(Rules::Mokomaze, speed));
    }
}

#[test]
fn a_hole_behind_a_wall_takes_no_ball() {
    let mut level = Level {
        rules: Rules::Instant,
        ..open_floor(100.0)
    };
    level.walls.push(Wall::line(
        DVec2::new(50.0, 0.0),
        DVec2::new(50.0, 100.0),
        0.0,
    ));
    level.holes.push(Disc::new(DVec2::new(51.0, 50.0), 1.4));
    let mut board = board_with(level, &[([47.0, 50.0], [2000.0, 0.0])]);
    assert!(!hold(&mut board, Tilt::LEVEL, 2).iter().any(sank));
}

#[test]
fn a_lost_ball_restarts_at_the_last_checkpoint_with_its_keys() {
    let level = corridor(" S K C O    G ");
    let checkpoint = level.checkpoints[0].centre;
    let mut board = started(level);
    assert_eq!(
        hold_until(&mut board, RIGHT, sank),
        EventKind::Sank(Fate::Hole)
    );
    assert_eq!(hold(&mut board, RIGHT, SINK_TICKS), [EventKind::Spawned]);
    assert_eq!(
        (ball(&board).position, board.state().unlocked()),
        (checkpoint, true)
    );
}

#[test]
fn a_locked_goal_is_rolled_over_and_an_open_one_takes_the_ball_off_the_board() {
    let mut board = started(corridor(" S  G    K "));
    assert_eq!(hold_until(&mut board, RIGHT, |_| true), EventKind::Key(0));
    assert_eq!(
        hold_until(&mut board, Tilt::new(-0.5, 0.0), sank),
        EventKind::Sank(Fate::Goal)
    );
    hold(&mut board, RIGHT, SINK_TICKS);
    assert_eq!(board.state().balls, []);
}

#[test]
fn under_mokomaze_rules_a_hole_puts_the_keys_back_and_a_locked_goal_does_not() {
    let mokomaze = |row| {
        started(Level {
            rules: Rules::Mokomaze,
            ..corridor(row)
        })
    };
    let mut board = mokomaze(" S  K  O  G  K ");
    hold_until(&mut board, RIGHT, |kind| *kind == EventKind::Spawned);
    assert_eq!(
        (ball(&board).position, &board.state().keys[..]),
        (board.level().start, &[false, false][..])
    );

    let mut board = mokomaze(" S  K  G  K ");
    assert_eq!(
        hold_until(&mut board, RIGHT, sank),
        EventKind::Sank(Fate::Locked)
    );
    hold(&mut board, RIGHT, SINK_TICKS);
    assert_eq!(
        (ball(&board).position, &board.state().keys[..]),
        (board.level().keys[0].centre, &[true, false][..])
    );
}

#[test]
fn a_bumper_kicks_even_a_ball_that_only_leans_on_it() {
    let mut board = started(corridor(" G      S B "));
    hold_until(&mut board, Tilt::new(0.02, 0.0), |kind| {
        *kind == EventKind::Bumper(0)
    });
    assert!((ball(&board).velocity.x + BUMPER_KICK).abs() < 1e-9);
}

#[test]
fn a_raptor_catches_a_ball_but_not_as_it_restarts() {
    let mut board = started(level("size 4 1\nstart 1 0.5\ngoal 3.5 0.5\nraptor 1 0.5"));
    assert_eq!(
        hold(&mut board, Tilt::LEVEL, 1),
        [EventKind::Sank(Fate::Raptor)]
    );
    assert_eq!(
        hold(&mut board, Tilt::LEVEL, SINK_TICKS + 230),
        [EventKind::Spawned]
    );
}

#[test]
fn balls_line_up_beside_a_taken_start_and_wait_when_there_is_no_room() {
    let mut board = started(corridor(" S   O  G "));
    let ids: Vec<_> = (0..5).map(|_| board.add_ball()).collect();
    let rolling = |board: &velodon::maze::physics::Board| {
        board
            .state()
            .balls
            .iter()
            .filter(|ball| ball.phase == Phase::Rolling)
            .count()
    };
    assert_eq!(rolling(&board), 2);
    assert!(board.remove_ball(ids[0]) && !board.remove_ball(ids[0]));
    assert_eq!(hold(&mut board, Tilt::LEVEL, 1), [EventKind::Spawned]);
    assert_eq!((rolling(&board), board.state().balls.len()), (2, 5));
}

/// A change to this value breaks every saved ghost: raise the version of the records with it.
/// A full tilt that goes round once in five seconds.
fn circling(tick: u32) -> Tilt {
    Tilt::from_stick(DVec2::from_angle(f64::from(tick) / 190.0))
}

#[test]
fn a_ball_rolls_the_same_way_alone_and_with_a_crowd_that_it_cannot_meet() {
    let mut level = generate(7, 12);
    level.goals.clear();
    let corner = DVec2::new(level.size.x + 5.0, 5.0);
    level.size = (corner + 25.0).max(level.size);
    let pen = [
        (0.0, 0.0),
        (20.0, 0.0),
        (20.0, 20.0),
        (0.0, 20.0),
        (0.0, 0.0),
    ]
    .map(|at| corner + DVec2::from(at));
    level
        .walls
        .extend(pen.windows(2).map(|side| Wall::line(side[0], side[1], 0.5)));
    let mut alone = started(level);
    let mut crowded = alone.clone();
    for place in 0..25 {
        let offset = DVec2::new(f64::from(place % 5), f64::from(place / 5)) * 3.0 + 4.0;
        assert!(crowded.add_ball_at(corner + offset, DVec2::ZERO).is_some());
    }
    for tick in 0..3000 {
        alone.step(circling(tick), &mut Vec::new());
        crowded.step(circling(tick), &mut Vec::new());
        assert_eq!(
            alone.state().balls[0],
            crowded.state().balls[0],
            "at tick {tick}"
        );
    }
}

#[test]
fn a_crowd_in_a_maze_never_overlaps_a_wall_or_itself() {
    let (mut board, mut random) = (started(generate(3, 4)), fastrand::Rng::with_seed(1));
    while board.state().balls.len() < 40 {
        let place = DVec2::new(random.f64(), random.f64()) * board.level().size;
        board.add_ball_at(
            place,
            DVec2::from_angle(random.f64() * 7.0) * 80.0 * random.f64(),
        );
    }
    for tick in 0..1200 {
        board.step(circling(tick), &mut Vec::new());
        let rolling = board
            .state()
            .balls
            .iter()
            .filter(|ball| ball.phase == Phase::Rolling);
        let places: Vec<DVec2> = rolling.map(|ball| ball.position).collect();
        for (index, &place) in places.iter().enumerate() {
            assert!(board.terrain().clearance(place, 0.1) >= 0.0);
            assert!(
                places[..index]
                    .iter()
                    .all(|other| other.distance(place) >= 2.0)
            );
        }
    }
}

#[test]
fn the_same_tilts_give_the_same_bits_on_every_system() {
    let mut board = started(generate(7, 12));
    (1..8).for_each(|_| _ = board.add_ball());
    let mut hash = 0_u64;
    for turn in 0..100_i32 {
        let wave = |step: i32| (turn * step % 40_001 - 20_000) as i16;
        hold(
            &mut board,
            Tilt {
                x: wave(17_389),
                y: wave(27_449),
            },
            60,
        );
        for number in board
            .state()
            .balls
            .iter()
            .flat_map(|ball| [ball.position, ball.velocity])
            .flat_map(<[f64; 2]>::from)
        {
            hash = (hash ^ (number + 0.0).to_bits())
                .wrapping_mul(0x0100_0000_01b3)
                .rotate_left(5);
        }
    }
    assert_eq!(hash, 2_700_735_573_065_058_783);
}

#[test]
fn a_tilt_is_never_steeper_than_upright_and_never_nan() {
    assert_eq!(Tilt::new(f64::NAN, f64::NAN), Tilt::LEVEL);
    assert!((Tilt::new(f64::INFINITY, -7.0).sines().length() - 1.0).abs() < 1e-4);
}
