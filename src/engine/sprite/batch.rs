//! Sprites that one draw call can draw.

use std::ops::Range;

use super::image::TextureId;
use super::instance::Instance;
use super::rect::Rect;

/// A run of this many sprites is a batch of its own, so that a GPU can draw it where it lies.
pub(in crate::engine) const LONG_RUN: usize = 512;

/// One draw call.
#[derive(Clone, Debug, PartialEq)]
pub struct Batch {
    /// Which of [`DrawList::instances`](super::DrawList::instances) it draws.
    pub instances: Range<u32>,
    /// What they have in common.
    pub style: BatchStyle,
}

/// What cannot change within a draw call.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BatchStyle {
    /// Where the images are.
    pub texture: TextureId,
    /// Whether the sprites replace what is behind them, with no blending.
    pub opaque: bool,
    /// The pixels that they are limited to, if not the whole target.
    pub scissor: Option<Rect>,
    /// Which of the frame's shaders and parameters colour them, if not the usual shader.
    pub(in crate::engine) shader: Option<u32>,
    /// Which of the frame's lists that stay on the GPU they are, if any.
    pub(in crate::engine) kept: Option<u32>,
}

/// Joins neighbouring `runs` into batches. Each comes with its runs.
pub(super) fn batches_of<'a>(
    runs: impl Iterator<Item = (&'a BatchStyle, &'a [Instance])> + Clone,
) -> impl Iterator<Item = (Batch, impl Iterator<Item = &'a [Instance]> + Clone)> {
    let (mut runs, mut end) = (runs.peekable(), 0);
    std::iter::from_fn(move || {
        let (start, from_here) = (end, runs.clone());
        let (&style, first) = runs.next()?;
        let joins = |(other, run): &(&BatchStyle, &[Instance])| {
            **other == style && first.len().max(run.len()) < LONG_RUN
        };
        let mut count = 1;
        end += first.len() as u32;
        while let Some((_, run)) = runs.next_if(joins) {
            count += 1;
            end += run.len() as u32;
        }
        let instances = start..end;
        let its_runs = from_here.take(count).map(|(_, run)| run);
        Some((Batch { instances, style }, its_runs))
    })
}
