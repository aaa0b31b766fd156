//! Drawing to a window.

use std::sync::Arc;

use glam::UVec2;
use wgpu::{CurrentSurfaceTexture, TextureFormat};
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use super::batcher::Batcher;
use super::{DrawStats, Gpu, GpuError, device};
use crate::engine::sprite::Canvas;

/// When a finished frame reaches the screen. A mode that the system lacks falls back to the next
/// one down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PresentMode {
    /// At once, which may tear.
    #[default]
    Immediate,
    /// The newest frame at each refresh.
    Mailbox,
    /// Every frame, waiting for a refresh each.
    Vsync,
}

/// The outcome of asking for the next frame's texture.
pub enum Acquired {
    /// Draw into this.
    Texture(wgpu::SurfaceTexture),
    /// The window cannot be drawn to just now.
    Later,
    /// The surface or the device is gone: make a new [`WindowTarget`].
    Lost,
}

/// A window's surface and the batcher that draws to it. Make it on the main thread, then move it
/// to the thread that draws.
pub struct WindowTarget {
    gpu: Gpu,
    surface: wgpu::Surface<'static>,
    capabilities: wgpu::SurfaceCapabilities,
    format: TextureFormat,
    batcher: Batcher,
    configured: Option<(UVec2, PresentMode)>,
}

impl WindowTarget {
    /// Opens the adapter called `adapter`, or else the fastest that can draw to `window`.
    pub fn new(
        display: &OwnedDisplayHandle,
        window: &Arc<Window>,
        adapter: &str,
    ) -> Result<Self, GpuError> {
        let mut failure = GpuError::NoAdapter;
        for backends in Gpu::backend_choices() {
            let descriptor =
                wgpu::InstanceDescriptor::new_with_display_handle(Box::new(display.clone()));
            let instance = device::instance(descriptor, backends);
            let Ok(surface) = instance.create_surface(window.clone()) else {
                continue;
            };
            match Gpu::open(&instance, Some(&surface), adapter) {
                Ok(gpu) => return Self::on(gpu, surface),
                Err(GpuError::NoAdapter) => {}
                Err(error) => failure = error,
            }
        }
        Err(failure)
    }

    fn on(gpu: Gpu, surface: wgpu::Surface<'static>) -> Result<Self, GpuError> {
        let capabilities = surface.get_capabilities(&gpu.adapter);
        // Not the sRGB formats: skins are made for blending in gamma space.
        let format = [
            TextureFormat::Bgra8Unorm,
            TextureFormat::Rgba8Unorm,
            TextureFormat::Rgb10a2Unorm,
        ]
        .into_iter()
        .find(|format| capabilities.formats.contains(format))
        .ok_or_else(|| GpuError::Refused("the window offers no plain colour format".into()))?;
        let batcher = Batcher::new(&gpu, format);
        Ok(Self {
            gpu,
            surface,
            capabilities,
            format,
            batcher,
            configured: None,
        })
    }

    /// The device.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// The mode that asking for `wanted` gives.
    pub fn granted(&self, wanted: PresentMode) -> PresentMode {
        let from_wanted = [PresentMode::Immediate, PresentMode::Mailbox]
            .into_iter()
            .skip_while(|mode| *mode != wanted);
        let mut offered =
            from_wanted.filter(|mode| self.capabilities.present_modes.contains(&(*mode).into()));
        offered.next().unwrap_or(PresentMode::Vsync)
    }

    /// Waits for a texture to draw the next frame into, with the shortest queue behind it.
    pub fn acquire(&mut self, size: UVec2, mode: PresentMode) -> Acquired {
        if size.min_element() == 0 {
            return Acquired::Later;
        }
        if self.configured.replace((size, mode)) != Some((size, mode)) {
            self.configure(size.min(UVec2::splat(self.gpu.max_side())), mode);
        }
        if let Err(error) = self.gpu.check() {
            tracing::warn!("{error}");
            return Acquired::Lost;
        }
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(texture)
            | CurrentSurfaceTexture::Suboptimal(texture) => Acquired::Texture(texture),
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => Acquired::Later,
            CurrentSurfaceTexture::Outdated => {
                self.configured = None;
                Acquired::Later
            }
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => Acquired::Lost,
        }
    }

    fn configure(&self, size: UVec2, mode: PresentMode) {
        let configuration = wgpu::SurfaceConfiguration {
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            format: self.format,
            color_space: Default::default(),
            width: size.x,
            height: size.y,
            present_mode: self.granted(mode).into(),
            desired_maximum_frame_latency: 1,
            alpha_mode: wgpu::CompositeAlphaMode::Auto,
            view_formats: Vec::new(),
        };
        self.surface.configure(&self.gpu.device, &configuration);
    }

    /// Starts drawing the canvas's frame into `texture`.
    pub fn draw(&mut self, canvas: &Canvas, texture: &wgpu::SurfaceTexture) -> DrawStats {
        let view = texture.texture.create_view(&Default::default());
        self.batcher.draw(&self.gpu, canvas, &view, None)
    }

    /// Hands a drawn texture to the screen.
    pub fn present(&self, texture: wgpu::SurfaceTexture) {
        self.gpu.queue.present(texture);
    }
}

impl From<PresentMode> for wgpu::PresentMode {
    fn from(mode: PresentMode) -> Self {
        match mode {
            PresentMode::Immediate => Self::Immediate,
            PresentMode::Mailbox => Self::Mailbox,
            PresentMode::Vsync => Self::Fifo,
        }
    }
}
