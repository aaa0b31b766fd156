//! A match in words.

use crate::app::ui;
use crate::club::protocol::{Goal, Placing, Role, RoomState, RoundResult};
use crate::taiko::versus::Criterion;

pub const GOALS: [Goal; 3] = [Goal::Score, Goal::Accuracy, Goal::Misses];

pub fn criterion(goal: Goal) -> Criterion {
    match goal {
        Goal::Score => Criterion::Score,
        Goal::Accuracy => Criterion::Accuracy,
        Goal::Misses => Criterion::Misses,
    }
}

/// The figure that decides.
pub fn figure(goal: Goal, placing: &Placing) -> String {
    match (goal, placing.summary.miss) {
        _ if placing.has_left => "left".into(),
        (Goal::Score, _) => ui::grouped(placing.summary.score),
        (Goal::Accuracy, _) => placing.summary.accuracy_text(),
        (Goal::Misses, 1) => "1 miss".into(),
        (Goal::Misses, misses) => format!("{misses} misses"),
    }
}

/// Such as "1. Ann 12,300  ·  2. Bea 9,000".
pub fn placings(goal: Goal, result: &RoundResult) -> String {
    let line = |one: &Placing| format!("{}. {} {}", one.place, one.name, figure(goal, one));
    let lines = Vec::from_iter(result.placings.iter().map(line));
    ui::dotted(&Vec::from_iter(lines.iter().map(String::as_str)))
}

fn victory(names: &[String], what: &str) -> String {
    match names {
        [] => format!("Nobody wins the {what}"),
        [name] => format!("{name} wins the {what}"),
        names => format!("{} share the {what}", names.join(" and ")),
    }
}

/// Who has won the match, if it is over.
pub fn match_victory(state: &RoomState) -> Option<String> {
    Some(victory(state.winners.as_ref()?, "match"))
}

pub fn round_victory(result: &RoundResult) -> String {
    let best = (result.placings.iter()).filter(|one| one.place == 1 && !one.has_left);
    victory(&Vec::from_iter(best.map(|one| one.name.clone())), "round")
}

/// Such as "Best of 3  ·  Ann 1  ·  Bea 0". A match of one round has none.
pub fn standing(state: &RoomState) -> String {
    if state.settings.best_of == 1 {
        return String::new();
    }
    let start = format!("Best of {}", state.settings.best_of);
    (state.all(Role::Player)).fold(start, |line, person| {
        ui::dotted(&[&line, &format!("{} {}", person.name, person.wins)])
    })
}
