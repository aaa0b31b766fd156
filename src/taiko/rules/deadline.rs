//! What the judge does when a moment passes, apart from missing notes.

use super::{Mod, Prepared, Rules};
use crate::engine::time::SongTime;
use crate::taiko::chart::{Kind, Mark, Part};

/// osu!lazer drops a roll this long after its end, even if a tick is still open.
const LAZER_ROLL_LINGER_MS: f64 = 100.0;

/// Takes effect before any press that is later than `time`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Deadline {
    pub time: SongTime,
    pub action: Action,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Action {
    /// Chooses the next branch's route.
    Decide,
    Mark(Mark),
    /// The roll or swell with this index starts taking presses.
    Open(u32),
    Close(u32),
    /// Whether Single Tap lets any key through from here on.
    FreeTap(bool),
}

/// Presses come on whole milliseconds, so this takes effect for one at `time` and for none before.
fn just_before(time: SongTime) -> SongTime {
    SongTime::from_ms(time.ms().ceil() - 0.5)
}

/// In time order; at one time, in the order of [`Action`].
pub(super) fn list(prepared: &Prepared) -> Vec<Deadline> {
    let chart = prepared.chart();
    let decided = |part: Option<Part>| {
        part.map_or(SongTime::MIN, |part| {
            chart.branches[usize::from(part.branch)].decided
        })
    };
    let mut list = Vec::new();
    let mut add = |time, action| list.push(Deadline { time, action });
    for branch in &chart.branches {
        add(just_before(branch.decided), Action::Decide);
    }
    for &mark in &chart.marks {
        add(
            just_before(mark.time.max(decided(mark.part))),
            Action::Mark(mark),
        );
    }
    for (index, object) in prepared.objects().iter().enumerate() {
        let (open, close) = match (object.kind, prepared.ticks_of(index)) {
            (Kind::Note(_), _) => continue,
            (_, ticks) if ticks.is_empty() => (object.time, object.end),
            (_, ticks) => {
                let (first, last) = (
                    prepared.ticks()[ticks.start],
                    prepared.ticks()[ticks.end - 1],
                );
                let linger_ms = if prepared.rules() == Rules::Lazer {
                    LAZER_ROLL_LINGER_MS
                } else {
                    f64::INFINITY
                };
                (
                    first.time - first.window_ms,
                    (last.time + last.window_ms).min(object.end + linger_ms),
                )
            }
        };

        let open = just_before(open.max(decided(object.part)));
        add(open, Action::Open(index as u32));
        add(close.max(open), Action::Close(index as u32));
    }
    if prepared.mods().has(Mod::SingleTap) {
        let rests = chart.breaks.iter().map(|span| (span.start, span.end));
        for (start, end) in std::iter::once((SongTime::MIN, SongTime::MIN)).chain(rests) {
            let objects = prepared.objects();
            let next = objects.get(objects.partition_point(|object| object.time < end));
            let resumes = next.map_or(end, |next| next.time - prepared.windows().ok);
            add(just_before(start), Action::FreeTap(true));
            add(just_before(resumes.max(start)), Action::FreeTap(false));
        }
    }
    list.sort_by(|a, b| a.time.total_cmp(&b.time));
    list
}
