use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::support::desktop::Desktop;
use crate::support::{json_of, project, velodon};

/// `velodon bench` with these words, in `folder`.
fn bench(folder: &Path, words: &str) -> Command {
    let mut command = velodon(folder);
    command
        .current_dir(folder)
        .arg("bench")
        .args(words.split(' '));
    command
}

/// The same for a moment, on a small picture.
fn briefly(folder: &Path, words: &str) -> Command {
    bench(folder, &format!("{words} --seconds 0.05 --size 320x180"))
}

/// Its status, and all that it printed.
fn outcome(mut command: Command) -> (i32, String) {
    let output = command.output().unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), said)
}

#[test]
fn it_reports_logs_plots_and_fails_on_a_regression() {
    let home = TempDir::new().unwrap();
    let home = home.path();
    fs::create_dir(home.join("my skin")).unwrap();
    let words = "sprites-10k text --runs 2 --plot plot.png --csv frames.CSV";
    let mut result = json_of(briefly(home, words).arg("--skin").arg(home.join("my skin")));
    for key in ["cpu", "os", "driver", "version", "date"] {
        assert!(!result["system"][key].as_str().unwrap().is_empty(), "{key}");
    }
    assert!(result["system"]["memory_mb"].as_u64() > Some(0));
    assert_eq!(result["system"]["skin"], "my skin");
    assert!(!result.to_string().contains(home.to_str().unwrap()));
    let frames = [0, 1].map(|index| result["scenes"][index]["frames"].as_u64().unwrap());
    let rows = fs::read_to_string(home.join("frames.CSV"))
        .unwrap()
        .lines()
        .count();
    assert_eq!(rows as u64, 1 + frames[0] + frames[1]);
    assert_eq!(image::open(home.join("plot.png")).unwrap().width(), 1600);

    let measured = &mut result["scenes"][0];
    assert_eq!(
        (&measured["sprites"], &measured["draw_calls"]),
        (&10_000.into(), &1.into())
    );
    assert_eq!(measured["run_fps"].as_array().unwrap().len(), 2);
    assert!(measured["frame_ms"]["p50"].as_f64() >= measured["cpu_ms"]["p50"].as_f64());
    measured["frame_ms"]["p50"] = 0.0.into();
    measured["frame_ms"]["p50_range"] = [0.0, 0.0].into();
    result["system"]["cpu"] = "Abacus".into();
    fs::write(home.join("old.json"), result.to_string()).unwrap();
    let (status, said) = outcome(briefly(home, "sprites-10k --compare old.json"));
    assert!(
        status == 1 && said.contains("Regression") && said.contains("Abacus"),
        "{said}"
    );

    fs::copy(
        project("tests/inputs/bench-0.1.0.json"),
        home.join("first.json"),
    )
    .unwrap();
    json_of(&mut bench(home, "report old.json first.json -o page.html"));
    assert!(
        fs::read_to_string(home.join("page.html"))
            .unwrap()
            .contains("Abacus")
    );
    assert!(
        outcome(briefly(home, "text --compare first.json"))
            .1
            .contains("not recorded")
    );
}

#[test]
fn a_page_shows_each_size_of_a_table() {
    let home = TempDir::new().unwrap();
    let small = fs::read(project("tests/inputs/bench-0.1.0.json")).unwrap();
    let small: Value = serde_json::from_slice(&small).unwrap();
    let mut large = small.clone();
    large["size"] = [3840, 2160].into();
    let table = Value::from([small, large]).to_string();
    fs::write(home.path().join("gpu.json"), table).unwrap();
    let summary = json_of(&mut bench(home.path(), "report gpu.json -o page.html"));
    assert_eq!(summary["results"], 2);
    let page = fs::read_to_string(home.path().join("page.html")).unwrap();
    assert!(page.contains("gpu, 3840×2160"));
}

#[test]
fn what_cannot_be_done_is_refused_before_the_run() {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("other.json"), "{}").unwrap();
    for (words, status, cause) in [
        ("sprites", 2, "the scenes are"),
        ("text --plot plot.jpg", 2, "must end in .png"),
        ("text --csv frames", 2, "must end in .csv"),
        ("text --csv other.json/frames.csv", 1, "frames.csv"),
        ("report other.json -o page.pdf", 2, "must end in .html"),
        (
            "report other.json -o page.html",
            1,
            "other.json: not the output",
        ),
        ("text --adapter abacus", 1, "no adapter fits"),
        ("text --backend glide", 2, "vulkan"),
        ("--table --window", 2, "--window"),
    ] {
        let (ended, said) = outcome(bench(home.path(), words));
        assert!(ended == status && said.contains(cause), "{words}: {said}");
        assert!(!said.contains("Avg fps"), "{words}: {said}");
    }
    assert!(!home.path().join("page.html").exists());
}

#[test]
fn an_adapter_is_chosen_by_a_part_of_its_name() {
    let home = TempDir::new().unwrap();
    let usual = json_of(&mut briefly(home.path(), "sprites-1"));
    let [adapter, backend] = ["adapter", "backend"].map(|key| usual[key].as_str().unwrap());
    let words = format!("sprites-1 --backend {}", backend.to_lowercase());
    let chosen =
        json_of(briefly(home.path(), &words).args(["--adapter", &adapter[1..].to_uppercase()]));
    assert_eq!([&chosen["adapter"], &chosen["backend"]], [adapter, backend]);
}

#[test]
fn the_users_own_chart_runs_in_a_window_and_gets_a_verdict() {
    let (desktop, song) = (Desktop::new(), project("maps/lantern-run"));
    let game = desktop.start([
        "bench",
        song.to_str().unwrap(),
        "--present-mode",
        "immediate",
        "--json",
        "--seconds",
        "2",
        "--size",
        "320x180",
    ]);
    let result: Value = serde_json::from_str(&game.finish()).unwrap();
    assert!(
        result["verdict"]
            .as_str()
            .unwrap()
            .contains("Hz on this machine")
    );
    assert_eq!(result["system"]["present_mode"], "immediate");
    assert!(result["scenes"][0]["draw_calls"].as_u64().unwrap() <= 4);
}
