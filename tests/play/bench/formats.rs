use velodon::bench::formats::{markdown, page, write_csv};
use velodon::bench::{Plan, Preset, saved};

use super::made_up::{run, text_report};
use crate::support::project;

#[test]
fn the_log_has_every_frame_in_presentmons_columns_and_its_text_stays_text() {
    let mut report = text_report(&[4.0, 6.0, 10.0]);
    report.system.as_mut().unwrap().skin = "=1+1,\"a\";=2\nb".into();
    let mut csv = Vec::new();
    write_csv(&report, &mut csv).unwrap();
    let csv = String::from_utf8(csv).unwrap();
    let rows: Vec<Vec<_>> = csv.lines().map(|row| row.split(',').collect()).collect();
    let column = |name| {
        let index = rows[0].iter().position(|own| *own == name).unwrap();
        rows[1..].iter().map(|row| row[index]).collect::<Vec<_>>()
    };
    assert_eq!(column("MsBetweenPresents"), ["4.0000", "6.0000", "10.0000"]);
    assert_eq!(
        column("TimeInSeconds"),
        ["0.0040000", "0.0100000", "0.0200000"]
    );
    assert_eq!(column("MsCPUWait"), ["3.0000", "5.0000", "9.0000"]);
    assert_eq!((column("Dropped")[0], column("Scene")[2]), ("0", "text"));
    assert_eq!(rows[2].len(), rows[0].len());
    assert!(csv.contains(",\"'=1+1,\"\"a\"\" =2 b\"\n"), "{csv}");
}

#[test]
fn the_page_overlays_results_on_axes_and_their_text_stays_text() {
    let quick = |ms: f64| run(Plan::from(Preset::Quick), |_| vec![ms; 100]);
    let (slow, mut fast, markup) = (quick(10.0), quick(5.0), "<script>");
    (fast.adapter, fast.backend, fast.verdict) =
        (markup.into(), markup.into(), Some(markup.into()));
    fast.scenes[0].name = markup.into();
    fast.score.as_mut().unwrap().formula = markup.into();
    let system = fast.system.as_mut().unwrap();
    (system.skin, system.date, system.machine.cpu) = (markup.into(), markup.into(), markup.into());
    let page = page(&[("slow".into(), slow), (markup.into(), fast)]);
    assert!(!page.contains(markup) && page.contains("&lt;script&gt;"));
    assert!(!page.contains("src=") && !page.contains("href=") && !page.contains("url("));
    for part in [
        "points +100%",
        "<span>99.9</span>",
        "<span>0.4</span>",
        "Seconds",
        "What differs",
    ] {
        assert!(page.contains(part), "{part}");
    }
    assert_eq!(
        page.matches("<polyline class=\"c1\" points=\"0.0,").count(),
        12
    );
}

#[test]
fn the_table_for_the_manual_has_a_row_for_each_scene_and_size() {
    let (small, mut large) = (text_report(&[4.0; 10]), text_report(&[8.0; 100]));
    large.size = [3840, 2160];
    let table = markdown(&[small, large]);
    for row in [
        "| `text` | 1280×720 | 1 | 0 | 1.000 | - | 4.000 | - | 250 | - | - |",
        "| `text` | 3840×2160 | 1 | 0 | 1.000 | - | 8.000 | 8.000 | 125 | 125 | - |",
    ] {
        assert!(table.contains(row), "{table}");
    }
    assert!(!table.contains("At 1280×720"), "{table}");
}

#[test]
fn a_result_of_the_first_release_opens_and_is_plotted() {
    let old = saved::read(&project("tests/inputs/bench-0.1.0.json")).unwrap();
    let scene = &old.scenes[0];
    assert_eq!((scene.frames, scene.frame_ms.p50), (6, 2.303475));
    assert_eq!((scene.low_fps, scene.trace_seconds.len()), (None, 6));
    let page = page(&[("old".into(), old)]);
    assert!(page.contains("not recorded") && !page.contains("points=\"\""));
}
