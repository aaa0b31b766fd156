//! The stretches of the player's songs that are richest in a weakness.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use super::digest::Digest;
use super::feature::Feature;
use crate::engine::time::SongTime;
use crate::taiko::chart::Span;
use crate::taiko::input::Hands;

/// Songs are cut at fixed times, so that a passage and its ladder are the same on every evening.
const PASSAGE_MS: f64 = 6000.0;
/// A note that was missed makes a passage as rich as this many that were hit.
const WEIGHT_OF_MISS: usize = 4;
const MOST_PASSAGES: usize = 8;
const MOST_IN_ONE_MAP: usize = 2;

/// A few seconds of a chart.
#[derive(Clone, Debug, PartialEq)]
pub struct Passage {
    /// The chart's MD5.
    pub md5: String,
    /// Which seconds.
    pub span: Span,
    /// The rate at which it was played.
    pub rate: f64,
}

impl Passage {
    /// The one that holds `time`.
    pub fn around(md5: &str, time: SongTime, rate: f64) -> Self {
        let start = start_for(time);
        Self {
            md5: md5.into(),
            span: Span {
                start,
                end: start + PASSAGE_MS,
            },
            rate,
        }
    }

    /// Whether it is the same seconds of the same chart as `other`, at whatever rate.
    pub fn is_at(&self, other: &Self) -> bool {
        self.md5 == other.md5 && self.span == other.span
    }
}

fn start_for(time: SongTime) -> SongTime {
    SongTime::from_ms((time.ms() / PASSAGE_MS).floor() * PASSAGE_MS)
}

/// The richest first.
pub(super) fn richest(plays: &[Arc<Digest>], feature: Feature, hands: Hands) -> Vec<Passage> {
    let mut all = Vec::new();
    for play in plays {
        let notes: Vec<_> = (play.strokes(hands))
            .filter(|&(_, stroke, is_missed)| {
                feature.is_in(&stroke) && (is_missed || feature != Feature::Any)
            })
            .map(|(_, stroke, is_missed)| (start_for(stroke.place.time()), is_missed))
            .collect();
        for passage in notes.chunk_by(|a, b| a.0 == b.0) {
            let weights = (passage.iter()).map(|note| if note.1 { WEIGHT_OF_MISS } else { 1 });
            all.push((weights.sum::<usize>(), &play.sheet, passage[0].0));
        }
    }
    all.sort_by_key(|(richness, ..)| Reverse(*richness));
    let mut taken = HashMap::<&str, Vec<SongTime>>::new();
    let mut passages = Vec::new();
    for (_, sheet, start) in all {
        let of_map = taken.entry(sheet.md5()).or_default();
        if passages.len() < MOST_PASSAGES
            && of_map.len() < MOST_IN_ONE_MAP
            && !of_map.contains(&start)
        {
            of_map.push(start);
            passages.push(Passage::around(sheet.md5(), start, sheet.rate()));
        }
    }
    passages
}
