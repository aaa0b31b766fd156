//! A board drawn in characters, four across and two down to a cell.

use glam::DVec2;

use super::draft::{Draft, Part};
use super::fault::{Fault, LevelError};
use super::limits::MAX_ROWS;
use super::shape::Wall;

/// Characters across a cell.
pub(super) const CELL_COLUMNS: usize = 4;
/// Rows down a cell.
pub(super) const CELL_ROWS: usize = 2;

/// Rows of ASCII of one length, each with its line number.
#[derive(Default)]
pub(super) struct Drawing<'a> {
    rows: Vec<(usize, &'a [u8])>,
}

/// A character's column and row.
pub(super) type Spot = (usize, usize);

impl<'a> Drawing<'a> {
    pub fn push(&mut self, line: usize, row: &'a str) -> Result<(), LevelError> {
        if let Some((column, symbol)) = row
            .char_indices()
            .find(|(_, symbol)| !matches!(symbol, ' '..='~'))
        {
            return Err(Fault::Symbol {
                symbol,
                column: column + 1,
            }
            .at(line));
        }
        if self.rows.len() >= MAX_ROWS {
            return Err(Fault::TooMany("rows in a drawing", MAX_ROWS).at(line));
        }
        let (expected, found) = (self.width(), row.len());
        if !self.rows.is_empty() && found != expected {
            return Err(Fault::RaggedRow { expected, found }.at(line));
        }
        self.rows.push((line, row.as_bytes()));
        Ok(())
    }

    pub fn width(&self) -> usize {
        self.rows.first().map_or(0, |row| row.1.len())
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// In cells; nothing if there are no rows.
    pub fn size(&self) -> Option<DVec2> {
        Some(place((self.width().checked_sub(1)?, self.height() - 1)))
    }

    pub fn line(&self, (_, row): Spot) -> usize {
        self.rows[row].0
    }

    /// In upper case; a space beyond the edge.
    pub fn at(&self, (column, row): Spot) -> u8 {
        let symbol = self.rows.get(row).and_then(|row| row.1.get(column));
        symbol.map_or(b' ', u8::to_ascii_uppercase)
    }

    /// Every spot, in reading order.
    pub fn spots(&self) -> impl Iterator<Item = Spot> {
        (0..self.height()).flat_map(|row| (0..self.width()).map(move |column| (column, row)))
    }

    pub fn unexpected(&self, spot: Spot) -> LevelError {
        let symbol = self.rows[spot.1].1[spot.0].into();
        Fault::Symbol {
            symbol,
            column: spot.0 + 1,
        }
        .at(self.line(spot))
    }

    /// Adds all its [`walls`](Self::walls).
    pub fn add_walls(
        &self,
        draft: &mut Draft,
        corners: &[u8],
        scale: f64,
        thickness: f64,
    ) -> Result<(), LevelError> {
        self.walls(corners).try_for_each(|[from, to]| {
            let wall = Wall::line(place(from) * scale, place(to) * scale, thickness);
            draft.add(Part::Wall(wall), self.line(from))
        })
    }

    /// The ends of each straight run of `-` or `|` and `corners`. A run is one wall, so that it has
    /// no seams. The board's border is left out, and a corner on its own is nothing.
    pub fn walls(&self, corners: &[u8]) -> impl Iterator<Item = [Spot; 2]> {
        let across = (1..self.height().saturating_sub(1)).flat_map(move |row| {
            let runs = runs(
                self.width(),
                |column| self.at((column, row)),
                [b'-', b'|'],
                corners,
            );
            runs.into_iter()
                .map(move |run| run.map(|column| (column, row)))
        });
        let down = (1..self.width().saturating_sub(1)).flat_map(move |column| {
            let runs = runs(
                self.height(),
                |row| self.at((column, row)),
                [b'|', b'-'],
                corners,
            );
            runs.into_iter()
                .map(move |run| run.map(|row| (column, row)))
        });
        across.chain(down)
    }
}

/// Where a spot is, in cells.
pub(super) fn place((column, row): Spot) -> DVec2 {
    DVec2::new(
        column as f64 / CELL_COLUMNS as f64,
        row as f64 / CELL_ROWS as f64,
    )
}

/// The first and last index of each wall along a line of symbols. One that stops against a wall
/// drawn the other way is joined to it.
fn runs(
    length: usize,
    symbol: impl Fn(usize) -> u8,
    [along, across]: [u8; 2],
    corners: &[u8],
) -> Vec<[usize; 2]> {
    let indexes: Vec<usize> = (0..length)
        .filter(|&index| symbol(index) == along || corners.contains(&symbol(index)))
        .collect();
    let joined = |end: usize, beyond: usize| {
        if symbol(end) == along && symbol(beyond) == across {
            beyond
        } else {
            end
        }
    };
    indexes
        .chunk_by(|a, b| a + 1 == *b)
        .filter(|run| run.len() > 1 || symbol(run[0]) == along)
        .map(|run| (run[0], run[run.len() - 1]))
        .map(|(first, last)| [joined(first, first.wrapping_sub(1)), joined(last, last + 1)])
        .collect()
}
