use proptest::prelude::*;
use velodon::bench::scenes::Kind;
use velodon::bench::{Plan, Preset, Verdict, compare, differences};
use velodon::bundled;

use super::made_up::{run, text_report, text_scene};

#[test]
fn percentiles_and_lows_leave_out_the_warm_up() {
    let scene = text_scene(&(1..=1000).map(f64::from).collect::<Vec<_>>());
    let spread = scene.frame_ms;
    assert_eq!(
        [spread.p50, spread.p99, spread.p999.unwrap(), spread.max].map(f64::round),
        [500.0, 990.0, 999.0, 1000.0]
    );
    let rates = [scene.average_fps, scene.low_fps, scene.lowest_fps];
    for (fps, mean_ms) in rates.into_iter().zip([500.5, 995.5, 1000.0]) {
        assert!((fps.unwrap() - 1000.0 / mean_ms).abs() < 1e-6);
    }
}

#[test]
fn each_figure_waits_for_enough_frames() {
    for frames in [9, 10, 99, 100, 999, 1000] {
        let scene = text_scene(&vec![2.0; frames]);
        assert_eq!(scene.average_fps.is_some(), frames >= 10);
        assert_eq!(scene.low_fps.is_some(), frames >= 100);
        assert_eq!(scene.stutters.is_some(), frames >= 100);
        assert_eq!(scene.lowest_fps.is_some(), frames >= 1000);
        assert_eq!(scene.frame_ms.p999.is_some(), frames >= 1000);
    }
}

#[test]
fn a_stutter_stands_out_from_the_frames_about_it() {
    let mut times = [[2.0; 200], [20.0; 200]].concat();
    (times[10], times[20], times[300]) = (5.1, 4.9, 51.0);
    times.push(60.0);
    assert_eq!(text_scene(&times).stutters, Some(3));
    let mut fast = [0.1; 100];
    fast[50] = 0.9;
    assert_eq!(text_scene(&fast).stutters, Some(0));
}

#[test]
fn runs_take_turns_and_are_summed_up_together() {
    let plan = Plan {
        runs: 2,
        ..Plan::of(vec![Kind::Text, Kind::Maze])
    };
    let mut ms = [4.0, 10.0, 5.0, 10.0].into_iter();
    let report = run(plan, |_| vec![ms.next().unwrap(); 10]);
    let text = &report.scenes[0];
    assert_eq!((text.frames, &text.run_fps), (20, &vec![250.0, 200.0]));
    assert!((text.run_spread().unwrap() - 0.225).abs() < 1e-9);
    assert_eq!(report.scenes[1].run_spread(), Some(0.0));
}

#[test]
fn the_score_is_ten_times_the_geometric_mean_and_needs_the_bundled_scenes() {
    let times = |kind| vec![if kind == Kind::Maze { 640.0 } else { 10.0 }; 10];
    let points = |plan| run(plan, times).score.map(|score| score.points);
    for preset in Preset::ALL {
        assert_eq!(points(preset.into()), Some(500));
    }
    let mut with_skin = Plan::from(Preset::Quick);
    with_skin.material.skin = Some(bundled::default_skin());
    assert_eq!(points(with_skin), None);
    assert_eq!(points(Plan::of(vec![Kind::Taiko])), None);
}

#[test]
fn the_verdict_comes_from_p999_and_the_capacity_from_the_sprite_scenes() {
    let kinds = vec![Kind::Taiko, Kind::plain(1000), Kind::plain(10_000)];
    let report = run(Plan::of(kinds), |kind| match kind {
        Kind::Sprites { count, .. } => vec![f64::from(count) / 1000.0; 5],
        _ => [[1.0; 997].as_slice(), &[4.0, 4.0, 90.0]].concat(),
    });
    assert!(report.verdict.unwrap().starts_with("Play holds 240 Hz"));
    let capacity: Vec<_> = report
        .capacity
        .iter()
        .map(|at| (at.hz, at.sprites))
        .collect();
    assert_eq!(capacity, [(60, 16_666), (240, 4166), (360, 2777)]);
}

#[test]
fn only_a_large_and_steady_change_is_more_than_noise() {
    let verdict =
        |times: [f64; 5]| compare(&text_report(&[10.0; 5]), &text_report(&times))[1].verdict;
    assert_eq!(verdict([10.5; 5]), Verdict::Noise);
    assert_eq!(verdict([15.0, 15.0, 9.9, 15.0, 15.0]), Verdict::Noise);
    assert_eq!(verdict([12.0; 5]), Verdict::Regression);
    assert_eq!(verdict([8.0; 5]), Verdict::Improvement);
}

#[test]
fn a_comparison_names_just_what_differs() {
    let old = text_report(&[10.0; 5]);
    let mut new = old.clone();
    let system = new.system.as_mut().unwrap();
    (system.machine.cpu, system.driver, system.skin) = ("a".into(), "b".into(), "c".into());
    let names: Vec<_> = differences(&old, &new).iter().map(|one| one.name).collect();
    assert_eq!(names, ["CPU", "Driver", "Skin"]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 16,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_lows_are_in_order_and_the_trace_keeps_the_longest_frame(
        times in prop::collection::vec(0.1..50.0, 1000..1500),
    ) {
        let scene = text_scene(&times);
        prop_assert!(scene.lowest_fps <= scene.low_fps && scene.low_fps <= scene.average_fps);
        prop_assert!(scene.trace_ms.contains(&(scene.frame_ms.max as f32)));
        prop_assert!(scene.percentiles_ms.is_sorted_by_key(|[_, ms]| *ms));
        let seconds = f64::from(*scene.trace_seconds.last().unwrap());
        prop_assert!((seconds - times.iter().sum::<f64>() / 1000.0).abs() < 1e-3);
    }
}
