//! The sound of one note.

use std::f32::consts::TAU;

/// Frames a second.
pub const SAMPLE_RATE: u32 = 24_000;
pub(super) const RATE: f32 = SAMPLE_RATE as f32;
/// A partial above this would fold back as a wrong note.
const HIGHEST_HERTZ: f32 = 0.42 * RATE;
const VIBRATO_HERTZ: f32 = 5.0;
/// The decay of a partial that does not fade.
const HELD: f32 = f32::INFINITY;

/// A sum of sine waves and a little noise.
#[derive(Debug, PartialEq)]
pub(super) struct Instrument {
    /// Each one's multiple of the pitch, its level, and the seconds in which it falls by 1/e.
    partials: &'static [(f32, f32, f32)],
    /// Seconds to rise, and to die away after the note has ended.
    attack: f32,
    release: f32,
    /// How far the pitch wavers, as a share of itself.
    vibrato: f32,
    /// The level and the decay of noise up to about four times the pitch.
    noise: (f32, f32),
}

const STRUCK: Instrument = Instrument {
    partials: &[],
    attack: 0.003,
    release: 0.5,
    vibrato: 0.0,
    noise: (0.0, HELD),
};

#[rustfmt::skip]
pub(super) mod band {
    use super::{HELD, Instrument, STRUCK};

    pub const MARIMBA: Instrument = Instrument {
        partials: &[(1.0, 1.0, 0.38), (4.0, 0.28, 0.07), (9.9, 0.07, 0.02)],
        release: 0.7,
        ..STRUCK
    };
    pub const MUSIC_BOX: Instrument = Instrument {
        partials: &[(1.0, 0.8, 0.9), (2.0, 0.2, 0.5), (3.0, 0.07, 0.3), (5.4, 0.09, 0.1)],
        release: 1.5,
        ..STRUCK
    };
    pub const HARP: Instrument = Instrument {
        partials: &[(1.0, 0.8, 0.6), (2.0, 0.35, 0.35), (3.0, 0.16, 0.2), (4.0, 0.07, 0.12)],
        release: 0.8,
        ..STRUCK
    };
    pub const LUTE: Instrument = Instrument {
        partials: &[(1.0, 0.6, 0.45), (2.0, 0.5, 0.3), (3.0, 0.33, 0.2), (4.0, 0.18, 0.12), (6.0, 0.1, 0.06)],
        noise: (0.3, 0.008),
        ..STRUCK
    };
    pub const ELECTRIC_PIANO: Instrument = Instrument {
        partials: &[(1.0, 0.6, 1.0), (1.003, 0.25, 1.0), (2.0, 0.25, 0.45), (3.0, 0.1, 0.25), (7.0, 0.06, 0.04)],
        release: 0.3,
        ..STRUCK
    };
    pub const PULSE: Instrument = Instrument {
        partials: &[(1.0, 0.8, 0.2), (3.0, 0.3, 0.09), (5.0, 0.17, 0.05), (7.0, 0.1, 0.03)],
        release: 0.12,
        ..STRUCK
    };
    pub const BASS: Instrument = Instrument {
        partials: &[(1.0, 0.8, 0.7), (2.0, 0.5, 0.4), (3.0, 0.25, 0.22), (4.0, 0.1, 0.12)],
        attack: 0.008,
        release: 0.12,
        ..STRUCK
    };
    pub const FLUTE: Instrument = Instrument {
        partials: &[(1.0, 0.55, 3.0), (2.0, 0.15, 2.0), (3.0, 0.06, 1.5)],
        attack: 0.05,
        release: 0.16,
        vibrato: 0.004,
        noise: (0.025, 0.5),
    };
    pub const PAD: Instrument = Instrument {
        partials: &[(0.998, 0.4, HELD), (1.002, 0.3, HELD), (2.003, 0.16, HELD), (2.996, 0.06, HELD)],
        attack: 0.6,
        release: 0.9,
        ..STRUCK
    };
    pub const DRUM: Instrument = Instrument {
        partials: &[(1.0, 1.0, 0.11), (1.6, 0.45, 0.06), (2.3, 0.25, 0.035)],
        noise: (0.5, 0.015),
        release: 0.3,
        ..STRUCK
    };
    pub const WOODBLOCK: Instrument = Instrument {
        partials: &[(1.0, 0.6, 0.025), (2.6, 0.25, 0.012)],
        noise: (0.2, 0.005),
        release: 0.05,
        ..STRUCK
    };
    pub const ANVIL: Instrument = Instrument {
        partials: &[(1.0, 0.25, 0.09), (2.76, 0.16, 0.06), (4.1, 0.09, 0.04)],
        noise: (0.4, 0.03),
        release: 0.2,
        ..STRUCK
    };
    pub const SHAKER: Instrument = Instrument {
        attack: 0.012,
        noise: (1.0, 0.03),
        release: 0.05,
        ..STRUCK
    };
}

impl Instrument {
    /// The note with the MIDI number `pitch`, held for `seconds`.
    pub fn note(&self, pitch: i32, seconds: f32) -> Vec<f32> {
        let hertz = 440.0 * ((pitch - 69) as f32 / 12.0).exp2();
        let mut sound = vec![0.0; ((seconds + self.release) * RATE) as usize];
        let falling = |decay: f32| (-1.0 / (decay * RATE)).exp();
        let is_low_enough = |partial: &&(f32, f32, f32)| partial.0 * hertz < HIGHEST_HERTZ;
        for &(multiple, mut level, decay) in self.partials.iter().filter(is_low_enough) {
            let (fall, mut turns) = (falling(decay), 0.0_f32);
            for (frame, sample) in sound.iter_mut().enumerate() {
                if level < 1e-4 {
                    break;
                }
                *sample += level * (turns * TAU).sin();
                turns = (turns + multiple * hertz * self.bend(frame) / RATE).fract();
                level *= fall;
            }
        }
        let (mut random, mut low, mut lower) = (fastrand::Rng::with_seed(pitch as u64), 0.0, 0.0);
        let (mut level, fall) = (self.noise.0, falling(self.noise.1));
        let openness = (4.0 * TAU * hertz / RATE).min(0.7);
        for (frame, sample) in sound.iter_mut().enumerate() {
            low += openness * (2.0 * random.f32() - 1.0 - low);
            lower += openness / 3.0 * (low - lower);
            let time = frame as f32 / RATE;
            let left = (1.0 - (time - seconds) / self.release).clamp(0.0, 1.0);
            *sample += 2.0 * level * (low - lower);
            *sample *= (time / self.attack).min(1.0) * left * left;
            level = if level < 1e-5 { 0.0 } else { level * fall };
        }
        sound
    }

    /// A player lets the vibrato grow during a note.
    fn bend(&self, frame: usize) -> f32 {
        if self.vibrato == 0.0 {
            return 1.0;
        }
        let time = frame as f32 / RATE;
        1.0 + self.vibrato * (2.0 * time).min(1.0) * (TAU * VIBRATO_HERTZ * time).sin()
    }
}
