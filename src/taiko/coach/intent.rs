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
/// With this many hits, half of their median error is taken for the player's offset.
const HITS_FOR_OFFSET: f64 = 10.0;

/// How late a player is as a rule, from the errors of their hits. A few hits say little.
pub(super) fn offset_ms(mut errors_ms: Vec<f64>) -> f64 {
    let hits = errors_ms.len();
    if hits == 0 {
        return 0.0;
    }
    let (_, median, _) = errors_ms.select_nth_unstable_by(hits / 2, f64::total_cmp);
    *median * hits as f64 / (hits as f64 + HITS_FOR_OFFSET)
}

/// A play, as far as it tells what the player meant.
pub(super) struct Playing<'a> {
    pub notes: &'a [Note],
    /// In order, without those that rolls, swells and the second halves of big notes took.
    pub presses: &'a [Press],
    /// For each note, the index of the press that the rules gave it.
    pub taken: &'a [Option<usize>],
    /// For each note, whether it is big and the rules gave it no second key. A press that comes
    /// together with its own is then the other hand's.
    pub lacks_second_key: &'a [bool],
    /// How late the player is as a rule.
    pub offset_ms: f64,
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
        let mut owners = self.note_of_each_press(meant);
        let mut pairs = Vec::new();
        for note in (0..meant.len()).filter(|&note| meant[note].is_none()) {
            let near = self.near(self.notes[note].time);
            let possible = near.filter(|&press| self.can_be_for(note, press, &owners));
            pairs.extend(possible.map(|press| (self.misfit(note, press), note, press)));
        }
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, note, press) in pairs {
            if meant[note].is_none() && self.can_be_for(note, press, &owners) {
                (meant[note], owners[press]) = (Some(press), Some(note));
            }
        }
    }

    /// Turns round `pairs`, which has a press for each note.
    pub fn note_of_each_press(&self, pairs: &[Option<usize>]) -> Vec<Option<usize>> {
        let mut notes = vec![None; self.presses.len()];
        for (note, press) in pairs.iter().enumerate() {
            press.inspect(|&press| notes[press] = Some(note));
        }
        notes
    }

    /// `owners` has the note that each press is known to be meant for.
    fn can_be_for(&self, note: usize, press: usize, owners: &[Option<usize>]) -> bool {
        if owners[press].is_some() {
            return false;
        }
        let distance_ms = (self.presses[press].time - self.notes[note].time).abs();
        let reach_ms = match self.has_colour(note, press) {
            true => REACH * self.miss_window_ms,
            false => self.miss_window_ms,
        };
        let is_free_of = |twin: usize| match owners[twin] {
            Some(owner) if self.lacks_second_key[owner] => false,
            None if self.notes[note].strong => true,
            _ => distance_ms <= DOUBLE_STROKE_MS,
        };
        distance_ms <= reach_ms && self.twins(press).all(is_free_of)
    }

    /// The presses of its colour that came together with `press`.
    fn twins(&self, press: usize) -> impl Iterator<Item = usize> {
        let Press { time, key } = self.presses[press];
        let nearby = press.saturating_sub(2)..self.presses.len().min(press + 3);
        nearby.filter(move |&index| {
            let other = self.presses[index];
            let is_together = (other.time - time).abs() <= DEVIATION_MS;
            index != press && is_together && other.key.colour() == key.colour()
        })
    }

    pub fn has_colour(&self, note: usize, press: usize) -> bool {
        self.ignores_colour || self.presses[press].key.colour() == self.notes[note].colour
    }

    /// How unlikely it is that a press was meant for a note.
    fn misfit(&self, note: usize, press: usize) -> f64 {
        let error_ms = self.presses[press].time - self.notes[note].time - self.offset_ms;
        let colour = f64::from(u8::from(!self.has_colour(note, press))) * WRONG_COLOUR;
        (error_ms / DEVIATION_MS).powi(2) / 2.0 + colour
    }

    fn near(&self, time: SongTime) -> Range<usize> {
        let next = self.presses.partition_point(|press| press.time < time);
        next.saturating_sub(CANDIDATES)..self.presses.len().min(next + CANDIDATES)
    }
}
