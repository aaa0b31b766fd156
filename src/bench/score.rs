//! One number for a whole benchmark.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::figures::SceneReport;
use super::scenes::Kind;

/// Raise it with any change to the formula, or to what a scored scene draws.
const VERSION: u32 = 1;
const POINTS_FOR_ONE_FPS: f64 = 10.0;
pub const SCORED: [Kind; 6] = [
    Kind::Taiko,
    Kind::Storyboard,
    Kind::Maze,
    Kind::Text,
    Kind::plain(100_000),
    Kind::mixed(100_000),
];

/// Twice the frame rate in every scene is twice the score.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    /// The score.
    pub points: u64,
    /// Only scores of one version can be compared.
    pub version: u32,
    /// How it was worked out, in words.
    pub formula: String,
}

impl Score {
    /// `None` unless each scored scene has an average frame rate.
    pub(super) fn of(scenes: &[SceneReport]) -> Option<Self> {
        let names = SCORED.map(|kind| kind.to_string());
        let log_of_rate = |name: &String| {
            let scene = scenes.iter().find(|scene| scene.name == *name)?;
            Some(scene.average_fps?.ln())
        };
        let sum = names.iter().map(log_of_rate).sum::<Option<f64>>()?;
        Some(Self {
            points: (POINTS_FOR_ONE_FPS * (sum / names.len() as f64).exp()).round() as u64,
            version: VERSION,
            formula: format!(
                "{POINTS_FOR_ONE_FPS} × the geometric mean of the average fps in {}",
                names.join(", ")
            ),
        })
    }

    /// How many times `old` it is, if they are of one version.
    pub fn ratio_to(&self, old: &Self) -> Option<f64> {
        (self.version == old.version && old.points > 0)
            .then(|| self.points as f64 / old.points as f64)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        indicatif::HumanCount(self.points).fmt(f)
    }
}
