// A hole or a trench. Its red, green and blue say whether to draw its rim, its wall and its depths.

const RIM = 0.22;
const DEPTH = 2.4;

@vertex
fn shaded_vertex(@builtin(vertex_index) index: u32, sprite: Instance) -> Spot {
    let shape = shape_of(sprite);
    var spot = flat_corner(index, sprite, 0.0, vec2(RIM));
    let slope = sight_slope(spot.at.xyz);
    spot.varied = vec4(to_local(shape, slope), slope);
    spot.fixed = vec4(to_local(shape, towards_lamp().xy), 0.0, 0.0);
    return spot;
}

// One step of Newton's method towards the depth at which the line of sight meets the wall.
fn nearer_wall(spot: Spot, depth: f32) -> f32 {
    let place = spot.local.xy + spot.varied.xy * depth;
    let offset = place - clamp(place, -spot.shape.xy, spot.shape.xy);
    let distance = length(offset);
    let beyond = max(distance - spot.shape.z, 0.0);
    return depth - beyond * distance / max(dot(offset, spot.varied.xy), 0.001);
}

@fragment
fn shaded_fragment(spot: Spot) -> @location(0) vec4f {
    let offset = spot.local.xy - clamp(spot.local.xy, -spot.shape.xy, spot.shape.xy);
    let distance = length(offset);
    let edge = distance - spot.shape.z;
    let light = -dot(offset, spot.fixed.xy) / (distance + 0.01);
    let inside = coverage(edge, spot.at.w);
    let rim = vec4(PIT_RIM * (0.9 + 0.6 * light), 1.0) * coverage(edge - RIM, spot.at.w + 0.05);
    let depth = saturate(nearer_wall(spot, nearer_wall(spot, DEPTH)) / DEPTH);
    let wall = vec4(PIT_WALL * (0.92 + 0.45 * light), 1.0);
    let upper = mix(rim * spot.color.r, wall, inside * spot.color.g);
    let dark = mix(depth, depth * depth * depth, PIT_GLOW) * (1.0 - 0.25 * saturate(20.0 * (1.0 - depth)));
    return mix(upper, vec4(pit_bottom(spot.at.xy + spot.varied.zw * DEPTH), 1.0), inside * spot.color.b * dark);
}
