//! Drawing with no window.

use std::time::Duration;

use glam::UVec2;
use image::RgbaImage;
use wgpu::{BufferUsages, TextureUsages};

use super::batcher::Batcher;
use super::timer::Timer;
use super::{DrawStats, Gpu, GpuError};
use crate::engine::sprite::Canvas;

/// What windows use too, so that both run the same driver code.
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Bgra8Unorm;

/// A picture on the GPU that frames are drawn into. It needs no display.
pub struct Offscreen {
    gpu: Gpu,
    size: UVec2,
    batcher: Batcher,
    view: wgpu::TextureView,
    readable: Option<wgpu::Buffer>,
    timer: Option<Timer>,
}

impl Offscreen {
    /// A target of `size` pixels on the fastest adapter.
    pub fn new(size: UVec2) -> Result<Self, GpuError> {
        Self::on(&Gpu::headless()?, size)
    }

    /// A target of `size` pixels on a device that is already open.
    pub fn on(gpu: &Gpu, size: UVec2) -> Result<Self, GpuError> {
        let limit = gpu.max_side();
        if size.min_element() == 0 || size.max_element() > limit {
            return Err(GpuError::Size { size, limit });
        }
        let texture = gpu.texture(
            size,
            1,
            FORMAT,
            TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
        );
        let (batcher, view) = (
            Batcher::new(gpu, FORMAT),
            texture.create_view(&Default::default()),
        );
        gpu.check()?;
        Ok(Self {
            gpu: gpu.clone(),
            size,
            batcher,
            view,
            readable: None,
            timer: None,
        })
    }

    /// The device.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// The size in pixels, which the canvas should be begun with.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Starts drawing the canvas's frame, without waiting for it.
    pub fn draw(&mut self, canvas: &Canvas) -> DrawStats {
        self.batcher
            .draw(&self.gpu, canvas, &self.view, self.timer.as_ref())
    }

    /// From now on, has the GPU time each frame, if it can.
    pub fn start_timing(&mut self) {
        self.timer = Timer::new(&self.gpu);
    }

    /// Waits for the last frame and returns the time that the GPU took over it, if it was timed.
    pub fn gpu_time(&self) -> Result<Option<Duration>, GpuError> {
        self.timer
            .as_ref()
            .map(|timer| timer.read(&self.gpu))
            .transpose()
    }

    /// Waits for the last frame, and replaces `bgra` with its pixels: blue, green, red and alpha,
    /// row by row from the top.
    pub fn read_bgra(&mut self, bgra: &mut Vec<u8>) -> Result<(), GpuError> {
        let row = self.size.x * 4;
        let stride = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let bytes = u64::from(stride) * u64::from(self.size.y);
        let buffer = &*(self.readable).get_or_insert_with(|| {
            self.gpu
                .buffer(bytes, BufferUsages::MAP_READ | BufferUsages::COPY_DST)
        });
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(stride),
            ..Default::default()
        };
        let texture = self.view.texture();
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer, layout },
            texture.size(),
        );
        self.gpu.queue.submit([encoder.finish()]);
        bgra.clear();
        self.gpu.read_back(buffer, |bytes| {
            bytes
                .chunks(stride as usize)
                .for_each(|padded| bgra.extend_from_slice(&padded[..row as usize]));
        })
    }

    /// Draws the canvas's frame and returns it.
    pub fn picture(&mut self, canvas: &Canvas) -> Result<RgbaImage, GpuError> {
        self.draw(canvas);
        let mut bytes = Vec::new();
        self.read_bgra(&mut bytes)?;
        bytes
            .as_chunks_mut::<4>()
            .0
            .iter_mut()
            .for_each(|pixel| pixel.swap(0, 2));
        Ok(RgbaImage::from_raw(self.size.x, self.size.y, bytes).expect("read row by row"))
    }
}
