use std::fmt::Write;
use std::sync::Arc;

use glam::DVec2;
use serde_json::Value;
use velodon::maze::level::{Disc, Fault, Rules, Wall};
use velodon::maze::rules::{Game, Status};
use velodon::maze::{bot, route};

use crate::kit::*;
use crate::support::{corpus, json_of, velodon};

pub const MOKOMAZE: &str = include_str!("../fuzz/seeds/mokomaze.maze.json");

pub const MICROMOUSE: &str = include_str!("../fuzz/seeds/micromouse.maze.txt");

#[test]
fn a_mokomaze_pack_is_read_in_pixels_with_its_own_rules() {
    let entries = read(MOKOMAZE).unwrap();
    let level = &entries[0].level;
    assert_eq!((&*level.name, &*entries[1].level.name), ("First", "file 2"));
    assert_eq!(
        (level.size, level.start, level.rules),
        (
            DVec2::new(20.0, 30.0),
            DVec2::new(2.0, 3.0),
            Rules::Mokomaze
        )
    );
    assert_eq!(level.goals, [Disc::new(DVec2::new(15.0, 25.0), 1.5)]);
    assert_eq!(level.keys, [Disc::new(DVec2::new(2.5, 25.0), 1.25)]);
    assert!(
        level
            .walls
            .contains(&Wall::block(DVec2::new(5.0, 0.0), DVec2::new(6.0, 20.0)))
    );
    assert!(entries.iter().all(|entry| route::check(entry).is_ok()));
}

#[test]
fn a_mokomaze_fault_names_the_line_of_its_level() {
    let broken = |from, to| read(MOKOMAZE.replace(from, to)).unwrap_err();
    assert_eq!(
        broken(r#""x": 20, "y": 20"#, r#""x": 5, "y": 20"#),
        Fault::InWall("start").at(6)
    );
    assert_eq!(
        broken(r#"[{"x": 300, "y": 500}]"#, "[]"),
        Fault::NoGoal.at(6)
    );
    assert_eq!(
        broken(r#""x1": 100, "#, ""),
        Fault::Json("missing field `x1`".into()).at(5)
    );
    assert!(matches!(
        broken(r#""radius": 20"#, r#""radius": 0"#).fault,
        Fault::OutOfRange { .. }
    ));
}

#[test]
fn a_micromouse_maze_has_whole_walls_and_no_lone_posts() {
    let level = read(MICROMOUSE).unwrap().remove(0).level;
    assert_eq!(
        (
            level.start / level.scale,
            level.goals[0].centre / level.scale
        ),
        (DVec2::new(0.5, 1.5), DVec2::new(2.5, 0.5))
    );
    assert_eq!(level.walls.len(), 4 + 2);
    let open = read(MICROMOUSE.replace("| S |", "| S  ").replace("| G", "  G"))
        .unwrap()
        .remove(0)
        .level;
    assert_eq!(open.walls.len(), 4);
    for (clean, saved) in [("\n", " \r\n"), ("o", "+"), ("S", "s")] {
        assert_eq!(
            read(MICROMOUSE.replace(clean, saved)).unwrap()[0].level,
            level
        );
    }
}

#[test]
fn a_micromouse_maze_without_marks_runs_from_the_south_west_to_the_farthest_cell() {
    assert_eq!(
        read(MICROMOUSE.replace(['S', 'G'], " ")).unwrap()[0].level,
        read(MICROMOUSE).unwrap()[0].level
    );
    assert_eq!(
        read("o---o\n|   |\no---o").unwrap_err().fault,
        Fault::NoGoal
    );
}

#[test]
fn a_damaged_micromouse_maze_names_the_line() {
    let broken = |from, to| read(MICROMOUSE.replacen(from, to, 1)).unwrap_err();
    assert_eq!(
        broken("o   o   o   o", "o   o   o"),
        Fault::RaggedRow {
            expected: 13,
            found: 9
        }
        .at(3)
    );
    assert_eq!(
        broken("o   o", "o-- o"),
        Fault::Symbol {
            symbol: ' ',
            column: 4
        }
        .at(3)
    );
    assert_eq!(broken("|\no---o---o---o", "|"), Fault::PartialCell.at(4));
}

#[test]
#[ignore = "needs VELODON_CORPUS"]
fn all_58_mokomaze_levels_are_solvable() {
    let home = tempfile::tempdir().unwrap();
    let report = json_of(
        velodon(home.path())
            .args(["maze", "check"])
            .arg(corpus("mazes/mokomaze/main.levelpack.json")),
    );
    assert_eq!(
        report
            .as_array()
            .unwrap()
            .iter()
            .filter(|level| level["solvable"] == true)
            .count(),
        58
    );
}

#[test]
#[ignore = "needs VELODON_CORPUS"]
fn every_micromouse_maze_but_the_anomaly_is_solvable() {
    let expected: Value =
        serde_json::from_slice(&std::fs::read(corpus("expected.json")).unwrap()).unwrap();
    let mazes = expected["mazes"].as_object().unwrap();
    assert!(mazes.len() > 20);
    for (path, facts) in mazes {
        let entry = read(std::fs::read(corpus(path)).unwrap())
            .unwrap()
            .remove(0);
        let goals: usize = facts["goals"].as_str().unwrap().parse().unwrap();
        assert_eq!(entry.level.goals.len(), goals.max(1), "{path}");
        assert_eq!(
            route::check(&entry).is_ok(),
            !path.contains("001-anomaly-test"),
            "{path}"
        );
    }
}

#[test]
#[ignore = "needs VELODON_CORPUS"]
fn the_bot_finishes_velomazes_own_board() {
    let board: Value =
        serde_json::from_slice(&std::fs::read(corpus("mazes/velomaze/original.json")).unwrap())
            .unwrap();
    let mut text = format!(
        "size {} {}\nball 0.4\nthickness 0.05\ncapture instant\n",
        board["size"][0], board["size"][1]
    );
    writeln!(text, "start {} {}", board["ball"]["x"], board["ball"]["y"]).unwrap();
    for wall in board["walls"].as_array().unwrap() {
        writeln!(text, "wall {} {} {} {}", wall[0], wall[1], wall[2], wall[3]).unwrap();
    }
    for hole in board["holes"].as_array().unwrap() {
        let word = if hole["goal"] == true { "goal" } else { "hole" };
        writeln!(text, "{word} {} {} {}", hole["x"], hole["y"], hole["r"]).unwrap();
    }
    let level = Arc::new(level(&text));
    assert_eq!(level.holes.len(), 19);
    let (end, _) = play(
        &mut Game::new(Arc::clone(&level), 1, None),
        bot::play(&level).expect("a run"),
    );
    assert_eq!((end.status, end.lives), (Status::Cleared, Some(3)));
}
