//! Loading the graphics drivers ahead of the window that needs them.

use std::thread::JoinHandle;

use wgpu::Backends;

use super::{Gpu, device};

/// The drivers of the first backends to try, loading on a thread of their own. That takes as long
/// as connecting to the desktop does. Dropping it waits, so that no process ends in mid-load.
pub struct Drivers(Option<JoinHandle<wgpu::Instance>>);

impl Drivers {
    /// Starts loading them, unless they are OpenGL's, which need the display first.
    pub fn load() -> Self {
        let first = Gpu::backend_choices().into_iter().next();
        let load = |backends| {
            crate::engine::spawn("drivers", move || {
                let descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
                let instance = device::instance(descriptor, backends);
                // Some drivers do most of their work when they are first asked for a GPU.
                pollster::block_on(instance.enumerate_adapters(backends));
                instance
            })
        };
        Self(
            first
                .filter(|backends| !backends.contains(Backends::GL))
                .map(load),
        )
    }

    /// Waits for them. Only the first call has them to give.
    pub(super) fn take(&mut self) -> Option<wgpu::Instance> {
        self.0.take()?.join().ok()
    }
}

impl Drop for Drivers {
    fn drop(&mut self) {
        self.take();
    }
}
