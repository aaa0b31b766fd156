use std::iter::repeat_n;
use std::sync::Arc;

use velodon::maze::level::{Level, Rules};
use velodon::maze::physics::{EventKind, Fate, Tilt};
use velodon::maze::rules::{Game, GameEvent, Medal, Status};

use crate::kit::*;

fn game(level: Level, balls: usize) -> Game {
    Game::new(Arc::new(level), balls, None)
}

#[test]
fn the_clock_starts_at_the_first_tilt_and_stops_in_a_pause() {
    let mut game = game(corridor(" S        G "), 1);
    let (state, _) = play(&mut game, repeat_n(Tilt::LEVEL, 50));
    assert_eq!((state.status, state.ticks), (Status::Ready, 0));
    let (before, _) = play(&mut game, [RIGHT, Tilt::LEVEL]);
    game.set_paused(true);
    let (after, _) = play(&mut game, repeat_n(RIGHT, 50));
    assert_eq!(
        (after.status, after.ticks, after.board),
        (Status::Playing, 2, before.board)
    );
}

#[test]
fn the_third_fall_loses_the_game_and_the_ball_stays_lost() {
    let (state, events) = play(&mut game(corridor(" S O  G "), 1), repeat_n(RIGHT, 2000));
    assert_eq!(
        (state.status, state.lives, state.board.balls.len()),
        (Status::Lost, Some(0), 0)
    );
    assert_eq!(events.iter().filter(|event| matches!(event, GameEvent::Ball(ball) if ball.kind == EventKind::Sank(Fate::Hole))).count(), 3);
    assert_eq!(events.last(), Some(&GameEvent::Lost));
}

#[test]
fn mokomaze_levels_count_no_lives() {
    let level = Level {
        rules: Rules::Mokomaze,
        ..corridor(" S O  G ")
    };
    let (state, _) = play(&mut game(level, 1), repeat_n(RIGHT, 2000));
    assert_eq!((state.status, state.lives), (Status::Playing, None));
}

#[test]
fn a_level_is_cleared_when_its_last_ball_is_in() {
    let mut game = game(corridor(" S           G "), 3);
    let mut left = vec![3];
    for _ in 0..1000 {
        let (state, _) = play(&mut game, [RIGHT]);
        assert_eq!(state.status == Status::Cleared, state.balls_left == 0);
        left.push(state.balls_left);
    }
    left.dedup();
    assert_eq!(left, [3, 2, 1, 0]);
}

#[test]
fn the_ghost_repeats_the_best_run_whatever_the_player_does() {
    let level = Arc::new(corridor(" S           G "));
    let tilts = || {
        (0..1000).map(|tick| Tilt {
            x: 9000,
            y: tick * 31 % 9000 - 3000,
        })
    };
    let (_, mut events) = play(&mut Game::new(Arc::clone(&level), 1, None), tilts());
    let Some(GameEvent::Cleared(best)) = events.pop() else {
        panic!("not cleared")
    };
    assert_eq!(
        best.tilts,
        tilts().take(best.ticks as usize).collect::<Vec<_>>()
    );

    let (original, _) = play(
        &mut Game::new(Arc::clone(&level), 1, None),
        tilts().take(200),
    );
    let mut race = Game::new(level, 1, Some(Arc::new(best)));
    let (state, events) = play(&mut race, repeat_n(Tilt::new(-0.02, 0.0), 200));
    assert_eq!(
        (state.ghost, events),
        (Some(original.board.balls[0]), vec![])
    );
    assert_eq!(play(&mut race, repeat_n(Tilt::LEVEL, 1000)).0.ghost, None);
}

#[test]
fn a_medal_needs_its_time_or_better() {
    let level = Level {
        medals: Some([1.0, 2.0, 3.0]),
        ..Level::default()
    };
    let earned = [240, 241, 720, 721].map(|ticks| Medal::earned(&level, ticks));
    assert_eq!(
        earned,
        [
            Some(Medal::Gold),
            Some(Medal::Silver),
            Some(Medal::Bronze),
            None
        ]
    );
}
