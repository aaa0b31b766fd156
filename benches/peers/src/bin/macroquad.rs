//! The race in macroquad, with the largest draw calls that its 16-bit indices allow. Its ways are
//! `draw_texture_ex` and `draw_mesh`.

use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation};
use macroquad::prelude::*;
use velodon_peers::corners::{CHUNK, ChunkWriter, corners, indices};
use velodon_peers::recording::{Item, Recording, SIZE};
use velodon_peers::trial::Trial;

const VERTEX_SHADER: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
varying highp vec2 uv;
varying lowp vec4 tint;
uniform mat4 Projection;
void main() {
    gl_Position = Projection * vec4(position, 1);
    uv = texcoord;
    tint = color0 / 255.0;
}";
const FRAGMENT_SHADER: &str = "#version 100
varying highp vec2 uv;
varying lowp vec4 tint;
uniform sampler2D Texture;
void main() { gl_FragColor = texture2D(Texture, uv) * tint; }";

fn configuration() -> macroquad::conf::Conf {
    macroquad::conf::Conf {
        miniquad_conf: Conf {
            window_width: SIZE[0] as i32,
            window_height: SIZE[1] as i32,
            sample_count: 1,
            platform: miniquad::conf::Platform {
                swap_interval: Some(0),
                ..Default::default()
            },
            ..Default::default()
        },
        draw_call_vertex_capacity: 1 << 16,
        draw_call_index_capacity: 3 << 15,
        ..Default::default()
    }
}

/// Only a material of our own can blend premultiplied colours, or turn blending off.
fn material(color_blend: Option<BlendState>) -> Material {
    let shader = ShaderSource::Glsl {
        vertex: VERTEX_SHADER,
        fragment: FRAGMENT_SHADER,
    };
    let parameters = MaterialParams {
        pipeline_params: PipelineParams {
            color_blend,
            ..Default::default()
        },
        ..Default::default()
    };
    load_material(shader, parameters).expect("the shaders are valid")
}

struct Painter<const AS_MESH: bool> {
    atlas: Texture2D,
    /// Blended, then opaque.
    materials: [Material; 2],
    pictures: Vec<[f32; 4]>,
    coordinates: Vec<[f32; 4]>,
    vertices: Box<[[Vertex; 4]; CHUNK]>,
    indices: Vec<u16>,
}

impl<const AS_MESH: bool> Painter<AS_MESH> {
    fn new(recording: &Recording) -> Self {
        let [width, height] = recording.atlas_size.map(|side| side as u16);
        let uncovered = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
        let premultiplied = BlendState::new(Equation::Add, BlendFactor::One, uncovered);
        Self {
            atlas: Texture2D::from_rgba8(width, height, &recording.atlas),
            materials: [Some(premultiplied), None].map(material),
            pictures: recording.pictures.clone(),
            coordinates: recording.texture_coordinates(),
            vertices: Box::new([[Vertex::new(0.0, 0.0, 0.0, 0.0, 0.0, WHITE); 4]; CHUNK]),
            indices: indices(),
        }
    }

    async fn race(mut trial: Trial) {
        let mut painter = Self::new(&trial.lists.recording);
        let presents = trial.prepare_opengl();
        loop {
            // macroquad has cleared the frame to black already.
            trial.begin_frame();
            painter.write_list(trial.lists.list());
            // SAFETY: nothing else is borrowed from macroquad's context.
            unsafe { get_internal_gl() }.flush();
            trial.handed_over();
            if presents {
                next_frame().await;
            }
        }
    }
}

impl<const AS_MESH: bool> ChunkWriter for Painter<AS_MESH> {
    fn set_opaque(&mut self, opaque: bool) {
        gl_use_material(&self.materials[usize::from(opaque)]);
    }

    #[inline(always)]
    fn write(&mut self, slot: usize, item: &Item) {
        let picture = usize::from(item.picture);
        if AS_MESH {
            let corners = corners(item, self.coordinates[picture]);
            for (vertex, [x, y, u, v]) in self.vertices[slot].iter_mut().zip(corners) {
                (vertex.position.x, vertex.position.y) = (x, y);
                (vertex.uv, vertex.color) = (vec2(u, v), item.color);
            }
            return;
        }
        let ([left, top, right, bottom], size) = (self.pictures[picture], Vec2::from(item.size));
        let parameters = DrawTextureParams {
            dest_size: Some(size),
            source: Some(Rect::new(left, top, right - left, bottom - top)),
            rotation: item.rotation,
            ..Default::default()
        };
        let Vec2 { x, y } = Vec2::from(item.centre) - size / 2.0;
        draw_texture_ex(&self.atlas, x, y, item.color.into(), parameters);
    }

    /// What `draw_mesh` does, for a part of the vertices.
    fn finish_chunk(&mut self, count: usize) {
        if AS_MESH {
            // SAFETY: nothing else is borrowed from macroquad's context.
            let batcher = unsafe { get_internal_gl() }.quad_gl;
            let vertices = self.vertices[..count].as_flattened();
            batcher.texture(Some(&self.atlas));
            batcher.geometry(vertices, &self.indices[..count * 6]);
        }
    }
}

#[macroquad::main(configuration)]
async fn main() {
    let trial = Trial::from_arguments();
    match trial.way.as_str() {
        "draw_mesh" => Painter::<true>::race(trial).await,
        _ => Painter::<false>::race(trial).await,
    }
}
