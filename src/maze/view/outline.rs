//! The outline of all square walls together, so that where two meet they look like one.

use std::collections::HashMap;

use glam::{DVec2, I64Vec2, Vec2, vec2};

use crate::engine::sprite::{Color, Image, Sprite};
use crate::maze::level::Wall;
use crate::maze::physics::Grid;

/// Ball radii within which two faces count as touching.
const TOUCH: f64 = 0.001;
/// Ball radii. A shorter edge is dropped, and ends that are nearer than this join.
const SHORTEST: f64 = 0.02;
/// Ball radii between the places along a face at which other walls are looked for.
const STRIDE: f64 = 2.0;
/// Only this many walls are looked at in one place, which bounds the work for a heap of them.
const CROWD: usize = 48;

/// A straight stretch of the outline. Going along it, the wall is on the right.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub from: Vec2,
    pub to: Vec2,
    /// The unit direction away from the wall.
    pub facing: Vec2,
    /// The tangent of half the turn at its start and its end; positive where a corner sticks out.
    mitres: [f32; 2],
    /// Whether it faces off the board.
    pub is_outer: bool,
}

impl Edge {
    /// As the shaders of edges read it.
    #[inline]
    pub fn sprite(&self, image: Image) -> Sprite {
        let [start, end] = (self.mitres).map(|mitre| (128.0 + 63.75 * mitre) as u8);
        Sprite::new(image, self.from.midpoint(self.to))
            .size(vec2(self.from.distance(self.to), 1.0))
            .rotation(self.facing.perp().to_angle())
            .tint(Color([start, end, u8::MAX * u8::from(self.is_outer), 0]))
    }
}

/// The outline of `walls`, which have square corners, on a board of `size`.
pub(super) fn outline(walls: &[Wall], size: DVec2) -> Vec<Edge> {
    let grid = Grid::new(size, STRIDE / 2.0, walls.iter().copied());
    let (mut edges, mut near, mut hidden) = (Vec::new(), Vec::new(), Vec::new());
    for (index, wall) in walls.iter().enumerate() {
        for (from, to) in faces(wall) {
            let length = from.distance(to);
            let along = (to - from) / length;
            let facing = -along.perp();
            near.clear();
            for stride in 0..=(length / STRIDE).ceil() as usize {
                let point = from + along * (stride as f64 * STRIDE).min(length);
                near.extend(grid.at(point).iter().take(CROWD).map(|&at| at as usize));
            }
            near.sort_unstable();
            near.dedup();
            hidden.clear();
            hidden.extend(near.iter().filter_map(|&other| {
                // Where two walls share a face, the earlier one keeps it.
                let lifted = if other < index { 0.0 } else { 2.0 * TOUCH };
                crossing(&walls[other], from + facing * lifted, along)
            }));
            hidden.push([length, f64::INFINITY]);
            hidden.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
            let mut start = 0.0;
            for &[enters, leaves] in &hidden {
                if enters.min(length) - start > SHORTEST {
                    let [from, to] = [start, enters.min(length)].map(|way| from + along * way);
                    let ahead = from.midpoint(to) + facing * SHORTEST;
                    edges.push(Edge {
                        from: from.as_vec2(),
                        to: to.as_vec2(),
                        facing: facing.as_vec2(),
                        mitres: [0.0; 2],
                        is_outer: ahead.clamp(DVec2::ZERO, size) != ahead,
                    });
                }
                start = leaves.max(start);
            }
        }
    }
    mitre(&mut edges);
    edges
}

/// Clockwise.
fn faces(wall: &Wall) -> [(DVec2, DVec2); 4] {
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
        .map(|signs| wall.centre + wall.axis.rotate(wall.half * DVec2::from(signs)));
    [0, 1, 2, 3].map(|side| (corners[side], corners[(side + 1) % 4]))
}

/// How far along a line it enters `wall` and leaves it again.
fn crossing(wall: &Wall, from: DVec2, along: DVec2) -> Option<[f64; 2]> {
    let (start, along) = (wall.to_local(from - wall.centre), wall.to_local(along));
    let half = wall.half + TOUCH;
    let (one, other) = ((-half - start) / along, (half - start) / along);
    let (enters, leaves) = (one.min(other).max_element(), one.max(other).min_element());
    (enters < leaves).then_some([enters, leaves])
}

/// Finds the edge that follows each, and notes the turn between them in both.
fn mitre(edges: &mut [Edge]) {
    let cell = |point: Vec2| (point / SHORTEST as f32).round().as_i64vec2();
    let starts: HashMap<_, _> = (edges.iter().map(|edge| cell(edge.from)).zip(0..)).collect();
    for index in 0..edges.len() {
        let end = cell(edges[index].to);
        let mut around = [0, -1, 1]
            .into_iter()
            .flat_map(|x| [0, -1, 1].map(|y| [x, y]));
        if let Some(&next) = around.find_map(|step| starts.get(&(end + I64Vec2::from(step)))) {
            let next: usize = next;
            let turn = edges[index].facing.angle_to(edges[next].facing);
            let mitre = (turn / 2.0).tan().clamp(-2.0, 2.0);
            (edges[index].mitres[1], edges[next].mitres[0]) = (mitre, mitre);
        }
    }
}
