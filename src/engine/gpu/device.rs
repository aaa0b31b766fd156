//! An open GPU.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

use glam::UVec2;
use wgpu::{DeviceType, Features};

use super::software;

const INSTALL_ADVICE: &str = if cfg!(target_os = "linux") {
    "Install your GPU's Vulkan driver, or Mesa's (Debian and Ubuntu: \
     sudo apt-get install mesa-vulkan-drivers libvulkan1), which also draws without a GPU"
} else {
    "Update your graphics driver: drawing needs Vulkan, DirectX 12, Metal or OpenGL 3.3"
};

thread_local! {
    static IS_WAITING: Cell<bool> = const { Cell::new(false) };
}

/// Why nothing can be drawn.
#[derive(Debug, thiserror::Error)]
pub enum GpuError {
    /// The system has no adapter that wgpu can use.
    #[error("no usable GPU was found. {INSTALL_ADVICE}")]
    NoAdapter,
    /// The adapter refused.
    #[error("the GPU could not be opened ({0}). {INSTALL_ADVICE}")]
    Refused(String),
    /// The device stopped working, for instance after a driver reset.
    #[error("the GPU stopped working: {0}")]
    Lost(String),
    /// The picture is empty, or larger than the GPU's largest texture.
    #[error("this GPU cannot draw {}x{} pixels: each side must be from 1 to {limit}", size.x, size.y)]
    Size {
        /// What was asked for.
        size: UVec2,
        /// The longest side.
        limit: u32,
    },
}

/// What is drawing.
#[derive(Clone, Debug, Default, serde::Serialize)]
pub struct Adapter {
    /// The name that its driver gives.
    pub name: String,
    /// Vulkan, Metal, Dx12 or Gl.
    pub backend: String,
    /// The driver's name and version.
    pub driver: String,
    /// Whether the CPU does its work.
    pub software: bool,
    /// The names of all adapters that could be chosen.
    #[serde(skip)]
    pub choices: Vec<String>,
}

impl Adapter {
    pub(super) fn describe(adapter: &wgpu::Adapter) -> Self {
        let info = adapter.get_info();
        Self {
            name: info.name,
            backend: format!("{:?}", info.backend),
            driver: format!("{} {}", info.driver, info.driver_info)
                .trim()
                .into(),
            software: info.device_type == DeviceType::Cpu,
            choices: Vec::new(),
        }
    }
}

/// An open device. Clones share it.
#[derive(Clone)]
pub struct Gpu {
    pub(super) adapter: wgpu::Adapter,
    pub(super) device: wgpu::Device,
    pub(super) queue: wgpu::Queue,
    description: Adapter,
    fault: Arc<OnceLock<String>>,
}

impl Gpu {
    /// Opens `adapter`, which is one of the `choices`.
    pub(super) fn open(adapter: wgpu::Adapter, choices: &[String]) -> Result<Self, GpuError> {
        let info = adapter.get_info();

        let mut features = Features::TIMESTAMP_QUERY;
        // Where the GPU shares the CPU's memory, it can read instances right where they are written.
        let shares_memory = matches!(
            info.device_type,
            DeviceType::IntegratedGpu | DeviceType::Cpu
        );
        features.set(Features::MAPPABLE_PRIMARY_BUFFERS, shares_memory);
        let descriptor = wgpu::DeviceDescriptor {
            required_features: features & adapter.features(),
            required_limits: adapter.limits(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let opened = match info.device_type {
            DeviceType::Cpu => software::open_device(&adapter, &descriptor),
            _ => pollster::block_on(adapter.request_device(&descriptor)),
        };
        let (device, queue) = opened.map_err(|error| GpuError::Refused(error.to_string()))?;

        let fault = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (fault.clone(), fault.clone());
        device.on_uncaptured_error(Arc::new(move |error| _ = on_error.set(error.to_string())));
        device.set_device_lost_callback(move |_, message| _ = on_loss.set(message));
        let description = Adapter {
            choices: choices.into(),
            ..Adapter::describe(&adapter)
        };
        Ok(Self {
            adapter,
            device,
            queue,
            description,
            fault,
        })
    }

    /// What is drawing.
    pub fn adapter(&self) -> &Adapter {
        &self.description
    }

    /// Fails once the device is lost or has reported an error.
    pub fn check(&self) -> Result<(), GpuError> {
        self.fault
            .get()
            .map_or(Ok(()), |fault| Err(GpuError::Lost(fault.clone())))
    }

    /// Waits until the GPU has done all that it was given.
    pub fn finish(&self) -> Result<(), GpuError> {
        let wait = || self.device.poll(wgpu::PollType::wait_indefinitely());
        IS_WAITING.set(true);
        let waited = catch_unwind(AssertUnwindSafe(wait));
        IS_WAITING.set(false);
        let fault = match waited {
            Ok(waited) => waited.err().map(|error| error.to_string()),
            Err(_) => Some("it was lost in mid-frame".into()),
        };
        if let Some(fault) = fault {
            _ = self.fault.set(fault);
        }
        self.check()
    }

    /// Whether this thread is in [`Self::finish`], which turns wgpu's panic over a lost device into
    /// an error. A panic hook that ends the process must let that one pass.
    pub fn catches_panic() -> bool {
        IS_WAITING.get()
    }

    /// Whether it can read instances right where they are written.
    pub(super) fn shares_memory(&self) -> bool {
        (self.device.features()).contains(Features::MAPPABLE_PRIMARY_BUFFERS)
    }

    pub(super) fn max_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    pub(super) fn buffer(&self, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        })
    }

    /// The bindings are numbered from 0.
    pub(super) fn bind_group_layout(
        &self,
        bindings: &[(wgpu::ShaderStages, wgpu::BindingType)],
    ) -> wgpu::BindGroupLayout {
        let entries: Vec<_> = (0..)
            .zip(bindings)
            .map(|(binding, &(visibility, ty))| wgpu::BindGroupLayoutEntry {
                binding,
                visibility,
                ty,
                count: None,
            })
            .collect();
        self.device
            .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: None,
                entries: &entries,
            })
    }

    pub(super) fn texture(
        &self,
        size: UVec2,
        layers: u32,
        mip_level_count: u32,
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d {
                width: size.x,
                height: size.y,
                depth_or_array_layers: layers,
            },
            mip_level_count,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        })
    }

    /// Waits for the GPU, and lends `read` the bytes of a `MAP_READ` buffer.
    pub(super) fn read_back<T>(
        &self,
        buffer: &wgpu::Buffer,
        read: impl FnOnce(&[u8]) -> T,
    ) -> Result<T, GpuError> {
        buffer.map_async(wgpu::MapMode::Read, .., |_| {});
        self.finish()?;
        let result = buffer.get_mapped_range(..).map(|bytes| read(&bytes));
        buffer.unmap();
        result.map_err(|error| GpuError::Lost(error.to_string()))
    }
}
