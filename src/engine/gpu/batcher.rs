//! A draw list into one render pass.

use glam::UVec2;

use super::atlas::AtlasCopy;
use super::device::Gpu;
use super::kept::KeptBuffers;
use super::parameters::ParameterBlocks;
use super::pipelines::{self, Pipelines};
use super::software::{Bundles, keep_scene_memory};
use super::textures::TextureCopies;
use super::timer::Timer;
use super::upload::Upload;
use crate::engine::sprite::{BatchStyle, Canvas, DrawList, Instance, Rect};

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
        let fresh = self.upload.send(gpu, &mut encoder, list);
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: target,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                    store: wgpu::StoreOp::Store,
                },
            })],
            timestamp_writes: timer.map(|timer| timer.around_pass(gpu)),
            ..Default::default()
        });
        let size = UVec2::new(target.texture().width(), target.texture().height());
        let (mut draw_calls, mut is_fresh_bound) = (0, false);
        let mut next_fresh = fresh.as_ref().map_or(0, |(_, first)| *first);
        for batch in list.batches() {
            let (mut instances, mut bundled) = (0..batch.instances.len() as u32, None);
            if let Some(index) = batch.style.kept {
                pass.set_vertex_buffer(0, self.kept.get(&list.kept()[index as usize]));
                is_fresh_bound = false;
            } else if let Some((buffer, _)) = &fresh {
                if self.bundles.is_some() && Bundles::suit(list, &batch, buffer) {
                    bundled = Some(buffer);
                } else if !std::mem::replace(&mut is_fresh_bound, true) {
                    pass.set_vertex_buffer(0, buffer.slice(..));
                }
                instances = next_fresh..next_fresh + instances.end;
                next_fresh = instances.end;
            } else {
                continue;
            }
            if (self.prepare(gpu, &mut pass, list, &batch.style, bundled.is_some())).is_some() {
                set_scissor(&mut pass, batch.style.scissor, size);
                match self.bundles.as_mut().zip(bundled) {
                    Some((bundles, buffer)) => bundles.draw(gpu, &mut pass, buffer, instances),
                    None => pass.draw(0..4, instances),
                }
                draw_calls += 1;
            }
        }
        drop(pass);
        if let Some(bundles) = &mut self.bundles {
            bundles.drop_unused();
            keep_scene_memory(list.len());
        }
        gpu.queue.submit([encoder.finish()]);
        DrawStats {
            sprites: list.len(),
            draw_calls,
            uploaded_bytes,
        }
    }

    /// Gives `pass` the texture and shader of `style`. `None` if either cannot be had.
    fn prepare(
        &mut self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        list: &DrawList,
        style: &BatchStyle,
        is_bundled: bool,
    ) -> Option<()> {
        let texture = match style.texture.slot() {
            Some(slot) => self.textures.get(slot)?,
            None => &mut self.atlas.bound,
        };
        let pipelines = match texture.pages() {
            1 => &mut self.one_page,
            _ => (self.many_pages).get_or_insert_with(|| Pipelines::new(gpu, self.format, true)),
        };
        pass.set_bind_group(
            0,
            texture.group(gpu, &pipelines.texture_layout, list.size()),
            &[],
        );
        let pipeline = match style.shader {
            Some(index) => {
                self.parameters.bind(pass, index);
                let (shader, _) = &list.shaders()[index as usize];
                pipelines.shaded(gpu, shader, &self.parameter_layout)?
            }
            None if is_bundled => pipelines.bundled(gpu, self.bundles.as_ref()?),
            None if style.opaque => &pipelines.opaque,
            None => &pipelines.blended,
        };
        pass.set_pipeline(pipeline);
        Some(())
    }
}

fn set_scissor(pass: &mut wgpu::RenderPass, scissor: Option<Rect>, size: UVec2) {
    let scissor = scissor.unwrap_or(Rect::at(glam::Vec2::ZERO, size.as_vec2()));
    let max = scissor.max.round().as_uvec2().min(size);
    let min = scissor.min.round().as_uvec2().min(max);
    pass.set_scissor_rect(min.x, min.y, max.x - min.x, max.y - min.y);
}
