//! Misses that began earlier: one press too few or too many gives every later press to the wrong
//! note, for as long as the notes are closer than the hit window.

use serde::Serialize;

use super::intent::Playing;
use crate::engine::time::SongTime;

/// What began a slip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum SlipKind {
    /// A note got no press, and took the one meant for the next.
    DroppedPress,
    /// A note took a press too many, and left its own to the next.
    ExtraPress,
    /// A press was so far off, or of such a colour, that it went to another note.
    StrayPress,
}

/// Where the presses and the notes got out of step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slip {
    /// How.
    pub kind: SlipKind,
    /// The index of the first note whose press went astray, or that took another's.
    pub note: usize,
    /// That note's time, or the extra press's.
    pub time: SongTime,
}

impl Slip {
    /// For each note, the slip that it is part of. `meant` has the press that was meant for each.
    pub(super) fn of_each(playing: &Playing, meant: &[Option<usize>]) -> Vec<Option<Self>> {
        let [takers, owners] =
            [playing.taken, meant].map(|pairs| playing.note_of_each_press(pairs));
        let mut slips = Vec::<Option<Self>>::with_capacity(meant.len());
        for (note, (&own, &taken)) in meant.iter().zip(playing.taken).enumerate() {
            let taker = own.and_then(|press| takers[press]);
            let owner = taken.and_then(|press| owners[press]);
            let earlier = [taker, owner].into_iter().flatten().find(|&one| one < note);
            let time = playing.notes[note].time;
            let begins = |kind, time| Some(Self { kind, note, time });
            slips.push(match (earlier, own, taken) {
                (Some(earlier), ..) => slips[earlier],
                _ if own == taken || taker.or(taken).is_none() => None,
                (None, None, _) => begins(SlipKind::DroppedPress, time),
                (None, _, Some(press)) if owner.is_none() => {
                    begins(SlipKind::ExtraPress, playing.presses[press].time)
                }
                _ => begins(SlipKind::StrayPress, time),
            });
        }
        slips
    }
}
