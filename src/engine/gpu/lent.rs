//! Memory that a list is built in and that the GPU then reads, so that no instance is copied.

use std::alloc::Layout;
use std::ptr::NonNull;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use allocator_api2::alloc::{AllocError, Allocator, Global};

use super::device::Gpu;
use super::mapped::MappedBuffer;
use crate::engine::sprite::Instance;

/// The blocks that one GPU lends to lists. What it cannot give comes from the heap.
pub struct LentMemory {
    device: wgpu::Device,
    blocks: Mutex<Vec<Block>>,
}

struct Block {
    /// Each frame that is being drawn from it holds it too.
    mapped: Arc<MappedBuffer>,
    has_a_list: bool,
}

impl Block {
    fn is_idle(&mut self) -> bool {
        !self.has_a_list && Arc::get_mut(&mut self.mapped).is_some()
    }

    fn fits(&self, layout: Layout) -> bool {
        let bytes = self.mapped.bytes;
        bytes.len() >= layout.size() && bytes.addr().get().is_multiple_of(layout.align())
    }

    fn starts_at<T>(&self, place: *const T) -> bool {
        self.mapped.bytes.addr().get() == place.addr()
    }
}

impl LentMemory {
    /// `None` unless the GPU shares the CPU's memory, and offers mapped buffers.
    pub fn new(gpu: &Gpu) -> Option<Self> {
        (gpu.shares_memory() && MappedBuffer::is_offered(&gpu.device)).then(|| Self {
            device: gpu.device.clone(),
            blocks: Mutex::default(),
        })
    }

    fn blocks(&self) -> MutexGuard<'_, Vec<Block>> {
        self.blocks.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The buffer that starts at `first`, if there is one. It is not lent again until the GPU has
    /// done `encoder`'s work.
    pub fn hold(
        &self,
        first: *const Instance,
        encoder: &wgpu::CommandEncoder,
    ) -> Option<wgpu::Buffer> {
        let blocks = self.blocks();
        let mapped = &blocks.iter().find(|block| block.starts_at(first))?.mapped;
        let held = mapped.clone();
        encoder.on_submitted_work_done(move || drop(held));
        Some(mapped.buffer.clone())
    }

    fn lend(&self, layout: Layout) -> Option<NonNull<[u8]>> {
        let mut blocks = self.blocks();
        blocks.retain_mut(|block| block.fits(layout) || !block.is_idle());
        let is_ready = |block: &mut Block| block.fits(layout) && block.is_idle();
        if !blocks.iter_mut().any(is_ready) {
            blocks.push(Block {
                mapped: Arc::new(MappedBuffer::new(&self.device, layout.size())?),
                has_a_list: false,
            });
        }
        let index = blocks.iter_mut().position(is_ready)?;
        blocks[index].has_a_list = true;
        Some(blocks[index].mapped.bytes)
    }
}

// SAFETY: a block stays mapped, and is given to no one else, until it comes back to `deallocate`.
unsafe impl Allocator for LentMemory {
    fn allocate(&self, layout: Layout) -> Result<NonNull<[u8]>, AllocError> {
        (self.lend(layout)).map_or_else(|| Global.allocate(layout), Ok)
    }

    unsafe fn deallocate(&self, start: NonNull<u8>, layout: Layout) {
        match (self.blocks().iter_mut()).find(|block| block.starts_at(start.as_ptr())) {
            Some(block) => block.has_a_list = false,
            // SAFETY: it is none of ours, so `allocate` took it from the heap.
            None => unsafe { Global.deallocate(start, layout) },
        }
    }
}
