//! The mazes of one party, all made before it begins so that no tick waits for one.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::constants::{MAX_PIECES, MAX_SCENERY};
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
pub struct MazeId(u32);

/// More than a course has mazes.
const IDS_A_COURSE: u32 = 1 << 16;

/// Why some levels make no pack for a party.
#[derive(Debug, thiserror::Error)]
pub enum PackError {
    /// The pack with this title has none.
    #[error("{0} has no levels")]
    Empty(String),
    /// One is past a limit.
    #[error("{title}: \"{level}\" has more than {most} {what}, which is too many for a phone")]
    TooMany {
        /// The pack's title.
        title: String,
        /// The level's name.
        level: String,
        /// What was counted.
        what: &'static str,
        /// The limit.
        most: usize,
    },
}

/// The mazes of one party. In a round everybody meets the same ones in the same order.
#[derive(Clone, Debug)]
pub struct Course {
    /// Stage by stage.
    mazes: Vec<Arc<Terrain>>,
    stages: usize,
    /// Only a pack has one.
    title: Option<String>,
    first_id: u32,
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

    /// A course that goes round `first` and `rest` in order.
    pub fn of(first: Level, rest: impl IntoIterator<Item = Level>) -> Self {
        Self::staged(std::iter::once(first).chain(rest).collect(), 1)
    }

    /// A course that begins each round with the first of `levels`.
    pub fn pack(title: &str, levels: Vec<Level>) -> Result<Self, PackError> {
        if levels.is_empty() {
            return Err(PackError::Empty(title.into()));
        }
        for level in &levels {
            let scenery = level.walls.len() + level.bumpers.len() + level.holes.len();
            let counts = [
                ("walls and holes", scenery, MAX_SCENERY),
                ("keys", level.keys.len(), MAX_PIECES),
                ("gems", level.gems.len(), MAX_PIECES),
                ("raptors", level.raptors.len(), MAX_PIECES),
                ("switches", level.switches.len(), MAX_PIECES),
                ("doors", level.doors.len(), MAX_PIECES),
                ("moving walls", level.movers.len(), MAX_PIECES),
                ("fans", level.fans.len(), MAX_PIECES),
            ];
            if let Some((what, _, most)) = counts.into_iter().find(|(_, count, most)| count > most)
            {
                let (title, level) = (title.into(), level.name.clone());
                return Err(PackError::TooMany {
                    title,
                    level,
                    what,
                    most,
                });
            }
        }
        Ok(Self {
            title: Some(title.into()),
            ..Self::staged(levels, 1)
        })
    }

    /// The same mazes under ids that differ from those of `earlier`, since phones keep mazes by id.
    pub(crate) fn following(self, earlier: &Self) -> Self {
        Self {
            first_id: earlier.first_id.wrapping_add(IDS_A_COURSE),
            ..self
        }
    }

    /// What it is called, if it is a pack.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// How many levels it has, if it is a pack. Any other course has no end.
    pub fn length(&self) -> Option<u32> {
        self.title.as_ref().map(|_| self.mazes.len() as u32)
    }

    fn staged(levels: Vec<Level>, stages: usize) -> Self {
        let index = |level| Arc::new(Terrain::new(Arc::new(level)));
        Self {
            mazes: levels.into_iter().map(index).collect(),
            stages,
            title: None,
            first_id: 0,
        }
    }

    /// The maze of a player who has `goals` in round number `round`.
    pub fn maze(&self, round: u32, goals: u32) -> MazeId {
        let round = if self.title.is_some() { 0 } else { round };
        let (round, goals) = (round as usize, goals as usize);
        let repeated = REPEATED_STAGES.min(self.stages);
        let stage = match goals.checked_sub(self.stages) {
            None => goals,
            Some(beyond) => self.stages - repeated + beyond % repeated,
        };
        let width = self.mazes.len() / self.stages;
        MazeId(self.first_id + (stage * width + (round * ROUND_STRIDE + goals) % width) as u32)
    }

    /// The level of a maze that this course named.
    pub fn level(&self, id: MazeId) -> &Arc<Level> {
        self.terrain(id).level()
    }

    pub(super) fn terrain(&self, id: MazeId) -> &Arc<Terrain> {
        &self.mazes[(id.0 - self.first_id) as usize]
    }
}
