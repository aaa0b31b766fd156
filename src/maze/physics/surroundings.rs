//! What acts on a ball at one place: the floor, fans and magnets.

use glam::DVec2;

use super::constants::{ACCELERATION, DRAG, ROLLING_RESISTANCE};
use super::grid::Grid;
use super::tilt::Tilt;
use crate::maze::level::{Fan, Floor, Level, Wall};

/// Radii a second squared that a full tilt gives on the plain floor.
pub(crate) const FULL_PUSH: f64 = ACCELERATION * Tilt::FULL;

/// What acts on a ball at one place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Surroundings {
    pub floor: Floor,
    /// The share of the tilt that moves the ball.
    pub grip: f64,
    /// The share of its speed that it loses each second.
    pub drag: f64,
    /// Radii a second squared, against its motion.
    pub resistance: f64,
    /// Radii a second squared, from fans and magnets.
    pub push: DVec2,
}

impl Surroundings {
    pub const PLAIN: Self = Self::on(Floor::Plain);

    const fn on(floor: Floor) -> Self {
        let (grip, drag, resistance) = match floor {
            Floor::Plain => (1.0, DRAG, ROLLING_RESISTANCE),
            Floor::Ice => (0.4, 0.05, 0.0),
            Floor::Sand => (1.0, 3.0, 4.0),
        };
        Self {
            floor,
            grip,
            drag,
            resistance,
            push: DVec2::ZERO,
        }
    }

    /// The acceleration from rest along a unit `direction`, with a full tilt that way.
    pub fn thrust(&self, direction: DVec2) -> f64 {
        FULL_PUSH * self.grip - self.resistance + self.push.dot(direction)
    }
}

#[derive(Clone, Copy, Debug)]
enum Field {
    Patch(usize),
    Fan(usize),
    Magnet(usize),
}

/// A level's patches, fans and magnets, indexed by place.
#[derive(Clone, Debug)]
pub(super) struct Fields {
    fields: Vec<Field>,
    grid: Grid,
}

impl Fields {
    pub fn new(level: &Level) -> Self {
        let fields = ((0..level.patches.len()).map(Field::Patch))
            .chain((0..level.fans.len()).map(Field::Fan))
            .chain((0..level.magnets.len()).map(Field::Magnet));
        let areas = fields.clone().map(|field| match field {
            Field::Patch(patch) => level.patches[patch].area,
            Field::Fan(fan) => level.fans[fan].area,
            Field::Magnet(magnet) => Wall::post(level.magnets[magnet].disc),
        });
        Self {
            grid: Grid::new(level.size, 0.0, areas),
            fields: fields.collect(),
        }
    }

    pub fn at(&self, level: &Level, point: DVec2, blows: impl Fn(&Fan) -> bool) -> Surroundings {
        let (mut top, mut push) = (None, DVec2::ZERO);
        for &field in self.grid.at(point) {
            match self.fields[field as usize] {
                Field::Patch(patch) if level.patches[patch].area.covers(point) => {
                    top = top.max(Some(patch));
                }
                Field::Fan(fan) if blows(&level.fans[fan]) => push += level.fans[fan].push(point),
                Field::Magnet(magnet) => push += level.magnets[magnet].pull(point),
                _ => {}
            }
        }
        Surroundings {
            push: push * FULL_PUSH,
            ..Surroundings::on(top.map_or(Floor::Plain, |patch| level.patches[patch].floor))
        }
    }
}
