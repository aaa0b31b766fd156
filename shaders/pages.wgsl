// An atlas of several pages.

@group(0) @binding(2) var atlas: texture_2d_array<f32>;

fn texel(uv: vec2f, page: u32) -> vec4f {
    return textureSample(atlas, bilinear, uv, page);
}
