use std::fs;
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;
use velodon::bench::scenes::{Kind, Material, Scene};
use velodon::bench::{Report, Sample, Samples, SceneReport, Verdict, compare};
use velodon::engine::gpu::{Adapter, DrawStats};
use velodon::engine::sprite::uvec2;

use crate::support::desktop::Desktop;
use crate::support::{json_of, project, velodon};

const BRIEFLY: [&str; 4] = ["--seconds", "0.05", "--size", "320x180"];

/// A scene whose frames took these milliseconds, after two that warm it up.
fn scene(name: &str, sprites: usize, times: impl IntoIterator<Item = f64>) -> SceneReport {
    let mut samples = Samples::new(Duration::from_millis(1));
    for ms in [500.0, 500.0].into_iter().chain(times) {
        let (frame, drawn) = (
            Duration::from_secs_f64(ms / 1000.0),
            DrawStats {
                sprites,
                ..DrawStats::default()
            },
        );
        samples.push(Sample {
            cpu: Duration::from_millis(1),
            gpu: None,
            frame,
            drawn,
        });
    }
    samples.report(name, Duration::ZERO)
}

fn report(scenes: Vec<SceneReport>) -> Report {
    Report::new(&Adapter::default(), uvec2(1280, 720), true, scenes)
}

#[test]
fn percentiles_leave_out_the_warm_up_and_p999_needs_a_thousand_frames() {
    let full = scene("text", 1, (1..=1000).map(f64::from));
    let spread = full.frame_ms;
    assert_eq!(
        [spread.p50, spread.p99, spread.p999.unwrap(), spread.max].map(f64::round),
        [500.0, 990.0, 999.0, 1000.0]
    );
    assert!((full.low_fps - 1000.0 / 995.5).abs() < 1e-6);
    assert_eq!(
        scene("text", 1, (1..1000).map(f64::from)).frame_ms.p999,
        None
    );
}

#[test]
fn the_verdict_comes_from_p999_and_the_capacity_from_the_sprite_scenes() {
    let taiko = scene(
        "taiko",
        100,
        [[1.0; 997].as_slice(), &[4.0, 4.0, 90.0]].concat(),
    );
    let report = report(vec![
        taiko,
        scene("sprites-1k", 1000, [1.0; 5]),
        scene("sprites-10k", 10_000, [10.0; 5]),
    ]);
    assert!(report.verdict.unwrap().starts_with("Play holds 240 Hz"));
    assert_eq!(
        report
            .capacity
            .iter()
            .map(|at| (at.hz, at.sprites))
            .collect::<Vec<_>>(),
        [(60, 16_666), (240, 4166), (360, 2777)]
    );
}

#[test]
fn only_a_large_and_steady_change_is_more_than_noise() {
    let verdict = |times: [f64; 5]| {
        compare(
            &report(vec![scene("text", 1, [10.0; 5])]),
            &report(vec![scene("text", 1, times)]),
        )[1]
        .verdict
    };
    assert_eq!(verdict([10.5; 5]), Verdict::Noise);
    assert_eq!(verdict([15.0, 15.0, 9.9, 15.0, 15.0]), Verdict::Noise);
    assert_eq!(verdict([12.0; 5]), Verdict::Regression);
    assert_eq!(verdict([8.0; 5]), Verdict::Improvement);
}

#[test]
fn every_scene_is_seeded_and_moves() {
    for name in ["taiko", "maze", "text", "sprites-1k", "sprites-1k-mixed"] {
        let frames = || {
            let mut scene = Scene::new(
                name.parse::<Kind>().unwrap(),
                uvec2(640, 360),
                &Material::default(),
            )
            .unwrap();
            assert_eq!(scene.name(), name);
            [(); 3].map(|()| {
                scene.advance();
                scene
                    .canvas
                    .instances()
                    .map(|sprite| (sprite.rect, sprite.color))
                    .collect::<Vec<_>>()
            })
        };
        let first = frames();
        assert!(first == frames() && first[1] != first[2], "{name}");
    }
}

#[test]
fn a_sprite_scene_draws_as_many_as_it_says_and_only_a_mixed_one_turns_and_glows() {
    for (count, mixed) in [(1, false), (1000, false), (1000, true), (12_345, true)] {
        let kind = Kind::Sprites { count, mixed };
        let mut scene = Scene::new(kind, uvec2(1280, 720), &Material::default()).unwrap();
        scene.advance();
        let sprites = || scene.canvas.instances();
        assert_eq!(sprites().count(), count as usize);
        assert_eq!(sprites().any(|sprite| sprite.rotation != 0), mixed);
        assert_eq!(sprites().any(|sprite| sprite.additive != 0), mixed);
    }
}

#[test]
fn the_command_reports_plots_and_fails_on_a_regression() {
    let home = TempDir::new().unwrap();
    let (plot, old) = (home.path().join("plot.png"), home.path().join("old.json"));
    let mut result = json_of(
        velodon(home.path())
            .args(["bench", "sprites-10k"])
            .args(BRIEFLY)
            .arg("--plot")
            .arg(&plot),
    );
    let measured = &mut result["scenes"][0];
    assert_eq!(
        (
            &measured["sprites"],
            &measured["draw_calls"],
            &measured["uploaded_bytes"]
        ),
        (&10_000.into(), &1.into(), &320_000.into())
    );
    assert!(measured["frame_ms"]["p50"].as_f64() >= measured["cpu_ms"]["p50"].as_f64());
    assert_eq!(image::open(plot).unwrap().width(), 1600);

    measured["frame_ms"]["p50"] = 0.0.into();
    measured["frame_ms"]["p50_range"] = [0.0, 0.0].into();
    fs::write(&old, result.to_string()).unwrap();
    let output = velodon(home.path())
        .args(["bench", "sprites-10k"])
        .args(BRIEFLY)
        .arg("--compare")
        .arg(&old)
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(
        String::from_utf8(output.stdout)
            .unwrap()
            .contains("Regression")
    );
    assert_eq!(
        velodon(home.path())
            .args(["bench", "sprites"])
            .output()
            .unwrap()
            .status
            .code(),
        Some(2)
    );
}

#[test]
fn the_users_own_chart_runs_in_a_window_and_gets_a_verdict() {
    let (desktop, song) = (Desktop::new(), project("maps/lantern-run"));
    let game = desktop.start([
        "bench",
        song.to_str().unwrap(),
        "--window",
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
    assert!(result["scenes"][0]["draw_calls"].as_u64().unwrap() <= 4);
}
