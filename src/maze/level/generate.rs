//! Seeded mazes that can always be solved.
//!
//! The cells form a tree, and nothing that is added comes near the lines that join cell centres on
//! the way to a key or the goal. So those lines are always a route.

use glam::{DVec2, IVec2};

use super::layout::Level;
use super::shape::{Disc, Raptor, Wall};
use super::sizes::{CHECKPOINT_RADIUS, GOAL_RADIUS, KEY_RADIUS, WALL_THICKNESS};
use super::world::World;

const HOLE_RADIUS: f64 = 1.3;
/// How far a hole beside the route stays from the line between cell centres.
const HOLE_CLEARANCE: f64 = 0.5;
/// Cells this many steps from the start stay empty, for the balls to line up in.
const SAFE_STEPS: usize = 3;
/// Routes of at least this many cells get a checkpoint halfway.
const LONG_ROUTE: usize = 20;
const RAPTOR_SPEED: f64 = 4.5;
const STEPS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

/// What to put in a generated maze.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    /// Cells across; at least 2 are made.
    pub columns: u32,
    /// Cells down; at least 2 are made.
    pub rows: u32,
    /// The width of a cell in ball radii; at least 6 is used.
    pub pitch: f64,
    /// The share of cells that get a hole, from 0 to 1.
    pub holes: f64,
    /// The most keys. Each needs a dead end.
    pub keys: usize,
    /// The most raptors. Each needs a side passage.
    pub raptors: usize,
}

/// The endless chain moves to the next world after this many.
const MAZES_IN_A_WORLD: usize = 3;

/// The maze at `depth` (from 0) in the endless chain that `seed` names.
pub fn generate(seed: u64, depth: u32) -> Level {
    let seed = Random(seed).next() ^ u64::from(depth);
    Level {
        name: format!("Maze {}", u64::from(depth) + 1),
        world: World::ALL[depth as usize / MAZES_IN_A_WORLD % World::ALL.len()],
        ..Recipe::at_depth(depth).build(seed)
    }
}

impl Recipe {
    /// Grows from 4 by 3 cells at depth 0 to 16 by 10 at depth 21.
    fn at_depth(depth: u32) -> Self {
        let depth = depth.min(30);
        Self {
            columns: (4 + depth * 2 / 3).min(16),
            rows: (3 + depth / 3).min(10),
            pitch: 6.5,
            holes: 0.15 + 0.02 * f64::from(depth),
            keys: (depth as usize / 3).min(3),
            raptors: depth as usize / 4,
        }
    }

    /// The same seed gives the same maze on every system.
    pub fn build(&self, seed: u64) -> Level {
        let mut random = Random(seed);
        let cells = IVec2::new(self.columns.max(2) as i32, self.rows.max(2) as i32);
        let tree = Tree::carve(cells, self.pitch.max(6.0), &mut random);
        let mut level = Level::enclosed(cells.as_dvec2() * tree.pitch, WALL_THICKNESS);
        level.walls.extend(tree.walls());
        level.start = tree.centre(tree.root);

        let mut ends = tree.dead_ends();
        ends.sort_by_key(|&cell| (usize::MAX - tree.depth[cell], cell));
        let mut needed = vec![false; tree.parent.len()];
        for (index, &end) in ends.iter().take(1 + self.keys).enumerate() {
            tree.way_back(end).for_each(|cell| needed[cell] = true);
            match index {
                0 => level.goals.push(Disc::new(tree.centre(end), GOAL_RADIUS)),
                _ => level.keys.push(Disc::new(tree.centre(end), KEY_RADIUS)),
            }
        }
        let mut taken: Vec<bool> = tree
            .depth
            .iter()
            .map(|&depth| depth <= SAFE_STEPS)
            .collect();
        ends.iter()
            .take(1 + self.keys)
            .for_each(|&end| taken[end] = true);
        let route: Vec<usize> = tree.way_back(ends[0]).collect();
        if route.len() >= LONG_ROUTE {
            let halfway = route[route.len() / 2];
            level
                .checkpoints
                .push(Disc::new(tree.centre(halfway), CHECKPOINT_RADIUS));
            route[route.len() / 2 - 1..][..3]
                .iter()
                .for_each(|&cell| taken[cell] = true);
        }
        level.raptors = tree.patrols(&needed, &mut taken, self.raptors);
        for cell in (0..taken.len()).filter(|&cell| !taken[cell]) {
            if random.unit() < self.holes {
                let corner = DVec2::new(random.sign(), random.sign());
                let aside = if needed[cell] {
                    HOLE_RADIUS + HOLE_CLEARANCE
                } else {
                    0.0
                };
                level
                    .holes
                    .push(Disc::new(tree.centre(cell) + corner * aside, HOLE_RADIUS));
            }
        }
        level
    }
}

/// A spanning tree of the cells, rooted in a corner.
pub(super) struct Tree {
    cells: IVec2,
    pitch: f64,
    root: usize,
    /// The root is its own parent.
    pub parent: Vec<usize>,
    pub depth: Vec<usize>,
}

impl Tree {
    /// Mostly carves on from the newest cell, which makes long passages, and sometimes from an old
    /// one, which makes forks.
    pub fn carve(cells: IVec2, pitch: f64, random: &mut Random) -> Self {
        let count = (cells.x * cells.y) as usize;
        let root = [0, cells.x as usize - 1, count - cells.x as usize, count - 1][random.below(4)];
        let mut tree = Self {
            cells,
            pitch,
            root,
            parent: vec![usize::MAX; count],
            depth: vec![0; count],
        };
        tree.parent[root] = root;
        let mut open = vec![root];
        while !open.is_empty() {
            let newest = open.len() - 1;
            let slot = if random.unit() < 0.12 {
                random.below(open.len())
            } else {
                newest
            };
            let cell = open[slot];
            let fresh: Vec<usize> = STEPS
                .iter()
                .filter_map(|&step| tree.index(tree.place(cell) + step))
                .filter(|&next| tree.parent[next] == usize::MAX)
                .collect();
            if fresh.is_empty() {
                open.remove(slot);
                continue;
            }
            let next = fresh[random.below(fresh.len())];
            tree.parent[next] = cell;
            tree.depth[next] = tree.depth[cell] + 1;
            open.push(next);
        }
        tree
    }

    pub fn place(&self, cell: usize) -> IVec2 {
        IVec2::new(cell as i32 % self.cells.x, cell as i32 / self.cells.x)
    }

    pub fn index(&self, place: IVec2) -> Option<usize> {
        (place.min_element() >= 0 && place.cmplt(self.cells).all())
            .then(|| (place.y * self.cells.x + place.x) as usize)
    }

    pub fn centre(&self, cell: usize) -> DVec2 {
        (self.place(cell).as_dvec2() + 0.5) * self.pitch
    }

    pub fn way_back(&self, from: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(from), |&cell| {
            (cell != self.root).then(|| self.parent[cell])
        })
    }

    pub fn dead_ends(&self) -> Vec<usize> {
        let mut is_end = vec![true; self.parent.len()];
        self.parent
            .iter()
            .for_each(|&parent| is_end[parent] = false);
        (0..is_end.len()).filter(|&cell| is_end[cell]).collect()
    }

    /// The inner walls, with each straight run in one piece.
    pub fn walls(&self) -> Vec<Wall> {
        let mut walls = Vec::new();
        for (along, across) in [(IVec2::X, IVec2::Y), (IVec2::Y, IVec2::X)] {
            for line in 1..self.cells.dot(across) {
                let corner = |step: i32| along * step + across * line;
                let steps: Vec<i32> = (0..self.cells.dot(along))
                    .filter(|&step| !self.joined(corner(step), corner(step) - across))
                    .collect();
                walls.extend(steps.chunk_by(|a, b| a + 1 == *b).map(|run| {
                    let [from, to] = [run[0], run[run.len() - 1] + 1]
                        .map(|step| corner(step).as_dvec2() * self.pitch);
                    Wall::line(from, to, WALL_THICKNESS)
                }));
            }
        }
        walls
    }

    pub fn joined(&self, a: IVec2, b: IVec2) -> bool {
        let pair = self.index(a).zip(self.index(b));
        pair.is_some_and(|(a, b)| self.parent[a] == b || self.parent[b] == a)
    }

    /// Each raptor walks from two cells up a side passage onto the route and back.
    fn patrols(&self, needed: &[bool], taken: &mut [bool], most: usize) -> Vec<Raptor> {
        let mut raptors = Vec::new();
        for den in 0..needed.len() {
            let path = [den, self.parent[den], self.parent[self.parent[den]]];
            let fits = !needed[path[1]] && needed[path[2]] && path.iter().all(|&cell| !taken[cell]);
            if fits && raptors.len() < most {
                path.iter().for_each(|&cell| taken[cell] = true);
                raptors.push(Raptor {
                    path: path.map(|cell| self.centre(cell)).into(),
                    speed: RAPTOR_SPEED,
                });
            }
        }
        raptors
    }
}

/// SplitMix64. A seed must name the same maze for ever, which no crate's generator promises.
pub(super) struct Random(pub u64);

impl Random {
    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.next() % limit as u64) as usize
    }

    pub fn unit(&mut self) -> f64 {
        (self.next() >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn sign(&mut self) -> f64 {
        [-1.0, 1.0][self.below(2)]
    }
}
