//! The sprite shader's pipelines, and one for each of a game's own shaders.

use std::sync::Weak;

use wgpu::{BindGroupLayout, BindingType, BlendState, RenderPipeline, ShaderStages};

use super::device::Gpu;
use super::software::{Bundles, LargeSprites, is_software_vulkan};
use crate::engine::sprite::{Instance, Shader, sprite_program};

const BLENDED: Option<BlendState> = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
const ATTRIBUTES: [wgpu::VertexAttribute; 4] =
    wgpu::vertex_attr_array![0 => Float32x4, 1 => Uint16x4, 2 => Unorm8x4, 3 => Uint32];
const INSTANCES: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Instance>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &ATTRIBUTES,
};

/// The entry points `{name}_vertex` and `{name}_fragment`, and how corners come and are joined.
#[derive(Clone, Copy)]
struct Stages {
    name: &'static str,
    buffers: &'static [Option<wgpu::VertexBufferLayout<'static>>],
    topology: wgpu::PrimitiveTopology,
}

const SPRITE: Stages = Stages {
    name: "sprite",
    buffers: &[Some(INSTANCES)],
    topology: wgpu::PrimitiveTopology::TriangleStrip,
};
const SHADED: Stages = Stages {
    name: "shaded",
    ..SPRITE
};
const UNTINTED: Stages = Stages {
    name: "untinted",
    ..SPRITE
};
const BUNDLED: Stages = Stages {
    name: "bundled",
    buffers: &[],
    topology: wgpu::PrimitiveTopology::TriangleList,
};

/// All pipelines that draw to one format from textures of one page, or of several.
pub struct Pipelines {
    format: wgpu::TextureFormat,
    many_pages: bool,
    pub texture_layout: BindGroupLayout,
    opaque: RenderPipeline,
    blended: RenderPipeline,
    /// Only on a software adapter, and for one page.
    pub large_sprites: Option<LargeSprites>,
    bundled: Option<RenderPipeline>,
    /// `None` for a shader that this GPU refused.
    shaded: Vec<(Weak<str>, Option<RenderPipeline>)>,
}

impl Pipelines {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, many_pages: bool) -> Self {
        let texture_layout = texture_layout(gpu, many_pages);
        let tints_by_blending = is_software_vulkan(gpu) && !many_pages;
        let mut program = sprite_program(many_pages);
        if tints_by_blending {
            program += LargeSprites::WGSL;
        }
        let module = compile(gpu, program);
        let layouts = [Some(&texture_layout)];
        let make = |stages, blend| pipeline(gpu, &module, stages, &layouts, format, blend);
        let [opaque, blended] = [None, BLENDED].map(|blend| make(SPRITE, blend));
        let large_sprites =
            tints_by_blending.then(|| LargeSprites::new(|blend| make(UNTINTED, Some(blend))));
        Self {
            format,
            many_pages,
            texture_layout,
            opaque,
            blended,
            large_sprites,
            bundled: None,
            shaded: Vec::new(),
        }
    }

    /// The usual shader's pipeline.
    pub fn plain(&self, is_opaque: bool) -> &RenderPipeline {
        match is_opaque {
            true => &self.opaque,
            false => &self.blended,
        }
    }

    /// The pipeline that `bundles` draws with, which is made when it is first asked for.
    pub fn bundled(&mut self, gpu: &Gpu, bundles: &Bundles) -> &RenderPipeline {
        self.bundled.get_or_insert_with(|| {
            let module = compile(gpu, sprite_program(self.many_pages) + &Bundles::wgsl());
            let layouts = [Some(&self.texture_layout), Some(&bundles.layout)];
            pipeline(gpu, &module, BUNDLED, &layouts, self.format, BLENDED)
        })
    }

    /// The pipeline of `shader`, which is made when it is first asked for.
    pub fn shaded(
        &mut self,
        gpu: &Gpu,
        shader: &Shader,
        parameter_layout: &BindGroupLayout,
    ) -> Option<&RenderPipeline> {
        let identity = shader.identity();
        let known = (self.shaded.iter()).position(|(known, _)| known.ptr_eq(&identity));
        let index = known.unwrap_or_else(|| {
            self.shaded.retain(|(known, _)| known.strong_count() > 0);
            let made = self.make_shaded(gpu, shader, parameter_layout);
            self.shaded.push((identity, made));
            self.shaded.len() - 1
        });
        self.shaded[index].1.as_ref()
    }

    /// Valid WGSL can still be too much for a driver, and that must not count as a lost device.
    fn make_shaded(
        &self,
        gpu: &Gpu,
        shader: &Shader,
        parameter_layout: &BindGroupLayout,
    ) -> Option<RenderPipeline> {
        let [outer, inner] = [wgpu::ErrorFilter::Validation, wgpu::ErrorFilter::Internal]
            .map(|filter| gpu.device.push_error_scope(filter));
        let module = compile(gpu, shader.program(self.many_pages));
        let layouts = [Some(&self.texture_layout), Some(parameter_layout)];
        let made = pipeline(gpu, &module, SHADED, &layouts, self.format, BLENDED);
        let errors = [inner, outer].map(|scope| pollster::block_on(scope.pop()));
        match errors.into_iter().flatten().next() {
            Some(error) => {
                tracing::error!("the GPU refused a shader, so its sprites are not drawn: {error}");
                None
            }
            None => Some(made),
        }
    }
}

fn compile(gpu: &Gpu, wgsl: String) -> wgpu::ShaderModule {
    gpu.device
        .create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(wgsl.into()),
        })
}

fn pipeline(
    gpu: &Gpu,
    module: &wgpu::ShaderModule,
    stages: Stages,
    bind_group_layouts: &[Option<&BindGroupLayout>],
    format: wgpu::TextureFormat,
    blend: Option<BlendState>,
) -> RenderPipeline {
    let layout = gpu
        .device
        .create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts,
            ..Default::default()
        });
    let name = stages.name;
    let target = wgpu::ColorTargetState {
        format,
        blend,
        write_mask: wgpu::ColorWrites::ALL,
    };
    gpu.device
        .create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(name),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(&format!("{name}_vertex")),
                compilation_options: Default::default(),
                buffers: stages.buffers,
            },
            primitive: wgpu::PrimitiveState {
                topology: stages.topology,
                ..Default::default()
            },
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(&format!("{name}_fragment")),
                compilation_options: Default::default(),
                targets: &[Some(target)],
            }),
            multiview_mask: None,
            cache: None,
        })
}

pub fn parameter_layout(gpu: &Gpu) -> BindGroupLayout {
    gpu.bind_group_layout(&[(ShaderStages::VERTEX_FRAGMENT, uniform(true))])
}

fn texture_layout(gpu: &Gpu, many_pages: bool) -> BindGroupLayout {
    let texture = BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: true },
        view_dimension: match many_pages {
            true => wgpu::TextureViewDimension::D2Array,
            false => wgpu::TextureViewDimension::D2,
        },
        multisampled: false,
    };
    let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
    gpu.bind_group_layout(&[
        (ShaderStages::VERTEX_FRAGMENT, uniform(false)),
        (ShaderStages::FRAGMENT, sampler),
        (ShaderStages::FRAGMENT, texture),
    ])
}

fn uniform(has_dynamic_offset: bool) -> BindingType {
    BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset,
        min_binding_size: None,
    }
}
