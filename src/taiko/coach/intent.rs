//! Which press the player meant for which note.
//!
//! The rules give a press to the oldest note that can take it. Where notes are closer than the hit
//! window, that is often not the note that it was meant for.

use std::ops::Range;

use super::notes::{Note, Press};
use crate::engine::time::SongTime;

/// The usual deviation of a press from the note that it is meant for.
const DEVIATION_MS: f64 = 25.0;
/// These three are logarithms of odds. A press has the other colour than its note by these.
const WRONG_COLOUR: f64 = 3.0;
/// A press that fits its note worse than this was not played in step with the others.
const OUT_OF_STEP: f64 = 5.0;
/// Where two readings fit about as well, that of the rules wins by this much for each note.
const AS_JUDGED: f64 = 0.3;
/// A note's press is looked for among this many before its time, and as many after.
const CANDIDATES: usize = 4;
/// A press out of step is meant for a note within this many miss windows of it.
const REACH: f64 = 2.0;
/// Farther from a note than this, a press that comes together with another is a double stroke.
const DOUBLE_STROKE_MS: f64 = 140.0;

/// A play, as far as it tells what the player meant.
pub(super) struct Playing<'a> {
    pub notes: &'a [Note],
    /// In order, without those that rolls, swells and the second halves of big notes took.
    pub presses: &'a [Press],
    /// For each note, the index of the press that the rules gave it.
    pub taken: &'a [Option<usize>],
    pub miss_window_ms: f64,
    pub ignores_colour: bool,
}

/// A note and its press, after the pairs that lead up to them.
struct Pair {
    note: usize,
    press: usize,
    before: Option<usize>,
}

/// Pairs in order, given by the index of the last one.
#[derive(Clone, Copy, Default)]
struct Chain {
    score: f64,
    last: Option<usize>,
}

impl Playing<'_> {
    /// For each note, the index of the press that was meant for it.
    pub fn meant(&self) -> Vec<Option<usize>> {
        let mut meant = self.in_step();
        self.add_mistimed(&mut meant);
        meant
    }

    /// The likeliest pairs that keep the order of both the notes and the presses.
    fn in_step(&self) -> Vec<Option<usize>> {
        // For each number of presses, the best chain among those and the notes so far.
        let (mut best, mut pairs) = (vec![Chain::default()], Vec::new());
        for (note, &Note { time, .. }) in self.notes.iter().enumerate() {
            let near = self.near(time);
            best.resize(best.len().max(near.end + 1), best[best.len() - 1]);
            let mut without_note = best[near.start];
            for press in near {
                let bonus = f64::from(u8::from(self.taken[note] == Some(press))) * AS_JUDGED;
                let score = without_note.score + OUT_OF_STEP - self.misfit(note, press) + bonus;
                let before = std::mem::replace(&mut without_note, best[press + 1]).last;
                if best[press].score > best[press + 1].score {
                    best[press + 1] = best[press];
                }
                if score > best[press + 1].score {
                    let last = Some(pairs.len());
                    best[press + 1] = Chain { score, last };
                    pairs.push(Pair {
                        note,
                        press,
                        before,
                    });
                }
            }
        }
        let mut meant = vec![None; self.notes.len()];
        let chain = std::iter::successors(best[best.len() - 1].last, |&at| pairs[at].before);
        for Pair { note, press, .. } in chain.map(|at| &pairs[at]) {
            meant[*note] = Some(*press);
        }
        meant
    }

    /// Pairs the notes and the presses that are left over, in any order and the best fit first.
    fn add_mistimed(&self, meant: &mut [Option<usize>]) {
        let mut is_spare = vec![true; self.presses.len()];
        (meant.iter().flatten()).for_each(|&press| is_spare[press] = false);
        let mut pairs = Vec::new();
        for note in (0..meant.len()).filter(|&note| meant[note].is_none()) {
            let near = self.near(self.notes[note].time);
            let possible = near.filter(|&press| is_spare[press] && self.can_be_for(note, press));
            pairs.extend(possible.map(|press| (self.misfit(note, press), note, press)));
        }
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, note, press) in pairs {
            if meant[note].is_none() && std::mem::take(&mut is_spare[press]) {
                meant[note] = Some(press);
            }
        }
    }

    fn can_be_for(&self, note: usize, press: usize) -> bool {
        let Press { time, key } = self.presses[press];
        let distance_ms = (time - self.notes[note].time).abs();
        if !self.has_colour(note, press) {
            return distance_ms <= self.miss_window_ms;
        }
        let neighbours = [press.wrapping_sub(1), press + 1].map(|other| self.presses.get(other));
        let is_double = (neighbours.into_iter().flatten()).any(|other| {
            other.key.colour() == key.colour() && (other.time - time).abs() <= DEVIATION_MS
        });
        distance_ms <= REACH * self.miss_window_ms && !(is_double && distance_ms > DOUBLE_STROKE_MS)
    }

    pub fn has_colour(&self, note: usize, press: usize) -> bool {
        self.ignores_colour || self.presses[press].key.colour() == self.notes[note].colour
    }

    /// How unlikely it is that a press was meant for a note.
    fn misfit(&self, note: usize, press: usize) -> f64 {
        let error_ms = self.presses[press].time - self.notes[note].time;
        let colour = f64::from(u8::from(!self.has_colour(note, press))) * WRONG_COLOUR;
        (error_ms / DEVIATION_MS).powi(2) / 2.0 + colour
    }

    fn near(&self, time: SongTime) -> Range<usize> {
        let next = self.presses.partition_point(|press| press.time < time);
        next.saturating_sub(CANDIDATES)..self.presses.len().min(next + CANDIDATES)
    }
}
