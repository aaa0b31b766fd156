//! Finding room for a ball.

use glam::DVec2;

use super::crowd::Crowd;
use super::machines::Machines;
use super::sweep;
use super::terrain::{Mark, Terrain};
use crate::maze::level::{Disc, Raptor};

/// The distance between the places that balls line up on.
const SPACING: f64 = 2.1;
const MAX_PLACES: usize = 24;
/// How far a place stays from the rim of a hole or goal.
const MARGIN: f64 = 0.3;

/// `home` if nothing is there, or else the nearest free place that a ball could roll to from it.
pub(super) fn free_place(
    terrain: &Terrain,
    machines: &Machines,
    crowd: &Crowd,
    home: DVec2,
) -> Option<DVec2> {
    let mut places = [home; MAX_PLACES];
    let (mut tried, mut found) = (0, 1);
    while tried < found {
        let place = places[tried];
        if is_vacant(terrain, machines, crowd, place) {
            return Some(place);
        }
        for step in [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].map(|step| step * SPACING) {
            let known = places[..found]
                .iter()
                .any(|known| known.distance_squared(place + step) < 1.0);
            if found < MAX_PLACES && !known && is_plain(terrain, place, step) {
                places[found] = place + step;
                found += 1;
            }
        }
        tried += 1;
    }
    None
}

/// Whether no ball, door or moving wall would touch a ball at `place` now.
pub(super) fn is_vacant(
    terrain: &Terrain,
    machines: &Machines,
    crowd: &Crowd,
    place: DVec2,
) -> bool {
    let mut vacant = machines.deepest(terrain, place).is_none();
    crowd.visit(place, 2.0 + 2.0 * sweep::SKIN, |_, _| vacant = false);
    vacant
}

/// Whether a ball can roll from `from` by `step` and meet nothing at all.
fn is_plain(terrain: &Terrain, from: DVec2, step: DVec2) -> bool {
    let mut plain = !terrain.is_swept(from + step, MARGIN);
    terrain.visit_machines(from, SPACING, |machine| {
        let door = terrain.level().doors.get(machine);
        plain &= door.is_none_or(|door| sweep::wall(&door.shape, from, step) > 1.0);
    });
    terrain.visit_solids(from, SPACING, |_, solid| {
        plain &= sweep::wall(solid, from, step) > 1.0
    });
    terrain.visit_marks(from, SPACING + MARGIN, |mark, disc| {
        let around = Disc::new(disc.centre, disc.radius + MARGIN);
        plain &= matches!(mark, Mark::Checkpoint(_)) || !around.meets(from, from + step);
    });
    let reach = Disc::new(from + step, Raptor::REACH);
    let patrolled = |raptor: &Raptor| {
        raptor
            .path
            .windows(2)
            .any(|leg| reach.meets(leg[0], leg[1]))
    };
    plain && !terrain.level().raptors.iter().any(patrolled)
}
