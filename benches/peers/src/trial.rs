//! What the drawing peers share: `PEER RECORDING SPRITES SECONDS` draws the recording's frames, or
//! that many moving sprites of its first texture. It then prints its figures as a line of JSON, and
//! shows frame 0 until it is killed, so that the picture can be checked.

#[path = "../../../src/bench/scenes/mover.rs"]
mod mover;
#[path = "recording.rs"]
pub mod recording;

use std::time::{Duration, Instant};

pub use mover::{Mover, SIDE};
use recording::{Recording, SIZE};

/// The first frames compile shaders, in Bevy's case over several frames.
const WARM_UP: (u32, Duration) = (8, Duration::from_secs(1));
const FEWEST_FRAMES: usize = 5;
/// After this many frames, frame 0 has come through every pipeline to the screen.
const SETTLING_FRAMES: u32 = 4;

pub struct Trial {
    pub recording: Recording,
    pub movers: Vec<Mover>,
    /// The frame to draw.
    pub frame: u32,
    length: Duration,
    began: Option<Instant>,
    last: Instant,
    /// Each measured frame's length, and the peer's own CPU time in it.
    samples: Vec<[Duration; 2]>,
    held: u32,
}

impl Trial {
    pub fn from_arguments() -> Self {
        let arguments: Vec<_> = std::env::args().skip(1).collect();
        let [path, sprites, seconds] = &arguments[..] else {
            panic!("usage: PEER RECORDING SPRITES SECONDS")
        };
        Self {
            recording: serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap(),
            movers: Mover::swarm(sprites.parse().unwrap()),
            frame: 0,
            length: Duration::from_secs_f64(seconds.parse().unwrap()),
            began: None,
            last: Instant::now(),
            samples: Vec::new(),
            held: 0,
        }
    }

    /// The recorded quads of this frame.
    pub fn quads(&self) -> &[recording::Quad] {
        let frames = &self.recording.frames;
        (self.frame as usize)
            .checked_rem(frames.len())
            .map_or(&[], |index| &frames[index])
    }

    /// A moving sprite's top left corner in this frame.
    #[inline]
    pub fn corner(&self, mover: &Mover) -> [f32; 2] {
        let [x, y] = mover.at(self.frame);
        [x * (SIZE[0] as f32 - SIDE), y * (SIZE[1] as f32 - SIDE)]
    }

    /// Ends a frame in which the peer's own code ran for `cpu`.
    pub fn tick(&mut self, cpu: Duration) {
        let now = Instant::now();
        let interval = now - std::mem::replace(&mut self.last, now);
        let total = |column: usize| {
            self.samples
                .iter()
                .map(|sample| sample[column])
                .sum::<Duration>()
        };
        if self.samples.len() < FEWEST_FRAMES || total(0) < self.length {
            self.frame += 1;
            if self.frame > WARM_UP.0 && now - *self.began.get_or_insert(now) >= WARM_UP.1 {
                self.samples.push([interval, cpu]);
            }
            return;
        }
        let cpu_ms = total(1).as_secs_f64() * 1000.0 / self.samples.len() as f64;
        (self.frame, self.held) = (0, self.held + 1);
        if self.held == SETTLING_FRAMES {
            self.samples.sort();
            let frame_ms = self.samples[self.samples.len() / 2][0].as_secs_f64() * 1000.0;
            println!(
                "{}",
                serde_json::json!({ "frame_ms": frame_ms, "cpu_ms": cpu_ms })
            );
        }
    }
}
