use glam::DVec2;
use velodon::maze::level::limits::{MAX_LEVELS, MAX_ROWS, MAX_SHAPES};
use velodon::maze::level::{Disc, Fault, Rules, Wall};
use velodon::maze::route::{self, Unreached};

use crate::kit::*;

pub const EVERYTHING: &str = include_str!("../fuzz/seeds/every-word.maze");

fn fault(body: &str) -> (usize, Fault) {
    let error = read(format!("velodon maze 1\n{body}")).unwrap_err();
    (error.line, error.fault)
}

#[test]
fn a_drawing_has_four_columns_and_two_rows_to_a_cell_of_five_radii() {
    let level = read(EVERYTHING).unwrap().remove(0).level;
    assert_eq!(
        (&*level.name, &*level.hint, level.medals),
        ("Tout compris", "Go #1!", Some([5.0, 7.5, 10.0]))
    );
    assert_eq!(
        (level.size, level.start),
        (DVec2::new(20.0, 10.0), DVec2::new(2.5, 2.5))
    );
    assert_eq!(
        level.holes,
        [
            Disc::new(DVec2::new(15.0, 5.0), 1.4),
            Disc::new(DVec2::new(17.5, 2.5), 0.5)
        ]
    );
    assert!(level.walls.contains(&Wall::line(
        DVec2::new(10.0, 0.0),
        DVec2::new(10.0, 5.0),
        0.8
    )));
    assert_eq!(
        level.raptors[0].path,
        [DVec2::new(7.5, 2.5), DVec2::new(7.5, 7.5)]
    );
    assert_eq!(level.raptors[0].speed, 10.0);
    assert_eq!(
        [
            level.keys.len(),
            level.checkpoints.len(),
            level.bumpers.len(),
            level.goals.len()
        ],
        [1; 4]
    );
}

#[test]
fn the_size_of_the_ball_sets_the_scale() {
    let level = read(EVERYTHING).unwrap().remove(1).level;
    assert_eq!(
        (level.scale, level.size, level.rules),
        (2.5, DVec2::new(25.0, 20.0), Rules::Instant)
    );
    assert_eq!(level.goals, [Disc::new(DVec2::new(22.5, 17.5), 1.25)]);
}

#[test]
fn a_raptor_walks_an_open_path_there_and_back_and_a_closed_one_round() {
    let raptor = |path| {
        level(&format!(
            "size 9 9\nball 1\nstart 2 7\ngoal 7 7\nspeed 1\nraptor {path}"
        ))
        .raptors
        .remove(0)
    };
    assert_eq!(
        raptor("1 1 3 1 3 3").pose(5.0),
        (DVec2::new(3.0, 2.0), DVec2::NEG_Y)
    );
    assert_eq!(
        raptor("1 1 3 1 3 3 1 3 1 1").pose(9.0),
        (DVec2::new(2.0, 1.0), DVec2::X)
    );
    assert_eq!(raptor("4 4").pose(9.0).0, DVec2::splat(4.0));
}

#[test]
fn files_as_people_save_them_read_the_same() {
    let levels = |bytes: Vec<u8>| -> Vec<_> {
        read(bytes)
            .unwrap()
            .into_iter()
            .map(|entry| entry.level)
            .collect()
    };
    let utf16 = "\u{feff}"
        .encode_utf16()
        .chain(EVERYTHING.encode_utf16())
        .flat_map(u16::to_le_bytes);
    assert_eq!(levels(utf16.collect()), levels(EVERYTHING.into()));
    let changes = [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", "  \t\n\n"),
        ("\n", "\n    "),
        ("velodon maze", "\u{feff}\n# Mine\nVelodon  MAZE"),
        ("| S ", "| s "),
        ("size 10 8", "Size:\t10, 8"),
        ("ball 0.4", "ball = .40"),
        ("start 1 1", "start\u{a0}1\u{a0}1"),
        ("level Second", "velodon maze 1\nlevel Second"),
    ];
    for (clean, saved) in changes {
        assert_eq!(
            levels(EVERYTHING.replace(clean, saved).into()),
            levels(EVERYTHING.into()),
            "{saved:?}"
        );
    }
}

#[test]
fn each_fault_names_its_line_and_cause() {
    let room = "size 4 4\nstart 1 1\ngoal 3 3\n";
    let cases = [
        (
            "+-----+\n| S G  |\n+-----+",
            3,
            Fault::RaggedRow {
                expected: 7,
                found: 8,
            },
        ),
        ("+-----+\n|S  G |\n+-----+", 3, Fault::InWall("start")),
        ("+-----+\n| SO G|\n+-----+", 3, Fault::OverHole("start")),
        ("level A\n+-----+\n| S   |\n+-----+", 2, Fault::NoGoal),
        ("+-----+\n|   G |\n+-----+", 2, Fault::NoStart),
        (
            "+-----+\n| S?G |\n+-----+",
            3,
            Fault::Symbol {
                symbol: '?',
                column: 4,
            },
        ),
        (
            "+-----+\n| S\tG |\n+-----+",
            3,
            Fault::Symbol {
                symbol: '\t',
                column: 4,
            },
        ),
        ("+-----+\n|1S1G1|\n+-----+", 3, Fault::ThirdEnd('1')),
        ("start 1 1", 2, Fault::NoBoard),
        ("", 1, Fault::NoLevels),
        (&format!("{room}wall 1 0 1 4"), 3, Fault::InWall("start")),
        (&format!("{room}start 2 2"), 5, Fault::Repeated("start")),
        (&format!("{room}size 5 5"), 5, Fault::Repeated("size")),
        (
            &format!("{room}hoel 2 2"),
            5,
            Fault::UnknownWord("hoel".into()),
        ),
        (
            &format!("{room}hole 2"),
            5,
            Fault::Usage("hole X Y [RADIUS]"),
        ),
        (
            &format!("{room}hole 2,5 2"),
            5,
            Fault::NotANumber("2,5".into()),
        ),
        (
            &format!("{room}hole inf 2"),
            5,
            Fault::NotANumber("inf".into()),
        ),
        (&format!("{room}key 20 2"), 5, Fault::OffBoard("key")),
        (
            &format!("{room}checkpoint 0 2"),
            5,
            Fault::InWall("checkpoint"),
        ),
    ];
    for (body, line, cause) in cases {
        assert_eq!(fault(body), (line, cause), "{body}");
    }
    assert_eq!(
        read("velodon maze 2\nnew words").unwrap_err().fault,
        Fault::NewerVersion(2)
    );
    assert_eq!(
        read("\nosu file format v14").unwrap_err(),
        Fault::UnknownFormat.at(2)
    );
}

#[test]
fn a_file_past_a_limit_is_refused() {
    let room = "size 200 200\nstart 1 1\ngoal 3 3\n";
    assert!(matches!(
        fault(&"|\n".repeat(MAX_ROWS + 1)).1,
        Fault::TooMany(_, MAX_ROWS)
    ));
    assert!(matches!(fault("size 1e9 4").1, Fault::OutOfRange { .. }));
    assert!(matches!(
        fault(&format!("{room}hole 9 9 1e9")).1,
        Fault::OutOfRange { .. }
    ));
    assert!(matches!(
        fault(&format!("{room}{}", "hole 9 9\n".repeat(MAX_SHAPES))).1,
        Fault::TooMany(_, MAX_SHAPES)
    ));
    assert!(matches!(
        fault(&format!("level\n{room}").repeat(MAX_LEVELS + 1)).1,
        Fault::TooMany(_, MAX_LEVELS)
    ));
    assert!(matches!(
        fault(&format!("{room}{}", "wall 9 9 199 199\n".repeat(40))).1,
        Fault::Heaped(_)
    ));
}

#[test]
fn a_level_without_a_route_names_the_line_of_what_is_cut_off() {
    let check =
        |drawing: &str| route::check(&read(format!("velodon maze 1\n{drawing}")).unwrap()[0]);
    assert_eq!(
        check("+---+---+\n| S | G |\n+---+---+"),
        Err(Fault::NoRoute("goal").at(3))
    );
    assert_eq!(
        check("+-------+\n| S   G |\n+-------+\n|   K   |\n+-------+"),
        Err(Fault::NoRoute("key").at(5))
    );
}

#[test]
fn a_gap_is_a_route_only_if_the_ball_fits() {
    let gap = |width: f64| {
        let wall = format!("block 10 0 11 5.13\nblock 10 {} 11 12", 5.13 + width);
        route::solve(&level(&format!(
            "size 20 12\nball 1\nstart 3 3\ngoal 17 3\n{wall}"
        )))
    };
    assert_eq!((gap(2.05), gap(1.99)), (Ok(()), Err(Unreached::Goal)));
}

#[test]
fn holes_are_a_route_only_with_a_run_up_or_a_bumper() {
    assert!(route::solve(&corridor(" S O  G ")).is_err());
    assert!(route::solve(&corridor(" S                      O  G ")).is_ok());
    assert!(route::solve(&corridor("   S    OO  G ")).is_err());
    assert!(route::solve(&corridor("B  S    OO  G ")).is_ok());
}
