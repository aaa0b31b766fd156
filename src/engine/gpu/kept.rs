//! The GPU's copies of sprites that never change.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use wgpu::BufferUsages;

use super::device::Gpu;
use crate::engine::sprite::{DrawList, Instance};

/// By the instances' address, which nothing else can have while the weak pointer is held.
#[derive(Default)]
pub struct KeptBuffers(HashMap<usize, (Weak<[Instance]>, wgpu::Buffer)>);

impl KeptBuffers {
    /// Frees the lists that were dropped, and uploads the new ones. Returns the bytes uploaded.
    pub fn update(&mut self, gpu: &Gpu, list: &DrawList) -> u64 {
        self.0.retain(|_, (kept, _)| kept.strong_count() > 0);
        let mut uploaded = 0;
        for kept in list.kept() {
            self.0.entry(kept.as_ptr().addr()).or_insert_with(|| {
                let bytes = bytemuck::cast_slice(kept);
                let usage = BufferUsages::VERTEX | BufferUsages::COPY_DST;
                let buffer = gpu.buffer(bytes.len() as u64, usage);
                gpu.queue.write_buffer(&buffer, 0, bytes);
                uploaded += buffer.size();
                (Arc::downgrade(kept), buffer)
            });
        }
        uploaded
    }

    /// `kept` is of the list that was last given to [`Self::update`].
    pub fn get(&self, kept: &[Instance]) -> &wgpu::Buffer {
        &self.0[&kept.as_ptr().addr()].1
    }
}
