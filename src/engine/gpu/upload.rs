//! Getting a frame's instances to the GPU through buffers that stay allocated, or without a copy.

use std::ops::Range;
use std::sync::Arc;

use wgpu::util::StagingBelt;
use wgpu::{Buffer, BufferSize, BufferUsages};

use super::Gpu;
use super::lent::LentMemory;
use super::software::instance_usage;
use crate::engine::sprite::{DrawList, Instance, LONG_RUN, Lender};

const SMALLEST_BUFFER: u64 = 64 << 10;
/// Fewer instances than this are copied sooner than another thread wakes.
const WORTH_SHARING: usize = 32_768;

pub struct Upload {
    belt: StagingBelt,
    /// Where instances are copied to, if the GPU cannot read the belt itself.
    resident: Option<Buffer>,
    lent: Option<Arc<LentMemory>>,
    /// Whether the last list was in lent memory.
    was_lent: bool,
}

/// Where the GPU finds the instances of a frame that are not kept.
pub struct Sent {
    /// The buffer that the list was built in, and that one's start. Long runs are drawn from there.
    own: Option<(Buffer, *const Instance)>,
    /// The copy of all other runs, and the number that the first instance has there.
    copy: Option<(Buffer, u32)>,
}

impl Sent {
    fn in_place(&self, run: &[Instance]) -> Option<(&Buffer, u32)> {
        let (buffer, start) = self.own.as_ref().filter(|_| run.len() >= LONG_RUN)?;
        let first = (run.as_ptr().addr() - start.addr()) / size_of::<Instance>();
        Some((buffer, first as u32))
    }

    /// Finds the `count` instances of the batch that starts with `run`. `copied` counts those of the
    /// earlier batches that were in the copy.
    pub fn find(
        &self,
        run: &[Instance],
        count: u32,
        copied: &mut u32,
    ) -> Option<(&Buffer, Range<u32>)> {
        let (buffer, first) = self.in_place(run).or_else(|| {
            let (buffer, start) = self.copy.as_ref()?;
            *copied += count;
            Some((buffer, start + *copied - count))
        })?;
        Some((buffer, first..first + count))
    }
}

impl Upload {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            belt: belt(gpu),
            resident: (!gpu.shares_memory()).then(|| resident(gpu, SMALLEST_BUFFER)),
            lent: LentMemory::new(gpu).map(Arc::new),
            was_lent: false,
        }
    }

    /// Gets `list`'s instances to where `encoder`'s later commands can read them. From its first
    /// long run on, a list is built in memory that the GPU lends, if it can.
    pub fn send(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, list: &DrawList) -> Sent {
        let start = list.first_place();
        let own = (self.lent.as_ref()).and_then(|lent| lent.hold(start, encoder));
        let is_lent = own.is_some();
        if is_lent && !self.was_lent {
            // It has buffers of the size of the long runs, which it no longer gets.
            self.belt = belt(gpu);
        }
        self.was_lent = is_lent;
        let gains = |_: &_| is_lent || list.fresh_runs().any(|run| run.len() >= LONG_RUN);
        list.move_on_to((self.lent.as_ref().filter(gains)).map(|lent| lent.clone() as Lender));
        let mut sent = Sent {
            own: own.map(|buffer| (buffer, start)),
            copy: None,
        };
        let others = list.fresh_runs().filter(|run| sent.in_place(run).is_none());
        sent.copy = self.copy(gpu, encoder, others);
        sent
    }

    /// Returns the buffer that holds the copy, and the number that the first instance has there.
    fn copy<'a>(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        runs: impl Iterator<Item = &'a [Instance]> + Clone,
    ) -> Option<(Buffer, u32)> {
        let bytes = runs.clone().map(size_of_val).sum::<usize>() as u64;
        // In steps, so that a list that grows a little still fits the buffers of earlier frames.
        let capacity = BufferSize::new(bytes)?.get().next_power_of_two();
        let stride = BufferSize::new(size_of::<Instance>() as u64)?;
        let staged = self.belt.allocate(BufferSize::new(capacity)?, stride);
        let mut view = staged.slice(..bytes).get_mapped_range_mut().ok()?;
        let mut rest = view.slice(..);
        for run in runs {
            copy(run, rest.split_off(..size_of_val(run))?);
        }
        drop(view);
        let mut place = (staged.buffer().clone(), staged.offset());
        if let Some(buffer) = &mut self.resident {
            if buffer.size() < bytes {
                *buffer = resident(gpu, capacity);
            }
            encoder.copy_buffer_to_buffer(&place.0, place.1, buffer, 0, bytes);
            place = (buffer.clone(), 0);
        }
        self.belt.finish_and_recall_on_submit(encoder);
        self.belt.discard_free_chunks();
        Some((place.0, (place.1 / stride) as u32))
    }
}

fn copy(instances: &[Instance], mut target: wgpu::WriteOnly<[u8]>) {
    if instances.len() >= WORTH_SHARING && rayon::current_num_threads() > 1 {
        let (first, second) = instances.split_at(instances.len() / 2);
        let targets = target.split_at(size_of_val(first));
        rayon::join(|| copy(first, targets.0), || copy(second, targets.1));
    } else {
        target.copy_from_slice(bytemuck::cast_slice(instances));
    }
}

fn belt(gpu: &Gpu) -> StagingBelt {
    let usage = match gpu.shares_memory() {
        true => instance_usage(gpu),
        false => BufferUsages::COPY_SRC,
    };
    StagingBelt::new_with_buffer_usages(gpu.device.clone(), SMALLEST_BUFFER, usage)
}

fn resident(gpu: &Gpu, size: u64) -> Buffer {
    gpu.buffer(size, instance_usage(gpu) | BufferUsages::COPY_DST)
}
