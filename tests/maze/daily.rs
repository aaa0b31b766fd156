//! The daily maze.

use std::collections::HashSet;

use jiff::civil::date;
use velodon::maze::level::{World, daily_level};
use velodon::maze::route;
use velodon::store::maze::{LevelId, LevelSet, Origin};

use crate::kit::read;

/// 1 January 2027.
const FIRST_DAY: i32 = 20_819;

#[test]
fn every_day_has_a_sound_maze_of_its_own_with_its_worlds_pieces() {
    let mut seen = HashSet::new();
    for day in (FIRST_DAY..FIRST_DAY + 366).chain([i32::MIN, -1, 0, i32::MAX]) {
        let level = read(daily_level(day, "Daily")).unwrap().remove(0).level;
        let own = match level.world {
            World::Workshop => [level.keys.len(), level.raptors.len(), level.holes.len()],
            World::Temple => [level.switches.len(), level.doors.len(), level.patches.len()],
            World::Glacier => [level.portals.len(), level.fans.len(), level.patches.len()],
            World::Foundry => [level.keys.len(), level.movers.len(), level.magnets.len()],
        };
        assert!(!own.contains(&0) && level.gems.len() == 3, "day {day}");
        assert!(seen.insert(LevelId::of(&level)), "day {day}");
    }
}

#[test]
fn daily_mazes_have_a_route() {
    for day in FIRST_DAY..FIRST_DAY + 12 {
        let entry = read(daily_level(day, "Daily")).unwrap().remove(0);
        assert_eq!(route::check(&entry), Ok(()), "day {day}");
    }
}

#[test]
fn a_date_names_the_same_maze_everywhere_and_the_bot_sets_its_medals() {
    let ids = [2, 3, 4, 5].map(|day| {
        let set = LevelSet::open(&Origin::Daily(date(2027, 1, day))).unwrap();
        let level = &set.entries()[0].level;
        assert_eq!(level.name, format!("Daily 2027-01-0{day}"));
        assert!(level.medals.unwrap()[0] > 10.0);
        serde_json::to_value(LevelId::of(level)).unwrap()
    });
    assert_eq!(
        ids,
        [
            "4ca9c3551827d41bae1a8fd2ce635034",
            "2689f3d73f354d1429d1a6e1da7cbed1",
            "0fd1c8f69202791be7d5621e0198c3bd",
            "d2f49619a3cbe899399e59449b42c291"
        ]
    );
}
