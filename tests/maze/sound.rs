//! The board's sounds, and the worlds' music.

use glam::DVec2;
use velodon::maze::level::World;
use velodon::maze::music::{SAMPLE_RATE, synthesize};
use velodon::maze::physics::{Event, EventKind, Tilt};
use velodon::maze::view::Cue;

use crate::kit::*;

/// The loops that are heard while a ball rolls at `speed` on a board with these lines.
fn heard(lines: &str, speed: f64) -> Vec<Cue> {
    let level = level(&format!("size 6 6\nstart 1 1\ngoal 5 5\n{lines}"));
    let mut board = board_with(level, &[([15.0, 15.0], [speed, 0.0])]);
    hold(&mut board, Tilt::LEVEL, 2);
    let loops = Cue::loops(board.level(), board.state());
    loops.into_iter().filter(|cue| cue.volume > 0.0).collect()
}

#[test]
fn knocks_and_rolling_are_louder_and_higher_with_speed() {
    let knock = |speed| {
        let event = Event {
            ball: Default::default(),
            at: DVec2::ZERO,
            kind: EventKind::Wall(speed),
        };
        Cue::of(&event).unwrap()
    };
    let roll = |speed| heard("", speed)[0];
    for [slow, fast] in [[knock(3.0), knock(20.0)], [roll(3.0), roll(20.0)]] {
        assert!(slow.volume < fast.volume && slow.rate < fast.rate);
    }
    assert_eq!((heard("", 0.0).len(), knock(1000.0).volume), (0, 1.0));
}

#[test]
fn each_floor_and_each_force_has_its_own_sound() {
    for (lines, expected) in [
        ("", "maze-roll"),
        ("world foundry", "maze-roll-foundry"),
        ("world temple\nsand 3 3 1", "maze-roll-sand"),
        ("ice 3 3 1", "maze-roll-ice"),
        ("ice 1 1 1", "maze-roll"),
        ("fan 2 3 4 3", "maze-roll maze-wind"),
        ("magnet 3.5 3", "maze-roll maze-hum"),
    ] {
        let names: Vec<_> = heard(lines, 9.0).iter().map(|cue| cue.sound.name).collect();
        assert_eq!(names.join(" "), expected);
    }
}

#[test]
fn each_piece_is_heard_as_a_ball_meets_it() {
    for (lines, expected) in [
        ("gem 2 0.5", "maze-gem"),
        ("key 2 0.5", "maze-key"),
        ("checkpoint 2 0.5", "maze-checkpoint"),
        ("bumper 2 0.5", "maze-bumper"),
        ("portal 2 0.5 3 0.5", "maze-portal"),
        ("switch 2 0.5 red", "maze-switch"),
        ("switch 2 0.5 red\ndoor 3 0 3 1 red", "maze-door"),
        ("slider 5.5 1.5 6 1.5 by 0 -1.5", "maze-crush"),
    ] {
        let level = level(&format!("size 6 2\nstart 0.5 0.5\ngoal 0.5 1.5\n{lines}"));
        let (mut board, mut events) = (started(level), Vec::new());
        (0..2400).for_each(|_| board.step(RIGHT, &mut events));
        let mut cues = events.iter().filter_map(Cue::of);
        assert!(
            cues.any(|cue| cue.sound.name == expected && cue.volume > 0.0),
            "{lines}"
        );
    }
}

#[test]
fn each_worlds_music_is_long_and_even_and_repeats_through_silence() {
    let second = SAMPLE_RATE as usize;
    let power = |frames: &[[i16; 2]]| {
        let squares = frames.iter().map(|frame| f64::from(frame[0]).powi(2));
        (squares.sum::<f64>() / frames.len() as f64).sqrt()
    };
    for world in World::ALL {
        let music = synthesize(world, |_| true).unwrap();
        assert!(music.len() > 100 * second);
        let peak = music
            .as_flattened()
            .iter()
            .map(|it| it.unsigned_abs())
            .max();
        assert!(peak < Some(24_000), "{world:?}");
        let (body, end) = music.split_at(music.len() - 5 * second);
        for stretch in body.chunks_exact(3 * second) {
            assert!((1200.0..3600.0).contains(&power(stretch)), "{world:?}");
        }
        assert!(power(&body[..second / 4]) < 1.0 && power(&end[end.len() - second / 4..]) < 4.0);
    }
    assert!(synthesize(World::Temple, |done| done < 0.05).is_none());
}
