// Riveted tread plates and brushed copper walls, over molten metal.

const LAMP = vec3(1.0, 0.9, 0.78);
const SKY = vec3(0.66, 0.66, 0.72);
const SHADE = vec3(0.02, 0.02, 0.04);
const BEVEL = 0.18;
const EDGE = vec3(1.0, 0.9, 0.7);
const PIT_RIM = vec3(0.62, 0.62, 0.66);
const PIT_WALL = vec3(0.1, 0.08, 0.1);
const PIT_GLOW = 1.0;

fn pit_bottom(at: vec2f) -> vec3f {
    let crust = saturate(abs(noise(vec2(at.x + 0.6 * at.y, at.y - 0.6 * at.x)) + 0.1) * 3.0);
    return mix(vec3(1.0, 0.72, 0.16), vec3(0.74, 0.12, 0.02), sqrt(crust));
}

fn ground(at: vec2f, pixel: f32) -> vec4f {
    let place = at * 0.1;
    let to_seam = 5.0 - abs(fract(place) - 0.5) * 10.0;
    let seam = min(to_seam.x, to_seam.y);
    let tone = fract(dot(floor(place), vec2(0.618, 0.382 + 0.05 * floor(place.x))));
    // The studs slant one way and the other in turn. Their lit sides face the top left.
    let cell = floor(at * 0.8);
    let within = (at * 0.8 - cell - 0.5) * 1.25;
    let slant = fract((cell.x + cell.y) * 0.5) * 4.0 - 1.0;
    let turned = vec2(within.x + within.y * slant, (within.x - within.y * slant) * 3.6);
    let stud = coverage(dot(turned, turned) - 0.42, 5.0 * pixel) * step(1.25, seam) * visible(0.16, pixel);
    let from_rivet = to_seam - 0.62;
    let rivet = coverage(length(from_rivet) - 0.24, pixel);
    let relief = stud * (0.07 - 0.2 * turned.y) + rivet * (0.3 - 1.6 * dot(from_rivet, sign(0.5 - fract(place)))) - 0.7 * stroke(seam, 0.14, pixel);
    let steel = vec3(0.27, 0.31, 0.38) * (0.86 + 0.2 * tone + 0.04 * min(seam, 2.0) + relief);
    return vec4(steel, 0.13 + 0.06 * stud);
}

fn wall_top(at: vec2f, pixel: f32) -> vec4f {
    let brushed = noise(at * vec2(0.25, 9.0)) * visible(0.1, pixel);
    let band = abs(from_grid((at.x + at.y) * 0.035, 1.0));
    let to_bolt = vec2(from_grid(at.x, 2.5), from_grid(at.y, 2.5));
    let bolt = coverage(length(to_bolt) - 0.16, pixel) * (-0.25 - 2.0 * (to_bolt.x + to_bolt.y));
    let copper = mix(vec3(0.86, 0.54, 0.33), vec3(0.58, 0.28, 0.16), 2.0 * band);
    return vec4(copper * (1.0 + 0.16 * brushed + bolt), 0.2);
}

fn wall_side(along: f32, z: f32, pixel: f32) -> vec3f {
    return vec3(0.52, 0.27, 0.15) * (1.0 - 0.4 * stroke(from_grid(along + 1.25, 2.5), 0.14, pixel));
}
