//! Leaving out the clearing of a frame, which can take an eighth of Mesa's time. A GPU does it for
//! next to nothing.

use glam::Vec2;

use super::fast_spans::is_software_vulkan;
use crate::engine::gpu::device::Gpu;
use crate::engine::sprite::{Batch, DrawList, Rect};

/// More than the sum's rounding, and less than the thinnest gap between two `f32` edges, in pixels.
const UNCOVERED_AREA: f64 = 1e-7;

/// How to start the frame, if it need not be cleared. `is_drawn` tells the batches that will be drawn.
pub fn without_clearing(
    gpu: &Gpu,
    list: &DrawList,
    is_drawn: impl FnMut(&Batch) -> bool,
) -> Option<wgpu::LoadOp<wgpu::Color>> {
    // SAFETY: Mesa leaves the target's bytes as they are, and each pixel is then replaced.
    let leave = || wgpu::LoadOp::DontCare(unsafe { wgpu::LoadOpDontCare::enabled() });
    (is_software_vulkan(gpu) && hides_the_last_frame(list, is_drawn)).then(leave)
}

fn hides_the_last_frame(list: &DrawList, mut is_drawn: impl FnMut(&Batch) -> bool) -> bool {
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
