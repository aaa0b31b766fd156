// The upright face of one edge of the walls, of some `material`.
//
// An edge's sprite lies along it, with the wall on its right. Its blue is 1 on the board's outside.

@vertex
fn shaded_vertex(@builtin(vertex_index) index: u32, sprite: Instance) -> Spot {
    let shape = shape_of(sprite);
    let signs = corner_signs(index);
    let foot = -sprite.color.b * parameters[6].y;
    let below = 4.0 * pixel_size(vec3(shape.centre, 0.0));
    let z = select(foot - below, height(), signs.y > 0.0);
    var spot = spot_at(sprite, shape, vec2(signs.x * shape.half.x, 0.0), z);
    let facing = vec2(shape.axis.y, -shape.axis.x);
    // The room lights the faces that the lamp does not reach.
    let light = 0.8 + 0.62 * dot(facing, towards_lamp().xy) + 0.3 * facing.y;
    spot.varied = vec4(dot(spot.at.xy, shape.axis), z - foot, (z - foot) / (height() - foot), light);
    return spot;
}

@fragment
fn shaded_fragment(spot: Spot) -> @location(0) vec4f {
    let cover = saturate(0.8 + spot.varied.y / fwidth(spot.varied.y));
    let light = spot.varied.w * (0.62 + 0.38 * saturate(spot.varied.z));
    return vec4(lit(vec4(material(spot) * light, 0.0), spot), 1.0) * cover;
}

fn side_of_world(spot: Spot) -> vec3f {
    return wall_side(spot.varied.x, spot.at.z, spot.at.w);
}

fn side_of_skin(spot: Spot) -> vec3f {
    return skin(spot, vec2(0.5 + 0.5 * spot.local.x / spot.shape.x, 1.0 - spot.varied.z)).rgb * 1.2;
}
