//! The instanced batcher, drawing a [`Canvas`](super::sprite::Canvas) to a window or offscreen.

mod atlas;
mod batcher;
mod bound_texture;
mod choice;
mod device;
mod drivers;
mod kept;
mod lent;
mod mapped;
mod offscreen;
mod parameters;
mod picture;
mod pipelines;
mod software;
mod swapchain;
mod textures;
mod timer;
mod upload;
mod window;

pub use batcher::DrawStats;
pub use choice::Backend;
pub(super) use choice::GpuChoice;
pub use device::{Adapter, Gpu, GpuError};
pub(super) use drivers::Drivers;
pub use offscreen::Offscreen;
pub(super) use swapchain::Acquired;
pub use swapchain::PresentMode;
pub(super) use window::WindowTarget;
