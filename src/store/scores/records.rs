//! What the score book holds, in memory.

use std::collections::{HashMap, HashSet};

use super::{Change, Score};
use crate::taiko::rules::Rules;

/// All scores, offsets and favourites.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Records {
    scores: HashMap<String, Vec<Score>>,
    offsets: HashMap<String, f64>,
    favourites: HashSet<String>,
}

impl Records {
    /// The plays of the chart with this MD5: passes before fails, then the highest score first.
    pub fn scores(&self, md5: &str) -> &[Score] {
        self.scores.get(md5).map_or(&[], Vec::as_slice)
    }

    /// The best pass of that chart under `rules`.
    pub fn best(&self, md5: &str, rules: Rules) -> Option<&Score> {
        (self.scores(md5).iter()).find(|score| score.summary.passed && score.summary.rules == rules)
    }

    /// The latest play of that chart.
    pub fn latest(&self, md5: &str) -> Option<&Score> {
        self.scores(md5).iter().max_by_key(|score| score.played_at)
    }

    /// Every play of every chart, in no order.
    pub fn all(&self) -> impl Iterator<Item = &Score> {
        self.scores.values().flatten()
    }

    /// What is added to judged time on that chart, in milliseconds.
    pub fn offset_ms(&self, md5: &str) -> f64 {
        self.offsets.get(md5).copied().unwrap_or(0.0)
    }

    /// Whether the song with this [key](crate::store::library::SongSet::key) is a favourite.
    pub fn is_favourite(&self, song: &str) -> bool {
        self.favourites.contains(song)
    }

    /// Applying a change twice is the same as applying it once.
    pub(super) fn apply(&mut self, change: Change) {
        match change {
            Change::Score(score, _) => {
                let scores = self.scores.entry(score.md5.clone()).or_default();
                scores.retain(|other| other.replay != score.replay);
                let rank =
                    |score: &Score| (score.summary.passed, score.summary.score, -score.played_at);
                scores.insert(
                    scores.partition_point(|other| rank(other) >= rank(&score)),
                    *score,
                );
            }
            Change::Offset(md5, ms) => drop(self.offsets.insert(md5, ms)),
            Change::Favourite(song, true) => drop(self.favourites.insert(song)),
            Change::Favourite(song, false) => drop(self.favourites.remove(&song)),
        }
    }
}
