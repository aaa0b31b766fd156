//! The kinds of note that a player can be weak at.

use super::digest::Stroke;
use super::pattern::Pattern;
use super::place::step_ms;
use crate::taiko::input::Hand;

/// A pattern is tested below, between and above these gaps.
pub(super) const PACES_MS: [u16; 3] = [90, 130, 220];

pub(super) fn pace_of(gap_ms: u16) -> u8 {
    PACES_MS
        .iter()
        .map(|&limit| u8::from(gap_ms >= limit))
        .sum()
}

/// Something that a note has or lacks. Each pair of numbers is a range with both its ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Feature {
    /// Every note has it. Drills are for this when no weakness stands out.
    Any,
    /// It ends these evenly spaced notes, at one of these paces from the fastest.
    Pattern(Pattern, [u8; 2]),
    /// The gap before it is in one of these steps.
    Speed([u8; 2]),
    /// The song has one of these tempos, in tens of BPM.
    Tempo([u8; 2]),
    /// The gap before it is this part of a beat.
    Snap(u8),
    /// The gaps change from the first of these parts of a beat to the second.
    SnapChange(u8, u8),
    /// It falls to this hand.
    Hand(Hand),
    /// It is in a burst or stream that this hand began.
    StartingHand(Hand),
    /// It is at least this far into a stream.
    Stream(u8),
    /// The scroll speed has just changed.
    ScrollChange,
    /// At least this many tenths of the song are over.
    LateInSong(u8),
    /// The song has lasted at least this many half minutes.
    LongSong(u8),
}

impl Feature {
    /// The last note of `pattern`, at any speed.
    pub fn pattern(pattern: Pattern) -> Self {
        Self::Pattern(pattern, [0, PACES_MS.len() as u8])
    }

    #[inline]
    pub(super) fn is_in(self, stroke: &Stroke) -> bool {
        let place = &stroke.place;
        let within = |value: u8, [least, most]: [u8; 2]| (least..=most).contains(&value);
        match self {
            Self::Any => true,
            Self::Pattern(pattern, paces) => {
                place.pattern().ends_with(pattern) && within(pace_of(place.gap_ms), paces)
            }
            Self::Speed(steps) => within(place.gap_step, steps),
            Self::Tempo(tempos) => within(place.tempo, tempos),
            Self::Snap(snap) => place.snap == snap,
            Self::SnapChange(from, to) => (place.snap_before, place.snap) == (from, to),
            Self::Hand(hand) => stroke.hand == hand,
            Self::StartingHand(hand) => place.in_stream > 1 && stroke.first_hand == hand,
            Self::Stream(notes) => place.in_stream >= notes,
            Self::ScrollChange => place.scroll_change != 0,
            Self::LateInSong(tenths) => place.tenths >= tenths,
            Self::LongSong(half_minutes) => place.half_minutes >= half_minutes,
        }
    }

    /// A word for its kind.
    pub fn kind(self) -> &'static str {
        match self {
            Self::Any => "any",
            Self::Pattern(..) => "pattern",
            Self::Speed(_) | Self::Tempo(_) => "tempo",
            Self::Snap(_) | Self::SnapChange(..) => "rhythm",
            Self::Hand(_) => "hand",
            Self::StartingHand(_) => "starting_hand",
            Self::Stream(_) => "stream",
            Self::ScrollChange => "scroll",
            Self::LateInSong(_) | Self::LongSong(_) => "tiredness",
        }
    }

    /// Whether a player who is told of `other` would learn nothing new from this.
    pub(super) fn repeats(self, other: Self) -> bool {
        match (self, other) {
            (Self::Pattern(a, _), Self::Pattern(b, _)) => a.ends_with(b) || b.ends_with(a),
            _ => self.kind() == other.kind(),
        }
    }

    /// Names the notes that have it, to follow "You miss".
    pub fn name(self) -> String {
        let side = |hand: Hand| if hand == Hand::Left { "left" } else { "right" };
        match self {
            Self::Any => "the notes that you missed lately".into(),
            Self::Pattern(pattern, paces) => {
                let notes = match pattern.to_string().as_str() {
                    "d" => "dons".into(),
                    "k" => "kats".into(),
                    letters => format!("the last note of {letters}"),
                };
                notes + &pace_text(paces)
            }
            Self::Speed([first, last]) => {
                let (least, most) = (step_ms(first), step_ms(last + 1));
                let (snap, beat) = if least < 125.0 {
                    (4, 15_000.0)
                } else {
                    (2, 30_000.0)
                };
                let (slowest, fastest) = (beat / most, beat / least);
                format!(
                    "notes {least:.0} to {most:.0} ms apart, as in 1/{snap} at {slowest:.0} to {fastest:.0} BPM"
                )
            }
            Self::Tempo([first, last]) => {
                let (slowest, fastest) = (10 * u32::from(first), 10 * u32::from(last) + 9);
                format!("notes in songs of {slowest} to {fastest} BPM")
            }
            Self::Snap(snap) => format!("notes in a 1/{snap} rhythm"),
            Self::SnapChange(from, to) => format!("the change from 1/{from} to 1/{to}"),
            Self::Hand(hand) => format!("notes that fall to your {} hand", side(hand)),
            Self::StartingHand(hand) => format!("bursts that your {} hand begins", side(hand)),
            Self::Stream(notes) => format!("the notes of a stream from the {notes}th on"),
            Self::ScrollChange => "notes just after a change of scroll speed".into(),
            Self::LateInSong(tenths) => {
                format!("notes in the last {}% of a song", 100 - 10 * tenths)
            }
            Self::LongSong(halves) => {
                format!(
                    "notes after the first {}:{:02} of a song",
                    halves / 2,
                    halves % 2 * 30
                )
            }
        }
    }
}

fn pace_text([first, last]: [u8; 2]) -> String {
    let least = first.checked_sub(1).map(|pace| PACES_MS[usize::from(pace)]);
    match (least, PACES_MS.get(usize::from(last))) {
        (None, None) => String::new(),
        (None, Some(most)) => format!(" with gaps under {most} ms"),
        (Some(least), None) => format!(" with gaps of {least} ms or more"),
        (Some(least), Some(most)) => format!(" with gaps of {least} to {most} ms"),
    }
}
