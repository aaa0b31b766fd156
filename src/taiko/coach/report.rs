//! What the coach has to say.

use std::sync::Arc;

use serde::Serialize;

use super::digest::Digest;
use super::feature::Feature;
use super::hardware::Defect;
use super::passages::{self, Passage};
use super::pattern::Pattern;
use crate::taiko::input::Hands;

/// With fewer plays than this, no weakness is looked for.
pub const MIN_PLAYS: usize = 10;
/// Of each of the worst weaknesses, a mix takes this many passages.
const PASSAGES_IN_MIX: [usize; 3] = [6, 3, 2];

/// How the latest third of the plays compares with those before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Trend {
    /// It is missed less.
    Improving,
    /// Chance explains the difference.
    Steady,
    /// It is missed more.
    Worsening,
}

impl Trend {
    /// It in a word.
    pub const fn name(self) -> &'static str {
        ["improving", "steady", "worsening"][self as usize]
    }
}

/// A weakness, with its figures from all the plays. In the rates, recent plays weigh more.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// The notes that it is about.
    pub feature: Feature,
    /// How many were met.
    pub notes: u64,
    /// The share of them that are missed.
    pub miss_rate: f32,
    /// The same for all other notes.
    pub usual_miss_rate: f32,
    /// The median gap before the missed ones, in real time.
    pub gap_ms: u16,
    /// The colours that most often end on a missed one.
    pub example: Pattern,
    /// Which way it is going.
    pub trend: Trend,
    /// The miss rate in equal parts of the plays that met it, oldest first.
    pub history: Vec<f32>,
}

impl Finding {
    /// It in plain words.
    pub fn sentence(&self) -> String {
        let name = self.feature.name();
        match self.feature {
            Feature::LateInSong(_) | Feature::LongSong(_) => format!("You tire, and miss {name}."),
            _ => format!("You miss {name}."),
        }
    }
}

/// All that a player's plays show.
#[derive(Clone, Debug)]
pub struct Report {
    /// How many there are.
    pub plays: usize,
    /// Their notes.
    pub notes: u64,
    /// Their misses, for each [`Cause`](super::Cause).
    pub causes: [u64; 4],
    /// The one that costs the most misses comes first.
    pub weaknesses: Vec<Finding>,
    /// What to check on the keyboard or drum.
    pub hardware: Vec<Defect>,
    /// The latest play of each recent sheet.
    pub(super) recent: Vec<Arc<Digest>>,
    pub(super) hands: Hands,
}

impl Report {
    /// How many more plays it takes before weaknesses are looked for.
    pub fn plays_needed(&self) -> usize {
        MIN_PLAYS.saturating_sub(self.plays)
    }

    /// Where to drill `feature` in the songs played lately, the richest passage first.
    pub fn passages(&self, feature: Feature) -> Vec<Passage> {
        passages::richest(&self.recent, feature, self.hands)
    }

    /// Passages for the worst weaknesses in turn, with most for the first. None comes twice.
    /// With no weakness, they are the passages with the most misses.
    pub fn mixed_passages(&self) -> Vec<(Feature, Passage)> {
        let mut ranked = Vec::<(usize, (Feature, Passage))>::new();
        let worst = self.weaknesses.iter().map(|finding| finding.feature);
        let any = self.weaknesses.is_empty().then_some(Feature::Any);
        for (feature, count) in worst.chain(any).zip(PASSAGES_IN_MIX) {
            let mut passages = self.passages(feature);
            passages.retain(|new| !ranked.iter().any(|(_, (_, old))| old.is_at(new)));
            let chosen = passages.into_iter().take(count);
            ranked.extend(chosen.map(|passage| (feature, passage)).enumerate());
        }
        ranked.sort_by_key(|(rank, _)| *rank);
        ranked.into_iter().map(|(_, passage)| passage).collect()
    }
}
