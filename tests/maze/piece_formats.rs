//! How pieces are written in a level file.

use glam::DVec2;
use velodon::maze::level::{Action, Colour, Fault, Level, Motion, World};
use velodon::store::maze::LevelId;

use crate::kit::*;

const BOARD: &str = "size 10 8\nstart 1 1\ngoal 9 7";
const PIECES: [&str; 11] = [
    "gem 2 2",
    "switch 3 1 green for 2.5",
    "switch 3 2 0.5 green off",
    "door 4 0 4 2 green open",
    "slider 5 1 5 2 by 1 0  1 1  0 0 speed 2 phase 0.25 width 0.4",
    "turner 6 4 7 4 about 6 4 period -3",
    "ice 0 4 2 6",
    "sand 3 5 1",
    "fan 1 7 4 7 width 2 strength 1.5 gust 1 2 phase 0.5",
    "magnet 8 2 1 strength -2",
    "portal 2 3 8 6",
];

fn with(lines: &str) -> Level {
    level(&format!("{BOARD}\n{lines}"))
}

#[test]
fn every_piece_is_read_in_cells() {
    let level = with(&PIECES.join("\n"));
    assert_eq!(level.piece_count(), PIECES.len());
    let switch = level.switches[0];
    assert_eq!(
        (switch.colour, switch.action),
        (Colour::Green, Action::For(2.5))
    );
    assert_eq!(
        (level.switches[1].action, level.switches[1].disc.radius),
        (Action::Off, 2.5)
    );
    assert!(level.doors[0].starts_open);
    let path = [[0.0, 0.0], [5.0, 0.0], [5.0, 5.0], [0.0, 0.0]]
        .map(DVec2::from)
        .into();
    assert_eq!(
        level.movers[0].motion,
        Motion::Slide {
            path,
            speed: 10.0,
            phase: 0.25
        }
    );
    let pivot = DVec2::new(30.0, 20.0);
    assert_eq!(
        level.movers[1].motion,
        Motion::Turn {
            pivot,
            period: -3.0
        }
    );
    assert_eq!(
        level.fans[0].push(DVec2::new(10.0, 30.5)),
        DVec2::new(1.5, 0.0)
    );
    assert_eq!(
        (level.magnets[0].disc.radius, level.magnets[0].strength),
        (5.0, -2.0)
    );
    assert_eq!(level.portals[0].ends[1].centre, DVec2::new(40.0, 30.0));
}

#[test]
fn letter_case_comments_and_the_order_of_options_change_nothing() {
    assert_eq!(
        with("World: GLACIER # Cold.\nSwitch 3, 1 FOR 2 Red # Quick!"),
        Level {
            world: World::Glacier,
            ..with("switch 3 1 red for 2")
        }
    );
}

#[test]
fn gems_and_magnets_can_be_drawn() {
    let mut listed = corridor(" S      G ");
    let pieces = with("gem 1 0.5\nmagnet 1.5 0.5");
    (listed.gems, listed.magnets) = (pieces.gems, pieces.magnets);
    assert_eq!(corridor(" S $ m  G "), listed);
}

#[test]
fn a_bad_piece_is_refused_with_its_line_and_cause() {
    for (line, cause) in [
        ("world moon", "expected `world workshop|"),
        ("switch 3 1", "expected `switch X Y"),
        ("switch 3 1 pink", "expected `switch X Y"),
        ("switch 3 1 red blue", "expected `switch X Y"),
        ("switch 3 1 red off for 2", "expected `switch X Y"),
        ("switch 3 1 red for 0", "time in seconds must be between"),
        ("switch 3 1 red for 1,5", "`1,5` is not a number"),
        ("door 1 0 1 2 red", "the start is in the way"),
        ("slider 5 1 5 2", "expected `slider"),
        ("slider 5 1 5 2 by 0 0", "expected `slider"),
        ("slider 5 1 5 2 by 1 0 speed 10", "between 0.1 and 48"),
        ("slider 5 1 5 2 by 1e308 0", "off the board"),
        ("turner 6 4 7 4 period 0", "between 0.1 and 48"),
        ("turner 6 4 7 4 width -1", "width must be between"),
        ("ice 1 1", "expected `ice"),
        ("sand 30 30 31 31", "off the board"),
        ("fan 2 2 2 2", "expected `fan"),
        ("fan 2 2 4 2 gust 1", "expected `fan"),
        ("fan 2 2 4 2 strength 11", "fan's strength must be between"),
        (
            "magnet 2 2 strength -11",
            "magnet's strength must be between",
        ),
        ("portal 2 2 0 4", "the portal is in a wall"),
    ] {
        let error = read(format!("velodon maze 1\n{BOARD}\n{line}")).unwrap_err();
        assert!(error.to_string().contains(cause), "{line}: {error}");
        let is_start = error.fault == Fault::InTheWay("start");
        assert_eq!(error.line, if is_start { 3 } else { 5 }, "{line}");
    }
}

#[test]
fn a_65th_gem_is_refused() {
    let error = read(format!(
        "velodon maze 1\n{BOARD}\n{}",
        "gem 2 2\n".repeat(65)
    ))
    .unwrap_err();
    assert_eq!(error, Fault::TooMany("gems", 64).at(69));
}

#[test]
fn a_record_outlives_a_new_world_but_no_change_to_any_piece() {
    let mut ids = vec![LevelId::of(&with(""))];
    assert_eq!(ids[0], LevelId::of(&with("world foundry")));
    for piece in PIECES {
        let words: Vec<&str> = piece.split_whitespace().collect();
        let nudged = (0..words.len()).filter_map(|index| {
            let number = (words[index].parse::<f64>().ok()? + 0.125).to_string();
            Some(
                [&words[..index], &[number.as_str()][..], &words[index + 1..]]
                    .concat()
                    .join(" "),
            )
        });
        for line in nudged.chain([piece.into()]) {
            let id = LevelId::of(&with(&line));
            assert!(!ids.contains(&id), "{line}");
            ids.push(id);
        }
    }
}
