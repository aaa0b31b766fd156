use std::f64::consts::TAU;
use std::sync::Arc;

use glam::DVec2;
use proptest::prelude::*;
use velodon::maze::level::{Disc, Wall};
use velodon::maze::physics::{ACCELERATION, Board, Tilt};

use crate::kit::*;
use crate::rooms::Rooms;
use crate::support::cases;

const SIDE: f64 = 30.0;

/// Balls among random walls and posts, thrown at up to `top_speed`. A wall of no thickness parts
/// the board from top to bottom.
fn clutter(seed: u64, balls: usize, top_speed: f64) -> (Board, Wall) {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut point = || DVec2::new(random.f64(), random.f64()) * SIDE;
    let mut level = open_floor(SIDE);
    let divide = Wall::line(point().with_y(-1.0), point().with_y(SIDE + 1.0), 0.0);
    level.walls.push(divide);
    for _ in 0..3 {
        let corner = point();
        level
            .walls
            .push(Wall::line(point(), point(), point().x / SIDE));
        level
            .walls
            .push(Wall::post(Disc::new(point(), 0.1 + point().x / SIDE)));
        level
            .walls
            .push(Wall::block(corner, corner + point() / 8.0));
    }
    let mut board = Board::new(Arc::new(level));
    while board.state().balls.len() < balls {
        board.add_ball_at(
            point(),
            DVec2::from_angle(point().x) * top_speed * point().x / SIDE,
        );
    }
    (board, divide)
}

fn energy(board: &Board, tilt: Tilt) -> f64 {
    let balls = board.state().balls.iter();
    balls
        .map(|ball| {
            ball.velocity.length_squared() / 2.0 - ACCELERATION * tilt.sines().dot(ball.position)
        })
        .sum()
}

proptest! {
    #![proptest_config(cases(64))]

    #[test]
    fn no_ball_is_ever_in_or_through_a_wall_or_in_another_ball(seed: u64, x in -1.0..1.0_f64, y in -1.0..1.0_f64) {
        let (mut board, divide) = clutter(seed, 10, 1000.0);
        let sides = |board: &Board| -> Vec<bool> {
            board.state().balls.iter().map(|ball| divide.to_local(ball.position - divide.centre).y > 0.0).collect()
        };
        let at_first = sides(&board);
        for tick in 0..300 {
            let thrown = board.state().balls[tick % 10].id;
            if tick % 7 == 0 {
                board.throw(thrown, DVec2::from_angle(tick as f64 * x) * 1000.0);
            }
            hold(&mut board, Tilt::new(x, y), 1);
            prop_assert_eq!(&sides(&board), &at_first);
            let balls = &board.state().balls;
            for (index, ball) in balls.iter().enumerate() {
                prop_assert!(ball.position.min_element() >= 1.0 && ball.position.max_element() <= SIDE - 1.0);
                prop_assert!(board.level().walls.iter().all(|wall| wall.distance(ball.position) >= 1.0));
                prop_assert!(balls[..index].iter().all(|other| other.position.distance(ball.position) >= 2.0));
            }
        }
    }

    #[test]
    fn no_step_on_a_level_board_adds_energy(seed: u64, top_speed in prop_oneof![Just(3.0), Just(40.0), Just(1000.0)]) {
        let (mut board, _) = clutter(seed, 24, top_speed);
        for _ in 0..200 {
            let before = energy(&board, Tilt::LEVEL);
            hold(&mut board, Tilt::LEVEL, 1);
            prop_assert!(energy(&board, Tilt::LEVEL) <= before);
        }
    }

    #[test]
    fn a_tilted_board_never_has_more_energy_than_a_tenth_of_a_second_before(seed: u64, x in -1.0..1.0_f64, y in -1.0..1.0_f64) {
        let ((mut board, _), tilt) = (clutter(seed, 6, 30.0), Tilt::new(x, y));
        for _ in 0..30 {
            let before = energy(&board, tilt);
            hold(&mut board, tilt, 24);
            // What leaning balls pass to each other within a tick is not yet cancelled at its end.
            prop_assert!(energy(&board, tilt) <= before + 0.02);
        }
    }

    #[test]
    fn a_ball_in_a_corner_of_any_angle_is_exactly_still(
        turn in 0.0..TAU, opening in 0.3..2.7_f64, askew in -0.8..0.8_f64, speed in 0.0..1000.0_f64,
    ) {
        let (tip, out) = (DVec2::splat(100.0), DVec2::from_angle(turn));
        let mut level = open_floor(200.0);
        for side in [-0.5, 0.5] {
            level.walls.push(Wall::line(tip, tip + DVec2::from_angle(turn + side * opening) * 200.0, 0.8));
        }
        // Any tilt between the two walls' normals holds the ball in the corner.
        let downhill = -DVec2::from_angle(turn + askew * (TAU / 2.0 - opening) / 2.0 * 0.5);
        let tilt = Tilt::from_stick(downhill);
        let mut board = board_with(level, &[((tip + out * 12.0).into(), (-out * speed).into())]);
        hold(&mut board, tilt, 240 * 40);
        let rest = ball(&board);
        prop_assert_eq!(rest.velocity, DVec2::ZERO);
        prop_assert!(rest.position.distance(tip) < 10.0);
        prop_assert_eq!(hold(&mut board, tilt, 240), []);
        prop_assert_eq!(ball(&board), rest);
    }

    #[test]
    fn no_damage_to_a_level_file_makes_its_reader_panic(seed: u64, sample in 0..3_usize) {
        let mut random = fastrand::Rng::with_seed(seed);
        let clean = [crate::formats::EVERYTHING, crate::imports::MOKOMAZE, crate::imports::MICROMOUSE][sample];
        for _ in 0..20 {
            let mut bytes = clean.as_bytes().to_vec();
            for _ in 0..random.usize(1..4) {
                let at = random.usize(..bytes.len());
                let scrap = ["", "\n", "-", "9e307", "0", "B", "1", "\u{e9}", " ", "|", "1e-320", "nan"][random.usize(..12)];
                bytes.splice(at..(at + random.usize(..3)).min(bytes.len()), scrap.bytes());
            }
            match read(&bytes) {
                Ok(entries) => for entry in entries {
                    let mut board = started(entry.level);
                    hold(&mut board, RIGHT, 20);
                    prop_assert!(board.state().balls.iter().all(|ball| ball.position.is_finite()));
                },
                Err(error) => prop_assert!((1..=clean.lines().count() + 4).contains(&error.line)),
            }
        }
    }
}

#[test]
fn no_moving_wall_or_door_puts_a_ball_in_or_through_anything() {
    let (mut crushed, mut impacts) = (0, 0);
    for seed in 0..12 {
        let mut rooms = Rooms::new(seed, 2);
        for tick in 0..600 {
            let direction = DVec2::from_angle(f64::from(tick) / 90.0);
            rooms.step(
                Tilt::from_stick(direction),
                [10.0, 1000.0][seed as usize % 2],
            );
        }
        assert_eq!(
            (rooms.tally.escapes, rooms.tally.overlaps),
            (0, 0),
            "seed {seed}"
        );
        crushed += rooms.tally.crushed;
        impacts += rooms.tally.impacts;
    }
    assert!(
        crushed > 10 && impacts > 1000,
        "the walls hardly met a ball"
    );
}
