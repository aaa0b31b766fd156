// The floor that a force reaches: a fan's dark lane, or a magnet's round glow.
//
// parameters[6].xy: the board's size, at whose edge it ends.

@vertex
fn shaded_vertex(@builtin(vertex_index) index: u32, sprite: Instance) -> Spot {
    var spot = flat_corner(index, sprite, 0.0, vec2(0.0));
    spot.varied = vec4(spot.at.xy, parameters[6].xy - spot.at.xy);
    spot.fixed.x = 1.0 / (spot.shape.z + 0.01);
    return spot;
}

@fragment
fn shaded_fragment(spot: Spot) -> @location(0) vec4f {
    let inward = -outside(spot.shape, spot.local.xy);
    let glow = 0.07 + 0.36 * saturate(inward * spot.fixed.x);
    let wash = mix(vec4(spot.color.rgb * 0.06, 0.4), vec4(spot.color.rgb, 1.0) * glow, spot.color.a);
    let border = vec4(spot.color.rgb, 1.0) * 0.5 * stroke(inward - 0.1, 0.1, spot.at.w);
    let to_edges = min(spot.varied.xy, spot.varied.zw);
    let cover = coverage(-min(inward, min(to_edges.x, to_edges.y)), spot.at.w);
    return (wash * (1.0 - border.a) + border) * cover;
}
