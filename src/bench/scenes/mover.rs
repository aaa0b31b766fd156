//! The motion of the sprite scenes. It depends on nothing else in the crate, so that the peers'
//! programs can include this very file.

/// A sprite's side in the plain scenes, in pixels.
pub const SIDE: f32 = 16.0;

/// A point that bounces between the sides of a box.
#[derive(Clone, Copy)]
pub struct Mover {
    /// On each axis, a whole turn of the number is once there and back.
    phase: [u32; 2],
    speed: [u32; 2],
}

impl Mover {
    /// The same `count` movers every time.
    pub fn swarm(count: u32) -> Vec<Self> {
        let mut random = fastrand::Rng::with_seed(1);
        let mut pair = |range: std::ops::Range<u32>| [random.u32(range.clone()), random.u32(range)];
        (0..count)
            .map(|_| Self {
                phase: pair(0..u32::MAX),
                speed: pair(1 << 18..1 << 21),
            })
            .collect()
    }

    /// Where it is in this frame, from 0 to 1 on each axis.
    #[inline]
    pub fn at(&self, frame: u32) -> [f32; 2] {
        std::array::from_fn(|axis| {
            let phase = self.phase[axis].wrapping_add(self.speed[axis].wrapping_mul(frame));
            (phase as i32 as f32 / i32::MAX as f32).abs()
        })
    }
}
