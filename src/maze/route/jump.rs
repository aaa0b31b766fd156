//! Straight dashes over holes.

use glam::IVec2;

use super::lattice::{Ground, Lattice};
use super::wiring::{Gate, Wiring};
use crate::maze::level::Rules;
use crate::maze::physics::{BUMPER_KICK, DROP_TICKS, TICK_SECONDS};

/// Ball radii. More adds little speed, because of drag.
const LONGEST_RUN_UP: f64 = 60.0;
/// Ball radii. No run-up clears more, unless a fan helps.
const LONGEST_JUMP: f64 = 6.0;
const LONGEST_JUMP_WITH_FANS: f64 = 15.0;
/// Jumps are sought on lattices no finer than this, which keeps their cost in bounds.
const FINEST_FOR_JUMPS: f64 = 0.1;

/// A straight dash over holes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Jump {
    /// Where the run-up begins.
    pub origin: IVec2,
    pub landing: IVec2,
    /// Whether there is a bumper just behind the origin.
    pub kicked: bool,
    /// The speed at the rim over the speed needed; at least 1.
    pub ease: f64,
    /// The doors that it passes.
    pub gate: Gate,
}

/// The jumps over the holes that begin one `step` from `rim`, for which a ball can get fast enough:
/// with the longest run-up, and with one from the nearest door on that. A run-up crosses no switch
/// or portal.
pub(super) fn jumps(
    lattice: &mut Lattice,
    wiring: &Wiring,
    rim: IVec2,
    step: IVec2,
) -> [Option<Jump>; 2] {
    let level = lattice.terrain.level();
    if level.rules != Rules::Skim || lattice.spacing < FINEST_FOR_JUMPS {
        return [None; 2];
    }
    let longest = if level.fans.is_empty() {
        LONGEST_JUMP
    } else {
        LONGEST_JUMP_WITH_FANS
    };
    let over = lattice.stretch(rim, step, Ground::Hole, longest);
    let landing = rim + step * (over + 1);
    if lattice.ground(landing) != Ground::Floor {
        return [None; 2];
    }
    let floor = lattice.stretch(rim, -step, Ground::Floor, LONGEST_RUN_UP);
    let wires = |steps: i32| wiring.at(lattice.index(rim + step * steps));
    let run_up = (1..=floor)
        .take_while(|&back| wires(-back).switch.or(wires(-back).portal).is_none())
        .count() as i32;
    let first_door = (1..=run_up).find(|&back| wires(-back).gate != Gate::OPEN);
    let jump = |run_up: i32| {
        let (origin, direction) = (rim - step * run_up, step.as_dvec2());
        let kicked = (lattice.terrain).has_bumper_facing(
            lattice.point(origin),
            direction,
            2.0 * lattice.spacing,
        );
        let faster = |speed: f64, steps: i32| {
            let around = lattice.surroundings(origin + step * steps, direction);
            let push = around.thrust(direction) - around.drag * speed;
            (speed * speed + 2.0 * push * lattice.spacing)
                .max(0.0)
                .sqrt()
        };
        let speed = (0..run_up).fold(if kicked { BUMPER_KICK } else { 0.0 }, faster);
        let ease =
            speed * f64::from(DROP_TICKS) * TICK_SECONDS / (f64::from(over) * lattice.spacing);
        (ease >= 1.0).then(|| Jump {
            origin,
            landing,
            kicked,
            ease,
            gate: (-run_up..=over + 1).fold(Gate::OPEN, |gate, steps| gate.and(wires(steps).gate)),
        })
    };
    [jump(run_up), first_door.and_then(|back| jump(back - 1))]
}
