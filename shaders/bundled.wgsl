// Other stages for `sprite.wgsl` on a software adapter: see `src/engine/gpu/software/bundles.rs`.

// An `Instance` as it lies in memory.
struct Stored {
    rect: vec4f,
    uv: vec2u,
    color: u32,
    packed: u32,
}

// A `Corner` of which as little as possible is worked out for each pixel.
struct BundledCorner {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(linear) uv: vec2f,
    @location(1) @interpolate(flat) page: f32,
    @location(2) @interpolate(flat) color: vec4f,
}

@group(1) @binding(0) var<storage> stored: array<Stored>;

@vertex
fn bundled_vertex(
    @builtin(vertex_index) index: u32,
    @builtin(instance_index) bundle: u32,
) -> BundledCorner {
    let sprite = stored[bundle * BUNDLE + index / 4u];
    let uv = (sprite.uv.xxyy >> vec4(0u, 16u, 0u, 16u)) & vec4(0xffffu);
    let color = unpack4x8unorm(sprite.color);
    let corner = sprite_corner(index, Instance(sprite.rect, uv, color, sprite.packed));
    return BundledCorner(corner.position, corner.place.xy, corner.place.z, corner.color);
}

@fragment
fn bundled_fragment(corner: BundledCorner) -> @location(0) vec4f {
    return texel(vec3(corner.uv, corner.page)) * corner.color;
}
