//! Drawing to a window.

use std::sync::Arc;

use glam::UVec2;
use image::RgbaImage;
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use super::batcher::Batcher;
use super::picture::Picture;
use super::software::SharedMemory;
use super::swapchain::{Acquired, PresentMode, Swapchain};
use super::{Backend, DrawStats, Drivers, Gpu, GpuError, Offscreen};
use crate::engine::sprite::Canvas;

/// A window's surface and the batcher that draws to it. Make it on the main thread, then move it
/// to the thread that draws.
pub struct WindowTarget {
    gpu: Gpu,
    swapchain: Swapchain,
    /// Takes the swapchain's place while frames need not wait for a refresh.
    shared_memory: Option<SharedMemory>,
    batcher: Batcher,
}

impl WindowTarget {
    /// Opens the first of the drivers' adapters that can draw to `window`. `announce` is called
    /// before a driver is touched.
    pub fn new(
        drivers: Drivers,
        display: &OwnedDisplayHandle,
        window: &Arc<Window>,
        announce: impl FnMut(Backend),
    ) -> Result<Self, GpuError> {
        drivers.open_first(Some(display), announce, |instance, adapter, names| {
            let surface = (instance.create_surface(window.clone()))
                .map_err(|error| GpuError::Refused(error.to_string()))?;
            if !adapter.is_surface_supported(&surface) {
                return Err(GpuError::Refused("it cannot draw to this window".into()));
            }
            let target = Self::on(Gpu::open(adapter, names)?, surface, window)?;
            target.gpu.check().map(|()| target)
        })
    }

    fn on(
        gpu: Gpu,
        surface: wgpu::Surface<'static>,
        window: &Arc<Window>,
    ) -> Result<Self, GpuError> {
        let swapchain = Swapchain::new(&gpu, surface)?;
        Ok(Self {
            batcher: Batcher::new(&gpu, swapchain.format),
            shared_memory: SharedMemory::new(&gpu, window)
                .filter(|_| swapchain.format == Picture::FORMAT),
            swapchain,
            gpu,
        })
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// The mode that asking for `wanted` gives.
    pub fn granted(&self, wanted: PresentMode) -> PresentMode {
        let from_wanted = [PresentMode::Immediate, PresentMode::Mailbox]
            .into_iter()
            .skip_while(|mode| wanted != PresentMode::Auto && *mode != wanted);
        let mut offered = from_wanted.filter(|mode| self.swapchain.offers(*mode));
        offered.next().unwrap_or(PresentMode::Vsync)
    }

    /// Waits for a texture to draw the next frame into, with the shortest queue behind it. `mode` is
    /// one that was [granted](Self::granted).
    pub fn acquire(&mut self, size: UVec2, mode: PresentMode) -> Acquired {
        if size.min_element() == 0 {
            return Acquired::Later;
        }
        if self.gpu.check().is_err() {
            return Acquired::Lost;
        }
        let size = size.min(UVec2::splat(self.gpu.max_side()));
        if let (Some(memory), PresentMode::Immediate) = (&mut self.shared_memory, mode) {
            match memory.acquire(&self.gpu, size) {
                Ok(texture) => return Acquired::Texture(texture),
                Err(error) => self.leave_shared_memory(&*error),
            }
        }
        self.swapchain.acquire(&self.gpu, size, mode)
    }

    /// Starts drawing the canvas's frame into the acquired `texture`.
    pub fn draw(&mut self, canvas: &Canvas, texture: &wgpu::TextureView) -> DrawStats {
        self.batcher.draw(&self.gpu, canvas, texture, None)
    }

    /// Draws the canvas's frame once more, and waits for its pixels.
    pub fn picture(&mut self, canvas: &Canvas) -> Result<RgbaImage, GpuError> {
        if self.swapchain.format != Picture::FORMAT {
            return Offscreen::on(&self.gpu, canvas.size())?.picture(canvas);
        }
        // The window's batcher has the atlas already.
        let mut picture = Picture::new(&self.gpu, canvas.size())?;
        self.draw(canvas, &picture.view);
        picture.read_rgba(&self.gpu)
    }

    /// Hands the acquired texture to the screen.
    pub fn present(&mut self) {
        if !self.swapchain.present(&self.gpu)
            && let Some(memory) = &mut self.shared_memory
            && let Err(error) = memory.present(&self.gpu)
        {
            self.leave_shared_memory(&*error);
        }
    }

    fn leave_shared_memory(&mut self, error: &dyn std::error::Error) {
        tracing::warn!("leaving shared memory for the swapchain: {error}");
        self.shared_memory = None;
    }
}
