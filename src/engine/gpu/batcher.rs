//! A draw list into one render pass.

use std::ops::Range;

use glam::UVec2;

use super::atlas::AtlasCopy;
use super::device::Gpu;
use super::kept::KeptBuffers;
use super::parameters::ParameterBlocks;
use super::pipelines::{self, Pipelines};
use super::software::{self, Bundles};
use super::textures::TextureCopies;
use super::timer::Timer;
use super::upload::{Sent, Upload};
use crate::engine::sprite::{Batch, Canvas, DrawList, Instance, Rect};

/// What one frame asked of the GPU.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DrawStats {
    /// Quads drawn.
    pub sprites: usize,
    /// One for each batch.
    pub draw_calls: usize,
    /// Bytes of instances, of shader parameters and of new pixels.
    pub uploaded_bytes: u64,
}

/// All that it holds is a copy of something in the canvas, so a new one replaces a lost device.
pub struct Batcher {
    format: wgpu::TextureFormat,
    one_page: Pipelines,
    /// Made when the atlas first has several pages.
    many_pages: Option<Pipelines>,
    parameter_layout: wgpu::BindGroupLayout,
    atlas: AtlasCopy,
    textures: TextureCopies,
    parameters: ParameterBlocks,
    kept: KeptBuffers,
    upload: Upload,
    /// Only on a software adapter.
    bundles: Option<Bundles>,
}

impl Batcher {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self {
            format,
            one_page: Pipelines::new(gpu, format, false),
            many_pages: None,
            parameter_layout: pipelines::parameter_layout(gpu),
            atlas: AtlasCopy::new(gpu),
            textures: TextureCopies::default(),
            parameters: ParameterBlocks::default(),
            kept: KeptBuffers::default(),
            upload: Upload::new(gpu),
            bundles: Bundles::new(gpu),
        }
    }

    /// Submits the canvas's frame, stretched over `target`.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        canvas: &Canvas,
        target: &wgpu::TextureView,
        timer: Option<&Timer>,
    ) -> DrawStats {
        let list = &canvas.list;
        let uploaded_bytes = self.atlas.update(gpu, &canvas.atlas)
            + self.textures.update(gpu, &canvas.textures)
            + self.parameters.update(gpu, &self.parameter_layout, list)
            + self.kept.update(gpu, list)
            + (list.fresh_len() * size_of::<Instance>()) as u64;
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let sent = self.upload.send(gpu, &mut encoder, list);
        let load = software::without_clearing(gpu, list, |batch| {
            (batch.style.texture.slot()).is_none_or(|slot| self.textures.get(slot).is_some())
        });
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: target,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: load.unwrap_or(wgpu::LoadOp::Clear(wgpu::Color::BLACK)),
                    store: wgpu::StoreOp::Store,
                },
            })],
            timestamp_writes: timer.map(|timer| timer.around_pass(gpu)),
            ..Default::default()
        });
        let size = UVec2::new(target.texture().width(), target.texture().height());
        let draw_calls = self.draw_batches(gpu, &mut pass, list, &sent, size);
        drop(pass);
        if let Some(bundles) = &mut self.bundles {
            bundles.drop_unused();
            software::keep_scene_memory(list.len());
        }
        gpu.queue.submit([encoder.finish()]);
        DrawStats {
            sprites: list.len(),
            draw_calls,
            uploaded_bytes,
        }
    }

    /// Returns how many were drawn. One is left out if its texture or shader cannot be had.
    fn draw_batches(
        &mut self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        list: &DrawList,
        sent: &Sent,
        size: UVec2,
    ) -> usize {
        let (mut drawn, mut copied, mut bound) = (0, 0, None);
        for (batch, runs) in list.batches_with_runs() {
            let count = batch.instances.len() as u32;
            let first_run = runs.clone().next().unwrap_or_default();
            let place = match batch.style.kept {
                Some(_) => Some((self.kept.get(first_run), 0..count)),
                None => sent.find(first_run, count, &mut copied),
            };
            let Some((buffer, instances)) = place else {
                continue;
            };
            if bound.as_ref() != Some(buffer) {
                pass.set_vertex_buffer(0, buffer.slice(..));
            }
            let place = (&*bound.insert(buffer.clone()), instances);
            set_scissor(pass, batch.style.scissor, size);
            let done = self.draw_batch(gpu, pass, list, &batch, runs.flatten(), place);
            drawn += usize::from(done.is_some());
        }
        drawn
    }

    /// Draws the `sprites` of `batch`, which are these `instances` of the bound `buffer`.
    fn draw_batch<'a>(
        &mut self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        list: &DrawList,
        batch: &Batch,
        sprites: impl Iterator<Item = &'a Instance> + Clone,
        (buffer, instances): (&wgpu::Buffer, Range<u32>),
    ) -> Option<()> {
        let style = &batch.style;
        let texture = match style.texture.slot() {
            Some(slot) => self.textures.get(slot)?,
            None => &mut self.atlas.bound,
        };
        let has_mipmaps = texture.texture.mip_level_count() > 1;
        let pipelines = match texture.pages() {
            1 => &mut self.one_page,
            _ => (self.many_pages).get_or_insert_with(|| Pipelines::new(gpu, self.format, true)),
        };
        let group = texture.group(gpu, &pipelines.texture_layout, list.size());
        pass.set_bind_group(0, group, &[]);

        if let Some(index) = style.shader {
            self.parameters.bind(pass, index);
            let (shader, _) = &list.shaders()[index as usize];
            pass.set_pipeline(pipelines.shaded(gpu, shader, &self.parameter_layout)?);
            pass.draw(0..4, instances);
        } else if let Some(bundles) = &mut self.bundles
            && Bundles::suit(batch, sprites.clone(), buffer)
        {
            pass.set_pipeline(pipelines.bundled(gpu, bundles));
            bundles.draw(gpu, pass, buffer, instances);
        } else if let Some(large) = &pipelines.large_sprites
            && !has_mipmaps
        {
            let usual = pipelines.plain(style.opaque);
            large.draw(pass, batch, sprites, instances, usual);
        } else {
            pass.set_pipeline(pipelines.plain(style.opaque));
            pass.draw(0..4, instances);
        }
        Some(())
    }
}

fn set_scissor(pass: &mut wgpu::RenderPass, scissor: Option<Rect>, size: UVec2) {
    let scissor = scissor.unwrap_or(Rect::at(glam::Vec2::ZERO, size.as_vec2()));
    let max = scissor.max.round().as_uvec2().min(size);
    let min = scissor.min.round().as_uvec2().min(max);
    pass.set_scissor_rect(min.x, min.y, max.x - min.x, max.y - min.y);
}
