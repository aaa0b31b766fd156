//! Each frame's list of sprites. Moving them is the game's work, and no part of the CPU figure.

use super::recording::{Content, Item, Recording, SIZE};

/// A plain sprite's side, in pixels.
pub const SIDE: f32 = 16.0;
const RADIANS_PER_FRAME: f32 = 0.01;

/// What to draw, back to front.
#[derive(Clone, Copy)]
pub enum List<'a> {
    /// The centres of sprites that show the first picture, upright and untinted.
    Plain(&'a [[f32; 2]]),
    Items(&'a [Item]),
}

impl List<'_> {
    pub fn to_items(self) -> Vec<Item> {
        match self {
            Self::Plain(centres) => centres.iter().copied().map(plain_item).collect(),
            Self::Items(items) => items.to_vec(),
        }
    }
}

#[inline(always)]
pub fn plain_item(centre: [f32; 2]) -> Item {
    Item {
        centre,
        size: [SIDE; 2],
        rotation: 0.0,
        color: [u8::MAX; 4],
        picture: 0,
        opaque: false,
    }
}

/// A sprite that bounces between the sides of the screen.
struct Mover {
    /// On each axis, a whole turn of the number is once there and back.
    phase: [u32; 2],
    speed: [u32; 2],
    spin: f32,
}

impl Mover {
    fn at(&self, frame: u32) -> [f32; 2] {
        std::array::from_fn(|axis| {
            let phase = self.phase[axis].wrapping_add(self.speed[axis].wrapping_mul(frame));
            (phase as i32 as f32 / i32::MAX as f32).abs() * SIZE[axis] as f32
        })
    }
}

/// A recording's lists, which are the same in every run.
pub struct Lists {
    pub recording: Recording,
    movers: Vec<Mover>,
    centres: Vec<[f32; 2]>,
    items: Vec<Item>,
}

impl Lists {
    /// At the first frame.
    pub fn new(recording: Recording) -> Self {
        let (plain, mixed) = match recording.content {
            Content::Plain(count) => (count, 0),
            Content::Mixed(count) => (0, count),
            Content::Frames { .. } => (0, 0),
        };
        let mut random = fastrand::Rng::with_seed(1);
        let mover = |_| Mover {
            phase: [(); 2].map(|()| random.u32(..)),
            speed: [(); 2].map(|()| random.u32(1 << 18..1 << 21)),
            spin: random.f32() * 2.0 - 1.0,
        };
        let movers = (0..plain + mixed).map(mover).collect();
        let item = |_| Item {
            size: [6.0 + 26.0 * random.f32(); 2],
            color: [64, 64, 64, u8::MAX].map(|least| random.u8(least..)),
            picture: random.u16(..recording.pictures.len() as u16),
            ..plain_item([0.0; 2])
        };
        let mut lists = Self {
            items: (0..mixed).map(item).collect(),
            centres: vec![[0.0; 2]; plain],
            movers,
            recording,
        };
        lists.go_to(0);
        lists
    }

    pub fn go_to(&mut self, frame: u32) {
        if let Content::Frames { frames, .. } = &self.recording.content {
            return self
                .items
                .clone_from(&frames[frame as usize % frames.len()]);
        }
        for (centre, mover) in self.centres.iter_mut().zip(&self.movers) {
            *centre = mover.at(frame);
        }
        for (item, mover) in self.items.iter_mut().zip(&self.movers) {
            item.centre = mover.at(frame);
            item.rotation = (frame as f32 * RADIANS_PER_FRAME + 3.0) % 6.0 * mover.spin;
        }
    }

    /// The taiko frame's opaque parts cover the whole screen.
    pub fn need_clearing(&self) -> bool {
        !matches!(self.recording.content, Content::Frames { .. })
    }

    pub fn list(&self) -> List<'_> {
        match self.recording.content {
            Content::Plain(_) => List::Plain(&self.centres),
            _ => List::Items(&self.items),
        }
    }
}
