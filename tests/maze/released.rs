//! Records of the 24 levels of 0.1.0, made by its code.

use std::path::Path;
use std::sync::Arc;

use velodon::maze::rules::{Game, Status};
use velodon::store::home::Home;
use velodon::store::maze::{LevelId, LevelSet, Origin, Records};

use crate::kit::*;

#[test]
fn every_record_is_found_and_its_ghost_reaches_the_goal_in_the_same_tick() {
    let home = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/inputs/ghosts-0.1.0");
    let records = Records::of(&Home::at(&home));
    for entry in &LevelSet::open(&Origin::Campaign).unwrap().entries()[..24] {
        let (level, name) = (Arc::new(entry.level.clone()), &entry.level.name);
        let best = records.best(&LevelId::of(&level)).unwrap().expect(name);
        let (end, _) = play(&mut Game::new(level, 1, None), best.tilts);
        assert_eq!(
            (end.status, end.ticks, best.gems),
            (Status::Cleared, best.ticks, 0),
            "{name}"
        );
    }
}
