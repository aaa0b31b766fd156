use std::sync::Arc;

use proptest::prelude::*;
use velodon::maze::level::{Level, Rules, generate};
use velodon::maze::rules::endless_balls;
use velodon::maze::{bot, route};

use crate::support::cases;

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn every_maze_is_solvable_without_a_jump(seed: u64, depth in 0..40_u32) {
        prop_assert_eq!(route::solve(&Level { rules: Rules::Instant, ..generate(seed, depth) }), Ok(()));
    }
}

#[test]
fn the_bot_gets_past_the_raptors_of_deep_mazes() {
    for seed in 0..3 {
        let level = Arc::new(generate(seed, 12));
        assert!(
            !level.raptors.is_empty() && bot::play(&level).is_some(),
            "seed {seed}"
        );
    }
}

#[test]
fn a_seed_names_one_chain_of_mazes() {
    assert_eq!(generate(5, 3), generate(5, 3));
    assert_ne!(generate(5, 3).walls, generate(6, 3).walls);
    assert_ne!(generate(5, 30).walls, generate(5, 31).walls);
    assert_eq!(generate(u64::MAX, u32::MAX).name, "Maze 4294967296");
}

#[test]
fn deeper_mazes_are_larger_and_fuller_and_each_adds_a_ball() {
    let totals = [0, 5, 10, 20].map(|depth| {
        let levels = (0..10).map(|seed| generate(seed, depth));
        levels.fold([0; 3], |sum, level| {
            [
                sum[0] + level.walls.len(),
                sum[1] + level.holes.len(),
                sum[2] + level.raptors.len(),
            ]
        })
    });
    assert!(
        totals
            .windows(2)
            .all(|pair| (0..3).all(|kind| pair[0][kind] < pair[1][kind])),
        "{totals:?}"
    );
    assert_eq!([0, 1, 2].map(endless_balls), [1, 2, 3]);
}
