//! Loading the graphics drivers, and trying their adapters in turn.

use std::path::Path;
use std::thread::JoinHandle;

use winit::event_loop::OwnedDisplayHandle;

use super::choice::{Backend, GpuChoice, Round};
use super::device::{Adapter, Gpu, GpuError};

/// On Linux, a GPU shows as one of these. The last is that of Windows's Linux subsystem.
const GPU_DEVICE_FILES: [&str; 3] = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"];

/// The search for an adapter. Dropping it waits, so that no process ends in mid-load.
pub struct Drivers {
    choice: GpuChoice,
    rounds: Vec<Round>,
    /// The first round's driver, on a thread of its own.
    loading: Option<(Backend, JoinHandle<wgpu::Instance>)>,
    loaded: Vec<(Backend, wgpu::Instance)>,
}

impl Drivers {
    /// Loads nothing yet.
    pub fn new(choice: GpuChoice) -> Self {
        let may_have_gpu = cfg!(not(target_os = "linux"))
            || GPU_DEVICE_FILES.iter().any(|file| Path::new(file).exists());
        Self {
            rounds: choice.rounds(&Backend::available(), may_have_gpu),
            choice,
            loading: None,
            loaded: Vec::new(),
        }
    }

    /// Starts loading the first driver, which takes as long as connecting to the desktop does.
    /// OpenGL's must wait for the display. `announce` is called before a driver is touched.
    pub fn preload(&mut self, announce: impl FnOnce(Backend)) {
        let first = self.rounds.first().map(|round| round.backend);
        if let Some(backend) = first.filter(|first| *first != Backend::Gl) {
            announce(backend);
            let thread = crate::engine::spawn("drivers", move || {
                let instance = instance(backend, None);
                // Some drivers do most of their work when they are first asked for a GPU.
                adapters(&instance);
                instance
            });
            self.loading = Some((backend, thread));
        }
    }

    /// Waits for the driver that [`Self::preload`] is loading.
    pub fn wait(&mut self) {
        if let Some((backend, thread)) = self.loading.take() {
            (self.loaded).extend(thread.join().ok().map(|instance| (backend, instance)));
        }
    }

    /// Returns the first thing that `open` makes of an adapter, given the names of all adapters
    /// beside it. `announce` is called before a driver is touched.
    pub(super) fn open_first<T>(
        mut self,
        display: Option<&OwnedDisplayHandle>,
        mut announce: impl FnMut(Backend),
        mut open: impl FnMut(&wgpu::Instance, wgpu::Adapter, &[String]) -> Result<T, GpuError>,
    ) -> Result<T, GpuError> {
        self.wait();
        let (mut failure, mut tried) = (GpuError::NoAdapter, Vec::new());
        for round in std::mem::take(&mut self.rounds) {
            announce(round.backend);
            let instance = self.instance(round.backend, display);
            let mut found = adapters(&instance);
            if found.is_empty() {
                let reason = pollster::block_on(instance.request_adapter(&Default::default()));
                tracing::warn!("{}: {:?}", round.backend, reason.err());
            }
            let mut names: Vec<_> = found.iter().map(|one| one.get_info().name).collect();
            names.sort();
            names.dedup();
            let rank = |adapter: &wgpu::Adapter| {
                let info = adapter.get_info();
                self.choice.rank(round, &info.name, info.device_type)
            };
            found.retain(|adapter| rank(adapter).is_some() && !tried.contains(&adapter.get_info()));
            found.sort_by_key(rank);
            for adapter in found {
                let info = adapter.get_info();
                match open(&instance, adapter, &names) {
                    Ok(opened) => return Ok(opened),
                    Err(error) => {
                        tracing::warn!("{} on {}: {error}", info.name, round.backend);
                        failure = error;
                    }
                }
                tried.push(info);
            }
        }
        Err(failure)
    }

    /// Describes the adapters of every backend that is not avoided.
    pub fn list(
        &mut self,
        display: Option<&OwnedDisplayHandle>,
        mut announce: impl FnMut(Backend),
    ) -> Vec<Adapter> {
        let mut all = Vec::new();
        for backend in Backend::available() {
            if !self.choice.avoided.contains(&backend) {
                announce(backend);
                let found = adapters(&self.instance(backend, display));
                all.extend(found.iter().map(Adapter::describe));
            }
        }
        all
    }

    fn instance(
        &mut self,
        backend: Backend,
        display: Option<&OwnedDisplayHandle>,
    ) -> wgpu::Instance {
        if let Some((_, instance)) = self.loaded.iter().find(|loaded| loaded.0 == backend) {
            return instance.clone();
        }
        let instance = instance(backend, display);
        self.loaded.push((backend, instance.clone()));
        instance
    }
}

impl Drop for Drivers {
    fn drop(&mut self) {
        self.wait();
    }
}

impl Gpu {
    /// Opens the fastest adapter, with no window.
    pub fn headless() -> Result<Self, GpuError> {
        Self::headless_on(Backend::Auto, "")
    }

    /// Like [`Self::headless`], but tries this backend and the adapter of this name first.
    pub fn headless_on(backend: Backend, adapter: &str) -> Result<Self, GpuError> {
        let choice = GpuChoice {
            adapter: adapter.into(),
            backend,
            ..GpuChoice::default()
        };
        let open = |_: &_, adapter, names: &[String]| Self::open(adapter, names);
        Drivers::new(choice).open_first(None, drop, open)
    }

    /// The names of a backend's adapters. It loads that driver.
    pub fn names(backend: Backend) -> Vec<String> {
        let found = adapters(&instance(backend, None));
        found.iter().map(|one| one.get_info().name).collect()
    }
}

fn instance(backend: Backend, display: Option<&OwnedDisplayHandle>) -> wgpu::Instance {
    let mut descriptor = match display {
        Some(display) => {
            wgpu::InstanceDescriptor::new_with_display_handle(Box::new(display.clone()))
        }
        None => wgpu::InstanceDescriptor::new_without_display_handle(),
    };
    descriptor.flags = wgpu::InstanceFlags::empty();
    wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends: backend.as_set(),
        ..descriptor.with_env()
    })
}

fn adapters(instance: &wgpu::Instance) -> Vec<wgpu::Adapter> {
    pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()))
}
