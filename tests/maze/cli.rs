use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::imports::{MICROMOUSE, MOKOMAZE};
use crate::support::velodon;

const CORRIDOR: &str = "velodon maze 1\n+---------+\n| S  O  G |\n+---------+\n";

/// Runs `velodon maze` in a folder that holds `files`, and returns its status, output and errors.
fn maze(files: &[(&str, &str)], arguments: &str) -> (i32, String, String) {
    let folder = TempDir::new().unwrap();
    files
        .iter()
        .for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let output = velodon(folder.path())
        .current_dir(&folder)
        .arg("maze")
        .args(arguments.split(' '))
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.code().unwrap(),
        text(output.stdout),
        text(output.stderr),
    )
}

fn simulate(level: &str, tilts: &str) -> Vec<Vec<String>> {
    let (status, out, errors) = maze(
        &[("level", level), ("tilts", tilts)],
        "simulate level --tilt tilts",
    );
    assert_eq!(
        (status, out.lines().next()),
        (0, Some("tick,x,y,event")),
        "{errors}"
    );
    out.lines()
        .skip(1)
        .map(|row| row.split(',').map(String::from).collect())
        .collect()
}

#[test]
fn a_folder_may_hold_notes_and_settings_but_no_broken_level() {
    let others = [
        ("notes.txt", "Remember the keys."),
        ("ideas.txt", "+ more holes\n+ fewer walls"),
        ("empty.txt", ""),
        ("editor.json", r#"{"zoom": 2}"#),
    ];
    let check = |level| maze(&[&others[..], &[level]].concat(), "check .");
    assert_eq!(check(("1.txt", MICROMOUSE)).0, 0);
    assert_eq!(maze(&others, "check .").0, 1);
    for broken in [
        ("1.maze", "Remember the keys."),
        ("1.txt", "velodon maze 1\nfly"),
        ("1.json", r#"{"levels": ["#),
    ] {
        let (status, _, errors) = check(broken);
        assert!(status == 1 && errors.contains(broken.0), "{errors}");
    }
}

#[test]
fn check_reports_a_folder_in_order_and_fails_on_a_level_without_a_route() {
    let files = [
        ("10.maze", CORRIDOR),
        ("9.TXT", MICROMOUSE),
        ("README.txt", "Hello"),
        ("._9.txt", "\0"),
    ];
    let (status, out, errors) = maze(&files, "check . --json");
    let report: Vec<Value> = serde_json::from_str(&out).unwrap();
    let verdicts: Vec<Value> = report
        .iter()
        .map(|level| json!([level["name"], level["solvable"]]))
        .collect();
    assert_eq!(
        (status, verdicts),
        (1, vec![json!(["9", true]), json!(["10", false])])
    );
    assert!(
        errors.ends_with("10.maze: line 3: no route from the start to the goal\n"),
        "{errors}"
    );
}

#[test]
fn bad_input_gets_one_message_with_the_file_and_the_cause() {
    let files = [
        ("a.maze", &*CORRIDOR.replace("G |", "G|")),
        ("b.txt", MICROMOUSE),
        ("t.csv", "0,0\n30,0\n"),
        ("u.csv", "#N/A,0\n"),
    ];
    let cases = [
        ("check a.maze", "a.maze: line 3: ragged row"),
        (
            "simulate b.txt --tilt u.csv",
            "u.csv: line 1: expected `x,y`",
        ),
        ("check gone.maze", "gone.maze: no such file"),
        ("simulate b.txt --level 2 --tilt t.csv", "no level 2"),
        ("simulate b.txt --level 0 --tilt t.csv", "no level 0"),
        (
            "simulate b.txt --tilt t.csv",
            "t.csv: line 2: expected `x,y`",
        ),
    ];
    for (arguments, message) in cases {
        let (status, out, errors) = maze(&files, arguments);
        assert_eq!(
            (status, &*out, errors.lines().count()),
            (1, "", 1),
            "{arguments}"
        );
        assert!(errors.contains(message), "{errors}");
    }
}

#[test]
fn simulate_prints_a_row_a_tick_in_the_files_own_units() {
    assert_eq!(
        simulate(MOKOMAZE, "0,0\n"),
        [["1", "40.000000", "60.000000", ""]]
    );
    let rows = simulate(MOKOMAZE, &"0.5,0\n".repeat(1000));
    assert_eq!(rows[999], ["1000", "80.000000", "60.000000", ""]);
    assert!(rows.iter().any(|row| row[3] == "wall"));
}

#[test]
fn simulate_restarts_a_fallen_ball_and_reports_the_goal() {
    let rows = simulate(CORRIDOR, &"0.1,0\n".repeat(1000));
    let fall = rows.iter().position(|row| row[3] == "hole").unwrap();
    assert!(
        rows[fall + 1][1].starts_with("0.500"),
        "{:?}",
        rows[fall + 1]
    );
    assert!(
        simulate(&CORRIDOR.replace('O', " "), &"0.5,0\n".repeat(400))
            .iter()
            .any(|row| row[3] == "goal")
    );
}

#[test]
fn tilts_as_a_spreadsheet_saves_them_give_the_same_rows() {
    let clean = simulate(CORRIDOR, "0.5,-0.25\n1,0\n");
    for saved in [
        "\u{feff}X,Y\r\n\"0.5\", -0.25,\r\n,,\r\n1,0",
        "x;y\n0,5;-0,25\n1;0\n\n",
        "# mine\n.5\t-2.5e-1\n+1 0\n",
    ] {
        assert_eq!(simulate(CORRIDOR, saved), clean, "{saved:?}");
    }
}

#[test]
fn play_opens_an_unsolvable_level_in_the_editor_and_refuses_an_unreadable_one() {
    let (shut, ragged) = (CORRIDOR.replace('O', "|"), CORRIDOR.replace("G ", "G"));
    let aimless = CORRIDOR.replace('G', " ");
    let files = [
        ("shut.maze", &*shut),
        ("ragged.maze", &*ragged),
        ("aimless.maze", &*aimless),
    ];
    // There is no display, so the editor's window fails too.
    for (arguments, message) in [
        ("play shut.maze", "to the goal; opening it in the editor"),
        ("play aimless.maze", "no goal; opening it in the editor"),
        ("play ragged.maze", "ragged.maze: line 3: ragged row"),
        ("check shut.maze", "no route from the start to the goal\n"),
        ("edit ragged.maze", "ragged.maze: line 3: ragged row"),
        ("edit shut.maze --level 2", "and no level 2"),
    ] {
        let (status, _, errors) = maze(&files, arguments);
        assert!(status == 1 && errors.contains(message), "{errors}");
    }
}
