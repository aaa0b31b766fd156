//! Square cells over a board, and the broad phase for things that never move.

use std::ops::Range;

use glam::{DVec2, UVec2};

use crate::maze::level::Wall;

/// Cells over a board. A point off the board belongs to the nearest cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cells {
    per_radius: f64,
    last: UVec2,
}

impl Cells {
    pub fn new(size: DVec2, side: f64) -> Self {
        Self {
            per_radius: 1.0 / side,
            last: (size / side).as_uvec2(),
        }
    }

    pub fn count(&self) -> usize {
        self.index(self.last) + 1
    }

    #[inline]
    fn place(&self, point: DVec2) -> UVec2 {
        (point * self.per_radius).as_uvec2().min(self.last)
    }

    #[inline]
    fn index(&self, place: UVec2) -> usize {
        place.y as usize * (self.last.x as usize + 1) + place.x as usize
    }

    #[inline]
    pub fn at(&self, point: DVec2) -> usize {
        self.index(self.place(point))
    }

    /// The first cell of each row of the 3 by 3 around `point`, unless that is at the edge.
    #[inline]
    pub fn around(&self, point: DVec2) -> Option<[usize; 3]> {
        let place = self.place(point);
        let inner = place.min_element() > 0 && place.cmplt(self.last).all();
        inner.then(|| [0, 1, 2].map(|row| self.index(place - 1 + UVec2::Y * row)))
    }

    /// The cells within `extent` of `centre`, a row at a time.
    #[inline]
    pub fn rows(&self, centre: DVec2, extent: DVec2) -> impl Iterator<Item = Range<usize>> {
        let (from, to) = (self.place(centre - extent), self.place(centre + extent));
        (from.y..to.y + 1)
            .map(move |y| self.index(UVec2::new(from.x, y))..self.index(UVec2::new(to.x, y)) + 1)
    }
}

/// Lists in each cell the shapes that come within a margin of it.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    cells: Cells,
    /// Where each cell's part of `shapes` starts, and then where the last ends.
    starts: Vec<u32>,
    shapes: Vec<u32>,
}

impl Grid {
    const SIDE: f64 = 2.0;

    pub fn new(size: DVec2, margin: f64, shapes: impl Iterator<Item = Wall> + Clone) -> Self {
        // With nothing to list, one cell will do.
        let size = shapes.clone().next().map_or(DVec2::ZERO, |_| size);
        let cells = Cells::new(size, Self::SIDE);
        let covered = |shape: Wall| cells.rows(shape.centre, shape.extent() + margin).flatten();
        let mut starts = vec![0; cells.count() + 1];
        shapes
            .clone()
            .flat_map(covered)
            .for_each(|cell| starts[cell] += 1);
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        // Each cell fills from its end, which leaves `starts` pointing at its start.
        let mut listed = vec![0; total as usize];
        for (index, shape) in shapes.enumerate() {
            for cell in covered(shape) {
                starts[cell] -= 1;
                listed[starts[cell] as usize] = index as u32;
            }
        }
        Self {
            cells,
            starts,
            shapes: listed,
        }
    }

    /// At least the shapes within the margin of `point`.
    #[inline]
    pub fn at(&self, point: DVec2) -> &[u32] {
        let cell = self.cells.at(point);
        self.listed(cell..cell + 1)
    }

    /// Visits at least the shapes within the margin plus `beyond` of `point`, some more than once.
    #[inline]
    pub fn visit(&self, point: DVec2, beyond: f64, mut visit: impl FnMut(usize)) {
        if beyond <= 0.0 {
            for &shape in self.at(point) {
                visit(shape as usize);
            }
            return;
        }
        for row in self.cells.rows(point, DVec2::splat(beyond)) {
            for &shape in self.listed(row) {
                visit(shape as usize);
            }
        }
    }

    #[inline]
    fn listed(&self, cells: Range<usize>) -> &[u32] {
        &self.shapes[self.starts[cells.start] as usize..self.starts[cells.end] as usize]
    }
}
