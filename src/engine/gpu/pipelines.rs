//! The sprite shader's two pipelines.

use super::Gpu;
use crate::engine::sprite::Instance;

const SPRITE: &str = include_str!("../../../shaders/sprite.wgsl");
const ONE_PAGE: &str = include_str!("../../../shaders/page.wgsl");
const MANY_PAGES: &str = include_str!("../../../shaders/pages.wgsl");

pub struct Pipelines {
    pub dimension: wgpu::TextureViewDimension,
    pub bindings: wgpu::BindGroupLayout,
    pub opaque: wgpu::RenderPipeline,
    pub blended: wgpu::RenderPipeline,
}

impl Pipelines {
    pub fn new(
        gpu: &Gpu,
        format: wgpu::TextureFormat,
        dimension: wgpu::TextureViewDimension,
    ) -> Self {
        let pages = if dimension == wgpu::TextureViewDimension::D2 {
            ONE_PAGE
        } else {
            MANY_PAGES
        };
        let module = gpu
            .device
            .create_shader_module(wgpu::ShaderModuleDescriptor {
                label: Some("sprite"),
                source: wgpu::ShaderSource::Wgsl([pages, SPRITE].concat().into()),
            });
        let bindings = bindings(gpu, dimension);
        let layout = gpu
            .device
            .create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts: &[Some(&bindings)],
                ..Default::default()
            });
        let pipeline = |blend| {
            gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some("sprite"),
                layout: Some(&layout),
                vertex: wgpu::VertexState {
                    module: &module,
                    entry_point: None,
                    compilation_options: Default::default(),
                    buffers: &[Some(wgpu::VertexBufferLayout {
                        array_stride: size_of::<Instance>() as u64,
                        step_mode: wgpu::VertexStepMode::Instance,
                        attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Uint16x4, 2 => Unorm8x4, 3 => Uint32],
                    })],
                },
                primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
                depth_stencil: None,
                multisample: Default::default(),
                fragment: Some(wgpu::FragmentState {
                    module: &module,
                    entry_point: None,
                    compilation_options: Default::default(),
                    targets: &[Some(wgpu::ColorTargetState { format, blend, write_mask: wgpu::ColorWrites::ALL })],
                }),
                multiview_mask: None,
                cache: None,
            })
        };
        let (opaque, blended) = (
            pipeline(None),
            pipeline(Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING)),
        );
        Self {
            dimension,
            bindings,
            opaque,
            blended,
        }
    }
}

fn bindings(gpu: &Gpu, view_dimension: wgpu::TextureViewDimension) -> wgpu::BindGroupLayout {
    use wgpu::{BindingType, ShaderStages};

    let entry = |binding, visibility, ty| wgpu::BindGroupLayoutEntry {
        binding,
        visibility,
        ty,
        count: None,
    };
    let ty = wgpu::BufferBindingType::Uniform;
    let sample_type = wgpu::TextureSampleType::Float { filterable: true };
    gpu.device
        .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some("sprite"),
            entries: &[
                entry(
                    0,
                    ShaderStages::VERTEX,
                    BindingType::Buffer {
                        ty,
                        has_dynamic_offset: false,
                        min_binding_size: None,
                    },
                ),
                entry(
                    1,
                    ShaderStages::FRAGMENT,
                    BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
                ),
                entry(
                    2,
                    ShaderStages::FRAGMENT,
                    BindingType::Texture {
                        sample_type,
                        view_dimension,
                        multisampled: false,
                    },
                ),
            ],
        })
}
