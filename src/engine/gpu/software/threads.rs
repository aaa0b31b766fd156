//! Starting Mesa's threads, which work for milliseconds without a break, so that they delay no key.

use wgpu::{Adapter, Device, DeviceDescriptor, Queue, RequestDeviceError};

use super::host_memory;
use crate::engine::priority::{for_busy_threads, sparing_one_core};

/// Opens a software adapter.
///
/// An adapter's first device starts the threads that fill pixels, which need every core. Each device
/// also starts one that places sprites, which is to leave a core free. So the first is thrown away.
pub fn open_device(
    adapter: &Adapter,
    wanted: &DeviceDescriptor,
) -> Result<(Device, Queue), RequestDeviceError> {
    let request = || pollster::block_on(adapter.request_device(wanted));
    for_busy_threads(|| {
        if cfg!(target_os = "linux") {
            request()?;
        }
        sparing_one_core(|| host_memory::open_device(adapter, wanted).map_or_else(request, Ok))
    })
}
