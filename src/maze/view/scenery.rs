//! The shapes of a level that never move, made ready for drawing.

use std::sync::{Arc, OnceLock};

use glam::DVec2;

use super::outline::{Edge, outline};
use crate::engine::sprite::KeptSprites;
use crate::maze::level::{Disc, Floor, Level, Patch, RIM, Wall};
use crate::maze::physics::Grid;

/// Ball radii. A thinner wall is drawn this thick.
const THINNEST: f64 = 0.3;
/// The floor is not drawn under this many of the largest things that hide it.
const MOST_CUTS: usize = 24;
/// Ball radii. Cutting out less than this across saves nothing.
const SMALLEST_CUT: f64 = 3.5;
/// Ball radii at the edge of a wall or patch, under which the floor goes on.
const UNDERLAP: f64 = 0.3;

/// Among more pits than this, each is drawn as if it ran into another, which spares the search.
const MOST_FITTED_PITS: usize = 1000;

/// A level with what is slow to work out about its picture. Keep it for as long as the level.
#[derive(Debug)]
pub struct Scenery {
    level: Arc<Level>,
    pub(super) floor: Vec<Wall>,
    pub(super) patches: Vec<Patch>,
    /// Each hole or trench, and whether it runs into another.
    pub(super) pits: Vec<(Wall, bool)>,
    pub(super) walls: Vec<Wall>,
    pub(super) edges: Vec<Edge>,
    /// The walls with round corners.
    pub(super) posts: Vec<Wall>,
    pub(super) whole: WholeBoard,
}

/// The walls' sprites that stay on the GPU. Each list is made when all of it is first seen.
#[derive(Debug, Default)]
pub(super) struct WholeBoard {
    pub shadows: OnceLock<KeptSprites>,
    pub tops: OnceLock<KeptSprites>,
    pub bevels: OnceLock<KeptSprites>,
}

impl Scenery {
    /// Takes time in proportion to the level's shapes.
    pub fn new(level: Arc<Level>) -> Self {
        let (posts, mut walls): (Vec<Wall>, Vec<Wall>) =
            level.walls.iter().partition(|wall| wall.round > 0.0);
        for wall in &mut walls {
            wall.half = wall.half.max(DVec2::splat(THINNEST / 2.0));
        }
        let patches = patches(&level);
        let opaque = patches.iter().map(|patch| &patch.area).chain(&walls);
        Self {
            floor: floor(level.size, opaque),
            patches,
            pits: pits(&level),
            edges: outline(&walls, level.size),
            walls,
            posts,
            whole: WholeBoard::default(),
            level,
        }
    }

    /// The scenery in `kept`, which is made anew unless it is that of `level`.
    pub fn kept<'a>(kept: &'a mut Option<Self>, level: &Arc<Level>) -> &'a Self {
        kept.take_if(|scenery| !Arc::ptr_eq(&scenery.level, level));
        kept.get_or_insert_with(|| Self::new(level.clone()))
    }

    /// What it was made from.
    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }
}

fn is_upright(shape: &Wall) -> bool {
    shape.axis.x * shape.axis.y == 0.0
}

/// One shape for two upright ones, if they are in line and no more than `gap` apart.
fn joined(a: &Wall, b: &Wall, gap: f64) -> Option<Wall> {
    let [low, high] = [-1.0, 1.0].map(|sign| [a, b].map(|it| it.centre + it.half * sign));
    let unlike = (low[0] - low[1]).abs().max((high[0] - high[1]).abs());
    let apart = low[0].max(low[1]) - high[0].min(high[1]);
    let fits = a.axis == DVec2::X && b.axis == DVec2::X && a.round == b.round;
    (fits && unlike.min_element() < 1e-6 && apart.max_element() <= gap).then(|| Wall {
        round: a.round,
        ..Wall::block(low[0].min(low[1]), high[0].max(high[1]))
    })
}

/// Joins neighbours in the list into rows, and then the rows into rectangles.
fn join_runs<T>(items: &mut Vec<T>, mut join: impl FnMut(&mut T, &T) -> Option<()>) {
    for _ in 0..2 {
        items.dedup_by(|next, last| join(last, next).is_some());
    }
}

fn patches(level: &Level) -> Vec<Patch> {
    let mut patches = level.patches.clone();
    join_runs(&mut patches, |last, next| {
        let is_alike = last.floor == next.floor;
        last.area = joined(&last.area, &next.area, 1e-6).filter(|_| is_alike)?;
        Some(())
    });
    let first = patches.iter().position(|patch| patch.floor != Floor::Plain);
    patches.split_off(first.unwrap_or(patches.len()))
}

fn pits(level: &Level) -> Vec<(Wall, bool)> {
    let mut pits: Vec<_> = level.holes.iter().map(|&hole| Wall::post(hole)).collect();
    join_runs(&mut pits, |last, next| {
        *last = joined(last, next, last.round)?;
        Some(())
    });
    if pits.len() > MOST_FITTED_PITS {
        return pits.into_iter().map(|pit| (pit, true)).collect();
    }
    let grid = Grid::new(level.size, 0.0, pits.iter().copied());
    let fitted = |(index, &pit): (usize, &Wall)| {
        let (mut longer, mut meets) = (pit, false);
        grid.visit(pit.centre, pit.extent().max_element(), |at| {
            let other = &pits[at];
            let apart = (other.centre - pit.centre).abs() - other.half - pit.half;
            if at != index && apart.max(DVec2::ZERO).length() < other.round + pit.round + UNDERLAP {
                // A trench goes on to the middle of one that it runs into, for a clean corner.
                let nearest = Disc::new(pit.centre - other.offset(pit.centre), other.round);
                longer = joined(&longer, &Wall::post(nearest), pit.round).unwrap_or(longer);
                meets = true;
            }
        });
        (longer, meets)
    };
    pits.iter().enumerate().map(fitted).collect()
}

/// Rectangles that cover all of the floor that can show.
fn floor<'a>(size: DVec2, opaque: impl Iterator<Item = &'a Wall>) -> Vec<Wall> {
    let mut cuts: Vec<_> = (opaque.filter(|shape| is_upright(shape) && shape.round == 0.0))
        .map(|shape| (shape.centre, shape.extent() - UNDERLAP))
        .filter(|(_, half)| 2.0 * half.min_element() > SMALLEST_CUT)
        .collect();
    cuts.sort_by(|a, b| b.1.element_product().total_cmp(&a.1.element_product()));
    let mut pieces = vec![[DVec2::splat(-RIM / 2.0), size + RIM / 2.0]];
    for &(centre, half) in cuts.iter().take(MOST_CUTS) {
        let around = |&[min, max]: &[DVec2; 2]| {
            let [low, high] = [centre - half, centre + half].map(|at| at.clamp(min, max));
            if low.cmpge(high).any() {
                return vec![[min, max]];
            }
            vec![
                [min, max.with_y(low.y)],
                [min.with_y(high.y), max],
                [min.with_y(low.y), high.with_x(low.x)],
                [low.with_x(high.x), max.with_y(high.y)],
            ]
        };
        pieces = pieces.iter().flat_map(around).collect();
        pieces.retain(|[min, max]| min.cmplt(*max).all());
    }
    let block = |[min, max]: [DVec2; 2]| Wall::block(min, max);
    pieces.into_iter().map(block).collect()
}
