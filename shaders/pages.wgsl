// An atlas of several pages.

@group(0) @binding(2) var atlas: texture_2d_array<f32>;

fn texel(place: vec3f) -> vec4f {
    return textureSample(atlas, bilinear, place.xy, u32(place.z + 0.5));
}
