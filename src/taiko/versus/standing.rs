//! How a play stands against others at one moment.

use serde::{Deserialize, Serialize};

use crate::engine::time::SongTime;
use crate::taiko::chart::Kind;
use crate::taiko::play::Play;
use crate::taiko::rules::{Event, EventKind, Judgement, Outcome, Prepared, Tally};

/// Running plays are compared this far back, where each has hit or missed the same notes.
const SETTLED_MS: f64 = 200.0;

/// What decides who is ahead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Criterion {
    /// The most points.
    Score,
    /// The highest accuracy.
    Accuracy,
    /// The fewest Misses.
    Misses,
}

impl Criterion {
    /// Every one.
    pub const ALL: [Self; 3] = [Self::Score, Self::Accuracy, Self::Misses];

    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        ["score", "accuracy", "misses"][self as usize]
    }

    /// Score if all play one chart under one rule set. Otherwise points are on different scales,
    /// so it is accuracy.
    pub fn fair_for<'a>(plays: impl IntoIterator<Item = &'a Prepared>) -> Self {
        let mut scales = (plays.into_iter()).map(|play| (&play.chart().info.md5, play.rules()));
        let first = scales.next();
        match scales.all(|scale| Some(scale) == first) {
            true => Self::Score,
            false => Self::Accuracy,
        }
    }

    /// More is better.
    pub(super) fn merit(self, score: u64, tally: &Tally) -> f64 {
        match self {
            Self::Score => score as f64,
            Self::Accuracy => tally.accuracy(),
            Self::Misses => -f64::from(tally.miss),
        }
    }

    /// The merit of `play` without what it has judged of the chart after `time`.
    fn merit_at(self, play: &Play, time: SongTime) -> f64 {
        let (events, mut tally) = (play.events(), *play.tally());
        let last = (events.iter()).rposition(|event| counts_from(play, event) <= time);
        let later = &events[last.map_or(0, |last| last + 1)..];
        for event in later {
            if let Some(count) = count_of(&mut tally, event) {
                *count = count.saturating_sub(1);
            }
        }
        if self != Self::Score {
            tally.miss += forfeited(play).take_while(|note| *note <= time).count() as u32;
        }
        let score = match later.is_empty() {
            true => play.score(),
            false => last.map_or(0, |last| events[last].score),
        };
        self.merit(score, &tally)
    }
}

/// A note counts from its own time, so that hitting it earlier than a rival is no lead.
pub(super) fn counts_from(play: &Play, event: &Event) -> SongTime {
    match event.kind {
        EventKind::Note(_) | EventKind::SecondKey(_) => {
            play.prepared().objects()[event.object as usize].time
        }
        _ => event.time,
    }
}

/// The times of the notes that a failed play never came to. They count as Misses, or failing
/// early would win by accuracy or by Misses.
pub(super) fn forfeited(play: &Play) -> impl Iterator<Item = SongTime> {
    let objects = (play.tally().failed).map_or(&[][..], |_| play.prepared().objects());
    let unplayed = objects.iter().enumerate().filter(|(index, object)| {
        matches!(object.kind, Kind::Note(_))
            && play.is_on_route(object.part)
            && play.outcome(*index) == Outcome::Pending
    });
    unplayed.map(|(_, object)| object.time)
}

/// The count that `event` adds to, if it judges a note.
pub(super) fn count_of<'a>(tally: &'a mut Tally, event: &Event) -> Option<&'a mut u32> {
    match event.kind {
        EventKind::Note(Judgement::Great) => Some(&mut tally.great),
        EventKind::Note(Judgement::Ok) => Some(&mut tally.ok),
        EventKind::Note(Judgement::Miss) => Some(&mut tally.miss),
        _ => None,
    }
}

/// One play's place among several.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    /// From 1. Equal plays share a place.
    pub place: usize,
    /// How far it is ahead of the best of the others, in points, accuracy from 0 to 1, or Misses.
    /// It is negative if it is behind.
    pub gap: f64,
}

impl Standing {
    /// Of `play` against `others`. Each pair is compared as far as both have been judged, so a play
    /// whose presses arrive late is not behind for that. It allocates nothing.
    pub fn of<'a>(
        play: &Play,
        others: impl IntoIterator<Item = &'a Play>,
        criterion: Criterion,
    ) -> Self {
        let (mut place, mut least) = (1, None::<f64>);
        for other in others {
            let time = play.now().min(other.now()) - SETTLED_MS;
            let gap = criterion.merit_at(play, time) - criterion.merit_at(other, time);
            place += usize::from(gap < 0.0);
            least = Some(least.map_or(gap, |least| least.min(gap)));
        }
        Self {
            place,
            gap: least.unwrap_or(0.0),
        }
    }
}
