//! A draw list into one render pass.

use glam::{UVec2, vec2};

use super::Gpu;
use super::pages::Pages;
use super::pipelines::Pipelines;
use super::timer::Timer;
use super::upload::Upload;
use crate::engine::sprite::{Canvas, DrawList, Instance, Rect, UV_STEPS};

/// What one frame asked of the GPU.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DrawStats {
    /// Quads drawn.
    pub sprites: usize,
    /// Draw calls.
    pub draw_calls: usize,
    /// Bytes of instances and of new atlas entries.
    pub uploaded_bytes: u64,
}

pub struct Batcher {
    format: wgpu::TextureFormat,
    pipelines: Pipelines,
    pages: Pages,
    upload: Upload,
    /// The bind group, and the atlas texture and target size that it was made for.
    bound: Option<(wgpu::BindGroup, wgpu::Texture, UVec2)>,
}

impl Batcher {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let pages = Pages::new(gpu);
        let pipelines = Pipelines::new(gpu, format, pages.dimension());
        Self {
            format,
            pipelines,
            pages,
            upload: Upload::new(gpu),
            bound: None,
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
        let uploaded_bytes =
            self.pages.update(gpu, &canvas.atlas) + (list.len() * size_of::<Instance>()) as u64;
        let bindings = self.bind(gpu, list.size());
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let instances = self.upload.send(gpu, &mut encoder, list);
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
        let mut draw_calls = 0;
        if let Some((buffer, offset)) = instances {
            pass.set_bind_group(0, &bindings, &[]);
            pass.set_vertex_buffer(0, buffer.slice(offset..));
            let size = UVec2::new(target.texture().width(), target.texture().height());
            draw_calls = self.draw_batches(&mut pass, list, size);
        }
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
        DrawStats {
            sprites: list.len(),
            draw_calls,
            uploaded_bytes,
        }
    }

    fn draw_batches(&self, pass: &mut wgpu::RenderPass, list: &DrawList, size: UVec2) -> usize {
        let whole = Rect::at(glam::Vec2::ZERO, size.as_vec2());
        let mut calls = 0;
        for batch in list.batches() {
            let scissor = batch.scissor.unwrap_or(whole);
            let max = scissor.max.round().as_uvec2().min(size);
            let min = scissor.min.round().as_uvec2().min(max);
            pass.set_scissor_rect(min.x, min.y, max.x - min.x, max.y - min.y);
            pass.set_pipeline(if batch.opaque {
                &self.pipelines.opaque
            } else {
                &self.pipelines.blended
            });
            pass.draw(0..4, batch.instances);
            calls += 1;
        }
        calls
    }

    fn bind(&mut self, gpu: &Gpu, size: UVec2) -> wgpu::BindGroup {
        if let Some((group, texture, bound_size)) = &self.bound
            && (texture, *bound_size) == (&self.pages.texture, size)
        {
            return group.clone();
        }
        if self.pipelines.dimension != self.pages.dimension() {
            self.pipelines = Pipelines::new(gpu, self.format, self.pages.dimension());
        }
        let scales = [
            vec2(2.0, -2.0) / size.as_vec2(),
            (self.pages.size() * UV_STEPS).as_vec2().recip(),
        ];
        // Not `create_buffer_init`, which panics on a lost device.
        let (bytes, usage) = (bytemuck::bytes_of(&scales), wgpu::BufferUsages::UNIFORM);
        let scales = gpu.buffer(bytes.len() as u64, usage | wgpu::BufferUsages::COPY_DST);
        gpu.queue.write_buffer(&scales, 0, bytes);
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            lod_max_clamp: 0.0,
            ..Default::default()
        });
        let view = self.pages.texture.create_view(&Default::default());
        let entry = |binding, resource| wgpu::BindGroupEntry { binding, resource };
        let group = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.pipelines.bindings,
            entries: &[
                entry(0, scales.as_entire_binding()),
                entry(1, wgpu::BindingResource::Sampler(&sampler)),
                entry(2, wgpu::BindingResource::TextureView(&view)),
            ],
        });
        self.bound = Some((group.clone(), self.pages.texture.clone(), size));
        group
    }
}
