use std::collections::HashSet;
use std::f64::consts::TAU;
use std::sync::Arc;

use glam::DVec2;
use rayon::prelude::*;
use velodon::maze::level::{Disc, Floor, Level, Motion, Raptor, Rules, Wall, World};
use velodon::maze::physics::{EventKind, Fate, TICK_RATE, Terrain, Tilt};
use velodon::maze::rules::{Game, Medal, Status};
use velodon::maze::{bot, route};
use velodon::store::maze::{LevelSet, Origin};

use crate::kit::*;

fn campaign() -> Vec<Level> {
    let set = LevelSet::open(&Origin::Campaign).unwrap();
    assert!(set.entries().len() >= 60);
    set.entries()
        .iter()
        .map(|entry| entry.level.clone())
        .collect()
}

/// How many levels of the first world, up to three, have no route once `take_away` has denied the player a mechanic.
fn levels_that_need(take_away: impl Fn(&mut Level)) -> usize {
    let needs = |level: &Level| {
        let mut without = level.clone();
        take_away(&mut without);
        without != *level && route::solve(level).is_ok() && route::solve(&without).is_err()
    };
    // Showing that there is no route takes as long as the board is large.
    let mut levels = campaign();
    levels.retain(|level| level.world == World::Workshop);
    levels.sort_by_key(|level| level.size.element_product() as u64);
    levels.into_iter().filter(needs).take(3).count()
}

/// A post that keeps a ball's centre out of `disc`.
fn fence(disc: &Disc) -> Wall {
    Wall::post(Disc::new(disc.centre, disc.radius - 1.0))
}

#[test]
fn the_bot_finishes_every_level_with_the_same_bits_and_its_time_sets_the_medals() {
    let digests = campaign().into_par_iter().map(Arc::new).map(|level| {
        let run = bot::play(&level).unwrap_or_else(|| panic!("no run on {}", level.name));
        assert!(
            run.iter()
                .all(|tilt| tilt.sines().length() < Tilt::FULL + 1e-4)
        );
        assert_eq!(level.medals, Some(bot::medals(&run)), "{}", level.name);
        let (end, _) = play(&mut Game::new(Arc::clone(&level), 1, None), run);
        assert_eq!(
            (end.status, end.lives),
            (Status::Cleared, Some(3)),
            "{}",
            level.name
        );
        assert_eq!(Medal::earned(&level, end.ticks), Some(Medal::Gold));
        assert!(
            !end.board.gems.contains(&true),
            "{} has a gem on its route",
            level.name
        );
        let last = end.board.balls[0];
        let numbers = [last.position, last.velocity]
            .into_iter()
            .flat_map(<[f64; 2]>::from);
        numbers.fold(0, |digest: u64, number| {
            digest.rotate_left(13) ^ (number + 0.0).to_bits()
        })
    });
    // It changes with a level or the bot. If it changes with the physics, saved ghosts break.
    assert_eq!(
        digests.reduce(|| 0, u64::wrapping_add),
        7_851_052_136_980_811_115
    );
}

#[test]
fn one_run_can_take_all_of_a_levels_gems() {
    let with_gems = campaign()
        .into_par_iter()
        .filter(|level| level.world != World::Workshop);
    with_gems.for_each(|mut level| {
        let name = level.name.clone();
        assert!(!level.gems.is_empty(), "{name}");
        level.keys.append(&mut level.gems);
        assert!(
            route::plan(&Terrain::new(Arc::new(level))).is_ok(),
            "{name}"
        );
    });
}

#[test]
fn four_worlds_follow_each_other_and_bring_in_one_piece_at_a_time() {
    let levels = campaign();
    let worlds = levels.chunk_by(|a, b| a.world == b.world);
    assert!(worlds.clone().map(|world| world[0].world).eq(World::ALL));
    let mut met = HashSet::new();
    for world in worlds.skip(1) {
        let before = met.len();
        for level in world {
            let new: Vec<_> = pieces(level).filter(|&piece| met.insert(piece)).collect();
            assert!(new.len() <= 1, "{} brings in {new:?}", level.name);
        }
        assert!(world.len() >= 12 && met.len() >= before + 3);
    }
    assert_eq!(met.len(), 9);
    let names: HashSet<_> = levels.iter().map(|level| &level.name).collect();
    assert_eq!(names.len(), levels.len());
}

fn pieces(level: &Level) -> impl Iterator<Item = &'static str> {
    let has_floor = |floor| level.patches.iter().any(|patch| patch.floor == floor);
    let turners = (level.movers.iter())
        .filter(|mover| matches!(mover.motion, Motion::Turn { .. }))
        .count();
    let kinds = [
        ("gem", !level.gems.is_empty()),
        ("door", !level.doors.is_empty()),
        ("slider", level.movers.len() > turners),
        ("turner", turners > 0),
        ("ice", has_floor(Floor::Ice)),
        ("sand", has_floor(Floor::Sand)),
        ("fan", !level.fans.is_empty()),
        ("magnet", !level.magnets.is_empty()),
        ("portal", !level.portals.is_empty()),
    ];
    kinds
        .into_iter()
        .filter_map(|(name, has)| has.then_some(name))
}

#[test]
fn no_constant_tilt_clears_a_level_after_the_second() {
    campaign()[2..].par_iter().for_each(|level| {
        let fresh = started(level.clone());
        for (direction, sine) in (0..32)
            .flat_map(|direction| [(direction, 0.15), (direction, Tilt::FULL), (direction, 1.0)])
        {
            let sines = DVec2::from_angle(TAU * f64::from(direction) / 32.0) * sine;
            let (mut board, mut lost) = (fresh.clone(), 0);
            for _ in 0..30 {
                let before = ball(&board);
                let events = hold(&mut board, Tilt::new(sines.x, sines.y), TICK_RATE / 2);
                assert!(
                    !events.contains(&EventKind::Sank(Fate::Goal)),
                    "{} by {sines}",
                    level.name
                );
                lost += events
                    .iter()
                    .filter(|kind| matches!(kind, EventKind::Sank(_)))
                    .count();
                if lost >= 3 || ball(&board) == before {
                    break;
                }
            }
        }
    });
}

#[test]
fn keys_are_needed_in_three_levels() {
    assert_eq!(
        levels_that_need(|level| level.walls.extend(level.keys.iter().map(fence))),
        3
    );
}

#[test]
fn a_checkpoint_must_be_passed_in_three_levels() {
    assert_eq!(
        levels_that_need(|level| level.walls.extend(level.checkpoints.iter().map(fence))),
        3
    );
}

#[test]
fn a_bumpers_kick_is_needed_in_three_levels() {
    assert_eq!(
        levels_that_need(|level| level.walls.append(&mut level.bumpers)),
        3
    );
}

#[test]
fn a_patrol_must_be_crossed_in_three_levels() {
    let wall_off = |level: &mut Level| {
        let legs = level
            .raptors
            .iter()
            .flat_map(|raptor| raptor.path.windows(2));
        level
            .walls
            .extend(legs.map(|leg| Wall::capsule(leg[0], leg[1], Raptor::REACH - 1.0)));
    };
    assert_eq!(levels_that_need(wall_off), 3);
}

#[test]
fn skimming_is_needed_in_three_levels() {
    assert_eq!(levels_that_need(|level| level.rules = Rules::Instant), 3);
}

/// A floor with a key every `pitch` radii, across and down.
fn field_of_keys(across: u32, pitch: f64) -> Level {
    let mut level = open_floor(f64::from(across + 1) * pitch);
    let place =
        |index: u32| (DVec2::new((index % across).into(), (index / across).into()) + 1.0) * pitch;
    level.keys = (0..across * across)
        .map(|index| Disc::new(place(index), 1.8))
        .collect();
    level.goals.push(Disc::new(DVec2::splat(pitch / 2.0), 1.5));
    level
}

/// One search of the whole floor for each key would pass the planner's limit.
#[test]
fn the_bot_collects_256_keys_with_no_search_of_the_whole_board_for_each() {
    let mut level = field_of_keys(16, 6.0);
    (level.size, level.walls) = (DVec2::splat(220.0), open_floor(220.0).walls);
    let level = Arc::new(level);
    let run = bot::play(&level).expect("a run");
    let (end, _) = play(&mut Game::new(level, 1, None), run);
    assert_eq!(end.status, Status::Cleared);
}
