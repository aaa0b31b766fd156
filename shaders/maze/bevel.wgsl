// The light and shade along one edge of the walls' tops.
//
// An edge's red and green say how the outline turns at its start and its end: 0.5 is straight on.

@vertex
fn shaded_vertex(@builtin(vertex_index) index: u32, sprite: Instance) -> Spot {
    let shape = shape_of(sprite);
    let signs = corner_signs(index);
    let pixel = pixel_size(vec3(shape.centre, height()));
    let inward = select(-1.5 * pixel, BEVEL + pixel, signs.y > 0.0);
    let mitre = 4.0 * (select(sprite.color.r, sprite.color.g, signs.x > 0.0) - 0.5);
    let along = signs.x * (shape.half.x - mitre * inward);
    var spot = spot_at(sprite, shape, vec2(along, inward), height());
    spot.varied.x = dot(vec2(shape.axis.y, -shape.axis.x), towards_lamp().xy);
    return spot;
}

@fragment
fn shaded_fragment(spot: Spot) -> @location(0) vec4f {
    let inward = spot.local.y;
    let cover = saturate(1.0 + inward / spot.at.w) * coverage(inward - BEVEL, spot.at.w + 0.1);
    let steep = 1.0 - 0.5 * saturate(inward / BEVEL);
    let light = 1.7 * spot.varied.x * steep;
    // Even an edge that faces away has a thin glint where it rounds over.
    let glint = 0.3 * stroke(inward - 0.7 * BEVEL, 0.05, spot.at.w);
    let bright = saturate((max(light, 0.0) + glint) * (0.35 + 0.8 * pool(spot)));
    return vec4(EDGE * bright - SHADE * min(light, 0.0), saturate(bright - 0.5 * min(light, 0.0))) * cover;
}
