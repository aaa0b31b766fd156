//! Everything on one board that never changes.

use glam::DVec2;

use super::moving::MovingWall;
use super::pieces::{Door, Fan, Magnet, Patch, Portal, Switch};
use super::shape::{Disc, Raptor, Wall};
use super::sizes::RIM;
use super::world::World;

/// The shapes and rules of one board, in ball radii.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Level {
    /// Shown in the menu and above the board. A record does not depend on it.
    pub name: String,
    /// A line of advice shown at the start, or nothing.
    pub hint: String,
    /// Its look and music.
    pub world: World,
    /// Ball radii in one unit of the file that it came from.
    pub scale: f64,
    /// The floor's width and height.
    pub size: DVec2,
    /// Where a ball starts.
    pub start: DVec2,
    /// Every solid that neither kicks nor moves, the border included.
    pub walls: Vec<Wall>,
    /// Solids that kick the ball away.
    pub bumpers: Vec<Wall>,
    /// Traps. As with every disc here, what counts is the ball's centre.
    pub holes: Vec<Disc>,
    /// Any one of these ends the level, once every key is taken.
    pub goals: Vec<Disc>,
    /// To be taken in any order.
    pub keys: Vec<Disc>,
    /// A lost ball restarts at the last one passed.
    pub checkpoints: Vec<Disc>,
    /// Each costs a life when it catches a ball.
    pub raptors: Vec<Raptor>,
    /// Prizes that the goal does not wait for.
    pub gems: Vec<Disc>,
    /// Each moves the doors of its colour.
    pub switches: Vec<Switch>,
    /// Walls that switches open and shut.
    pub doors: Vec<Door>,
    /// Walls that slide or turn.
    pub movers: Vec<MovingWall>,
    /// Ice and sand. Where two overlap, the later is on top.
    pub patches: Vec<Patch>,
    /// Where streams overlap, their pushes add up.
    pub fans: Vec<Fan>,
    /// Where fields overlap, their pulls add up.
    pub magnets: Vec<Magnet>,
    /// Each joins two places.
    pub portals: Vec<Portal>,
    /// How holes and keys behave.
    pub rules: Rules,
    /// The seconds to beat for gold, silver and bronze.
    pub medals: Option<[f64; 3]>,
}

/// How a level's holes and keys behave.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rules {
    /// A fast ball skims over a hole. A locked goal is closed.
    #[default]
    Skim,
    /// A hole takes a ball at any speed. A locked goal is closed.
    Instant,
    /// A hole takes a ball at any speed and puts the keys back. A locked goal sends the ball to
    /// the last key taken. There are no lives.
    Mokomaze,
}

impl Level {
    /// A floor of `size` with walls of `thickness` centred on its edges, and the start in the middle.
    pub fn enclosed(size: DVec2, thickness: f64) -> Self {
        let inset = DVec2::splat(thickness / 2.0);
        let (inner, outer) = ([inset, size - inset], [DVec2::splat(-RIM), size + RIM]);
        let walls = vec![
            Wall::block(outer[0], DVec2::new(outer[1].x, inner[0].y)),
            Wall::block(outer[0], DVec2::new(inner[0].x, outer[1].y)),
            Wall::block(DVec2::new(inner[1].x, outer[0].y), outer[1]),
            Wall::block(DVec2::new(outer[0].x, inner[1].y), outer[1]),
        ];
        Self {
            scale: 1.0,
            size,
            start: size / 2.0,
            walls,
            ..Self::default()
        }
    }

    /// One of all the portals' ends, counted in order. It leads to the end `number ^ 1`.
    pub(crate) fn portal_end(&self, number: usize) -> Disc {
        self.portals[number / 2].ends[number % 2]
    }

    pub(super) fn shape_count(&self) -> usize {
        let discs = [&self.holes, &self.goals, &self.keys, &self.checkpoints];
        let discs: usize = discs.iter().map(|discs| discs.len()).sum();
        self.walls.len() + self.bumpers.len() + discs + self.piece_count()
    }

    /// How many gems, switches, doors, moving walls, patches, fans, magnets and portals it has.
    pub fn piece_count(&self) -> usize {
        self.gems.len()
            + self.switches.len()
            + self.doors.len()
            + self.movers.len()
            + self.patches.len()
            + self.fans.len()
            + self.magnets.len()
            + self.portals.len()
    }
}
