// Maple planks and rosewood rails. Every world defines what this file does.

const LAMP = vec3(1.0, 0.94, 0.82);
// The room, as the ball reflects it.
const SKY = vec3(0.5, 0.52, 0.62);
const SHADE = vec3(0.13, 0.05, 0.03);
// The width of a wall's bevel, and the light on it.
const BEVEL = 0.2;
const EDGE = vec3(1.0, 0.72, 0.5);
const PIT_RIM = vec3(0.78, 0.57, 0.33);
const PIT_WALL = vec3(0.56, 0.36, 0.19);
// 1 if the bottom of a pit shines, and 0 if it is dark.
const PIT_GLOW = 0.0;

fn pit_bottom(at: vec2f) -> vec3f {
    return vec3(0.03, 0.015, 0.02);
}

// A year's growth: it darkens slowly, and ends at once.
fn growth_ring(years: f32) -> f32 {
    let phase = fract(years);
    return min(phase * phase * 1.5, (1.0 - phase) * 5.0);
}

// A material's alpha is its gloss. `pixel` is the size of one.
fn ground(at: vec2f, pixel: f32) -> vec4f {
    let plank = fract(floor(at.y / 7.5) * 0.618 + 0.3);
    let wander = noise(vec2(at.x * 0.055 + plank * 61.0, at.y * 0.24));
    let fibre = noise(vec2(at.x * 0.4, at.y * 7.0)) * visible(0.12, pixel);
    let ring = growth_ring(wander * 4.5 + at.y * 0.75 + 0.12 * fibre) * visible(0.25, pixel);
    let seam = stroke(from_grid(at.y, 7.5), 0.07, pixel);
    let dark = 0.34 * ring + 0.3 * fibre + 0.3 * plank + 0.25 * wander + 0.8 * seam;
    return vec4(mix(vec3(0.95, 0.79, 0.54), vec3(0.72, 0.49, 0.26), dark), 0.1);
}

fn wall_top(at: vec2f, pixel: f32) -> vec4f {
    let wander = noise(at * vec2(0.08, 0.35) + 40.0);
    let ring = growth_ring(wander * 4.0 + at.y * 1.2 + at.x * 0.06) * visible(0.2, pixel);
    let color = mix(vec3(0.62, 0.26, 0.13), vec3(0.36, 0.11, 0.07), 0.25 + 0.42 * ring + 0.55 * wander);
    return vec4(color, 0.17);
}

fn wall_side(along: f32, z: f32, pixel: f32) -> vec3f {
    let ring = growth_ring(z * 1.6 + 0.5 * sin(along * 0.3)) * visible(0.12, pixel);
    return vec3(0.46, 0.18, 0.1) * (1.0 - 0.2 * ring);
}
