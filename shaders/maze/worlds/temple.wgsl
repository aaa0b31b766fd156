// Worn terracotta flagstones, and sandstone walls with a band of turquoise.

const LAMP = vec3(1.0, 0.88, 0.66);
const SKY = vec3(0.5, 0.58, 0.72);
const SHADE = vec3(0.16, 0.05, 0.1);
const BEVEL = 0.22;
const EDGE = vec3(1.0, 0.97, 0.86);
const PIT_RIM = vec3(0.86, 0.68, 0.46);
const PIT_WALL = vec3(0.55, 0.31, 0.2);
const PIT_GLOW = 0.0;

fn pit_bottom(at: vec2f) -> vec3f {
    return vec3(0.05, 0.015, 0.03);
}

fn ground(at: vec2f, pixel: f32) -> vec4f {
    let wear = noise(at * 0.55);
    let grit = noise(vec2(at.x + at.y, at.x - at.y) * 3.6) * visible(0.15, pixel);
    let row = floor(at.y * 0.2);
    let place = vec2(at.x + row * 2.5, at.y) * 0.2;
    let within = (fract(place) - 0.5) * 5.0;
    let joint = 2.5 - max(abs(within.x), abs(within.y)) + 0.1 * wear + 0.05 * grit;
    let stone = mix(vec3(0.76, 0.46, 0.3), vec3(0.63, 0.36, 0.26), chance(floor(place)));
    // Each stone is rounded at its edges, which the lamp lights from the top left.
    let rounded = saturate(1.0 - joint * 3.0) * clamp(-within.x - within.y, -1.0, 1.0);
    let color = stone * (1.0 + 0.16 * wear + 0.13 * grit + 0.2 * rounded);
    return vec4(mix(color, vec3(0.38, 0.2, 0.15), 0.7 * stroke(max(joint, 0.0), 0.14, pixel)), 0.05);
}

fn wall_top(at: vec2f, pixel: f32) -> vec4f {
    let grit = noise(vec2(at.x + at.y, at.x - at.y) * 3.4) * visible(0.2, pixel);
    let place = at * 0.4 + 0.5;
    let within = abs(fract(place) - 0.5) * 2.5;
    let joint = stroke(1.25 - max(within.x, within.y), 0.08, pixel);
    let stone = mix(vec3(0.96, 0.85, 0.64), vec3(0.87, 0.72, 0.5), chance(floor(place)));
    return vec4(stone * (1.0 + 0.12 * grit - 0.3 * joint), 0.04);
}

fn wall_side(along: f32, z: f32, pixel: f32) -> vec3f {
    let joint = stroke(from_grid(along + 1.25, 2.5), 0.08, pixel);
    let band = stroke(z - 0.75, 0.4, 2.5 * pixel);
    return mix(vec3(0.8, 0.6, 0.39), vec3(0.1, 0.62, 0.6), band) * (1.0 - 0.35 * joint);
}
