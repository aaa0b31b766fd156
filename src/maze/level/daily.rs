//! The maze of a day, as the text of a level file.
//!
//! The cells form a tree. Gates stand on the way to the goal, and what opens each lies in a side
//! passage before it. Nothing else blocks the lines between cell centres for good, so every day's
//! maze can be finished. Changing any number here changes the maze that players compare times on.

use glam::{DVec2, IVec2};

use super::generate::{Random, Tree};
use super::world::World;

const CELLS: IVec2 = IVec2::new(10, 6);
/// In cells, which makes a cell 6.67 radii wide.
const BALL: f64 = 0.15;
/// Cells on the way from the start to the goal.
const ROUTE_CELLS: std::ops::RangeInclusive<usize> = 24..=36;
/// Cells this many steps from the start stay empty.
const SAFE_STEPS: usize = 2;
/// What must be fetched lies at most this many cells off the way.
const LONGEST_ERRAND: usize = 4;
const PORTAL_REACH: usize = 3;
const GEMS: usize = 3;
/// How many of each of its world's pieces a maze gets, where it has room.
const PIECES_OF_A_KIND: usize = 3;
const HOLE_SHARE: f64 = 0.4;
/// A hole beside the way lies this far from its cell's centre, across and down.
const HOLE_ASIDE: f64 = 0.28;

/// A dead end off the way to the goal.
#[derive(Clone, Copy)]
struct Branch {
    end: usize,
    /// How many steps from the start it leaves the way.
    fork: usize,
    length: usize,
}

struct Plan {
    random: Random,
    tree: Tree,
    /// From the start to the goal.
    route: Vec<usize>,
    /// Those still unused, in the order in which they leave the way.
    branches: Vec<Branch>,
    /// By cell: whether the ball has to pass it, and whether it has a piece.
    needed: Vec<bool>,
    taken: Vec<bool>,
    lines: Vec<String>,
}

/// The maze for `day`, counted from 1 January 1970. It has no medals.
pub fn daily_level(day: i32, name: &str) -> String {
    let world = World::ALL[day.rem_euclid(World::ALL.len() as i32) as usize];
    let mut seeds = Random(day as u64);
    let mut plans = std::iter::repeat_with(|| Plan::new(Random(seeds.next()))?.furnish(world));
    let lines = plans.find_map(|lines| lines).expect("the tries never end");
    let hint = match world {
        World::Workshop => "The goal opens when you have both keys.",
        World::Temple => "Each switch opens the door of its colour.",
        World::Glacier => "The way is walled up. Find the portal.",
        World::Foundry => "Take the key, and wait for the machines.",
    };
    format!(
        "velodon maze 1\nlevel {name}\nworld {}\nhint {hint}\nsize {} {}\nball {BALL}\n{}\n",
        world.name(),
        CELLS.x,
        CELLS.y,
        lines.join("\n")
    )
}

impl Plan {
    /// Nothing if the tree's way is too short or too long.
    fn new(mut random: Random) -> Option<Self> {
        let tree = Tree::carve(CELLS, 1.0, &mut random);
        let ends = tree.dead_ends();
        let goal = *ends.iter().max_by_key(|&&end| (tree.depth[end], end))?;
        let mut route: Vec<usize> = tree.way_back(goal).collect();
        route.reverse();
        let needed: Vec<bool> = (0..tree.depth.len())
            .map(|cell| route.contains(&cell))
            .collect();
        let branch = |&end: &usize| {
            let length = tree.way_back(end).position(|cell| needed[cell])?;
            let fork = tree.depth[end] - length;
            (length > 0).then_some(Branch { end, fork, length })
        };
        let mut branches: Vec<Branch> = ends.iter().filter_map(branch).collect();
        branches.sort_by_key(|branch| (branch.fork, branch.end));
        ROUTE_CELLS.contains(&route.len()).then(|| Self {
            taken: tree
                .depth
                .iter()
                .map(|&depth| depth <= SAFE_STEPS)
                .collect(),
            lines: Vec::new(),
            random,
            tree,
            route,
            branches,
            needed,
        })
    }

    /// The level's lines, or nothing if the tree has no room for what `world` needs.
    fn furnish(mut self, world: World) -> Option<Vec<String>> {
        for wall in self.tree.walls() {
            let reach = wall.axis * (wall.half.x - wall.half.y);
            self.line(
                "wall",
                &[wall.centre - reach, wall.centre + reach].map(DVec2::round),
                "",
            );
        }
        let (last, half) = (self.route.len() - 1, self.route.len() / 2);
        self.put("start", self.route[0], "");
        self.put("goal", self.route[last], "");
        self.put("checkpoint", self.route[half], "");
        self.gates(world, half, last)?;
        for _ in 0..GEMS {
            let end = self.errand(0..last, usize::MAX)?;
            self.put("gem", end, "");
        }
        match world {
            World::Workshop => self.raptors()?,
            World::Temple => self.floors("sand")?,
            World::Glacier => self.fans().and(self.floors("ice"))?,
            World::Foundry => self.shutters().and(self.turners()).and(self.magnets())?,
        }
        self.holes();
        Some(self.lines)
    }

    /// What keeps the ball from rolling straight to the goal.
    fn gates(&mut self, world: World, half: usize, last: usize) -> Option<()> {
        // A portal's ends lie near its wall, or it would skip most of the maze.
        let reach = match world {
            World::Glacier => PORTAL_REACH,
            _ => last,
        };
        let early = self.errand((half - 1).saturating_sub(reach)..half - 1, LONGEST_ERRAND)?;
        if world == World::Foundry {
            self.put("key", early, "");
            return Some(());
        }
        let late = self.errand(half - 1..(half + reach).min(last) - 1, LONGEST_ERRAND)?;
        match world {
            World::Temple => {
                for (switch, step, colour) in [(early, half - 2, "red"), (late, last - 1, "blue")] {
                    self.put("switch", switch, colour);
                    self.line("door", &self.threshold(step), colour);
                }
            }
            World::Glacier => {
                self.line("wall", &self.threshold(half - 2), "");
                self.line(
                    "portal",
                    &[early, late].map(|cell| self.tree.centre(cell)),
                    "",
                );
            }
            _ => [early, late]
                .into_iter()
                .for_each(|key| self.put("key", key, "")),
        }
        Some(())
    }

    /// Uses up a dead end that leaves the way at one of these steps, and is at most `longest`.
    fn errand(&mut self, forks: std::ops::Range<usize>, longest: usize) -> Option<usize> {
        let fits = |&index: &usize| {
            let Branch { end, fork, length } = self.branches[index];
            forks.contains(&fork) && length <= longest && !self.taken[end]
        };
        let fitting: Vec<usize> = (0..self.branches.len()).filter(fits).collect();
        let chosen = *fitting.get(self.random.below(fitting.len().max(1)))?;
        let end = self.branches.remove(chosen).end;
        self.tree
            .way_back(end)
            .for_each(|cell| self.needed[cell] = true);
        self.taken[end] = true;
        Some(end)
    }

    /// The ends of the opening between this step of the way and the next.
    fn threshold(&self, step: usize) -> [DVec2; 2] {
        let [from, to] = [step, step + 1].map(|step| self.tree.centre(self.route[step]));
        [-0.5, 0.5].map(|side| from.midpoint(to) + (to - from).perp() * side)
    }

    /// The directions in which the way comes to this step and leaves it.
    fn headings(&self, step: usize) -> [DVec2; 2] {
        let centre = |step: usize| self.tree.centre(self.route[step]);
        [
            centre(step) - centre(step - 1),
            centre(step + 1) - centre(step),
        ]
    }

    /// Takes a few steps of the way that have no piece and that `suit`. Nothing if there are none.
    fn sites(&mut self, suit: impl Fn(&Self, usize) -> bool) -> Option<Vec<usize>> {
        let mut sites: Vec<usize> = Vec::new();
        for _ in 0..PIECES_OF_A_KIND {
            let is_free = |&step: &usize| {
                let is_apart = sites.iter().all(|site| site.abs_diff(step) > 2);
                !self.taken[self.route[step]] && is_apart && suit(self, step)
            };
            let free: Vec<usize> = (1..self.route.len() - 2).filter(is_free).collect();
            if let Some(&step) = free.get(self.random.below(free.len().max(1))) {
                self.taken[self.route[step]] = true;
                sites.push(step);
            }
        }
        (!sites.is_empty()).then_some(sites)
    }

    fn is_straight(&self, step: usize) -> bool {
        let [coming, leaving] = self.headings(step);
        coming == leaving
    }

    /// Each walks from a side passage onto the way and back.
    fn raptors(&mut self) -> Option<()> {
        let den_at = |plan: &Self, step: usize| {
            let (fork, tree) = (plan.route[step], &plan.tree);
            let is_den = |&cell: &usize| tree.parent[cell] == fork && !plan.needed[cell];
            (0..tree.parent.len()).find(is_den)
        };
        for step in self.sites(|plan, step| den_at(plan, step).is_some())? {
            let den = den_at(self, step)?;
            self.taken[den] = true;
            let path = [den, self.route[step]].map(|cell| self.tree.centre(cell));
            self.lines.push("speed 0.45".into());
            self.line("raptor", &path, "");
        }
        Some(())
    }

    /// Each patch covers a step and the next.
    fn floors(&mut self, floor: &str) -> Option<()> {
        for step in self.sites(|_, _| true)? {
            let [a, b] = [step, step + 1].map(|step| self.tree.centre(self.route[step]));
            self.line(floor, &[a.min(b) - 0.5, a.max(b) + 0.5], "");
        }
        Some(())
    }

    /// Each blows across a straight, towards a hole.
    fn fans(&mut self) -> Option<()> {
        for step in self.sites(Self::is_straight)? {
            let centre = self.tree.centre(self.route[step]);
            let across = self.headings(step)[0].perp() * self.random.sign();
            let stream = [centre - across * 0.44, centre + across * 0.44];
            self.line("fan", &stream, "width 0.9 strength 0.5 gust 1.5 1.5");
            self.line("hole", &[centre + across * HOLE_ASIDE], "");
        }
        Some(())
    }

    /// Each slides out of a wall, across an opening.
    fn shutters(&mut self) -> Option<()> {
        let pocket = |plan: &Self, step: usize| {
            let [from, to] = [step, step + 1].map(|step| plan.tree.place(plan.route[step]));
            let is_wall = |side: &IVec2| {
                plan.tree.index(from + *side).is_some()
                    && !plan.tree.joined(from + *side, to + *side)
            };
            [(to - from).perp(), (from - to).perp()]
                .into_iter()
                .find(is_wall)
        };
        for step in self.sites(|plan, step| pocket(plan, step).is_some())? {
            let (IVec2 { x, y }, phase) = (pocket(self, step)?, self.random.below(4));
            let motion = format!("by {x} {y} speed 0.5 phase {}", phase as f64 / 4.0);
            self.line("slider", &self.threshold(step), &motion);
        }
        Some(())
    }

    /// Each turns about the inner corner of a bend.
    fn turners(&mut self) -> Option<()> {
        let fits = |plan: &Self, step: usize| {
            let corner = plan.inner_corner(step);
            let is_near = |cell: &usize| plan.tree.centre(*cell).distance(corner) < 1.0;
            let mut around = (0..plan.taken.len()).filter(is_near);
            !plan.is_straight(step) && around.all(|cell| !plan.taken[cell])
        };
        for step in self.sites(fits)? {
            let (corner, period) = (self.inner_corner(step), 5.0 * self.random.sign());
            let arm = [-0.45, 0.45].map(|side| corner + DVec2::X * side);
            self.line("turner", &arm, &format!("period {period}"));
        }
        Some(())
    }

    fn inner_corner(&self, step: usize) -> DVec2 {
        let [coming, leaving] = self.headings(step);
        self.tree.centre(self.route[step]) + (leaving - coming) / 2.0
    }

    /// Each lies behind a hole in the outer corner of a bend, where it does not hide the hole.
    fn magnets(&mut self) -> Option<()> {
        for step in self.sites(|plan, step| !plan.is_straight(step))? {
            let [coming, leaving] = self.headings(step);
            let (centre, outwards) = (self.tree.centre(self.route[step]), coming - leaving);
            self.line("magnet", &[centre + outwards * 0.47], "0.9 strength 0.5");
            self.line("hole", &[centre + outwards * HOLE_ASIDE], "");
        }
        Some(())
    }

    fn holes(&mut self) {
        for cell in 0..self.taken.len() {
            if !self.taken[cell] && self.random.unit() < HOLE_SHARE {
                let corner = DVec2::new(self.random.sign(), self.random.sign());
                let aside = if self.needed[cell] { HOLE_ASIDE } else { 0.0 };
                self.line("hole", &[self.tree.centre(cell) + corner * aside], "");
            }
        }
    }

    fn put(&mut self, word: &str, cell: usize, rest: &str) {
        self.taken[cell] = true;
        self.line(word, &[self.tree.centre(cell)], rest);
    }

    fn line(&mut self, word: &str, points: &[DVec2], rest: &str) {
        let numbers = points.iter().flat_map(|point| point.to_array());
        let numbers: Vec<_> = numbers
            .map(|n| ((n * 100.0).round() / 100.0).to_string())
            .collect();
        let line = format!("{word} {} {rest}", numbers.join(" "));
        self.lines.push(line.trim_end().into());
    }
}
