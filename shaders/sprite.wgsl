// Draws each instance as a quad from the atlas. `pages.wgsl` or `page.wgsl` supplies `texel`.
// Colours are premultiplied and stay in gamma space, as osu! skins expect.
//
// Mesa's software adapter draws upright quads over twice as fast, in 8-bit spans, while the fragment
// stage has no flat input, takes its coordinates from part of a longer input, and only multiplies.

struct Scales {
    // From pixels to clip space.
    position: vec2f,
    // From eighths of a texel to texture coordinates.
    uv: vec2f,
}

struct Instance {
    // Left, top, right and bottom, before rotation.
    @location(0) rect: vec4f,
    @location(1) uv: vec4u,
    @location(2) color: vec4f,
    // Bits 0 to 15: rotation. 16 to 23: page. 24: additive.
    @location(3) packed: u32,
}

struct Corner {
    @builtin(position) position: vec4f,
    // Texture coordinates, and the page.
    @location(0) place: vec3f,
    @location(1) color: vec4f,
}

@group(0) @binding(0) var<uniform> scales: Scales;
@group(0) @binding(1) var bilinear: sampler;

const RADIANS_PER_STEP = 6.283185307179586 / 65536.0;

@vertex
fn vertex(@builtin(vertex_index) index: u32, sprite: Instance) -> Corner {
    let far = vec2((index & 2u) != 0u, (index & 1u) != 0u);
    var position = select(sprite.rect.xy, sprite.rect.zw, far);
    let steps = sprite.packed & 0xffffu;
    if steps != 0u {
        let angle = f32(steps) * RADIANS_PER_STEP;
        let turn = vec2(cos(angle), sin(angle));
        // Exact at quarter turns, which leave the quad upright.
        let axis = select(turn, round(turn), (steps & 0x3fffu) == 0u);
        let centre = (sprite.rect.xy + sprite.rect.zw) * 0.5;
        let arm = position - centre;
        position = centre + arm * axis.x + vec2(-arm.y, arm.x) * axis.y;
    }
    // With premultiplied blending, a sprite that covers nothing only adds its light.
    let covers = select(sprite.color.a, 0.0, (sprite.packed >> 24u) != 0u);
    let uv = vec2f(select(sprite.uv.xy, sprite.uv.zw, far)) * scales.uv;
    return Corner(
        vec4(position * scales.position + vec2(-1.0, 1.0), 0.0, 1.0),
        vec3(uv, f32((sprite.packed >> 16u) & 0xffu)),
        vec4(sprite.color.rgb * sprite.color.a, covers),
    );
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
    return texel(corner.place) * corner.color;
}
