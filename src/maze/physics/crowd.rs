//! The broad phase for balls.
//!
//! Each ball is tied to an anchor by a short leash, and knows its neighbours: the balls whose anchors
//! are so near to its own that the two may meet. So the cells are searched only when a ball reaches
//! the end of its leash and gets a new anchor, and not in every tick.

use glam::DVec2;

use super::grid::Cells;

const NONE: u32 = u32::MAX;
/// How far a ball can be from its anchor.
const LEASH: f64 = 0.7;
/// A ball that travels no further in a tick can touch only its neighbours.
const SHORT_TRAVEL: f64 = 0.15;
/// The anchors of neighbours are closer than this.
const NEIGHBOURHOOD: f64 = 2.0 + 2.0 * LEASH + SHORT_TRAVEL;
/// No part of a neighbour is further from a ball's anchor.
const OUTSKIRTS: f64 = NEIGHBOURHOOD + LEASH + 1.0;
/// Balls never overlap, so more would cover more than the area that they lie in.
const MAX_NEIGHBOURS: usize = (OUTSKIRTS * OUTSKIRTS) as usize;
const _: () = assert!(MAX_NEIGHBOURS < u32::BITS as usize, "each has a bit");
/// Few balls have more neighbours. So many are always tested, since the count cannot be guessed.
const USUAL_NEIGHBOURS: usize = 3;
/// The square of a distance between centres at which two balls surely do not touch.
const APART_SQUARED: f64 = 4.0 + 1e-7;

/// The rolling balls, by their indices.
#[derive(Clone, Debug)]
pub(super) struct Crowd {
    cells: Cells,
    /// The head of a linked list of the balls that are anchored in each cell.
    first: Vec<u32>,
    members: Vec<Member>,
    neighbours: Vec<Neighbours>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Member {
    position: DVec2,
    anchor: DVec2,
    cell: u32,
    next: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Neighbours {
    count: u32,
    /// Those past `count` mean nothing, but are indices of members.
    balls: [u32; MAX_NEIGHBOURS],
}

impl Neighbours {
    #[inline]
    fn iter(&self) -> impl Iterator<Item = usize> {
        let balls = &self.balls[..self.count as usize];
        balls.iter().map(|&ball| ball as usize)
    }

    fn add(&mut self, ball: usize) {
        self.balls[self.count as usize] = ball as u32;
        self.count += 1;
    }

    fn remove(&mut self, ball: usize) {
        let place = self.iter().position(|other| other == ball);
        self.count -= 1;
        self.balls[place.expect("neighbours know each other")] = self.balls[self.count as usize];
    }
}

impl Crowd {
    pub fn new(size: DVec2) -> Self {
        let cells = Cells::new(size, NEIGHBOURHOOD);
        Self {
            cells,
            first: vec![NONE; cells.count()],
            members: Vec::new(),
            neighbours: Vec::new(),
        }
    }

    /// Empties it, for a board of another size.
    pub fn cover(&mut self, size: DVec2) {
        self.clear();
        self.cells = Cells::new(size, NEIGHBOURHOOD);
        self.first.resize(self.cells.count(), NONE);
    }

    pub fn clear(&mut self) {
        self.neighbours.clear();
        for member in self.members.drain(..) {
            self.first[member.cell as usize] = NONE;
        }
    }

    pub fn insert(&mut self, ball: usize, position: DVec2) {
        if self.members.len() <= ball {
            self.members.resize(ball + 1, Member::default());
            self.neighbours.resize(ball + 1, Neighbours::default());
        }
        self.tie(ball, position, position);
    }

    pub fn remove(&mut self, ball: usize) {
        let Member { cell, next, .. } = self.members[ball];
        let mut link = &mut self.first[cell as usize];
        while *link != ball as u32 {
            let before = *link as usize;
            link = &mut self.members[before].next;
        }
        *link = next;
        for other in std::mem::take(&mut self.neighbours[ball]).iter() {
            self.neighbours[other].remove(ball);
        }
    }

    /// Notes that a ball has moved to `position`.
    #[inline]
    pub fn follow(&mut self, ball: usize, position: DVec2) {
        let member = &mut self.members[ball];
        let step = position - std::mem::replace(&mut member.position, position);
        if member.anchor.distance_squared(position) > LEASH * LEASH {
            // An anchor that lies ahead lasts nearly twice as long.
            let ahead = step.normalize_or_zero() * (0.9 * LEASH);
            self.remove(ball);
            self.tie(ball, position, position + ahead);
        }
    }

    /// [`follow`](Self::follow), for a move that [stays on the leash](Self::is_on_leash).
    #[inline]
    pub fn follow_on_leash(&mut self, ball: usize, position: DVec2) {
        self.members[ball].position = position;
    }

    /// Whether `step` keeps a ball on its leash, and is so short that it can meet only neighbours.
    #[inline]
    pub fn is_on_leash(&self, ball: usize, step: DVec2) -> bool {
        let member = &self.members[ball];
        (member.anchor.distance_squared(member.position + step) <= LEASH * LEASH)
            & (step.length_squared() <= SHORT_TRAVEL * SHORT_TRAVEL)
    }

    /// Whether a neighbour may be in the way of a ball's straight `step`.
    #[inline]
    pub fn may_block(&self, ball: usize, step: DVec2) -> bool {
        let start = self.members[ball].position;
        // The square of the distance falls no faster than it does at the start.
        let blocks = |at: DVec2| (start - at).dot(start - at + 2.0 * step) < APART_SQUARED;
        self.neighbours_where(ball, blocks) != 0
    }

    /// Visits each other ball that `ball` can touch within `travel`.
    #[inline]
    pub fn visit_near(&self, ball: usize, travel: f64, mut visit: impl FnMut(usize, DVec2)) {
        let (position, reach) = (self.members[ball].position, 2.0 + travel);
        if travel > SHORT_TRAVEL {
            return self.visit(position, reach, |other, at| {
                if other != ball {
                    visit(other, at);
                }
            });
        }
        let mut near =
            self.neighbours_where(ball, |at| at.distance_squared(position) < reach * reach);
        while near != 0 {
            let other = self.neighbours[ball].balls[near.trailing_zeros() as usize] as usize;
            visit(other, self.members[other].position);
            near &= near - 1;
        }
    }

    /// A bit for each of a ball's neighbours, set if its position passes `test`.
    #[inline(always)]
    fn neighbours_where(&self, ball: usize, test: impl Fn(DVec2) -> bool) -> u32 {
        let Neighbours { count, balls } = &self.neighbours[ball];
        let bit =
            |place: usize| u32::from(test(self.members[balls[place] as usize].position)) << place;
        let mut bits = 0;
        for place in 0..USUAL_NEIGHBOURS {
            bits |= bit(place);
        }
        for place in USUAL_NEIGHBOURS..*count as usize {
            bits |= bit(place);
        }
        bits & ((1 << count) - 1)
    }

    /// Visits each ball whose centre is within `reach` of `point`.
    #[inline(never)]
    pub fn visit(&self, point: DVec2, reach: f64, mut visit: impl FnMut(usize, DVec2)) {
        self.visit_cells(point, reach + LEASH, |ball, member| {
            if member.position.distance_squared(point) < reach * reach {
                visit(ball, member.position);
            }
        });
    }

    /// Gives a ball that is out of the crowd an anchor, and the neighbours that go with it.
    #[inline(never)]
    fn tie(&mut self, ball: usize, position: DVec2, anchor: DVec2) {
        let mut found = Neighbours::default();
        self.visit_cells(anchor, NEIGHBOURHOOD, |other, member| {
            if member.anchor.distance_squared(anchor) < NEIGHBOURHOOD * NEIGHBOURHOOD {
                found.add(other);
            }
        });
        for other in found.iter() {
            self.neighbours[other].add(ball);
        }
        self.neighbours[ball] = found;
        let cell = self.cells.at(anchor);
        self.members[ball] = Member {
            position,
            anchor,
            cell: cell as u32,
            next: std::mem::replace(&mut self.first[cell], ball as u32),
        };
    }

    /// Visits at least the balls that are anchored within `reach` of `point`.
    #[inline]
    fn visit_cells(&self, point: DVec2, reach: f64, mut visit: impl FnMut(usize, &Member)) {
        let mut walk = |mut ball: u32| {
            while ball != NONE {
                let member = &self.members[ball as usize];
                visit(ball as usize, member);
                ball = member.next;
            }
        };
        let Some(rows) = self.cells.around(point).filter(|_| reach <= NEIGHBOURHOOD) else {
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
