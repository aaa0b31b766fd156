// A level surface of some `material`: the floor, a patch on it, or the top of a wall.

// How far ice and sand spread beyond their shapes.
const FRINGE = 0.35;
// Ball radii across a skin's floor tile.
const TILE = 20.0;

@vertex
fn shaded_vertex(@builtin(vertex_index) index: u32, sprite: Instance) -> Spot {
    return flat_corner(index, sprite, height(), vec2(parameters[6].y * FRINGE));
}

@fragment
fn shaded_fragment(spot: Spot) -> @location(0) vec4f {
    return material(spot);
}

// Half a pixel too large, so that two shapes that touch show no seam.
fn cut_out(material: vec4f, spot: Spot) -> vec4f {
    let beyond = length(max(abs(spot.local.xy) - spot.shape.xy, vec2(0.0))) - spot.shape.z;
    let cover = saturate(1.0 - beyond * (1.0 / spot.at.w));
    return vec4(lit(material, spot), 1.0) * cover;
}

fn floor_of_world(spot: Spot) -> vec4f {
    return cut_out(ground(spot.at.xy, spot.at.w), spot);
}

fn top_of_world(spot: Spot) -> vec4f {
    return cut_out(wall_top(spot.at.xy, spot.at.w), spot);
}

// Mirrored neighbours match at their edges even if the image does not tile.
fn floor_of_skin(spot: Spot) -> vec4f {
    let across = vec2(abs(from_grid(spot.at.x / TILE, 2.0)), fract(spot.at.y / TILE));
    return cut_out(skin(spot, across), spot);
}

fn top_of_skin(spot: Spot) -> vec4f {
    return cut_out(skin(spot, 0.5 + 0.5 * spot.local.xy / spot.shape.xy), spot);
}

fn ice(spot: Spot) -> vec4f {
    let at = spot.at.xy;
    let cloud = noise(vec2(at.x + at.y, at.x - at.y) * 0.13);
    let frost = noise(at * 0.9);
    let edge = outside(spot.shape, spot.local.xy) - 0.15 - 0.3 * frost;
    var color = mix(vec3(0.16, 0.54, 0.82), vec3(0.46, 0.8, 0.92), 0.55 + 1.1 * cloud);
    // Cracks follow the clouds' outlines, and the lamp's streaks slide as the board leans.
    color += 0.3 * stroke(from_grid(cloud + 0.06 * frost, 0.34) * 9.0, 0.05, spot.at.w);
    let streak = from_grid((at.x + at.y) * 0.04 + spot.local.z + spot.local.w, 0.8);
    color += 0.17 * saturate(1.5 - 22.0 * abs(streak)) + 0.12 * saturate(1.2 - 70.0 * abs(streak - 0.11));
    color = mix(color, vec3(0.93, 0.98, 1.0), saturate(1.0 + 2.0 * edge) * 0.85);
    return vec4(lit(vec4(color, 0.08), spot), 1.0) * coverage(edge, spot.at.w);
}

fn sand(spot: Spot) -> vec4f {
    let at = spot.at.xy;
    let drift = noise(at * 0.3);
    let grain = noise(at * 8.0) * visible(0.1, spot.at.w);
    let phase = fract(at.y * 0.62 + at.x * 0.24 + 1.7 * drift);
    let ripple = min(phase * 1.4, (1.0 - phase) * 3.4) - 0.5;
    let edge = outside(spot.shape, spot.local.xy) - 0.12 - 0.25 * drift + 0.15 * grain;
    let heap = saturate(0.15 - edge * 3.0);
    let color = mix(vec3(0.62, 0.42, 0.17), vec3(0.96, 0.76, 0.38), heap) * (1.0 + 0.26 * ripple * heap + 0.2 * grain);
    return vec4(lit(vec4(color, 0.0), spot), 1.0) * coverage(edge, spot.at.w + 0.12);
}
