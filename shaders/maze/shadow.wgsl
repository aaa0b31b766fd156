// The soft shadow that one edge of the walls casts, and the dimness at its foot.

// How far from a wall the floor is dimmer, and how blurred the far end of a shadow is.
const DIMNESS = 0.55;
const BLUR = 0.3;

@vertex
fn shaded_vertex(@builtin(vertex_index) index: u32, sprite: Instance) -> Spot {
    let shape = shape_of(sprite);
    let signs = corner_signs(index);
    let fall = to_local(shape, shadow_fall() * height());
    let reach = max(-fall.y, 0.0);
    // The wall itself hides the floor behind it.
    let away = -to_local(shape, sight_slope(vec3(shape.centre, 0.0))).y * height();
    let is_hidden = away > max(0.6 * DIMNESS, reach + BLUR * sign(reach));
    let along = signs.x * (shape.half.x + max(DIMNESS, signs.x * fall.x + BLUR));
    let across = select(-max(DIMNESS, reach + BLUR), 0.0, signs.y > 0.0 || is_hidden);
    var spot = spot_at(sprite, shape, vec2(along, across), 0.0);
    // The dimness goes on round a corner only if that sticks out.
    spot.fixed = vec4(fall.x, reach, step(vec2(0.55), sprite.color.rg));
    return spot;
}

@fragment
fn shaded_fragment(spot: Spot) -> @location(0) vec4f {
    let out = -spot.local.y;
    let reach = spot.fixed.y;
    let travelled = saturate(out / (reach + 0.01));
    let sharpness = 0.5 / mix(0.08, BLUR, travelled);
    let beyond = vec2(abs(spot.local.x - travelled * spot.fixed.x) - spot.shape.x, out - reach);
    let within = smoothstep(vec2(0.0), vec2(1.0), 0.5 - beyond * sharpness);
    let thrown = within.x * within.y * saturate(reach * 5.0);

    // Past a corner, its two edges share the dimness by angle.
    let past = max(abs(spot.local.x) - spot.shape.x, 0.0);
    let goes_round = select(spot.fixed.z, spot.fixed.w, spot.local.x > 0.0);
    let square = out * out + past * past;
    let share = select(1.0, goes_round * out * out / square, past > 0.0);
    let near = saturate(1.0 - sqrt(square) / DIMNESS);
    // On this curve, two halves of a shadow blend to one whole.
    let depth = 0.52 * thrown + 0.42 * share * near * near;
    return vec4(SHADE, 1.0) * (depth * (1.0 - 0.39 * depth));
}
