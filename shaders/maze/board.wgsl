// What all of the board's shaders share. Each is this file, one of `worlds/`, and one part.
//
// Sprites come in ball radii from the board's top left corner, with z up from the floor. On the
// software adapter an `if` skips nothing and a parameter is slow to read, so each part has a shader
// of its own, and only the vertex stages read parameters. Dividing is slow there too, and `1.0 / x`
// is worked out only once.

// A point of a surface.
struct Spot {
    @builtin(position) position: vec4f,
    // Its place on the board, and in `w` the size of a pixel there.
    @location(0) at: vec4f,
    // `xy`: its place along and across its shape. `zw`: its place in the lamp's pool of light.
    @location(1) local: vec4f,
    // What these hold is up to the part.
    @location(2) varied: vec4f,
    @location(3) @interpolate(flat) fixed: vec4f,
    // Half the shape's size before rounding, the radius of its corners, and its image's page.
    @location(4) @interpolate(flat) shape: vec4f,
    @location(5) @interpolate(flat) color: vec4f,
    // The texture coordinates of its image's left, top, right and bottom.
    @location(6) @interpolate(flat) image: vec4f,
}

// A sprite as a turned rectangle with round corners. Its alpha says how round.
struct Shape {
    centre: vec2f,
    axis: vec2f,
    half: vec2f,
    round: f32,
}

fn eye() -> vec3f { return parameters[3].xyz; }
fn towards_lamp() -> vec3f { return parameters[4].xyz; }
// How far a shadow falls for each radius of height.
fn shadow_fall() -> vec2f { return -towards_lamp().xy / towards_lamp().z; }
fn height() -> f32 { return parameters[6].x; }

fn shape_of(sprite: Instance) -> Shape {
    let angle = f32(sprite.packed & 0xffffu) * RADIANS_PER_STEP;
    let outer = (sprite.rect.zw - sprite.rect.xy) * 0.5;
    let round = sprite.color.a * min(outer.x, outer.y);
    return Shape(sprite.rect.xy + outer, vec2(cos(angle), sin(angle)), outer - round, round);
}

fn to_board(shape: Shape, local: vec2f) -> vec2f {
    return shape.centre + shape.axis * local.x + vec2(-shape.axis.y, shape.axis.x) * local.y;
}

fn to_local(shape: Shape, direction: vec2f) -> vec2f {
    return vec2(dot(shape.axis, direction), shape.axis.x * direction.y - shape.axis.y * direction.x);
}

// -1 or 1 for each of a vertex's two directions.
fn corner_signs(index: u32) -> vec2f {
    return select(vec2(-1.0), vec2(1.0), is_far_corner(index));
}

fn pixel_size(at: vec3f) -> f32 {
    return parameters[3].w * dot(parameters[2], vec4(at, 1.0));
}

// Where the line of sight through `at` goes, for each radius that it drops.
fn sight_slope(at: vec3f) -> vec2f {
    return (at.xy - eye().xy) / (eye().z - at.z);
}

fn spot_at(sprite: Instance, shape: Shape, local: vec2f, z: f32) -> Spot {
    let at = vec4(to_board(shape, local), z, 1.0);
    let depth = dot(parameters[2], at);
    let pixel = vec2(dot(parameters[0], at), dot(parameters[1], at));
    var spot: Spot;
    spot.position = vec4(pixel * scales.position + vec2(-depth, depth), 0.0, depth);
    spot.at = vec4(at.xyz, parameters[3].w * depth);
    spot.local = vec4(local, (at.xy - parameters[5].xy) * parameters[5].z);
    spot.shape = vec4(shape.half, shape.round, f32((sprite.packed >> 16u) & 0x7fu));
    spot.color = sprite.color;
    spot.image = vec4f(sprite.uv) * scales.uv.xyxy;
    return spot;
}

// A corner of the sprite's shape at height `z`, with room for `margin` and a smooth edge.
fn flat_corner(index: u32, sprite: Instance, z: f32, margin: vec2f) -> Spot {
    let shape = shape_of(sprite);
    let room = margin + 1.5 * pixel_size(vec3(shape.centre, z));
    return spot_at(sprite, shape, corner_signs(index) * (shape.half + shape.round + room), z);
}

// How far `local` is outside `shape`; negative inside.
fn outside(shape: vec4f, local: vec2f) -> f32 {
    let beyond = abs(local) - shape.xy;
    return length(max(beyond, vec2(0.0))) + min(max(beyond.x, beyond.y), 0.0) - shape.z;
}

// The way out of `shape` from `local`.
fn outwards(shape: vec4f, local: vec2f) -> vec2f {
    let beyond = abs(local) - shape.xy;
    let deepest = min(max(beyond.x, beyond.y) - 0.02, 0.0);
    return normalize(max(beyond - deepest, vec2(0.0))) * sign(local);
}

// How much of a pixel lies within an edge that is this far behind it.
fn coverage(distance: f32, pixel: f32) -> f32 {
    return saturate(0.5 - distance * (1.0 / pixel));
}

// 1 on a line of this width, and fainter where that is less than a pixel.
fn stroke(distance: f32, width: f32, pixel: f32) -> f32 {
    let pixels = 1.0 / pixel;
    return saturate(0.5 + (0.5 * width - abs(distance)) * pixels) * min(width * pixels, 1.0);
}

// The distance to the nearest multiple of `pitch`, with its sign.
fn from_grid(place: f32, pitch: f32) -> f32 {
    return (fract(place * (1.0 / pitch) + 0.5) - 0.5) * pitch;
}

// From 0 to 1, the same for a whole cell.
fn chance(cell: vec2f) -> f32 {
    let mixed = vec2u(vec2i(cell) + 4096) * vec2(1597334673u, 3812015801u);
    return f32(i32(((mixed.x ^ mixed.y) * 1597334673u) >> 8u)) / 16777216.0;
}

// Smooth noise from -0.5 to 0.5, with features one unit wide.
fn noise(place: vec2f) -> f32 {
    let cell = floor(place);
    let within = place - cell;
    let ease = within * within * (3.0 - 2.0 * within);
    let low = bitcast<vec2u>(vec2i(cell)) * vec2(1597334673u, 3812015801u);
    let high = low + vec2(1597334673u, 3812015801u);
    let mixed = vec4(low.x ^ low.y, high.x ^ low.y, low.x ^ high.y, high.x ^ high.y);
    let corners = vec4f(bitcast<vec4i>(mixed * 1597334673u));
    let rows = mix(corners.xz, corners.yw, ease.x);
    return mix(rows.x, rows.y, ease.y) / 4294967296.0;
}

// Fades detail of this size out before it is small enough to shimmer.
fn visible(size: f32, pixel: f32) -> f32 {
    return saturate(1.6 - pixel * (1.0 / size));
}

// How near a spot is to the middle of the lamp's pool of light, from 0 to 1.
fn pool(spot: Spot) -> f32 {
    return 1.0 / (1.0 + dot(spot.local.zw, spot.local.zw));
}

// A material under the lamp. Its alpha is its gloss.
fn lit(material: vec4f, spot: Spot) -> vec3f {
    let near = pool(spot);
    let sheen = near * near;
    return material.rgb * (0.68 + 0.33 * near) + LAMP * (material.a * sheen * sheen);
}

// The skin's image, from (0, 0) at its top left to (1, 1).
fn skin(spot: Spot, across: vec2f) -> vec4f {
    let place = mix(spot.image.xy, spot.image.zw, saturate(across));
    return vec4(texel(vec3(place, spot.shape.w)).rgb, 0.05);
}
