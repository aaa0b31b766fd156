//! A buffer of instances that stays mapped while the GPU reads it.
//!
//! wgpu would unmap it first, and would free it when the device is lost. So it is made and owned
//! with wgpu's lower layer, and wgpu itself only borrows it.

use std::ptr::NonNull;

pub struct MappedBuffer {
    /// No GPU may use it once this is dropped.
    pub buffer: wgpu::Buffer,
    pub bytes: NonNull<[u8]>,
    #[cfg(not(target_vendor = "apple"))]
    _owner: vulkan::Owner,
}

// SAFETY: the mapping belongs to no thread, and this type never reads or writes it.
unsafe impl Send for MappedBuffer {}
// SAFETY: likewise.
unsafe impl Sync for MappedBuffer {}

/// There is no Vulkan here.
#[cfg(target_vendor = "apple")]
impl MappedBuffer {
    pub fn is_offered(_: &wgpu::Device) -> bool {
        false
    }

    pub fn new(_: &wgpu::Device, _: usize) -> Option<Self> {
        None
    }
}

#[cfg(not(target_vendor = "apple"))]
mod vulkan {
    use std::ptr::NonNull;

    use wgpu::hal::Device as _;
    use wgpu::hal::vulkan::{Api as Vulkan, Buffer};
    use wgpu::{BufferUsages, BufferUses};

    use super::MappedBuffer;

    /// Frees the buffer, and its mapping with it.
    pub struct Owner {
        device: wgpu::Device,
        raw: Option<Buffer>,
    }

    impl MappedBuffer {
        /// Whether the device is Vulkan's, and has memory that the CPU reads as quickly as its own.
        pub fn is_offered(device: &wgpu::Device) -> bool {
            /// Vulkan's flags `HOST_VISIBLE`, `HOST_COHERENT` and `HOST_CACHED`.
            const WANTED: u32 = 0x2 | 0x4 | 0x8;
            // SAFETY: the handles are of one open device, and are only asked about it.
            let memory = unsafe {
                device.as_hal::<Vulkan>().map(|vulkan| {
                    (vulkan.shared_instance().raw_instance())
                        .get_physical_device_memory_properties(vulkan.raw_physical_device())
                })
            };
            let mut kinds = memory.iter().flat_map(|it| it.memory_types_as_slice());
            kinds.any(|kind| kind.property_flags.as_raw() & WANTED == WANTED)
        }

        /// `None` if the device cannot give `length` bytes that need no flushing.
        pub fn new(device: &wgpu::Device, length: usize) -> Option<Self> {
            let size = length as u64;
            if !(1..=device.limits().max_buffer_size).contains(&size) {
                return None;
            }
            let described = wgpu::BufferDescriptor {
                label: None,
                size,
                usage: BufferUsages::VERTEX | BufferUsages::STORAGE,
                mapped_at_creation: false,
            };
            let described_to_hal = wgpu::hal::BufferDescriptor {
                label: None,
                size,
                // A list reads itself too, and mapping for reading gets the cached memory.
                usage: BufferUses::VERTEX | BufferUses::STORAGE_READ_ONLY | BufferUses::MAP_READ,
                memory_flags: wgpu::hal::MemoryFlags::PREFER_COHERENT,
            };
            // SAFETY: the buffer is this device's, is as described, and is zeroed before any use.
            // Clones of wgpu's handle may outlive the owner, but no work is then submitted with them.
            unsafe {
                let vulkan = device.as_hal::<Vulkan>()?;
                let owner = Owner {
                    device: device.clone(),
                    raw: Some(vulkan.create_buffer(&described_to_hal).ok()?.0),
                };
                let raw = owner.raw.as_ref()?;
                let mapping = (vulkan.map_buffer(raw, 0..size).ok()).filter(|it| it.is_coherent)?;
                mapping.ptr.write_bytes(0, length);
                let borrowed = Buffer::from_raw_externally_owned(raw.raw_handle(), Box::new(|| ()));
                Some(Self {
                    buffer: device.create_buffer_from_hal::<Vulkan>(borrowed, &described),
                    bytes: NonNull::slice_from_raw_parts(mapping.ptr, length),
                    _owner: owner,
                })
            }
        }
    }

    impl Drop for Owner {
        fn drop(&mut self) {
            // SAFETY: the buffer is this device's, and nothing uses it any more.
            unsafe {
                if let Some((vulkan, raw)) = self.device.as_hal::<Vulkan>().zip(self.raw.take()) {
                    vulkan.unmap_buffer(&raw);
                    vulkan.destroy_buffer(raw);
                }
            }
        }
    }
}
