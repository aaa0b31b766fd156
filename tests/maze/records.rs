use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;
use velodon::maze::level::Level;
use velodon::maze::physics::Tilt;
use velodon::maze::rules::Recording;
use velodon::store::home::Home;
use velodon::store::maze::{LevelId, RecordError, Records};

use crate::kit::*;

fn run(ticks: u32) -> Recording {
    Recording {
        ticks,
        tilts: (0..ticks as i16)
            .map(|tick| Tilt { x: tick / 7, y: -5 })
            .collect(),
        gems: 0,
    }
}

/// Records that hold one run, and its file.
fn with_a_run(folder: &TempDir) -> (Records, LevelId, PathBuf) {
    let (records, id) = (
        Records::of(&Home::at(folder.path())),
        LevelId::of(&corridor(" S G ")),
    );
    assert_eq!(records.best(&id).unwrap(), None);
    records.offer(&id, &run(100)).unwrap();
    let file = fs::read_dir(folder.path().join("maze"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    (records, id, file)
}

#[test]
fn only_a_faster_run_replaces_the_best() {
    let folder = TempDir::new().unwrap();
    let (records, id, _) = with_a_run(&folder);
    for (offered, best) in [(120, 100), (90, 90)] {
        records.offer(&id, &run(offered)).unwrap();
        assert_eq!(records.best(&id).unwrap(), Some(run(best)));
    }
    [4, 2]
        .iter()
        .for_each(|&cleared| records.offer_chain(cleared).unwrap());
    assert_eq!(records.longest_chain().unwrap(), 4);
}

#[test]
fn a_record_outlives_a_new_name_but_not_a_new_hole() {
    let id = LevelId::of(&corridor(" S    G "));
    assert_eq!(
        id,
        LevelId::of(&Level {
            name: "Other".into(),
            medals: Some([1.0; 3]),
            ..corridor(" S    G ")
        })
    );
    assert_ne!(id, LevelId::of(&corridor(" S  O G ")));
}

#[test]
fn a_newer_record_is_refused_and_left_untouched() {
    let folder = TempDir::new().unwrap();
    let (records, id, file) = with_a_run(&folder);
    fs::write(&file, r#"{"version":2}"#).unwrap();
    assert!(matches!(records.best(&id), Err(RecordError::Newer(_))));
    assert!(matches!(
        records.offer(&id, &run(1)),
        Err(RecordError::Newer(_))
    ));
    assert_eq!(fs::read_to_string(file).unwrap(), r#"{"version":2}"#);
}

#[test]
fn a_damaged_record_is_reported_and_kept_beside_the_next() {
    let folder = TempDir::new().unwrap();
    let (records, id, file) = with_a_run(&folder);
    fs::write(&file, "{\"vers").unwrap();
    assert!(matches!(records.best(&id), Err(RecordError::Damaged(..))));
    records.offer(&id, &run(500)).unwrap();
    assert_eq!(records.best(&id).unwrap(), Some(run(500)));
    assert_eq!(
        fs::read_to_string(file.with_extension("damaged")).unwrap(),
        "{\"vers"
    );
}

#[test]
fn a_ghost_that_claims_to_be_endless_is_cut_short() {
    let folder = TempDir::new().unwrap();
    let (records, id, file) = with_a_run(&folder);
    fs::write(
        file,
        r#"{"version":1,"ticks":5,"tilts":[[4294967295,1,1]]}"#,
    )
    .unwrap();
    assert_eq!(
        records.best(&id).unwrap().unwrap().tilts.len(),
        Recording::MAX_TICKS
    );
}

#[test]
fn a_slower_run_adds_its_gems_and_a_faster_one_loses_none() {
    let folder = TempDir::new().unwrap();
    let (records, id, _) = with_a_run(&folder);
    for (ticks, gems, best, all) in [(120, 0b100, 100, 0b100), (90, 0b001, 90, 0b101)] {
        records
            .offer(&id, &Recording { gems, ..run(ticks) })
            .unwrap();
        assert_eq!(
            records.best(&id).unwrap(),
            Some(Recording {
                gems: all,
                ..run(best)
            })
        );
    }
}
