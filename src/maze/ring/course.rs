//! The mazes of one party, all made before it begins so that no tick waits for one.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::maze::level::{Level, Recipe, World};
use crate::maze::physics::Terrain;

/// Cells a side, and the share of them that get a hole. Square boards suit every phone and a grid
/// of sixteen on the host's screen.
const STAGES: [(u32, f64); 6] = [(3, 0.3), (4, 0.25), (4, 0.4), (5, 0.3), (5, 0.4), (6, 0.35)];
const MAZES_A_STAGE: usize = 32;
/// After the last stage, play goes round this many of the last ones.
const REPEATED_STAGES: usize = 3;
/// Prime to [`MAZES_A_STAGE`], so that all are seen before any is seen again.
const ROUND_STRIDE: usize = 5;
/// Roomier than a solo maze's, since several balls share a passage and a phone answers later.
const CELL_RADII: f64 = 7.25;

/// One maze of a [`Course`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MazeId(u16);

/// The mazes of one party. In a round everybody meets the same ones in the same order.
#[derive(Debug)]
pub struct Course {
    /// Stage by stage.
    mazes: Vec<Arc<Terrain>>,
    stages: usize,
}

impl Course {
    /// The course that `seed` names.
    pub fn generate(seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut levels = Vec::new();
        for ((cells, holes), &world) in STAGES.into_iter().zip(World::ALL.iter().cycle()) {
            let recipe = Recipe {
                columns: cells,
                rows: cells,
                pitch: CELL_RADII,
                holes,
                keys: 0,
                raptors: 0,
            };
            levels.extend((0..MAZES_A_STAGE).map(|_| Level {
                // A hole sends a ball back to the start, however far it has come.
                checkpoints: Vec::new(),
                world,
                ..recipe.build(random.u64(..))
            }));
        }
        Self::staged(levels, STAGES.len())
    }

    /// A course that goes round `first` and `rest` in order. Phones draw only walls, holes and goals.
    pub fn of(first: Level, rest: impl IntoIterator<Item = Level>) -> Self {
        Self::staged(std::iter::once(first).chain(rest).collect(), 1)
    }

    fn staged(levels: Vec<Level>, stages: usize) -> Self {
        let index = |level| Arc::new(Terrain::new(Arc::new(level)));
        Self {
            mazes: levels.into_iter().map(index).collect(),
            stages,
        }
    }

    /// The maze of a player who has `goals` in round number `round`.
    pub fn maze(&self, round: u32, goals: u32) -> MazeId {
        let (round, goals) = (round as usize, goals as usize);
        let repeated = REPEATED_STAGES.min(self.stages);
        let stage = match goals.checked_sub(self.stages) {
            None => goals,
            Some(beyond) => self.stages - repeated + beyond % repeated,
        };
        let width = self.mazes.len() / self.stages;
        MazeId((stage * width + (round * ROUND_STRIDE + goals) % width) as u16)
    }

    /// The level of a maze that this course named.
    pub fn level(&self, id: MazeId) -> &Arc<Level> {
        self.terrain(id).level()
    }

    pub(super) fn terrain(&self, id: MazeId) -> &Arc<Terrain> {
        &self.mazes[usize::from(id.0)]
    }
}
