//! Our own text for a new level, and for the levels of other games.

use glam::DVec2;

use super::grid::{Grid, spot_at};
use super::kind::Kind;
use super::piece::{Piece, tidy};
use crate::maze::level::drawing::{CELL_COLUMNS, CELL_ROWS, place};
use crate::maze::level::{Disc, Level, Rules, Wall};

pub(super) const FIRST_LINE: &str = "velodon maze 1";
/// A new level's cells across and down.
const NEW_SIZE: (usize, usize) = (11, 7);
/// The walls that every level begins with.
const BORDERS: usize = 4;

/// The lines of a level with only a start and a goal.
pub(super) fn blank() -> Vec<String> {
    let corner = (NEW_SIZE.0 * CELL_COLUMNS, NEW_SIZE.1 * CELL_ROWS);
    let mut grid = Grid::blank(corner);
    grid.set((CELL_COLUMNS, CELL_ROWS), b'S');
    grid.set((corner.0 - CELL_COLUMNS, corner.1 - CELL_ROWS), b'G');
    drawn("New level", &grid)
}

fn drawn(name: &str, grid: &Grid) -> Vec<String> {
    let head = [format!("level {name}"), String::new()];
    head.into_iter()
        .chain(grid.rows().map(String::from))
        .collect()
}

/// The lines of a level that was read from a Mokomaze pack or a micromouse file.
pub(super) fn imported(level: &Level) -> Vec<String> {
    match level.rules {
        Rules::Mokomaze => listed(level),
        _ => redrawn(level),
    }
}

/// A micromouse maze has only walls along its cells, a start and goals.
fn redrawn(level: &Level) -> Vec<String> {
    let spot = |point: DVec2| {
        let step = place((1, 1));
        spot_at((point / level.scale / step).round() * step).unwrap_or_default()
    };
    let mut grid = Grid::blank(spot(level.size));
    let ends = |wall: &Wall| {
        [-1.0, 1.0].map(|side| spot(wall.centre + wall.axis * side * (wall.half.x - wall.half.y)))
    };
    grid.draw_walls(level.walls[BORDERS..].iter().map(ends));
    (level.goals.iter()).for_each(|goal| grid.set(spot(goal.centre), b'G'));
    grid.set(spot(level.start), b'S');
    drawn(&level.name, &grid)
}

/// A Mokomaze level keeps its pixels. Of its rules, our format has only the instant holes.
fn listed(level: &Level) -> Vec<String> {
    let pixels = |length: f64| tidy(length / level.scale);
    let line = |kind, points: &[DVec2], radius: Option<f64>| {
        let piece = Piece {
            radius: radius.map(pixels),
            ..Piece::plain(kind, Vec::new())
        };
        piece.line_at(
            &points
                .iter()
                .map(|point| point.map(pixels))
                .collect::<Vec<_>>(),
        )
    };
    let mut lines = vec![
        format!("level {}", level.name),
        format!("size {} {}", pixels(level.size.x), pixels(level.size.y)),
        format!("ball {}", pixels(1.0)),
        "thickness 0".into(),
        "capture instant".into(),
        line(Kind::Start, &[level.start], None),
    ];
    let discs = [
        (Kind::Goal, &level.goals),
        (Kind::Key, &level.keys),
        (Kind::Hole, &level.holes),
    ];
    for (kind, discs) in discs {
        let disc = |disc: &Disc| line(kind, &[disc.centre], Some(disc.radius));
        lines.extend(discs.iter().map(disc));
    }
    let block = |wall: &Wall| {
        line(
            Kind::Block,
            &[wall.centre - wall.half, wall.centre + wall.half],
            None,
        )
    };
    lines.extend(level.walls[BORDERS..].iter().map(block));
    lines
}
