//! Getting a frame's instances to the GPU through buffers that stay allocated.

use wgpu::util::StagingBelt;
use wgpu::{BufferSize, BufferUsages};

use super::Gpu;
use super::software::instance_usage;
use crate::engine::sprite::{DrawList, Instance};

const SMALLEST_BUFFER: u64 = 64 << 10;
/// Fewer instances than this are copied sooner than another thread wakes.
const WORTH_SHARING: usize = 32_768;

pub struct Upload {
    belt: StagingBelt,
    /// Where instances are copied to, if the GPU cannot read the belt itself.
    resident: Option<wgpu::Buffer>,
}

impl Upload {
    pub fn new(gpu: &Gpu) -> Self {
        let direct = gpu
            .device
            .features()
            .contains(wgpu::Features::MAPPABLE_PRIMARY_BUFFERS);
        let usage = if direct {
            instance_usage(gpu)
        } else {
            BufferUsages::COPY_SRC
        };
        Self {
            belt: StagingBelt::new_with_buffer_usages(gpu.device.clone(), SMALLEST_BUFFER, usage),
            resident: (!direct).then(|| resident(gpu, SMALLEST_BUFFER)),
        }
    }

    /// Returns the buffer in which `encoder`'s later commands find the instances, and the number
    /// that the first has there.
    pub fn send(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        list: &DrawList,
    ) -> Option<(wgpu::Buffer, u32)> {
        let bytes = BufferSize::new((list.fresh_len() * size_of::<Instance>()) as u64)?.get();
        // In steps, so that a list that grows a little still fits the buffers of earlier frames.
        let capacity = bytes.next_power_of_two();
        let stride = BufferSize::new(size_of::<Instance>() as u64)?;
        let staged = self.belt.allocate(BufferSize::new(capacity)?, stride);
        let mut view = staged.slice(..bytes).get_mapped_range_mut().ok()?;
        let mut rest = view.slice(..);
        for run in list.fresh_runs() {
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

fn resident(gpu: &Gpu, size: u64) -> wgpu::Buffer {
    gpu.buffer(size, instance_usage(gpu) | BufferUsages::COPY_DST)
}
