//! A quicker way to draw many turned sprites, which the fast spans cannot draw.
//!
//! Mesa takes longer to start an instance than to place its four corners, and does that on one
//! thread while the other cores wait. So here an instance is a *bundle* of sprites, whose shader
//! reads them from the buffer itself. Their colour is flat, which spares work in every pixel.
//! Upright sprites take over twice as long in this way.

use std::collections::HashMap;
use std::ops::Range;

use wgpu::{BindGroup, BindGroupLayout, Buffer, BufferUsages};

use super::fast_spans::is_software_vulkan;
use crate::engine::gpu::device::Gpu;
use crate::engine::sprite::{Batch, Instance};

/// Mesa cuts a draw after 1,023 indices.
const BUNDLE: u32 = 170;
/// The two triangles that a strip makes of a sprite's corners.
const QUAD: [u16; 6] = [0, 1, 2, 2, 1, 3];
/// How many of a batch's sprites are looked at.
const SAMPLES: usize = 16;
/// The most that every Vulkan adapter lets a shader read through one binding.
const LARGEST_BUFFER: u64 = 128 << 20;
/// A binding keeps its buffer alive, so it is dropped when this many frames have not used it.
const IDLE_FRAMES: u32 = 8;

pub struct Bundles {
    pub layout: BindGroupLayout,
    indices: Buffer,
    /// For each buffer of instances, its binding and the frames since that was used.
    bindings: HashMap<Buffer, (BindGroup, u32)>,
}

/// What a buffer of a frame's instances must allow.
pub fn instance_usage(gpu: &Gpu) -> BufferUsages {
    match is_software_vulkan(gpu) {
        true => BufferUsages::VERTEX | BufferUsages::STORAGE,
        false => BufferUsages::VERTEX,
    }
}

impl Bundles {
    /// `None` on any other adapter.
    pub fn new(gpu: &Gpu) -> Option<Self> {
        is_software_vulkan(gpu).then_some(())?;
        let quads = (0..BUNDLE as u16).map(|quad| QUAD.map(|corner| quad * 4 + corner));
        let bytes: Vec<u8> = quads.flatten().flat_map(u16::to_ne_bytes).collect();
        let usage = BufferUsages::INDEX | BufferUsages::COPY_DST;
        let indices = gpu.buffer(bytes.len() as u64, usage);
        gpu.queue.write_buffer(&indices, 0, &bytes);
        let storage = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Storage { read_only: true },
            has_dynamic_offset: false,
            min_binding_size: wgpu::BufferSize::new(size_of::<Instance>() as u64),
        };
        Some(Self {
            layout: gpu.bind_group_layout(&[(wgpu::ShaderStages::VERTEX, storage)]),
            indices,
            bindings: HashMap::new(),
        })
    }

    /// Adds the stages `bundled_vertex` and `bundled_fragment` to the sprite shader.
    pub fn wgsl() -> String {
        let stages = include_str!("../../../../shaders/bundled.wgsl");
        format!("const BUNDLE = {BUNDLE}u;\n{stages}")
    }

    /// Call it once a frame.
    pub fn drop_unused(&mut self) {
        self.bindings.retain(|_, (_, idle)| {
            *idle += 1;
            *idle <= IDLE_FRAMES
        });
    }

    /// Whether a batch whose instances are in `buffer` is best drawn in bundles. Its first sprite,
    /// which may be a background, is always among those looked at.
    pub fn suit<'a>(
        batch: &Batch,
        sprites: impl Iterator<Item = &'a Instance>,
        buffer: &Buffer,
    ) -> bool {
        let count = batch.instances.len();
        count >= BUNDLE as usize
            && batch.style.kept.is_none()
            && buffer.size() <= LARGEST_BUFFER
            && !sprites.step_by(count / SAMPLES).any(Instance::is_upright)
    }

    /// Draws these `instances` of `buffer`.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        buffer: &Buffer,
        mut instances: Range<u32>,
    ) {
        let (binding, idle) = (self.bindings.entry(buffer.clone()))
            .or_insert_with(|| (bind(gpu, &self.layout, buffer), 0));
        *idle = 0;
        pass.set_bind_group(1, &*binding, &[]);
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        // First the whole bundles, then one of what is left.
        while !instances.is_empty() {
            let count = instances.len() as u32;
            let each = count.min(BUNDLE);
            pass.draw_indexed(0..each * 6, instances.start as i32 * 4, 0..count / each);
            instances.start += count / each * each;
        }
    }
}

fn bind(gpu: &Gpu, layout: &BindGroupLayout, buffer: &Buffer) -> BindGroup {
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout,
        entries: &[wgpu::BindGroupEntry {
            binding: 0,
            resource: buffer.as_entire_binding(),
        }],
    })
}
