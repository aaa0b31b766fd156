//! Another program reads our replays.

use std::process::Command;

use serde_json::{Value, json};
use velodon::taiko::replay::Replay;
use velodon::taiko::rules::Rules;

use crate::fixture::*;
use crate::support::project;

#[test]
#[ignore = "needs VELODON_PYTHON, a Python that has osrparse"]
fn osrparse_reads_the_same_presses_and_figures() {
    let python = std::env::var_os("VELODON_PYTHON").expect("VELODON_PYTHON is set");
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("play.osr");
    let frames = [
        frame(-40, &[KAT2]),
        frame(1000, &[DON]),
        frame(1000, &[DON, DON2]),
        frame(1500, &[]),
        frame(2045, &[DON]),
        frame(3000, &[KAT]),
    ];
    for (rules, mods, bits) in [
        (Rules::Stable, "HD,NC", 584),
        (Rules::Lazer, "DT=1.2,CS", 64),
        (Rules::Arcade, "", 0),
    ] {
        let play = finished(
            Map::of([big_don(1000), don(2000), don(4000)]).prepare(rules, mods),
            &frames,
        );
        std::fs::write(&path, Replay::of(&play, "鼓手", 1_800_000_000).write()).unwrap();
        let output = Command::new(&python)
            .arg(project("tests/rules/read_with_osrparse.py"))
            .arg(&path)
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        let expected = json!({
            "mode": 1,
            "md5": play.chart().info.md5,
            "player": "鼓手",
            "counts": [1, 1, 1],
            "max_combo": 2,
            "score": play.score(),
            "mods": bits,
            "unix_seconds": 1_800_000_000,
            "life_points": 2,
            "frames": frames.map(|frame| (frame.time.ms() as i32, frame.held.bits())),
        });
        assert_eq!(
            serde_json::from_slice::<Value>(&output.stdout).unwrap(),
            expected
        );
    }
}
