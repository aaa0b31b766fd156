//! Pieces to take away and pieces to add, as one step.

use glam::{DVec2, dvec2};

use super::kind::Kind;
use super::piece::Piece;
use crate::maze::level::drawing::place;

/// What one step does to the pieces of a level.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Change {
    /// Indexes among the level's pieces.
    pub removed: Vec<usize>,
    /// New pieces.
    pub added: Vec<Piece>,
}

impl Change {
    /// Adds `piece` to `pieces`. A start takes the place of the old one.
    pub fn add(pieces: &[Piece], piece: Piece) -> Self {
        let is_old_start = |old: &Piece| old.kind == Kind::Start && piece.kind == Kind::Start;
        match pieces.iter().position(is_old_start) {
            _ if pieces.contains(&piece) => Self::default(),
            removed => Self {
                removed: removed.into_iter().collect(),
                added: vec![piece],
            },
        }
    }

    /// Puts `piece` in the place of the one with this index.
    pub fn replace(index: usize, piece: Piece) -> Self {
        Self {
            removed: vec![index],
            added: vec![piece],
        }
    }

    /// Takes away the piece with this index, if there is one.
    pub fn remove(index: Option<usize>) -> Self {
        Self {
            removed: index.into_iter().collect(),
            added: Vec::new(),
        }
    }

    /// Clears the rectangle with these corners of all but the start and goals. It cuts gaps in
    /// upright walls, bars and trenches, and leaves other pieces that reach out of it.
    pub fn erase(pieces: &[Piece], [a, b]: [DVec2; 2]) -> Self {
        let (mut change, area) = (Self::default(), [a.min(b), a.max(b)]);
        for (index, piece) in pieces.iter().enumerate() {
            if let Some(left) = remains(piece, area) {
                change.removed.push(index);
                let piece = |ends: [DVec2; 2]| Piece::plain(piece.kind, ends.into());
                change.added.extend(left.into_iter().map(piece));
            }
        }
        change
    }
}

/// The ends of what is left of `piece`, if the rectangle from `low` to `high` takes any of it.
fn remains(piece: &Piece, [low, high]: [DVec2; 2]) -> Option<Vec<[DVec2; 2]>> {
    let is_inside = |point: &DVec2| point.clamp(low, high) == *point;
    let (from, to) = match piece.points[..] {
        _ if matches!(piece.kind, Kind::Start | Kind::Goal) => return None,
        _ if piece.points.iter().all(is_inside) => return Some(Vec::new()),
        [a, b] => (a.min(b), a.max(b)),
        _ => return None,
    };
    let (first, last) = (from.max(low), to.min(high));
    if first.cmpgt(last).any() {
        return None;
    }
    let mut left = Vec::new();
    match piece.kind {
        Kind::Wall | Kind::Bumper if first != last && from.cmpeq(to).any() => {
            left.extend([[from, first], [last, to]]);
            left.retain(|[from, to]| from != to);
        }
        // Only a drawing has trenches, so their holes are on its characters.
        Kind::Hole => {
            let step = place((1, 1));
            let (first, last) = ((first / step).ceil() * step, (last / step).floor() * step);
            let (before, after) = (first - step, last + step);
            left.extend([
                [from, to.with_y(before.y)],
                [from.with_y(after.y), to],
                [from.with_y(first.y), dvec2(before.x, last.y)],
                [dvec2(after.x, first.y), to.with_y(last.y)],
            ]);
            left.retain(|[from, to]| from.cmple(*to).all());
        }
        _ => return None,
    }
    Some(left)
}
