//! The layout and motion of the sprite scenes: a flower of rings that sway against each other. It
//! uses only the standard library, so that the peers' programs can include this very file.

use std::f32::consts::TAU;
use std::f64::consts::TAU as TAU64;

/// A sprite's side in the plain scenes, in pixels.
pub const SIDE: f32 = 16.0;
/// How many different pictures the mixed scenes show.
pub const PICTURES: u32 = 32;

const RINGS: u32 = 36;
/// This many neighbouring rings make one row of petals. The outermost of them is its bright rim.
const RINGS_IN_A_ROW: u32 = 6;
/// From the outside in: each row's petals, and the colours of its rim and its base.
const ROWS: [(f32, u32, u32); 6] = [
    (14.0, 0x4f6bff, 0x151347),
    (12.0, 0x43d8e0, 0x123a6b),
    (10.0, 0xb56bff, 0x2c1566),
    (8.0, 0xff5c8a, 0x5e1040),
    (6.0, 0xff8a3c, 0x8f1c1c),
    (5.0, 0xffd95c, 0xe0701c),
];
/// How far petals reach in and out, as a share of their ring's radius.
const PETAL_DEPTH: f32 = 0.09;
/// The flower stays this many pixels from the picture's edges, so that no sprite is culled.
const MARGIN: f32 = 16.0;
const GOLDEN_RATIO: f64 = 1.618_033_988_749_895;
const FRAMES_A_SECOND: f64 = 240.0;

/// Sprites that move as one.
pub struct Ring {
    /// Each sprite's place, within a circle of radius 1.
    pub dots: Vec<[f32; 2]>,
    /// Red, green and blue.
    pub color: [u8; 3],
    /// Whether the mixed scenes draw it additively.
    pub glows: bool,
    index: u32,
}

/// Where a ring is in one frame.
#[derive(Clone, Copy)]
pub struct Pose {
    x_axis: [f32; 2],
    y_axis: [f32; 2],
    centre: [f32; 2],
}

/// What sets a sprite of the mixed scenes apart.
#[derive(Clone, Copy)]
pub struct Look {
    /// Below [`PICTURES`].
    pub picture: u8,
    /// In pixels.
    pub side: f32,
    /// Its rotation is this times [`turned`].
    pub spin: f32,
    /// Red, green, blue and alpha.
    pub tint: [u8; 4],
}

/// The same `count` sprites every time, in the order of drawing.
pub fn rings(count: u32) -> Vec<Ring> {
    let within =
        |rings: u32| (u64::from(count) * u64::from(rings.pow(2))) / u64::from(RINGS.pow(2));
    let ring = |index: u32| {
        let (petals, rim, base) = ROWS[(index / RINGS_IN_A_ROW) as usize];
        let depth = (index % RINGS_IN_A_ROW) as f32 / (RINGS_IN_A_ROW - 1) as f32;
        let channel = |shift: u32| {
            let [rim, base] = [rim, base].map(|color| f32::from((color >> shift) as u8));
            (rim + (base - rim) * depth) as u8
        };
        // The spiral of a sunflower's seeds.
        let dot = |seed: u64| {
            let angle = (seed as f64 * GOLDEN_RATIO).fract() as f32 * TAU;
            let reach = 1.0 + PETAL_DEPTH * (2.0 * (angle * petals / 2.0).cos().abs() - 2.0);
            let radius = ((seed as f32 + 0.5) / count as f32).sqrt() * reach;
            [radius * angle.cos(), radius * angle.sin()]
        };
        let seeds = within(RINGS - index - 1)..within(RINGS - index);
        Ring {
            dots: seeds.rev().map(dot).collect(),
            color: [16, 8, 0].map(channel),
            glows: index.is_multiple_of(RINGS_IN_A_ROW),
            index,
        }
    };
    (0..RINGS).map(ring).collect()
}

impl Ring {
    /// Where it is in this frame, in a picture of `size` pixels.
    pub fn pose(&self, frame: u32, size: [f32; 2]) -> Pose {
        let seconds = f64::from(frame) / FRAMES_A_SECOND;
        let row = self.index / RINGS_IN_A_ROW;
        let speed = (0.12 + 0.06 * f64::from(row)) * if row.is_multiple_of(2) { 1.0 } else { -1.0 };
        let sway = 0.1 * (1.7 * seconds + 0.3 * f64::from(self.index)).sin();
        let (sin, cos) = (((speed * seconds + sway) % TAU64) as f32).sin_cos();
        let centre = size.map(|side| side / 2.0);
        let [width, height] = centre.map(|half| (half - MARGIN).max(0.0));
        Pose {
            x_axis: [cos * width, sin * height],
            y_axis: [-sin * width, cos * height],
            centre,
        }
    }

    /// One for each of its dots.
    pub fn looks(&self) -> Vec<Look> {
        let look = |dot: usize| {
            let number = (u64::from(self.index) << 32) + dot as u64 + 1;
            let mixed = number.wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let [.., picture, side, spin, light] = (mixed ^ (mixed >> 29))
                .wrapping_mul(0xbf58_476d_1ce4_e5b9)
                .to_le_bytes();
            let share = |byte: u8| f32::from(byte) / 255.0;
            let brightness = 0.7 + 0.3 * share(light);
            let [red, green, blue] = self
                .color
                .map(|level| (f32::from(level) * brightness) as u8);
            Look {
                picture: picture % PICTURES as u8,
                side: 6.0 + 26.0 * share(side),
                spin: 2.0 * share(spin) - 1.0,
                tint: [red, green, blue, if self.glows { 150 } else { 255 }],
            }
        };
        (0..self.dots.len()).map(look).collect()
    }
}

impl Pose {
    /// The centre of a dot's sprite, in pixels.
    #[inline(always)]
    pub fn place(&self, [x, y]: [f32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| self.centre[axis] + x * self.x_axis[axis] + y * self.y_axis[axis])
    }
}

/// How far a sprite with a [spin](Look::spin) of 1 has turned by this frame, in radians.
pub fn turned(frame: u32) -> f32 {
    10.0 + 0.01 * frame as f32
}
