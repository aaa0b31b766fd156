// One `material` of a thing that stands alone: a post, a bumper, a door or a moving wall.

const SOLID_BEVEL = 0.2;
const SOLID_BLUR = 0.45;

@vertex
fn shaded_vertex(@builtin(vertex_index) index: u32, sprite: Instance) -> Spot {
    let shape = shape_of(sprite);
    let fall = to_local(shape, shadow_fall() * height());
    let slope = to_local(shape, sight_slope(vec3(shape.centre, height())));
    // The shadow lies on the floor. The sides are found by looking down from the top.
    let is_shadow = parameters[6].y;
    let is_sides = parameters[6].z;
    let margin = is_shadow * (abs(fall) + SOLID_BLUR) + is_sides * (abs(slope) + 0.25) * height();
    var spot = flat_corner(index, sprite, height() * (1.0 - is_shadow), margin);
    let drop = to_local(shape, sight_slope(spot.at.xyz)) * height();
    spot.varied = vec4(select(drop, fall, is_shadow > 0.0), to_local(shape, vec2(0.0, 1.0)));
    spot.fixed = vec4(to_local(shape, towards_lamp().xy), parameters[6].w, height());
    return spot;
}

@fragment
fn shaded_fragment(spot: Spot) -> @location(0) vec4f {
    return material(spot);
}

fn shadow_of_solid(spot: Spot) -> vec4f {
    let fall = spot.varied.xy;
    let nearest = outside(spot.shape + vec4(0.28 * abs(fall), 0.0, 0.0), spot.local.xy - 0.58 * fall);
    return vec4(SHADE, 1.0) * 0.46 * smoothstep(0.0, 1.0, 0.5 - 0.5 * nearest / SOLID_BLUR) * saturate(3.0 * spot.fixed.w);
}

fn sides_of_solid(spot: Spot) -> vec4f {
    let drop = spot.varied.xy;
    // Newton's method finds how far down the line of sight meets it, or passes nearest.
    var down = 0.0;
    var gap = 1000.0;
    var facing = vec2(0.0, 1.0);
    for (var attempt = 0; attempt < 2; attempt++) {
        let place = spot.local.xy + drop * down;
        let distance = outside(spot.shape, place);
        facing = select(facing, outwards(spot.shape, place), distance < gap);
        gap = min(gap, distance);
        down = saturate(down + max(distance, 0.0) / max(-dot(facing, drop), 0.001));
    }
    gap = min(gap, outside(spot.shape, spot.local.xy + drop * down));
    let light = 0.56 + 0.5 * dot(facing, spot.fixed.xy) + 0.2 * dot(facing, spot.varied.zw);
    let color = spot.color.rgb * light * (1.0 - 0.4 * down);
    return vec4(lit(vec4(color, 0.0), spot), 1.0) * saturate(1.0 - gap / spot.at.w);
}

fn top_of_solid(spot: Spot) -> vec4f {
    let local = spot.local.xy;
    let inward = -outside(spot.shape, local);
    let slant = from_grid(local.x + local.y, 1.6);
    let striped = spot.fixed.z * coverage(abs(slant) - 0.4, 1.4 * spot.at.w) * coverage(0.14 - inward, spot.at.w);
    // A round thing has a flat top with a groove, since a dome would pass for a ball.
    let steep = saturate(1.0 - inward / SOLID_BEVEL);
    let groove = stroke(inward - 0.55 * spot.shape.z, 0.09, spot.at.w) * saturate(9.0 * spot.shape.z);
    let light = dot(outwards(spot.shape, local), spot.fixed.xy) * steep;
    let paint = mix(spot.color.rgb, vec3(0.1, 0.09, 0.11), striped) * (1.0 + 0.9 * light - 0.35 * groove);
    let glint = 0.55 * saturate(1.0 - 3.0 * length(outwards(spot.shape, local) * steep - spot.fixed.xy));
    return vec4(lit(vec4(paint, 0.12), spot) + LAMP * glint, 1.0) * saturate(1.0 + inward / spot.at.w);
}
