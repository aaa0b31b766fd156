//! Keeping textures and timers within Mesa's fast way of drawing.

use wgpu::TextureFormat;

use crate::engine::gpu::device::Gpu;
use crate::engine::gpu::picture::swap_red_and_blue;

pub fn is_software_vulkan(gpu: &Gpu) -> bool {
    gpu.adapter().software && gpu.adapter().backend == "Vulkan"
}

/// The fast spans read only BGRA, which OpenGL ES cannot upload.
pub fn texture_format(gpu: &Gpu) -> TextureFormat {
    match is_software_vulkan(gpu) {
        true => TextureFormat::Bgra8Unorm,
        false => TextureFormat::Rgba8Unorm,
    }
}

/// `rgba` in the order of [`texture_format`], which may need a copy in `scratch`.
pub fn texture_bytes<'a>(gpu: &Gpu, rgba: &'a [u8], scratch: &'a mut Vec<u8>) -> &'a [u8] {
    if !is_software_vulkan(gpu) {
        return rgba;
    }
    rgba.clone_into(scratch);
    swap_red_and_blue(scratch);
    scratch
}

/// Writes the first of `queries` in a pass of its own. Returns false on any other adapter, where the
/// timed pass should write it.
pub fn start_timer_apart(gpu: &Gpu, queries: &wgpu::QuerySet) -> bool {
    if !is_software_vulkan(gpu) {
        return false;
    }
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
        label: None,
        timestamp_writes: Some(wgpu::ComputePassTimestampWrites {
            query_set: queries,
            beginning_of_pass_write_index: None,
            end_of_pass_write_index: Some(0),
        }),
    });
    gpu.queue.submit([encoder.finish()]);
    true
}
