//! A score into sound.

use std::collections::HashMap;
use std::f32::consts::FRAC_PI_4;

use super::instruments::band::{BASS, PAD};
use super::instruments::{Instrument, RATE};
use super::notation::{chord, notes, pitch};
use super::room::echo;
use super::scores::{Score, score};
use crate::maze::level::World;

/// Seconds of silence before the first note, in which a player can fade in, and after the last.
const LEAD_IN: f32 = 0.4;
const RING_OUT: f32 = 2.5;
/// The mean level, which leaves the ball's sounds on top.
const LOUDNESS: f32 = 0.075;

/// One time through a strain.
struct Section {
    strain: usize,
    bars: usize,
    /// The level of each of the two leads.
    leads: [f32; 2],
    has_drums: bool,
}

#[rustfmt::skip]
const FORM: [Section; 7] = [
    Section { strain: 0, bars: 4, leads: [0.0, 0.0], has_drums: false },
    Section { strain: 0, bars: 8, leads: [1.0, 0.0], has_drums: false },
    Section { strain: 1, bars: 8, leads: [1.0, 0.0], has_drums: true },
    Section { strain: 0, bars: 8, leads: [0.0, 1.0], has_drums: true },
    Section { strain: 1, bars: 4, leads: [0.0, 0.0], has_drums: false },
    Section { strain: 1, bars: 8, leads: [0.0, 1.0], has_drums: true },
    Section { strain: 0, bars: 8, leads: [0.7, 0.55], has_drums: true },
];

/// An instrument at a level, and at a place from -1 (left) to 1.
#[derive(Clone, Copy)]
struct Player(&'static Instrument, f32, f32);

struct Tape {
    score: &'static Score,
    channels: [Vec<f32>; 2],
    /// Each note is made once: by instrument, pitch and half beats.
    notes: HashMap<(*const Instrument, i32, usize), Vec<f32>>,
    random: fastrand::Rng,
}

/// The left and right levels of the music of `world`. It begins and ends in silence, so it can be
/// repeated. `go_on` is told the share that is done, and can give it up.
pub fn synthesize(world: World, go_on: impl Fn(f32) -> bool) -> Option<Vec<[i16; 2]>> {
    let score = score(world);
    let bar = score.half_beats_in_a_bar;
    let length = FORM.iter().map(|section| section.bars * bar).sum::<usize>();
    let mut tape = Tape {
        score,
        channels: Default::default(),
        notes: HashMap::new(),
        random: fastrand::Rng::with_seed(world as u64),
    };
    let frames = tape.frame_of(length + bar) + (RING_OUT * RATE) as usize;
    tape.channels = [vec![0.0; frames], vec![0.0; frames]];
    let mut start = 0;
    for section in &FORM {
        let chords = score.strains[section.strain].chords.split(' ');
        for (index, name) in chords.take(section.bars).enumerate() {
            go_on(0.8 * start as f32 / length as f32).then_some(())?;
            tape.accompany(start, chord(name), section.has_drums);
            tape.lead(start, section, index);
            start += bar;
        }
    }
    tape.close(start);
    let mut channels = tape.channels;
    for (ear, channel) in channels.iter_mut().enumerate() {
        go_on(0.8 + 0.1 * ear as f32).then_some(())?;
        let echo = echo(channel, ear);
        (channel.iter_mut().zip(echo)).for_each(|(sample, echo)| *sample += score.echo * echo);
    }
    Some(master(&channels))
}

impl Tape {
    fn half_beat_seconds(&self) -> f32 {
        30.0 / self.score.beats_a_minute
    }

    fn frame_of(&self, half_beat: usize) -> usize {
        let swung = half_beat as f32 + self.score.swing * (half_beat % 2) as f32;
        ((LEAD_IN + swung * self.half_beat_seconds()) * RATE) as usize
    }

    fn play(&mut self, Player(instrument, level, pan): Player, at: usize, pitch: i32, held: usize) {
        let (first, seconds) = (self.frame_of(at), held as f32 * self.half_beat_seconds());
        let note = (self.notes.entry((instrument, pitch, held)))
            .or_insert_with(|| instrument.note(pitch, seconds));
        // As a person plays: off the beat more softly, and never twice alike.
        let level = level * (1.0 - 0.15 * (at % 2) as f32 - 0.15 * self.random.f32());
        let (right, left) = ((pan + 1.0) * FRAC_PI_4).sin_cos();
        for (channel, gain) in self.channels.iter_mut().zip([left * level, right * level]) {
            for (sample, note) in channel[first..].iter_mut().zip(&*note) {
                *sample += gain * note;
            }
        }
    }

    /// One bar of everything but the tune.
    fn accompany(&mut self, start: usize, chord: [i32; 7], has_drums: bool) {
        let score = self.score;
        for (player, line) in [
            (Player(score.figure.0, 0.15, -0.45), score.figure.1),
            (Player(&BASS, 0.22, 0.0), score.bass),
        ] {
            for (at, digit, held) in notes(line) {
                let degree: usize = digit.parse().expect("an accompaniment is digits");
                self.play(player, start + at, chord[degree], held);
            }
        }
        for (&pitch, pan) in chord[2..5].iter().zip([0.5, -0.5, 0.2]) {
            let player = Player(&PAD, score.pad, pan);
            self.play(player, start, pitch, score.half_beats_in_a_bar);
        }
        for ((drum, line), pan) in score.drums.into_iter().zip([0.1, 0.5]) {
            for (at, name, held) in notes(line).into_iter().filter(|_| has_drums) {
                self.play(Player(drum, 0.17, pan), start + at, pitch(name), held);
            }
        }
    }

    /// The bar of the tune with this index.
    fn lead(&mut self, start: usize, section: &Section, index: usize) {
        let (score, bar) = (self.score, self.score.half_beats_in_a_bar);
        let tune = notes(score.strains[section.strain].tune);
        for (at, name, held) in tune.into_iter().filter(|note| note.0 / bar == index) {
            for (lead, level) in score.leads.into_iter().zip(section.leads) {
                if level > 0.0 {
                    let player = Player(lead, 0.3 * level, 0.2);
                    self.play(player, start + at % bar, pitch(name), held);
                }
            }
        }
    }

    /// The home chord, spread over one last bar.
    fn close(&mut self, start: usize) {
        let (score, bar) = (self.score, self.score.half_beats_in_a_bar);
        let home = chord(score.strains[0].chords.split(' ').next().unwrap_or("C"));
        self.play(Player(&BASS, 0.22, 0.0), start, home[0], bar);
        for (step, &pitch) in home[2..].iter().enumerate() {
            self.play(Player(&PAD, score.pad, 0.0), start, pitch, bar);
            self.play(Player(score.figure.0, 0.16, -0.2), start + step, pitch, 2);
        }
    }
}

/// Brings every piece to one loudness, and fades out what is left of the echo.
fn master([left, right]: &[Vec<f32>; 2]) -> Vec<[i16; 2]> {
    let power: f64 = (left
        .iter()
        .chain(right)
        .map(|&level| f64::from(level * level)))
    .sum();
    let gain = f32::from(i16::MAX) * LOUDNESS / (power / (2 * left.len()) as f64).sqrt() as f32;
    let frames = left.iter().zip(right).zip((0..left.len()).rev());
    let level = |((left, right), frames_left): ((&f32, &f32), usize)| {
        let gain = gain * (frames_left as f32 / RATE).min(1.0);
        [(left * gain) as i16, (right * gain) as i16]
    };
    frames.map(level).collect()
}
