//! Changing a level's drawing.
//!
//! Neighbouring characters affect each other, so each change is checked by reading the drawing
//! again. What the drawing cannot hold exactly becomes a line instead.

use std::collections::HashSet;

use glam::DVec2;

use super::kind::Kind;
use super::lines::Lines;
use super::piece::Piece;
use crate::maze::level::Fault;
use crate::maze::level::drawing::{CELL_COLUMNS, CELL_ROWS, Drawing, Spot, place};
use crate::maze::level::symbols::bar_ends;

/// A piece in a drawing, between two spots in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Figure {
    kind: Kind,
    ends: [Spot; 2],
}

/// Figures cut into their smallest parts, so that it does not matter which of them are joined.
type Parts = HashSet<Figure>;

/// The characters of a drawing. A level without one has no rows.
#[derive(Clone)]
pub(super) struct Grid {
    rows: Vec<Vec<u8>>,
}

/// The spot that is exactly at `point`.
pub(super) fn spot_at(point: DVec2) -> Option<Spot> {
    let counts = point * DVec2::new(CELL_COLUMNS as f64, CELL_ROWS as f64);
    let spot = (counts.x as usize, counts.y as usize);
    (place(spot) == point).then_some(spot)
}

/// Every spot of a rectangle, in reading order.
fn between(first: Spot, last: Spot) -> Vec<Spot> {
    let row = |row| (first.0..=last.0).map(move |column| (column, row));
    (first.1..=last.1).flat_map(row).collect()
}

impl Figure {
    /// `piece`, if a drawing has characters for it.
    fn of(piece: &Piece) -> Option<Self> {
        let (a, b) = match piece.points[..] {
            [a @ b] | [a, b] => (a, b),
            _ => return None,
        };
        let is_plain = piece.radius.is_none() && piece.options.is_empty();
        let is_upright = piece.kind == Kind::Hole || a.x == b.x || a.y == b.y;
        let has_symbol = piece.kind == Kind::Wall || piece.kind.symbol().is_some();
        let ends = [spot_at(a.min(b))?, spot_at(a.max(b))?];
        (is_plain && is_upright && has_symbol).then_some(Self {
            kind: piece.kind,
            ends,
        })
    }

    pub fn piece(self) -> Piece {
        let is_point = self.ends[0] == self.ends[1] && self.kind != Kind::Wall;
        let ends = self.ends.into_iter().skip(usize::from(is_point));
        Piece::plain(self.kind, ends.map(place).collect())
    }

    fn spots(self) -> Vec<Spot> {
        match self.kind {
            Kind::Raptor => self.ends.into(),
            _ => between(self.ends[0], self.ends[1]),
        }
    }

    fn parts(self) -> Vec<Self> {
        let (spots, part) = (self.spots(), |ends| Self { ends, ..self });
        match self.kind == Kind::Hole || spots.len() == 1 {
            true => spots.iter().map(|&spot| part([spot; 2])).collect(),
            false => (spots.windows(2).map(|pair| part([pair[0], pair[1]]))).collect(),
        }
    }
}

fn parts(figures: &[Figure]) -> Parts {
    figures.iter().flat_map(|figure| figure.parts()).collect()
}

impl Grid {
    pub fn read(lines: &Lines) -> Self {
        let rows = lines.0.iter().filter_map(|line| line.row());
        Self {
            rows: rows.map(Vec::from).collect(),
        }
    }

    /// A border alone, whose last character is at `corner`.
    pub fn blank(corner: Spot) -> Self {
        let mut grid = Self {
            rows: vec![vec![b' '; corner.0 + 1]; corner.1 + 1],
        };
        grid.redraw(&between((0, 0), corner), &Parts::new());
        grid
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn rows(&self) -> impl Iterator<Item = &str> {
        (self.rows.iter()).map(|row| str::from_utf8(row).unwrap_or_default())
    }

    pub fn set(&mut self, (column, row): Spot, symbol: u8) {
        self.rows[row][column] = symbol;
    }

    /// Rewrites the rows among `lines` that have changed.
    pub fn write(&self, lines: &mut Lines) {
        let is_row = |&index: &usize| lines.0[index].row().is_some();
        let indexes: Vec<usize> = (0..lines.0.len()).filter(is_row).collect();
        let mut index = 0;
        for (number, row) in self.rows().enumerate() {
            index = indexes.get(number).copied().unwrap_or(index + 1);
            if number >= indexes.len() {
                lines.insert(index, row);
            } else if lines.0[index].row() != Some(row) {
                lines.0[index].rewrite(row);
            }
        }
        lines.remove(indexes.get(self.rows.len()..).unwrap_or_default());
    }

    /// The bottom right spot.
    fn corner(&self) -> Spot {
        (self.rows[0].len() - 1, self.rows.len() - 1)
    }

    fn has(&self, (column, row): Spot) -> bool {
        self.rows.get(row).is_some_and(|row| column < row.len())
    }

    pub fn figures(&self) -> Vec<Figure> {
        let mut drawing = Drawing::default();
        // The rows are those of a level that has been read.
        self.rows().for_each(|row| _ = drawing.push(0, row));
        let walls = drawing.walls(b"+");
        let mut figures: Vec<_> = walls
            .map(|ends| Figure {
                kind: Kind::Wall,
                ends,
            })
            .collect();
        let (mut in_pits, mut patrols) = (HashSet::new(), [None; 9]);
        for spot in drawing.spots() {
            let symbol = drawing.at(spot);
            let mut add = |kind, end| {
                figures.push(Figure {
                    kind,
                    ends: [spot, end],
                })
            };
            match symbol {
                b' ' | b'.' | b'+' | b'-' | b'|' => {}
                b'B' => {
                    (bar_ends(&drawing, spot).into_iter()).for_each(|end| add(Kind::Bumper, end))
                }
                b'O' if in_pits.contains(&spot) => {}
                b'O' => add(Kind::Hole, claim_pit(&drawing, spot, &mut in_pits)),
                b'1'..=b'9' => {
                    let ends: &mut Option<[Spot; 2]> = &mut patrols[usize::from(symbol - b'1')];
                    ends.get_or_insert([spot; 2])[1] = spot;
                }
                _ => (Kind::ALL.into_iter())
                    .filter(|kind| kind.symbol() == Some(symbol))
                    .for_each(|kind| add(kind, spot)),
            }
        }
        let patrols = patrols.into_iter().flatten();
        figures.extend(patrols.map(|ends| Figure {
            kind: Kind::Raptor,
            ends,
        }));
        figures
    }

    /// Gives each of `spots` the character that the border and the walls and bumpers among `parts` need.
    fn redraw(&mut self, spots: &[Spot], parts: &Parts) {
        let corner = self.corner();
        for &spot @ (x, y) in spots {
            let sides = [
                [(x.wrapping_sub(1), y), spot],
                [spot, (x + 1, y)],
                [(x, y.wrapping_sub(1)), spot],
                [spot, (x, y + 1)],
            ];
            let is_border = |[a, b]: [Spot; 2]| {
                let is_on =
                    |at: fn(Spot) -> usize| at(a) == at(b) && [0, at(corner)].contains(&at(a));
                is_on(|spot| spot.0) || is_on(|spot| spot.1)
            };
            let has = |kind, ends| parts.contains(&Figure { kind, ends });
            let walls = sides.map(|ends| {
                ends.iter().all(|&end| self.has(end)) && (is_border(ends) || has(Kind::Wall, ends))
            });
            let symbol = match walls {
                _ if sides.iter().any(|&ends| has(Kind::Bumper, ends)) => b'B',
                [false, false, false, false] => b' ',
                [true, true, false, false] => b'-',
                [false, false, true, true] => b'|',
                _ => b'+',
            };
            self.set(spot, symbol);
        }
    }

    /// Takes out `doomed`. Returns the other figures that the drawing can no longer hold.
    pub fn erase(&mut self, mut doomed: Vec<Figure>) -> Vec<Figure> {
        let (mut kept, mut evicted) = (self.figures(), Vec::new());
        let gone: HashSet<_> = doomed.iter().copied().collect();
        kept.retain(|figure| !gone.contains(figure));
        while !doomed.is_empty() {
            let wanted = parts(&kept);
            (doomed.iter()).for_each(|figure| self.redraw(&figure.spots(), &wanted));
            let found = parts(&self.figures());
            let wrong = wanted
                .symmetric_difference(&found)
                .flat_map(|part| part.ends);
            let wrong: HashSet<Spot> = wrong.collect();
            let is_hurt =
                |figure: &mut Figure| figure.spots().iter().any(|spot| wrong.contains(spot));
            doomed = kept.extract_if(.., is_hurt).collect();
            evicted.extend(&doomed);
        }
        evicted
    }

    /// Draws `piece`, if that gives just it and spoils nothing. Returns whether it did.
    pub fn draw(&mut self, piece: &Piece) -> bool {
        let Some(figure) = Figure::of(piece).filter(|figure| self.has(figure.ends[1])) else {
            return false;
        };
        let (mut wanted, mut changed) = (parts(&self.figures()), self.clone());
        wanted.extend(figure.parts());
        let spots = figure.spots();
        match figure.kind.symbol() {
            // Only a wall may take the place of the border.
            Some(_) if figure.ends[0].0 * figure.ends[0].1 == 0 => return false,
            Some(_) if !self.has((figure.ends[1].0 + 1, figure.ends[1].1 + 1)) => return false,
            Some(symbol) => spots.iter().for_each(|&spot| changed.set(spot, symbol)),
            None => changed.redraw(&spots, &wanted),
        }
        let is_exact = parts(&changed.figures()) == wanted;
        if is_exact {
            *self = changed;
        }
        is_exact
    }

    /// Draws walls between these ends on a blank grid, unchecked.
    pub fn draw_walls(&mut self, ends: impl Iterator<Item = [Spot; 2]>) {
        let walls: Vec<_> = ends
            .map(|ends| Figure {
                kind: Kind::Wall,
                ends,
            })
            .collect();
        self.redraw(&between((0, 0), self.corner()), &parts(&walls));
    }

    /// Moves the right and bottom borders to `corner`. Walls are cut there, and nothing else may be.
    pub fn resize(&mut self, corner: Spot) -> Result<(), Fault> {
        let (old, figures) = (self.corner(), self.figures());
        let is_cut = |spot: &Spot| {
            corner.0 < old.0 && spot.0 >= corner.0 || corner.1 < old.1 && spot.1 >= corner.1
        };
        let mut others = figures.iter().filter(|figure| figure.kind != Kind::Wall);
        if others.any(|figure| figure.ends.iter().any(is_cut)) {
            return Err(Fault::OffBoard("last piece"));
        }
        self.rows.resize(corner.1 + 1, Vec::new());
        (self.rows.iter_mut()).for_each(|row| row.resize(corner.0 + 1, b' '));
        let is_new_edge = |&(x, y): &Spot| {
            let has_moved = corner.0 != old.0 && x >= old.0.min(corner.0)
                || corner.1 != old.1 && y >= old.1.min(corner.1);
            has_moved && b" .+-|".contains(&self.rows[y][x])
        };
        let all = between((0, 0), corner);
        let edges: Vec<_> = all.into_iter().filter(is_new_edge).collect();
        self.redraw(&edges, &parts(&figures));
        Ok(())
    }
}

/// Marks the rectangle of holes that begins at `first`, and returns its last spot.
fn claim_pit(drawing: &Drawing, first: Spot, claimed: &mut HashSet<Spot>) -> Spot {
    let is_free = |spot| drawing.at(spot) == b'O' && !claimed.contains(&spot);
    let right = (first.0..).take_while(|&x| is_free((x, first.1))).last();
    let right = right.unwrap_or(first.0);
    let is_row_free = |&y: &usize| (first.0..=right).all(|x| is_free((x, y)));
    let last = (
        right,
        (first.1..)
            .take_while(is_row_free)
            .last()
            .unwrap_or(first.1),
    );
    claimed.extend(between(first, last));
    last
}
