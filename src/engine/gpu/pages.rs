//! The atlas's copy on the GPU.

use glam::{UVec2, uvec2};
use wgpu::{TextureFormat, TextureUsages};

use super::Gpu;
use super::picture::swap_red_and_blue;
use crate::engine::sprite::Atlas;

/// Rows kept spare, so that a few new glyphs in mid-song do not cost a new texture.
const SPARE_ROWS: u32 = 96;

pub struct Pages {
    pub texture: wgpu::Texture,
    /// The atlas, and how many of its insertions have been uploaded.
    revision: Option<(u64, u32)>,
}

impl Pages {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            texture: create(gpu, UVec2::ONE, 1),
            revision: None,
        }
    }

    pub fn size(&self) -> UVec2 {
        uvec2(self.texture.width(), self.texture.height())
    }

    pub fn dimension(&self) -> wgpu::TextureViewDimension {
        match self.texture.depth_or_array_layers() {
            1 => wgpu::TextureViewDimension::D2,
            _ => wgpu::TextureViewDimension::D2Array,
        }
    }

    /// Uploads what is new in `atlas`, which may replace the texture. Returns the bytes uploaded.
    pub fn update(&mut self, gpu: &Gpu, atlas: &Atlas) -> u64 {
        let revision = atlas.revision();
        let uploaded = match self.revision.replace(revision) {
            Some(known) if known == revision => return 0,
            Some((identity, insertions)) if identity == revision.0 => insertions,
            _ => 0,
        };
        let outgrown = atlas.extent().y > self.size().y
            || atlas.page_count() > self.texture.depth_or_array_layers();
        if uploaded == 0 || outgrown {
            let size = (atlas.extent() + uvec2(0, SPARE_ROWS)).min(UVec2::splat(gpu.max_side()));
            let old = std::mem::replace(&mut self.texture, create(gpu, size, atlas.page_count()));
            if uploaded > 0 {
                let mut encoder = gpu.device.create_command_encoder(&Default::default());
                encoder.copy_texture_to_texture(
                    old.as_image_copy(),
                    self.texture.as_image_copy(),
                    old.size(),
                );
                gpu.queue.submit([encoder.finish()]);
            }
        }
        let (mut bytes, mut swapped) = (0, Vec::new());
        for entry in atlas.entries_since(uploaded) {
            let extent = entry.bitmap.extent();
            let origin = wgpu::Origin3d {
                x: entry.position.x,
                y: entry.position.y,
                z: entry.page,
            };
            let mut pixels = entry.bitmap.pixels().as_raw();
            if self.texture.format() == TextureFormat::Bgra8Unorm {
                swapped.clone_from(pixels);
                swap_red_and_blue(&mut swapped);
                pixels = &swapped;
            }
            gpu.queue.write_texture(
                wgpu::TexelCopyTextureInfo {
                    origin,
                    ..self.texture.as_image_copy()
                },
                pixels,
                wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(extent.x * 4),
                    ..Default::default()
                },
                wgpu::Extent3d {
                    width: extent.x,
                    height: extent.y,
                    depth_or_array_layers: 1,
                },
            );
            bytes += pixels.len() as u64;
        }
        bytes
    }
}

fn create(gpu: &Gpu, size: UVec2, layers: u32) -> wgpu::Texture {
    let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST | TextureUsages::COPY_SRC;
    // Mesa's 8-bit spans read only BGRA, which OpenGL ES cannot upload.
    let format = if gpu.is_software_vulkan() {
        TextureFormat::Bgra8Unorm
    } else {
        TextureFormat::Rgba8Unorm
    };
    gpu.texture(size, layers, format, usage)
}
