//! The letters and digits in a drawing of Velodon's own.

use super::draft::{Draft, Part};
use super::drawing::{Drawing, Spot, place};
use super::fault::{Fault, LevelError};
use super::pieces::Magnet;
use super::shape::{Disc, Raptor, Wall};
use super::sizes::{
    BUMPER_RADIUS, CHECKPOINT_RADIUS, GEM_RADIUS, GOAL_RADIUS, HOLE_RADIUS, KEY_RADIUS,
    MAGNET_RADIUS, MAGNET_STRENGTH, POST_RADIUS,
};

/// Adds all but the walls. `speed` is the raptors', in ball radii a second.
pub(super) fn add(
    drawing: &Drawing,
    draft: &mut Draft,
    scale: f64,
    speed: f64,
) -> Result<(), LevelError> {
    let point = |spot: Spot| place(spot) * scale;
    let mut patrols: [Vec<Spot>; 9] = Default::default();
    for spot in drawing.spots() {
        let mut add = |part| draft.add(part, drawing.line(spot));
        let disc = |radius| Disc::new(point(spot), radius);
        match drawing.at(spot) {
            b' ' | b'.' | b'+' | b'-' | b'|' => {}
            b'S' => add(Part::Start(point(spot)))?,
            b'G' => add(Part::Goal(disc(GOAL_RADIUS)))?,
            b'K' => add(Part::Key(disc(KEY_RADIUS)))?,
            b'C' => add(Part::Checkpoint(disc(CHECKPOINT_RADIUS)))?,
            b'$' => add(Part::Gem(disc(GEM_RADIUS)))?,
            b'M' => add(Part::Magnet(Magnet {
                disc: disc(MAGNET_RADIUS),
                strength: MAGNET_STRENGTH,
            }))?,
            b'*' => add(Part::Wall(Wall::post(disc(POST_RADIUS))))?,
            b'O' if drawing.at((spot.0, spot.1.wrapping_sub(1))) == b'O' => {}
            b'O' => {
                // Rows are twice as far apart as columns, so a trench has a hole between each two.
                let rows = (spot.1..)
                    .take_while(|&row| drawing.at((spot.0, row)) == b'O')
                    .count();
                let half_row = point((0, 1)) / 2.0;
                for step in 0..2 * rows - 1 {
                    add(Part::Hole(Disc::new(
                        point(spot) + half_row * step as f64,
                        HOLE_RADIUS,
                    )))?;
                }
            }
            b'B' => {
                for end in bar_ends(drawing, spot) {
                    add(Part::Bumper(Wall::capsule(
                        point(spot),
                        point(end),
                        BUMPER_RADIUS,
                    )))?;
                }
            }
            digit @ b'1'..=b'9' => match &mut patrols[usize::from(digit - b'1')] {
                ends if ends.len() < 2 => ends.push(spot),
                _ => return Err(Fault::ThirdEnd(digit.into()).at(drawing.line(spot))),
            },
            _ => return Err(drawing.unexpected(spot)),
        }
    }
    for ends in patrols.iter().filter(|ends| !ends.is_empty()) {
        let path = ends.iter().copied().map(point).collect();
        draft.add(Part::Raptor(Raptor { path, speed }), drawing.line(ends[0]))?;
    }
    Ok(())
}

/// The far end of each bar of bumpers that begins at `spot`; `spot` itself if it stands alone.
pub(super) fn bar_ends(drawing: &Drawing, spot: Spot) -> Vec<Spot> {
    let mut ends = Vec::new();
    let mut alone = true;
    for (x, y) in [(1, 0), (0, 1)] {
        let away = |times: isize| {
            (
                spot.0.wrapping_add_signed(x * times),
                spot.1.wrapping_add_signed(y * times),
            )
        };
        let is_bumper = |spot: &Spot| drawing.at(*spot) == b'B';
        if is_bumper(&away(-1)) {
            alone = false;
        } else {
            ends.extend((1..).map(away).take_while(is_bumper).last());
        }
    }
    if alone && ends.is_empty() {
        ends.push(spot);
    }
    ends
}
