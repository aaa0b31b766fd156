//! What fills and empties the health bar.

use super::{Difficulty, Judgement, Rules, difficulty_range};
use crate::taiko::chart::Course;

/// The share of Greats that fills the bar.
const FILLING_SHARE: [f64; 3] = [0.5, 0.75, 0.98];
const MISS_LOSS: [f64; 3] = [0.0018, 0.0075, 0.012];
const OK_SHARE: f64 = 11.0 / 30.0;
/// Below HP 3.77 an Ok heals more than a Great: a fault of osu!stable that plays depend on.
const STABLE_OK_SHARE: [f64; 3] = [88.0 / 30.0, OK_SHARE, OK_SHARE];
const STABLE_SWELL_LOSS: [f64; 3] = [0.0012, 0.0045, 0.0084];
const LAZER_SWELL_SHARE: f64 = 0.65;

/// How health, which runs from 0 to 1, changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gauge {
    /// The health at the start.
    pub start: f64,
    /// The least health at the end that passes.
    pub pass: f64,
    /// The change for a Great.
    pub great: f64,
    /// The change for an Ok.
    pub ok: f64,
    /// The change for a Miss.
    pub miss: f64,
    /// The change for a swell that runs out of time.
    pub failed_swell: f64,
}

impl Gauge {
    pub(super) fn new(rules: Rules, difficulty: Difficulty, notes: u32) -> Self {
        let range = |range| difficulty_range(difficulty.hp, range);
        let start = if notes == 0 { 1.0 } else { 0.0 };
        let notes = f64::from(notes.max(1));
        let great = 1.0 / (notes * range(FILLING_SHARE));
        let miss = -range(MISS_LOSS);
        let (ok_share, failed_swell) = match rules {
            Rules::Stable => (range(STABLE_OK_SHARE), -range(STABLE_SWELL_LOSS)),
            Rules::Lazer => (OK_SHARE, miss * LAZER_SWELL_SHARE),
            Rules::Arcade => return Self::arcade(difficulty, notes, start),
        };
        Self {
            start,
            pass: 0.5,
            great,
            ok: great * ok_share,
            miss,
            failed_swell,
        }
    }

    fn arcade(Difficulty { course, level, .. }: Difficulty, notes: f64, start: f64) -> Self {
        let stars = level as u32;
        // The bars that all Goods would fill, an OK's share of a Good, and the mark to reach.
        let (bars, ok_share, pass) = match (course, stars) {
            (Course::Easy, _) => (1.575, 0.75, 0.6),
            (Course::Normal, _) => (1.4286, 0.75, 0.7),
            (Course::Hard, _) => (1.5, 0.75, 0.7),
            (Course::Oni | Course::Ura, ..=8) => (1.4286, 0.5, 0.8),
            (Course::Oni | Course::Ura, _) => (1.3, 0.5, 0.8),
        };
        let goods_lost = match (course, stars) {
            (Course::Easy, _) | (Course::Normal, ..=3) => 0.5,
            (Course::Normal, 4) | (Course::Hard, ..=2) => 0.75,
            (Course::Normal, _) | (Course::Hard, 3) => 1.0,
            (Course::Hard, 4) => 1.15,
            (Course::Hard, _) => 1.25,
            (Course::Oni | Course::Ura, ..=7) => 1.6,
            (Course::Oni | Course::Ura, _) => 2.0,
        };
        let great = bars / notes;
        Self {
            start,
            pass,
            great,
            ok: great * ok_share,
            miss: -great * goods_lost,
            failed_swell: 0.0,
        }
    }

    pub(super) fn change(&self, judgement: Judgement) -> f64 {
        match judgement {
            Judgement::Great => self.great,
            Judgement::Ok => self.ok,
            Judgement::Miss => self.miss,
        }
    }
}
