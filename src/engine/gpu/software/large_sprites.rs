//! Sparing Mesa work in each pixel of a frame's few large sprites.
//!
//! Its fast spans multiply whole pixels once for each channel of a shader's product, which takes
//! longer than all else that they do. The blending stage multiplies them only once. So a large
//! sprite gets a draw call of its own, whose shader only fetches, and its tint is the blend constant.

use std::ops::Range;

use wgpu::{BlendComponent, BlendFactor, BlendOperation, BlendState, RenderPipeline};

use crate::engine::sprite::{Batch, Color, Instance, LONG_RUN};

/// With fewer pixels than this, the draw call costs more than it saves.
const LARGE_PIXELS: f32 = 12_000.0;

/// The pipelines that tint by blending.
pub struct LargeSprites {
    opaque: RenderPipeline,
    blended: RenderPipeline,
}

impl LargeSprites {
    /// Adds the stages `untinted_vertex` and `untinted_fragment` to the sprite shader.
    pub const WGSL: &str = include_str!("../../../../shaders/untinted.wgsl");

    /// `make` gives a pipeline of those stages.
    pub fn new(make: impl Fn(BlendState) -> RenderPipeline) -> Self {
        let [opaque, blended] = [BlendFactor::Zero, BlendFactor::OneMinusSrcAlpha].map(|behind| {
            let color = BlendComponent {
                src_factor: BlendFactor::Constant,
                dst_factor: behind,
                operation: BlendOperation::Add,
            };
            make(BlendState {
                color,
                alpha: color,
            })
        });
        Self { opaque, blended }
    }

    /// Draws a batch's `sprites`, which are these `instances`, and the small ones with `usual`.
    pub fn draw<'a>(
        &self,
        pass: &mut wgpu::RenderPass,
        batch: &Batch,
        sprites: impl Iterator<Item = &'a Instance>,
        instances: Range<u32>,
        usual: &RenderPipeline,
    ) {
        let is_opaque = batch.style.opaque;
        let mut draw = |part: Range<u32>, tint: Option<Color>| {
            match tint {
                Some(Color(levels)) => {
                    let [r, g, b, a] = levels.map(|level| f64::from(level) / 255.0);
                    pass.set_blend_constant(wgpu::Color { r, g, b, a });
                    pass.set_pipeline(if is_opaque {
                        &self.opaque
                    } else {
                        &self.blended
                    });
                }
                None => pass.set_pipeline(usual),
            }
            pass.draw(0..4, part);
        };
        // A long batch is of small sprites, and would take time to read.
        if instances.len() >= LONG_RUN {
            return draw(instances, None);
        }
        let tints = sprites.map(|sprite| tint(sprite, is_opaque));
        let (mut start, mut shared) = (instances.start, None);
        for (index, tint) in instances.clone().zip(tints) {
            if tint != shared && index > start {
                draw(start..index, shared);
                start = index;
            }
            shared = tint;
        }
        draw(start..instances.end, shared);
    }
}

/// The sprite's blend constant, if it is to be drawn with one. All opaque pieces are, so that no seam
/// shows between those of one picture.
fn tint(sprite: &Instance, is_opaque: bool) -> Option<Color> {
    let is_large = sprite.rect.size().element_product() >= LARGE_PIXELS;
    (is_opaque || is_large && sprite.is_upright() && sprite.keeps_opacity()).then_some(sprite.color)
}
