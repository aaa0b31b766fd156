// A steel ball, which reflects the floor, the walls beside it and the room.
//
// parameters[6]: the height of its middle, how much light it gets, and the place of the hole that
// it is falling into. parameters[7]: how far the walls are to its left, top, right and bottom.
// parameters[8].x: that hole's radius.

const DOT_PITCH = 1.8;
const WALLS_ABOVE_MIDDLE = 0.3;

struct BallSpot {
    @builtin(position) position: vec4f,
    // `xy`: from its middle, in its radii. `zw`: where the line of sight crosses the floor, from
    // the middle of the hole.
    @location(0) across: vec4f,
    @location(1) @interpolate(flat) color: vec4f,
    // Its place, the size of a pixel in its radii, and its light.
    @location(2) @interpolate(flat) ball: vec4f,
    // The way to the eye, and the hole's radius.
    @location(3) @interpolate(flat) view: vec4f,
    @location(4) @interpolate(flat) lamp: vec3f,
    @location(5) @interpolate(flat) walls: vec4f,
}

fn rightwards(view: vec3f) -> vec3f {
    return normalize(vec3(view.z, 0.0, -view.x));
}

@vertex
fn shaded_vertex(@builtin(vertex_index) index: u32, sprite: Instance) -> BallSpot {
    let radius = 0.5 * (sprite.rect.z - sprite.rect.x);
    let centre = vec3(sprite.rect.xy + radius, height());
    let view = normalize(eye() - centre);
    let pixel = pixel_size(centre) / radius;
    let across = corner_signs(index) * (1.0 + pixel);
    let right = rightwards(view);
    let at = centre + (right * across.x + cross(view, right) * across.y) * radius;
    let position = spot_at(sprite, Shape(at.xy, vec2(0.0), vec2(0.0), 0.0), vec2(0.0), at.z).position;
    let from_hole = at.xy + sight_slope(at) * at.z - parameters[6].zw;
    return BallSpot(
        position,
        vec4(across, from_hole),
        sprite.color,
        vec4(centre.xy, pixel, parameters[6].y),
        vec4(view, parameters[8].x),
        towards_lamp(),
        parameters[7],
    );
}

fn reflection(spot: BallSpot, true_ray: vec3f, blur: f32) -> vec3f {
    // With the true horizon, so much of the ball would be floor that it would be hard to see.
    let ray = normalize(true_ray + vec3(0.0, 0.0, 0.38));
    let to_floor = 1.0 / max(-ray.z, 0.05);
    let floor = ground(spot.ball.xy + ray.xy * to_floor * 1.6, 0.3).rgb;
    let below = mix(floor, vec3(0.7, 0.74, 0.82), 0.4) * saturate(1.5 + 1.1 * ray.z);
    let window = max(abs(ray.x - spot.lamp.x - 0.02) - 0.27, abs(ray.y - spot.lamp.y - 0.02) - 0.22);
    // The room is dark at the horizon and bright overhead.
    var room = mix(SKY * 0.14, SKY * 0.75 + 0.38, smoothstep(0.2, 0.95, ray.z + 0.8 * dot(ray.xy, spot.lamp.xy)));
    room += 0.55 * stroke(ray.z - 0.42, 0.14, blur) * saturate(2.0 * (ray.x + ray.y) - 1.3);
    room += LAMP * 0.9 * coverage(window, blur + 0.08);
    let open = mix(below, room, saturate(0.5 + ray.z / blur));

    let to_walls = select(spot.walls.xy, spot.walls.zw, ray.xy > vec2(0.0)) / (abs(ray.xy) + 0.001);
    let to_wall = min(to_walls.x, to_walls.y);
    let rise = ray.z * to_wall;
    let on_wall = coverage(max(rise - WALLS_ABOVE_MIDDLE, -1.0 - rise), blur * to_wall);
    return mix(open, mix(wall_side(0.0, 0.6, 1.0), vec3(0.7), 0.3) * 0.8, on_wall);
}

// A pattern of dots, wrapped over the upper half. They move with the ball's place,
// so they turn at the true rate with no memory.
fn engraving(spot: BallSpot, normal: vec3f) -> f32 {
    let arc = normal.xy * acos(clamp(normal.z, -1.0, 1.0)) / (length(normal.xy) + 0.0001) - spot.ball.xy;
    let turned = vec2(from_grid(arc.x + arc.y, DOT_PITCH), from_grid(arc.x - arc.y + 0.9, DOT_PITCH));
    return coverage(length(turned) - 0.21, 1.6 * spot.ball.z) * visible(0.15, spot.ball.z);
}

@fragment
fn shaded_fragment(spot: BallSpot) -> @location(0) vec4f {
    let out = length(spot.across.xy);
    let facing = sqrt(saturate(1.0 - out * out));
    let view = spot.view.xyz;
    let right = rightwards(view);
    let normal = right * spot.across.x + cross(view, right) * spot.across.y + view * facing;
    let seen = reflection(spot, 2.0 * facing * normal - view, 0.06 + 3.0 * spot.ball.z);
    let matte = 0.5 + 0.5 * dot(normal, spot.lamp);
    // The more colour a ball has, the more it is enamel and the less a mirror.
    let enamel = saturate(2.0 - 2.0 * min(spot.color.r, min(spot.color.g, spot.color.b)));
    var color = mix(seen, vec3(0.35 + 0.75 * matte), 0.24 + 0.5 * enamel) * spot.color.rgb;
    color += enamel * saturate(dot(seen, vec3(0.5)) - 1.2);
    color = mix(color, vec3(0.1, 0.11, 0.2) * (0.4 + matte), 0.8 * engraving(spot, normal));
    color *= spot.ball.w * (0.4 + 0.6 * saturate(facing * 3.0));
    let in_hole = coverage(length(spot.across.zw) - spot.view.w, spot.ball.z);
    return vec4(min(color, vec3(1.0)), 1.0) * (spot.color.a * in_hole * coverage(out - 1.0, spot.ball.z));
}
