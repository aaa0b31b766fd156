// Other stages for `sprite.wgsl` on a software adapter: see `src/engine/gpu/software/large_sprites.rs`.

@vertex
fn untinted_vertex(@builtin(vertex_index) index: u32, sprite: Instance) -> Corner {
    return sprite_corner(index, sprite);
}

@fragment
fn untinted_fragment(corner: Corner) -> @location(0) vec4f {
    return texel(corner.place);
}
