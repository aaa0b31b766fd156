//! Having a software adapter draw into memory that other processes can map.

#[cfg(target_os = "linux")]
pub use linux::{SharedTexture, open_device};

/// Only an X server is shown such memory.
#[cfg(not(target_os = "linux"))]
pub fn open_device(
    _: &wgpu::Adapter,
    _: &wgpu::DeviceDescriptor,
) -> Option<(wgpu::Device, wgpu::Queue)> {
    None
}

#[cfg(target_os = "linux")]
mod linux {
    use std::error::Error;
    use std::fs::File;
    use std::ptr::{null_mut, with_exposed_provenance_mut};

    use ash::ext::external_memory_host::NAME as EXTENSION;
    use ash::vk;
    use glam::UVec2;
    use rustix::fs::{MemfdFlags, memfd_create};
    use rustix::mm::{MapFlags, ProtFlags, mmap, munmap};
    use wgpu::hal::vulkan::{Api as Vulkan, CreateDeviceCallbackArgs, TextureMemory};

    const HOST: vk::ExternalMemoryHandleTypeFlags =
        vk::ExternalMemoryHandleTypeFlags::HOST_ALLOCATION_EXT;
    const FORMAT: (wgpu::TextureFormat, vk::Format) =
        (wgpu::TextureFormat::Bgra8Unorm, vk::Format::B8G8R8A8_UNORM);
    /// Memory is imported in whole pages, and this is the largest size that Linux gives them.
    const PAGE_BYTES: u64 = 64 << 10;

    /// A device that can make a [`SharedTexture`], if the adapter has one.
    pub fn open_device(
        adapter: &wgpu::Adapter,
        wanted: &wgpu::DeviceDescriptor,
    ) -> Option<(wgpu::Device, wgpu::Queue)> {
        // SAFETY: the adapter has the extension, and the device is opened from it as `wanted` says.
        unsafe {
            let vulkan = adapter.as_hal::<Vulkan>()?;
            let offers = vulkan.physical_device_capabilities();
            offers.supports_extension(EXTENSION).then_some(())?;
            let opened = vulkan.open_with_callback(
                wanted.required_features,
                &wanted.required_limits,
                &wanted.memory_hints,
                Some(Box::new(add_extension)),
            );
            adapter
                .create_device_from_hal::<Vulkan>(opened.ok()?, wanted)
                .ok()
        }
    }

    fn add_extension(device: CreateDeviceCallbackArgs) {
        device.extensions.push(EXTENSION);
    }

    /// A BGRA target whose pixels are a file in memory, row by row from the top.
    pub struct SharedTexture {
        pub view: wgpu::TextureView,
        pub file: File,
        /// Where the first row starts in the file.
        pub offset: u64,
        pub bytes_per_row: u64,
    }

    impl SharedTexture {
        /// `size` is within the device's limits.
        pub fn new(device: &wgpu::Device, size: UVec2) -> Result<Self, Box<dyn Error>> {
            // SAFETY: nothing of wgpu's is destroyed through it.
            let vulkan = unsafe { device.as_hal::<Vulkan>() }
                .filter(|vulkan| vulkan.enabled_device_extensions().contains(&EXTENSION))
                .ok_or("the adapter cannot draw into shared memory")?;
            // SAFETY: the handles are of one open device. It has the extension, and outlives the
            // image, which either ends here or goes to one of its textures.
            let (image, file, layout) = unsafe {
                let instance = vulkan.shared_instance().raw_instance();
                let abilities = instance
                    .get_physical_device_format_properties(vulkan.raw_physical_device(), FORMAT.1);
                let blends = vk::FormatFeatureFlags::COLOR_ATTACHMENT_BLEND;
                if !abilities.linear_tiling_features.contains(blends) {
                    return Err("the adapter cannot draw into plain rows".into());
                }
                let mut image = Image::new(vulkan.raw_device(), size)?;
                let file = image.bind_new_file()?;
                let colours =
                    vk::ImageSubresource::default().aspect_mask(vk::ImageAspectFlags::COLOR);
                let layout = (image.device).get_image_subresource_layout(image.raw, colours);
                (image, file, layout)
            };
            let (described, described_to_hal) = descriptors(size);
            // SAFETY: the image is this device's, is as described, and lasts until the callback.
            let texture = unsafe {
                let raw = image.raw;
                let on_drop: wgpu::hal::DropCallback = Box::new(move || drop(image));
                let memory = TextureMemory::External;
                let texture =
                    vulkan.texture_from_raw(raw, &described_to_hal, Some(on_drop), memory);
                let unused = wgpu::TextureUses::UNINITIALIZED;
                device.create_texture_from_hal::<Vulkan>(texture, &described, unused, false)
            };
            Ok(Self {
                view: texture.create_view(&Default::default()),
                file,
                offset: layout.offset,
                bytes_per_row: layout.row_pitch,
            })
        }
    }

    fn descriptors(
        size: UVec2,
    ) -> (
        wgpu::TextureDescriptor<'static>,
        wgpu::hal::TextureDescriptor<'static>,
    ) {
        let described = wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d {
                width: size.x,
                height: size.y,
                depth_or_array_layers: 1,
            },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT.0,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
            texture_binding_view_dimension: None,
        };
        let to_hal = wgpu::hal::TextureDescriptor {
            label: None,
            size: described.size,
            mip_level_count: 1,
            sample_count: 1,
            dimension: described.dimension,
            format: described.format,
            usage: wgpu::TextureUses::COLOR_TARGET,
            memory_flags: wgpu::hal::MemoryFlags::empty(),
            view_formats: Vec::new(),
            texture_binding_view_dimension: None,
        };
        (described, to_hal)
    }

    /// Owns a Vulkan image and the memory behind it.
    struct Image {
        device: ash::Device,
        raw: vk::Image,
        memory: vk::DeviceMemory,
        /// Its address and length.
        mapping: Option<(usize, usize)>,
    }

    impl Image {
        /// # Safety
        ///
        /// `device` has [`EXTENSION`], and outlives the image.
        unsafe fn new(device: &ash::Device, size: UVec2) -> Result<Self, vk::Result> {
            let mut external = vk::ExternalMemoryImageCreateInfo::default().handle_types(HOST);
            let extent = vk::Extent3D::default().width(size.x).height(size.y);
            let wanted = vk::ImageCreateInfo::default()
                .image_type(vk::ImageType::TYPE_2D)
                .format(FORMAT.1)
                .extent(extent.depth(1))
                .mip_levels(1)
                .array_layers(1)
                .samples(vk::SampleCountFlags::TYPE_1)
                .tiling(vk::ImageTiling::LINEAR)
                .usage(vk::ImageUsageFlags::COLOR_ATTACHMENT)
                .push_next(&mut external);
            Ok(Self {
                // SAFETY: the caller vouches for the device.
                raw: unsafe { device.create_image(&wanted, None) }?,
                device: device.clone(),
                memory: vk::DeviceMemory::null(),
                mapping: None,
            })
        }

        /// # Safety
        ///
        /// The image has no memory yet.
        unsafe fn bind_new_file(&mut self) -> Result<File, Box<dyn Error>> {
            // SAFETY: the image is this device's.
            let needs = unsafe { self.device.get_image_memory_requirements(self.raw) };
            // With a page to spare, since Mesa reads pixels a whole vector at a time.
            let bytes = needs.size.next_multiple_of(PAGE_BYTES) + PAGE_BYTES;
            let file = File::from(memfd_create("frame", MemfdFlags::CLOEXEC)?);
            file.set_len(bytes)?;
            let (length, access) = (bytes.try_into()?, ProtFlags::READ | ProtFlags::WRITE);
            // SAFETY: the system chooses a place that nothing uses.
            let start = unsafe { mmap(null_mut(), length, access, MapFlags::SHARED, &file, 0) }?;
            self.mapping = Some((start.expose_provenance(), length));
            let mut import = vk::ImportMemoryHostPointerInfoEXT::default()
                .handle_type(HOST)
                .host_pointer(start);
            // A software adapter has one type of memory, which is the host's.
            let wanted = vk::MemoryAllocateInfo::default()
                .allocation_size(bytes)
                .memory_type_index(needs.memory_type_bits.trailing_zeros())
                .push_next(&mut import);
            // SAFETY: the mapping is whole pages, holds the image, and is dropped after the memory.
            unsafe {
                self.memory = self.device.allocate_memory(&wanted, None)?;
                self.device.bind_image_memory(self.raw, self.memory, 0)?;
            }
            Ok(file)
        }
    }

    impl Drop for Image {
        fn drop(&mut self) {
            // SAFETY: wgpu lets go of a texture only when nothing draws to it. Null may be freed.
            unsafe {
                self.device.destroy_image(self.raw, None);
                self.device.free_memory(self.memory, None);
                if let Some((start, length)) = self.mapping {
                    _ = munmap(with_exposed_provenance_mut(start), length);
                }
            }
        }
    }
}
