//! The broad phase for balls.

use glam::DVec2;

use super::grid::Cells;

const NONE: u32 = u32::MAX;
/// A little over the distance at which balls touch, so that most searches cover 3 by 3 cells.
const SIDE: f64 = 2.2;

/// The rolling balls by cell, as one linked list a cell, kept up to date as each ball moves.
#[derive(Clone, Debug)]
pub(super) struct Crowd {
    cells: Cells,
    first: Vec<u32>,
    /// By the ball's index.
    members: Vec<Member>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Member {
    position: DVec2,
    cell: u32,
    next: u32,
}

impl Crowd {
    pub fn new(size: DVec2) -> Self {
        let cells = Cells::new(size, SIDE);
        Self {
            cells,
            first: vec![NONE; cells.count()],
            members: Vec::new(),
        }
    }

    /// Empties it, for a board of another size.
    pub fn cover(&mut self, size: DVec2) {
        self.clear();
        self.cells = Cells::new(size, SIDE);
        self.first.resize(self.cells.count(), NONE);
    }

    pub fn clear(&mut self) {
        for member in self.members.drain(..) {
            self.first[member.cell as usize] = NONE;
        }
    }

    #[inline]
    pub fn insert(&mut self, ball: usize, position: DVec2) {
        if self.members.len() <= ball {
            self.members.resize(ball + 1, Member::default());
        }
        let cell = self.cells.at(position);
        self.members[ball] = Member {
            position,
            cell: cell as u32,
            next: std::mem::replace(&mut self.first[cell], ball as u32),
        };
    }

    #[inline]
    pub fn remove(&mut self, ball: usize) {
        let Member { cell, next, .. } = self.members[ball];
        let mut link = &mut self.first[cell as usize];
        while *link != ball as u32 {
            let before = *link as usize;
            link = &mut self.members[before].next;
        }
        *link = next;
    }

    /// Visits each ball whose centre is within `reach` of `point`.
    #[inline]
    pub fn visit(&self, point: DVec2, reach: f64, mut visit: impl FnMut(usize, DVec2)) {
        let mut walk = |mut ball: u32| {
            while ball != NONE {
                let member = &self.members[ball as usize];
                if member.position.distance_squared(point) < reach * reach {
                    visit(ball as usize, member.position);
                }
                ball = member.next;
            }
        };
        let Some(rows) = self.cells.around(point).filter(|_| reach <= SIDE) else {
            let rows = self.cells.rows(point, DVec2::splat(reach));
            return rows.flatten().for_each(|cell| walk(self.first[cell]));
        };
        // Which of the nine cells are empty cannot be guessed, so they are dropped without a branch.
        let (mut occupied, mut count) = ([NONE; 9], 0);
        for row in rows {
            for &ball in &self.first[row..row + 3] {
                occupied[count] = ball;
                count += usize::from(ball != NONE);
            }
        }
        for &ball in &occupied[..count] {
            walk(ball);
        }
    }
}
