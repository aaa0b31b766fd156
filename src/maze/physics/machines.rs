//! The solids that change: doors and moving walls.

use glam::DVec2;

use super::constants::DOOR_TICKS;
use super::crowd::Crowd;
use super::state::{BoardState, Event, EventKind};
use super::terrain::Terrain;
use crate::maze::level::{Level, Wall};

/// Where the doors and moving walls stand in one tick. They are numbered doors first.
#[derive(Clone, Debug, Default)]
pub(super) struct Machines {
    /// Nothing for a door that is right down.
    shapes: Vec<Option<Wall>>,
    seconds: f64,
}

impl Machines {
    /// Puts each where `state` has it.
    pub fn pose(&mut self, level: &Level, state: &BoardState) {
        self.seconds = state.seconds();
        let doors = (level.doors.iter().zip(&state.doors))
            .map(|(door, &sunk)| (sunk < DOOR_TICKS).then_some(door.shape));
        let movers = level.movers.iter();
        self.shapes.clear();
        self.shapes.extend(doors);
        self.shapes
            .extend(movers.map(|mover| Some(mover.pose(state.seconds()))));
    }

    /// The time at which they stand so.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// Visits at least those that a ball at `point` can touch within `travel`, some more than once.
    pub fn visit(
        &self,
        terrain: &Terrain,
        point: DVec2,
        travel: f64,
        mut visit: impl FnMut(usize, &Wall),
    ) {
        terrain.visit_machines(point, travel, |machine| {
            if let Some(shape) = &self.shapes[machine] {
                visit(machine, shape);
            }
        });
    }

    /// The shape of one that was visited.
    pub fn shape(&self, machine: usize) -> &Wall {
        self.shapes[machine].as_ref().expect("it stands")
    }

    /// How fast one moves towards a ball at `position`, which touches it along `normal`.
    pub fn advance(&self, level: &Level, machine: usize, position: DVec2, normal: DVec2) -> f64 {
        machine.checked_sub(level.doors.len()).map_or(0.0, |mover| {
            (level.movers[mover].velocity(self.seconds, position - normal)).dot(normal)
        })
    }

    /// The one that a ball at `point` overlaps most, and by how much.
    pub fn deepest(&self, terrain: &Terrain, point: DVec2) -> Option<(usize, f64)> {
        let mut deepest = None;
        self.visit(terrain, point, 0.0, |machine, shape| {
            let depth = 1.0 - shape.distance(point);
            if depth > deepest.map_or(0.0, |(_, most)| most) {
                deepest = Some((machine, depth));
            }
        });
        deepest
    }
}

/// Moves each door one tick's way towards where its colour wants it. One that is right down stays
/// there while a ball is over it, so a door never pushes a ball.
pub(super) fn move_doors(
    level: &Level,
    crowd: &Crowd,
    state: &mut BoardState,
    events: &mut Vec<Event>,
) {
    for (index, door) in level.doors.iter().enumerate() {
        let is_held = || {
            let mut held = false;
            let reach = door.shape.extent().length() + 1.1;
            crowd.visit(door.shape.centre, reach, |_, ball| {
                held |= door.shape.distance(ball) < 1.001;
            });
            held
        };
        let (opens, sunk) = (
            state.is_on(door.colour) != door.starts_open,
            state.doors[index],
        );
        let (next, kind) = match (opens, sunk) {
            (true, DOOR_TICKS) | (false, 0) => continue,
            (false, DOOR_TICKS) if is_held() => continue,
            (true, 0) => (1, Some(EventKind::DoorOpens(index))),
            (false, DOOR_TICKS) => (sunk - 1, Some(EventKind::DoorCloses(index))),
            (true, _) => (sunk + 1, None),
            (false, _) => (sunk - 1, None),
        };
        state.doors[index] = next;
        events.extend(kind.map(|kind| Event {
            ball: state.circuits[door.colour as usize].presser,
            at: door.shape.centre,
            kind,
        }));
    }
}
