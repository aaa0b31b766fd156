//! A level being read, and the checks that every format shares.

use std::ops::RangeInclusive;

use glam::DVec2;

use super::entries::Entry;
use super::fault::{Fault, LevelError};
use super::layout::Level;
use super::limits::{
    BOARD_SIDE, FAN_STRENGTH, MAGNET_STRENGTH, MAX_FEATURES, MAX_GEMS, MAX_LAYERS, MAX_SHAPES,
    RADIUS, RAPTOR_SPEED, SECONDS, WALL_SPEED,
};
use super::moving::MovingWall;
use super::pieces::{Action, Door, Fan, Magnet, Patch, Portal, Switch};
use super::shape::{Disc, Raptor, Wall};

/// One thing on a board, in ball radii.
pub(super) enum Part {
    Start(DVec2),
    Wall(Wall),
    Bumper(Wall),
    Hole(Disc),
    Goal(Disc),
    Key(Disc),
    Checkpoint(Disc),
    Raptor(Raptor),
    Gem(Disc),
    Switch(Switch),
    Door(Door),
    Mover(MovingWall),
    Patch(Patch),
    Fan(Fan),
    Magnet(Magnet),
    Portal(Portal),
}

/// A level being read. Each part comes with its line, for the messages.
pub(super) struct Draft {
    entry: Entry,
    first_line: usize,
    start_line: Option<usize>,
    checkpoint_lines: Vec<usize>,
    portal_lines: Vec<usize>,
    /// The area of the rectangles around the shapes so far.
    covered: f64,
}

pub(super) fn check_range(
    what: &'static str,
    value: f64,
    range: RangeInclusive<f64>,
) -> Result<f64, Fault> {
    let (least, most) = (*range.start(), *range.end());
    range
        .contains(&value)
        .then_some(value)
        .ok_or(Fault::OutOfRange { what, least, most })
}

/// As [`check_range`], for what is not a length.
fn check_amount(what: &'static str, value: f64, range: RangeInclusive<f64>) -> Result<(), Fault> {
    let (least, most) = (*range.start(), *range.end());
    range
        .contains(&value)
        .then_some(())
        .ok_or(Fault::BadAmount { what, least, most })
}

impl Draft {
    /// An empty board that is described from `line` on, in units of `scale` radii.
    pub fn new(size: DVec2, thickness: f64, scale: f64, line: usize) -> Result<Self, LevelError> {
        for side in size.to_array() {
            check_range("board's width and height", side, BOARD_SIDE)
                .map_err(|fault| fault.at(line))?;
        }
        Ok(Self {
            entry: Entry {
                level: Level {
                    scale,
                    ..Level::enclosed(size, thickness)
                },
                goal_line: line,
                key_lines: Vec::new(),
            },
            first_line: line,
            start_line: None,
            checkpoint_lines: Vec::new(),
            portal_lines: Vec::new(),
            covered: 0.0,
        })
    }

    pub fn level(&mut self) -> &mut Level {
        &mut self.entry.level
    }

    pub fn add(&mut self, part: Part, line: usize) -> Result<(), LevelError> {
        self.check(&part).map_err(|fault| fault.at(line))?;
        let level = &mut self.entry.level;
        match part {
            Part::Start(start) => (level.start, self.start_line) = (start, Some(line)),
            Part::Wall(wall) => level.walls.push(wall),
            Part::Bumper(bumper) => level.bumpers.push(bumper),
            Part::Hole(hole) => level.holes.push(hole),
            Part::Raptor(raptor) => level.raptors.push(raptor),
            Part::Gem(gem) => level.gems.push(gem),
            Part::Switch(switch) => level.switches.push(switch),
            Part::Door(door) => level.doors.push(door),
            Part::Mover(mover) => level.movers.push(mover),
            Part::Patch(patch) => level.patches.push(patch),
            Part::Fan(fan) => level.fans.push(fan),
            Part::Magnet(magnet) => level.magnets.push(magnet),
            Part::Portal(portal) => {
                level.portals.push(portal);
                self.portal_lines.push(line);
            }
            Part::Goal(goal) => {
                if level.goals.is_empty() {
                    self.entry.goal_line = line;
                }
                level.goals.push(goal);
            }
            Part::Key(key) => {
                level.keys.push(key);
                self.entry.key_lines.push(line);
            }
            Part::Checkpoint(checkpoint) => {
                level.checkpoints.push(checkpoint);
                self.checkpoint_lines.push(line);
            }
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Entry, LevelError> {
        self.check_whole().map(|()| self.entry)
    }

    /// The level as it stands, whether or not it can be played.
    pub fn unchecked(self) -> Entry {
        self.entry
    }

    /// Whether it has a start and a goal, and a ball has room wherever it is put down.
    pub fn check_whole(&self) -> Result<(), LevelError> {
        let level = &self.entry.level;
        let start_line = self.start_line.ok_or(Fault::NoStart.at(self.first_line))?;
        if level.goals.is_empty() {
            return Err(Fault::NoGoal.at(self.first_line));
        }
        check_footing(level, "start", level.start).map_err(|fault| fault.at(start_line))?;
        for (checkpoint, &line) in level.checkpoints.iter().zip(&self.checkpoint_lines) {
            check_footing(level, "checkpoint", checkpoint.centre)
                .map_err(|fault| fault.at(line))?;
        }
        for (portal, &line) in level.portals.iter().zip(&self.portal_lines) {
            for end in portal.ends {
                check_footing(level, "portal", end.centre).map_err(|fault| fault.at(line))?;
            }
        }
        Ok(())
    }

    fn check(&mut self, part: &Part) -> Result<(), Fault> {
        let level = &self.entry.level;
        let few = |what, count: usize| {
            (count < MAX_FEATURES)
                .then_some(())
                .ok_or(Fault::TooMany(what, MAX_FEATURES))
        };
        if level.shape_count() >= MAX_SHAPES {
            return Err(Fault::TooMany("walls and holes in one level", MAX_SHAPES));
        }
        match part {
            Part::Start(_) if self.start_line.is_some() => Err(Fault::Repeated("start")),
            Part::Start(start) => self.check_place("start", *start),
            Part::Wall(wall) => self.check_shape("wall", wall),
            Part::Bumper(bumper) => self.check_shape("bumper", bumper),
            Part::Hole(hole) => self.check_disc("hole", hole),
            Part::Goal(goal) => self
                .check_place("goal", goal.centre)
                .and(self.check_disc("goal", goal)),
            Part::Key(key) => few("keys", level.keys.len()).and(self.check_disc("key", key)),
            Part::Checkpoint(disc) => few("checkpoints", level.checkpoints.len())
                .and(self.check_place("checkpoint", disc.centre))
                .and(self.check_disc("checkpoint", disc)),
            Part::Raptor(raptor) => {
                few("raptors", level.raptors.len())
                    .and(few("points on one patrol", raptor.path.len() - 1))?;
                check_range("raptor's walk each second", raptor.speed, RAPTOR_SPEED)?;
                raptor
                    .path
                    .iter()
                    .try_for_each(|&point| self.check_place("patrol", point))
            }
            Part::Gem(_) if level.gems.len() >= MAX_GEMS => Err(Fault::TooMany("gems", MAX_GEMS)),
            Part::Gem(gem) => self.check_disc("gem", gem),
            Part::Switch(switch) => {
                few("switches", level.switches.len())?;
                if let Action::For(seconds) = switch.action {
                    check_amount("switch's time in seconds", seconds, SECONDS)?;
                }
                self.check_disc("switch", &switch.disc)
            }
            Part::Door(door) => {
                few("doors", level.doors.len()).and(self.check_shape("door", &door.shape))
            }
            Part::Mover(mover) => {
                few("moving walls", level.movers.len())?;
                check_range("wall's move each second", mover.top_speed(), WALL_SPEED)?;
                self.check_shape("moving wall", &mover.bounds())
            }
            Part::Patch(patch) => few("patches of ice and sand", level.patches.len())
                .and(self.check_shape("ice or sand", &patch.area)),
            Part::Fan(fan) => {
                few("fans", level.fans.len())?;
                check_amount("fan's strength", fan.strength, FAN_STRENGTH)?;
                for seconds in fan.gust.iter().flat_map(|gust| [gust.on, gust.off]) {
                    check_amount("gust's time in seconds", seconds, SECONDS)?;
                }
                self.check_shape("fan", &fan.area)
            }
            Part::Magnet(magnet) => few("magnets", level.magnets.len())
                .and(check_amount(
                    "magnet's strength",
                    magnet.strength,
                    MAGNET_STRENGTH,
                ))
                .and(self.check_disc("magnet", &magnet.disc)),
            Part::Portal(portal) => {
                few("portals", level.portals.len())?;
                portal.ends.iter().try_for_each(|end| {
                    self.check_place("portal", end.centre)
                        .and(self.check_disc("portal", end))
                })
            }
        }
    }

    fn check_place(&self, what: &'static str, point: DVec2) -> Result<(), Fault> {
        let inside = point.cmpge(DVec2::ZERO).all() && point.cmple(self.entry.level.size).all();
        inside.then_some(()).ok_or(Fault::OffBoard(what))
    }

    fn check_disc(&mut self, what: &'static str, disc: &Disc) -> Result<(), Fault> {
        check_range("radius", disc.radius, RADIUS)?;
        self.check_shape(what, &Wall::post(*disc))
    }

    /// A shape may overhang the edge, as Mokomaze's do.
    fn check_shape(&mut self, what: &'static str, shape: &Wall) -> Result<(), Fault> {
        let (size, extent) = (self.entry.level.size, shape.extent());
        let (low, high) = (shape.centre - extent, shape.centre + extent);
        let near = low.cmple(size).all() && high.cmpge(DVec2::ZERO).all();
        if !(near && extent.max_element() <= *BOARD_SIDE.end()) {
            return Err(Fault::OffBoard(what));
        }
        // A ball feels a shape from a little over its own radius away.
        self.covered += ((high + 2.0).min(size) - (low - 2.0).max(DVec2::ZERO)).element_product();
        // A small board can bear any heap.
        let allowed = MAX_LAYERS * size.element_product().max(1000.0);
        (self.covered <= allowed)
            .then_some(())
            .ok_or(Fault::Heaped(MAX_LAYERS))
    }
}

fn check_footing(level: &Level, what: &'static str, point: DVec2) -> Result<(), Fault> {
    // Scaling whole pixels can put a ball that exactly touches a wall a rounding error inside it.
    if level
        .walls
        .iter()
        .chain(&level.bumpers)
        .any(|wall| wall.distance(point) < 1.0 - 1e-9)
    {
        Err(Fault::InWall(what))
    } else if level.holes.iter().any(|hole| hole.contains(point)) {
        Err(Fault::OverHole(what))
    } else if level
        .doors
        .iter()
        .any(|door| door.shape.distance(point) < 1.0)
        || level.movers.iter().any(|mover| mover.passes(point, 1.0))
    {
        Err(Fault::InTheWay(what))
    } else {
        Ok(())
    }
}
