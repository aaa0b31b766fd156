//! Leaving out the clearing of a frame, which takes Mesa an eighth of a taiko frame's time. A GPU
//! does it for next to nothing.

use glam::Vec2;

use crate::engine::sprite::{Batch, DrawList, Rect};

/// More than the sum's rounding, and less than the thinnest gap between two `f32` edges, in pixels.
const UNCOVERED_AREA: f64 = 1e-7;

/// Whether the opaque pieces of the batches that `is_drawn` accepts leave no pixel to clear.
pub fn hides_the_last_frame(list: &DrawList, mut is_drawn: impl FnMut(&Batch) -> bool) -> bool {
    let frame = Rect::at(Vec2::ZERO, list.size().as_vec2());
    let area = |rect: Rect| (rect.max.as_dvec2() - rect.min.as_dvec2()).element_product();
    // No two of them overlap.
    let covered: f64 = (list.batches_with_runs())
        .filter(|(batch, _)| batch.style.opaque && is_drawn(batch))
        .flat_map(|(_, runs)| runs.flatten())
        .map(|piece| piece.rect.intersection(frame))
        .filter(|shown| !shown.is_empty())
        .map(area)
        .sum();
    (area(frame) - covered).abs() < UNCOVERED_AREA
}
