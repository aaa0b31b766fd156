// An atlas of one page. OpenGL cannot view a single layer as an array.

@group(0) @binding(2) var atlas: texture_2d<f32>;

fn texel(uv: vec2f, page: u32) -> vec4f {
    return textureSample(atlas, bilinear, uv);
}
