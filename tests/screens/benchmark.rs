//! The benchmark's screens.

use std::sync::mpsc;
use std::time::Duration;

use velodon::bench::scenes::Kind;
use velodon::bench::{Plan, Preset, Report, saved};
use velodon::engine::host::FrameRecord;

use crate::harness::{Game, Route, Scratch};

/// Has every frame from now on take this long.
fn set_frame_time(game: &mut Game, ms: u64) {
    game.desktop.record_frame(FrameRecord {
        interval: Duration::from_millis(ms),
        ..FrameRecord::default()
    });
}

fn await_results(game: &mut Game) -> &mut Game {
    game.step_until("the results", |game| game.title().contains("results"))
}

#[test]
fn it_reports_the_windows_frame_times_and_runs_again_or_is_left() {
    let plan = Plan {
        seconds: Some(Duration::from_millis(400)),
        ..Plan::of(vec![Kind::plain(10)])
    };
    let ((report, reports), scratch) = (mpsc::channel::<Report>(), Scratch::new());
    let mut game = scratch.open(Route::Benchmark {
        plan,
        report: Some(report),
        shows_results: true,
    });
    set_frame_time(&mut game, 4);
    await_results(&mut game).assert_shows("250 fps");
    assert_eq!(reports.try_recv().unwrap().scenes[0].low_fps, Some(250.0));
    assert_eq!(saved::history(&scratch.home()).count(), 0);

    game.click("Run again");
    assert!(reports.try_recv().is_err() && game.press("f").has_ended);
}

#[test]
fn a_preset_is_saved_and_compared_with_the_last_of_its_kind() {
    let scratch = Scratch::new();
    let mut game = scratch.open(Route::BenchmarkMenu);
    game.assert_focus("Quick");
    set_frame_time(&mut game, 100);
    game.click("Quick");
    await_results(&mut game).assert_shows("10.0 fps");
    assert!(!game.shows("last run"));

    set_frame_time(&mut game, 80);
    game.click("Run again")
        .step(300)
        .show_picture("benchmark-running");
    await_results(&mut game).assert_shows("+25% on the last run");
    game.click("maze")
        .show_picture("benchmark-results")
        .click("Back");
    game.assert_shows("125").show_picture("benchmark-menu");
    let history: Vec<_> = saved::history(&scratch.home()).collect();
    assert_eq!(
        (history.len(), history[0].preset()),
        (2, Some(Preset::Quick))
    );

    game.tab_to(&history[0].local_date().unwrap())
        .press("Enter");
    game.assert_shows("+25% on the last run");
}
