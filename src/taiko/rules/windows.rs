//! How close a press must be.

use super::{Difficulty, Judgement, Rules, difficulty_range};
use crate::taiko::chart::Course;

const GREAT_MS: [f64; 3] = [50.0, 35.0, 20.0];
const OK_MS: [f64; 3] = [120.0, 80.0, 50.0];
const MISS_MS: [f64; 3] = [135.0, 95.0, 70.0];
const ARCADE_FRAME_MS: f64 = 1001.0 / 60.0;
const ARCADE_EASY_FRAMES: [f64; 3] = [2.5, 6.5, 7.5];
const ARCADE_HARD_FRAMES: [f64; 3] = [1.5, 4.5, 6.5];

/// The largest error, in milliseconds of song time, that earns each result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Windows {
    /// For a Great.
    pub great: f64,
    /// For an Ok.
    pub ok: f64,
    /// For an early press to use up the note.
    pub miss: f64,
    /// How long a note that nobody hit goes on taking presses.
    pub late: f64,
    /// From a big note's first key to its second.
    pub second_key: f64,
}

impl Windows {
    pub(super) fn new(rules: Rules, difficulty: Difficulty) -> Self {
        let [great, ok, miss] =
            [GREAT_MS, OK_MS, MISS_MS].map(|range| difficulty_range(difficulty.od, range).floor());
        let (great, ok) = (great - 0.5, ok - 0.5);
        match rules {
            Rules::Stable => Self {
                great,
                ok,
                miss,
                late: miss,
                second_key: 29.5,
            },
            Rules::Lazer => Self {
                great,
                ok,
                miss: miss - 0.5,
                late: ok,
                second_key: 30.0,
            },
            Rules::Arcade => {
                let is_easy = difficulty.course <= Course::Normal;
                let frames = if is_easy {
                    ARCADE_EASY_FRAMES
                } else {
                    ARCADE_HARD_FRAMES
                };
                let [great, ok, miss] = frames.map(|frames| frames * ARCADE_FRAME_MS);
                Self {
                    great,
                    ok,
                    miss,
                    late: miss,
                    second_key: 2.0 * ARCADE_FRAME_MS,
                }
            }
        }
    }

    /// What a press of the right colour earns, if the note takes it.
    pub fn judge(&self, error_ms: f64) -> Judgement {
        if error_ms.abs() <= self.great {
            Judgement::Great
        } else if error_ms.abs() <= self.ok {
            Judgement::Ok
        } else {
            Judgement::Miss
        }
    }
}
