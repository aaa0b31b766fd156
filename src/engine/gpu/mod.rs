//! The instanced batcher, drawing a [`Canvas`](super::sprite::Canvas) to a window or offscreen.

mod batcher;
mod device;
mod drivers;
mod offscreen;
mod pages;
mod picture;
mod pipelines;
mod shared_memory;
mod swapchain;
mod timer;
mod upload;
mod window;

pub use batcher::DrawStats;
pub use device::{Adapter, Gpu, GpuError};
pub use drivers::Drivers;
pub use offscreen::Offscreen;
pub use window::{Acquired, PresentMode, WindowTarget};
