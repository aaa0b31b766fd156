//! How finished plays compare, and where the lead changed.

use std::ops::Range;

use super::standing::{Criterion, Standing, count_of, counts_from, forfeited};
use crate::engine::time::SongTime;
use crate::taiko::play::Play;
use crate::taiko::rules::Tally;

/// A lead that is lost again sooner, as within a drum roll, is left out.
const SHORTEST_LEAD_MS: f64 = 1000.0;

/// The moment at which a play went ahead of all others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lead {
    /// The time of the note that did it.
    pub from: SongTime,
    /// The play's index.
    pub lane: usize,
}

/// Several finished plays of one song.
#[derive(Clone, Debug)]
pub struct Comparison {
    /// What they are compared by.
    pub criterion: Criterion,
    /// The final standing of each play.
    pub standings: Vec<Standing>,
    /// In time order. Each lasts until the next.
    pub leads: Vec<Lead>,
    /// From the first object of any play to the last.
    pub span: Range<SongTime>,
    /// Each play's merit after each of its events.
    histories: Vec<Vec<(SongTime, f64)>>,
}

impl Comparison {
    /// Compares `plays`, each of which has had [`Play::finish`] called.
    pub fn of(plays: &[Play], criterion: Criterion) -> Self {
        let standing = |lane: usize| {
            let others = plays[..lane].iter().chain(&plays[lane + 1..]);
            Standing::of(&plays[lane], others, criterion)
        };
        let starts = plays.iter().map(|play| play.prepared().start());
        let ends = plays.iter().map(|play| play.prepared().end());
        let mut comparison = Self {
            criterion,
            standings: (0..plays.len()).map(standing).collect(),
            leads: Vec::new(),
            span: starts.reduce(SongTime::min).unwrap_or_default()
                ..ends.reduce(SongTime::max).unwrap_or_default(),
            histories: plays.iter().map(|play| history(play, criterion)).collect(),
        };
        comparison.leads = comparison.find_leads();
        comparison
    }

    /// The plays' indices, the winner first.
    pub fn order(&self) -> Vec<usize> {
        let mut lanes = Vec::from_iter(0..self.standings.len());
        lanes.sort_by_key(|&lane| self.standings[lane].place);
        lanes
    }

    /// Each play's points, accuracy or negated Misses at `time`.
    pub fn merits_at(&self, time: SongTime) -> impl Iterator<Item = f64> + Clone {
        self.histories.iter().map(move |history| {
            let after = history.partition_point(|(from, _)| *from <= time);
            history[after.saturating_sub(1)].1
        })
    }

    fn leader_at(&self, time: SongTime) -> Option<usize> {
        let merits = self.merits_at(time);
        let best = merits.clone().reduce(f64::max)?;
        let mut leaders = merits.enumerate().filter(|(_, merit)| *merit == best);
        let (lane, _) = leaders.next()?;
        leaders.next().is_none().then_some(lane)
    }

    fn find_leads(&self) -> Vec<Lead> {
        let points = self.histories.iter().flat_map(|history| &history[1..]);
        let mut times = Vec::from_iter(points.map(|(time, _)| *time));
        times.sort_by(SongTime::total_cmp);
        times.dedup();
        let lead_at = |from| self.leader_at(from).map(|lane| Lead { from, lane });
        let mut all = Vec::from_iter(times.into_iter().filter_map(lead_at));
        all.dedup_by_key(|lead| lead.lane);
        let lasting = (all.windows(2))
            .filter(|pair| pair[1].from - pair[0].from >= SHORTEST_LEAD_MS)
            .map(|pair| pair[0]);
        let mut leads = Vec::from_iter(lasting.chain(all.last().copied()));
        leads.dedup_by_key(|lead| lead.lane);
        leads
    }
}

/// It starts with the merit before any event.
fn history(play: &Play, criterion: Criterion) -> Vec<(SongTime, f64)> {
    let (mut tally, mut time) = (Tally::default(), SongTime::MIN);
    let mut history = vec![(time, criterion.merit(0, &tally))];
    for event in play.events() {
        if let Some(count) = count_of(&mut tally, event) {
            *count += 1;
        }
        time = time.max(counts_from(play, event));
        history.push((time, criterion.merit(event.score, &tally)));
    }
    if !play.events().is_empty() {
        history.push((time, criterion.merit(play.score(), play.tally())));
    }
    for note in forfeited(play) {
        tally.miss += 1;
        history.push((time.max(note), criterion.merit(play.score(), &tally)));
    }
    history
}
