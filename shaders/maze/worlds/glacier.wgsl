// Frosted slate in hexagons, and walls of blue ice under snow.

const LAMP = vec3(0.9, 0.97, 1.0);
const SKY = vec3(0.5, 0.66, 0.8);
const SHADE = vec3(0.03, 0.07, 0.22);
const BEVEL = 0.32;
const EDGE = vec3(1.0, 1.0, 1.0);
const PIT_RIM = vec3(0.86, 0.93, 1.0);
const PIT_WALL = vec3(0.35, 0.7, 0.92);
const PIT_GLOW = 0.0;

fn pit_bottom(at: vec2f) -> vec3f {
    return vec3(0.01, 0.04, 0.13);
}

fn ground(at: vec2f, pixel: f32) -> vec4f {
    const PITCH = vec2(4.0, 6.9282);
    let even = (fract(at * (1.0 / PITCH)) - 0.5) * PITCH;
    let odd = even - sign(even) * 0.5 * PITCH;
    let within = select(odd, even, dot(even, even) < dot(odd, odd));
    let joint = 2.0 - max(abs(within.x), dot(abs(within), vec2(0.5, 0.866)));
    let drift = noise(at * 0.2);
    let frost = noise(at * 4.0) * visible(0.15, pixel);
    let tone = chance(floor((at - within) * 0.5 + 0.25));
    let slate = mix(vec3(0.33, 0.42, 0.58), vec3(0.41, 0.51, 0.66), tone) - 0.012 * (within.x + within.y);
    // Snow gathers in the joints.
    let snow = saturate(0.42 + 0.7 * drift + 0.4 * frost - 2.6 * joint) + saturate(0.4 * drift + 0.16 * frost);
    return vec4(mix(slate, vec3(0.84, 0.91, 1.0), 0.75 * snow), 0.1);
}

fn wall_top(at: vec2f, pixel: f32) -> vec4f {
    let drift = noise(at * vec2(0.35, 0.6));
    let sparkle = (chance(floor(at * 7.0)) - 0.5) * visible(0.1, pixel);
    return vec4(mix(vec3(0.84, 0.96, 1.12), vec3(1.06, 1.1, 1.14), 0.55 + 0.9 * drift + 0.3 * sparkle), 0.02);
}

fn wall_side(along: f32, z: f32, pixel: f32) -> vec3f {
    let streak = noise(vec2(along * 1.8, 0.0)) * visible(0.3, pixel);
    let snow = saturate((z - 0.95 + 0.7 * streak) * 6.0);
    return mix(vec3(0.25, 0.66, 0.95) * (1.0 + 0.4 * streak), vec3(0.8, 0.9, 1.05), snow);
}
