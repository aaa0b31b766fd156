//! Who won a round, and a match.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use crate::club::protocol::{Goal, Lane, LaneStatus, MemberId, Placing, Round, RoundResult};
use crate::taiko::rules::Summary;

/// The round's lanes with their `summaries`, the best first.
pub fn placings(goal: Goal, round: &Round, summaries: Vec<Summary>) -> Vec<Placing> {
    let most_notes = summaries.iter().map(notes).max().unwrap_or(0);
    let compare = |a: &Placing, b: &Placing| -> Ordering {
        let merit = |placing: &Placing| merit(goal, &placing.summary, most_notes);
        (a.has_left.cmp(&b.has_left))
            .then(merit(b).total_cmp(&merit(a)))
            .then(b.summary.score.cmp(&a.summary.score))
    };
    let unplaced = |(lane, summary): (&Lane, Summary)| Placing {
        player: lane.player,
        name: lane.name.clone(),
        difficulty: round.pick.difficulties[usize::from(lane.difficulty)]
            .name
            .clone(),
        place: 0,
        has_left: lane.status == LaneStatus::Left,
        summary,
    };
    let mut placings: Vec<_> = round.lanes.iter().zip(summaries).map(unplaced).collect();
    placings.sort_by(compare);
    for index in 0..placings.len() {
        let is_better = |other: &&Placing| compare(other, &placings[index]).is_lt();
        placings[index].place = placings.iter().filter(is_better).count() as u8 + 1;
    }
    placings
}

fn notes(play: &Summary) -> u32 {
    play.great + play.ok + play.miss
}

/// More is better. The notes that a failed play never reached count as misses, so that failing
/// early wins nothing.
fn merit(goal: Goal, play: &Summary, most_notes: u32) -> f64 {
    let due = if play.passed { notes(play) } else { most_notes };
    match goal {
        Goal::Score => play.score as f64,
        Goal::Accuracy if due == notes(play) => play.accuracy,
        Goal::Accuracy => play.accuracy * f64::from(notes(play)) / f64::from(due),
        Goal::Misses => -f64::from(due - play.great - play.ok),
    }
}

/// The name and the number of wins of everyone who has won a round.
pub fn wins(results: &[RoundResult]) -> BTreeMap<MemberId, (&str, u8)> {
    let mut wins = BTreeMap::new();
    let placings = results.iter().flat_map(|result| &result.placings);
    for winner in placings.filter(|placing| placing.place == 1 && !placing.has_left) {
        wins.entry(winner.player).or_insert((&*winner.name, 0)).1 += 1;
    }
    wins
}

/// The names of those with the most wins, if the match is over.
pub fn winners(results: &[RoundResult], best_of: u8) -> Option<Vec<String>> {
    let wins = wins(results);
    let most = wins.values().map(|&(_, count)| count).max().unwrap_or(0);
    let leaders = wins.values().filter(|&&(_, count)| count == most);
    let leaders: Vec<_> = leaders.map(|&(name, _)| name.to_owned()).collect();
    let is_decided = most > best_of / 2 && leaders.len() == 1;
    (is_decided || results.len() >= best_of.into()).then_some(leaders)
}
