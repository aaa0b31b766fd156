//! The A* search, for many short searches on one large lattice.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Visits points in order of their cost from a start plus their estimate. Starting again takes only
/// as long as the last search did, whatever the size of the lattice.
pub(super) struct Search {
    cost: Vec<f32>,
    /// No target is cheaper than this to reach from each point.
    estimate: Vec<f32>,
    came_from: Vec<u32>,
    is_visited: Vec<bool>,
    /// The points whose cost is known.
    touched: Vec<u32>,
    /// Each is the bits of a cost plus its estimate, and a point. Floats that are not negative sort
    /// as their bits do.
    open: BinaryHeap<Reverse<(u32, u32)>>,
    /// For all searches together.
    pub visits_left: usize,
}

impl Search {
    pub fn new(points: usize, visits_left: usize) -> Self {
        Self {
            cost: vec![f32::INFINITY; points],
            estimate: vec![0.0; points],
            came_from: vec![0; points],
            is_visited: vec![false; points],
            touched: Vec::new(),
            open: BinaryHeap::new(),
            visits_left,
        }
    }

    pub fn start_at(&mut self, starts: impl IntoIterator<Item = usize>) {
        for point in self.touched.drain(..) {
            self.cost[point as usize] = f32::INFINITY;
            self.is_visited[point as usize] = false;
        }
        self.open.clear();
        for start in starts {
            self.offer(start, start, 0.0);
        }
    }

    /// Makes each point's estimate its cost to the nearest of `targets`. `moves_to` gives the points
    /// from which one move leads to a point, each with that move's price.
    pub fn estimate_for<Moves: Iterator<Item = (usize, f32)>>(
        &mut self,
        targets: impl IntoIterator<Item = usize>,
        moves_to: impl Fn(usize) -> Moves,
    ) {
        self.forget_estimates();
        self.start_at(targets);
        while let Some((point, cost)) = self.visit() {
            for (before, price) in moves_to(point) {
                self.offer(point, before, cost + price);
            }
        }
        self.estimate.copy_from_slice(&self.cost);
    }

    pub fn forget_estimates(&mut self) {
        self.estimate.fill(0.0);
    }

    pub fn estimate(&self, point: usize) -> f32 {
        self.estimate[point]
    }

    /// The most promising point not yet visited, and its cost. `None` once no visits are left.
    pub fn visit(&mut self) -> Option<(usize, f32)> {
        self.visits_left = self.visits_left.checked_sub(1)?;
        loop {
            let point = self.open.pop()?.0.1 as usize;
            if !std::mem::replace(&mut self.is_visited[point], true) {
                return Some((point, self.cost[point]));
            }
        }
    }

    /// Notes that `to` can be reached by way of `from`, at `cost` in all.
    pub fn offer(&mut self, from: usize, to: usize, cost: f32) {
        if cost < self.cost[to] && !self.is_visited[to] {
            if self.cost[to].is_infinite() {
                self.touched.push(to as u32);
            }
            (self.cost[to], self.came_from[to]) = (cost, from as u32);
            let promise = cost + self.estimate[to];
            self.open.push(Reverse((promise.to_bits(), to as u32)));
        }
    }

    /// The points from `end` back to the start.
    pub fn way_back(&self, end: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(end), |&point| {
            Some(self.came_from[point] as usize).filter(|&before| before != point)
        })
    }
}
