//! Why each note of a play was missed.

use serde::Serialize;

use super::intent::{Playing, offset_ms};
use super::notes::{Note, Press};
use super::pattern::Pattern;
use super::slip::{Slip, SlipKind};
use crate::engine::time::SongTime;
use crate::taiko::play::Play;
use crate::taiko::rules::{EventKind, Judgement, Mod, Windows};

/// The pattern of a miss has at most this many notes.
const PATTERN_NOTES: usize = 5;

/// What was wrong with the press for a missed note.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// There was none.
    NoPress,
    /// It had the other colour, or both.
    WrongColour,
    /// It came too soon.
    Early,
    /// It came too late.
    Late,
}

impl Cause {
    /// In the order of `cause as usize`.
    pub const ALL: [Self; 4] = [Self::NoPress, Self::WrongColour, Self::Early, Self::Late];

    /// Its name, to begin a line with.
    pub const fn name(self) -> &'static str {
        ["No press", "Wrong colour", "Early", "Late"][self as usize]
    }
}

/// A missed note.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Miss {
    /// An index into [`Review::notes`].
    pub note: usize,
    /// The note's time.
    pub time: SongTime,
    /// Why it was missed.
    pub cause: Cause,
    /// The press that the cause is about.
    pub press: Option<Press>,
    /// The mistake that shifted the presses, if there was one.
    pub slip: Option<Slip>,
}

impl Miss {
    /// The index of the note where it went wrong.
    pub fn first_note(&self) -> usize {
        self.slip.map_or(self.note, |slip| slip.note)
    }

    /// Its cause in a few words.
    pub fn headline(&self) -> String {
        match (self.cause, self.press) {
            (Cause::Early | Cause::Late, Some(press)) => {
                let error_ms = (press.time - self.time).abs();
                format!("{} by {error_ms:.0} ms", self.cause.name())
            }
            _ => self.cause.name().into(),
        }
    }

    /// A sentence on its slip.
    pub fn slip_text(&self) -> Option<String> {
        let slip = self.slip?;
        let place = match self.note - slip.note {
            0 => "here".into(),
            1 => "one note before".into(),
            notes => format!("{notes} notes before"),
        };
        Some(match slip.kind {
            SlipKind::DroppedPress => {
                format!(
                    "A press was dropped {place}, so each later one went to the note before its own."
                )
            }
            SlipKind::ExtraPress => {
                format!(
                    "An extra press came {place}, and took the note from the press meant for it."
                )
            }
            SlipKind::StrayPress => {
                format!("A press went astray {place}, so the notes took one another's presses.")
            }
        })
    }
}

/// The notes of a play beside its presses.
#[derive(Clone, Debug)]
pub struct Review {
    /// Those on the player's route, in order.
    pub notes: Vec<Note>,
    /// For each note, its judgement. After a fail there are none.
    pub judgements: Vec<Option<Judgement>>,
    /// For each note, the press that it took.
    pub taken: Vec<Option<Press>>,
    /// Every press, in order.
    pub presses: Vec<Press>,
    /// In order.
    pub misses: Vec<Miss>,
}

impl Review {
    /// Of `play` as it stands.
    pub fn of(play: &Play) -> Self {
        let (prepared, presses) = (play.prepared(), Press::all_in(play.log()));
        let objects = prepared.objects();
        let mut is_for_notes = vec![true; presses.len()];
        let mut results = vec![(None, None); objects.len()];
        let mut lacks_second_key: Vec<_> = objects.iter().map(|object| object.strong).collect();
        for event in play.events() {
            let time = event.time;
            let press = event.key.map(|key| Press { time, key });
            if let EventKind::Note(judgement) = event.kind {
                results[event.object as usize] = (Some(judgement), press);
            } else if let Some(index) = press.and_then(|press| index_of(press, &presses)) {
                is_for_notes[index] = false;
                lacks_second_key[event.object as usize] = false;
            }
        }
        let results = results.into_iter().zip(lacks_second_key);
        let on_route = (objects.iter().zip(results)).filter(|(one, _)| play.is_on_route(one.part));
        let of_notes = on_route.clone().filter(|(one, _)| one.colour().is_some());
        let ((judgements, taken), lacks_second_key): ((Vec<_>, Vec<_>), Vec<_>) =
            of_notes.map(|(_, result)| result).unzip();
        let notes = Note::among(play.chart(), on_route.map(|(object, _)| object));
        let for_notes: Vec<_> = (presses.iter().zip(is_for_notes))
            .filter_map(|(&press, is_for_notes)| is_for_notes.then_some(press))
            .collect();
        let indices: Vec<_> = (taken.iter().map(|&press| index_of(press?, &for_notes))).collect();
        let errors_ms = (notes.iter().zip(&taken).zip(&judgements))
            .filter(|(_, judgement)| **judgement != Some(Judgement::Miss))
            .filter_map(|((note, &press), _)| Some(press?.time - note.time));
        let playing = Playing {
            notes: &notes,
            presses: &for_notes,
            taken: &indices,
            lacks_second_key: &lacks_second_key,
            offset_ms: offset_ms(errors_ms.collect()),
            miss_window_ms: prepared.windows().miss,
            ignores_colour: prepared.mods().has(Mod::Relax),
        };
        Self {
            misses: misses_of(&playing, &judgements, prepared.windows()),
            notes,
            judgements,
            taken,
            presses,
        }
    }

    /// The evenly spaced notes that lead up to where `miss` went wrong.
    pub fn pattern_of(&self, miss: &Miss) -> Pattern {
        let notes = &self.notes[..=miss.first_note()];
        let last = &notes[notes.len() - 1];
        let gaps = notes.iter().rev().take(PATTERN_NOTES - 1);
        let even_gaps = gaps.take_while(|note| note.is_spaced_like(last)).count();
        Pattern::of(
            notes[notes.len() - 1 - even_gaps..]
                .iter()
                .map(|note| note.colour),
        )
    }
}

/// A note's own press is the cause if it was faulty. If it was good, the cause is the press that
/// the note took in its place.
fn misses_of(playing: &Playing, judgements: &[Option<Judgement>], windows: &Windows) -> Vec<Miss> {
    if !judgements.contains(&Some(Judgement::Miss)) {
        return Vec::new();
    }
    let meant = playing.meant();
    let slips = Slip::of_each(playing, &meant);
    let explain = |note: usize| {
        let time = playing.notes[note].time;
        let fault_of = |press: Option<usize>| {
            let Some(press) = press else {
                return Some(Cause::NoPress);
            };
            let error_ms = playing.presses[press].time - time;
            match windows.judge(error_ms) {
                _ if !playing.has_colour(note, press) => Some(Cause::WrongColour),
                Judgement::Miss if error_ms < 0.0 => Some(Cause::Early),
                Judgement::Miss => Some(Cause::Late),
                _ => None,
            }
        };
        let (press, slip) = match fault_of(meant[note]) {
            None => (playing.taken[note], slips[note]),
            Some(Cause::NoPress) => (None, slips[note].filter(|slip| slip.note == note)),
            Some(_) => (meant[note], None),
        };
        Miss {
            note,
            time,
            // Only a key of the other colour at the same moment spoils a good press.
            cause: fault_of(press).unwrap_or(Cause::WrongColour),
            press: press.map(|press| playing.presses[press]),
            slip,
        }
    };
    let missed = (0..judgements.len()).filter(|&note| judgements[note] == Some(Judgement::Miss));
    missed.map(explain).collect()
}

fn index_of(press: Press, presses: &[Press]) -> Option<usize> {
    let start = presses.partition_point(|other| other.time < press.time);
    let mut at_once = (presses[start..].iter()).take_while(|other| other.time == press.time);
    Some(start + at_once.position(|&other| other == press)?)
}
