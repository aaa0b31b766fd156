//! Telling a copy of a play from another play of the same chart.
//!
//! Two people's presses differ by several milliseconds, at random. A copy keeps them, whatever was
//! done to its name, its packing, its hands and its releases, and wherever it was shifted to.

use crate::net::Digest;
use crate::taiko::input::{InputFrame, Keys};

/// Fewer presses than this could be alike by luck.
const LEAST_PRESSES: usize = 8;
/// A copy has this share of the presses of the shorter play, each within the tolerance. Two plays
/// by the best players have a quarter.
const COPIED_SHARE: f64 = 0.8;
const TOLERANCE_MS: i64 = 1;
/// Presses that are this close to the one before are the second key of a big note, or chatter.
const SAME_STROKE_MS: i32 = 15;
/// A play with more than this many times the presses of the other would match it by chance.
const MAX_LENGTH_RATIO: usize = 4;
const GAPS_PER_MARK: usize = 6;
const MARKS: usize = 8;

/// The times of a play's strokes, in milliseconds and in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rhythm(Vec<i32>);

impl Rhythm {
    /// Of `frames`, which are in time order.
    pub fn of(frames: &[InputFrame]) -> Self {
        let (mut held, mut times) = (Keys::NONE, Vec::new());
        for frame in frames {
            if !frame.held.without(held).is_empty() {
                times.push(frame.time.ms() as i32);
            }
            held = frame.held;
        }
        times.dedup_by(|later, kept| later.saturating_sub(*kept) < SAME_STROKE_MS);
        Self(times)
    }

    /// For storing.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.iter().flat_map(|ms| ms.to_le_bytes()).collect()
    }

    /// The reverse of [`to_bytes`](Self::to_bytes).
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let times = bytes.as_chunks().0.iter();
        Self(times.map(|&ms| i32::from_le_bytes(ms)).collect())
    }

    /// A few numbers to look it up by. A copy that is shifted, or has some presses added or taken
    /// out, shares at least one. They are the least hashes of its runs of gaps, and are stored, so
    /// they must never change.
    pub fn marks(&self) -> Vec<i64> {
        let gaps = self.0.windows(2).map(|pair| pair[1].wrapping_sub(pair[0]));
        let gaps: Vec<_> = gaps.map(i32::to_le_bytes).collect();
        let mark = |run: &[[u8; 4]]| {
            let Digest(hash) = Digest::of(run.as_flattened());
            i64::from_le_bytes(hash.as_chunks().0[0])
        };
        let mut marks: Vec<_> = gaps.windows(GAPS_PER_MARK).map(mark).collect();
        marks.sort_unstable();
        marks.dedup();
        marks.truncate(MARKS);
        marks
    }

    /// Whether one of the two was made from the other.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        let (short, long) = match self.0.len() <= other.0.len() {
            true => (&self.0, &other.0),
            false => (&other.0, &self.0),
        };
        if short.len() < LEAST_PRESSES || long.len() > MAX_LENGTH_RATIO * short.len() {
            return false;
        }
        let distances = |shift| short.iter().map(move |&ms| distance(long, ms, shift));
        // The first finds any shift if no press was added, and the second a small one in any case.
        let in_step = (short.iter().zip(long)).map(|(&a, &b)| i64::from(b) - i64::from(a));
        let shifts = [median(in_step), median(distances(0))];
        shifts.into_iter().any(|shift| {
            let kept = distances(shift).filter(|ms| ms.abs() <= TOLERANCE_MS);
            kept.count() as f64 >= COPIED_SHARE * short.len() as f64
        })
    }
}

/// From `ms + shift` to the nearest of `times`, which are in order.
fn distance(times: &[i32], ms: i32, shift: i64) -> i64 {
    let ms = i64::from(ms) + shift;
    let after = times.partition_point(|&time| i64::from(time) < ms);
    let around = times[after.saturating_sub(1)..].iter().take(2);
    let distances = around.map(|&time| i64::from(time) - ms);
    distances.min_by_key(|ms| ms.abs()).unwrap_or(i64::MAX)
}

fn median(values: impl Iterator<Item = i64>) -> i64 {
    let mut values: Vec<_> = values.collect();
    let middle = values.len() / 2;
    *values.select_nth_unstable(middle).1
}
