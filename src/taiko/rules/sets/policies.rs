//! Every question that the rule sets answer differently.

use crate::taiko::chart::{Chart, Object};
use crate::taiko::rules::difficulty::Difficulty;
use crate::taiko::rules::health::Gauge;
use crate::taiko::rules::rolls::TickRow;
use crate::taiko::rules::windows::Windows;

/// One rule set's answers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Policies {
    /// The name on the command line.
    pub name: &'static str,
    pub(in crate::taiko) presses: Presses,
    pub(in crate::taiko) big_notes: BigNotes,
    pub(in crate::taiko) rolls: Rolls,
    pub results: Results,
    pub looks: Looks,
}

/// Which object takes a press, and when.
#[derive(Clone, Copy, Debug)]
pub(in crate::taiko) struct Presses {
    pub(in crate::taiko::rules) windows: fn(Difficulty) -> Windows,
    /// Objects start and end on whole milliseconds, and rolls end at [`Object::stable_end`].
    pub uses_stable_times: bool,
    /// All the keys that go down in one frame are a single press.
    pub frame_is_one_press: bool,
    /// A note or swell that has seen a press swallows any others of that millisecond.
    pub one_a_millisecond: bool,
    /// A press passes over notes of the other colour, where it would otherwise miss them.
    pub skips_other_colour: bool,
    /// A roll takes no press, and a big note no second key, until it has scrolled into view. Of
    /// objects that start together, the first to appear is asked first.
    pub follows_the_screen: bool,
    /// The input has a frame for each update in which something ran out of time, and an update
    /// handles its presses first.
    pub frames_mark_updates: bool,
    pub(in crate::taiko::rules) single_tap: SingleTap,
}

/// When Single Tap lets either key of a colour through, apart from breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::taiko::rules) enum SingleTap {
    /// If the next note is big, or the press is a big note's second key.
    NextNoteIsBig,
    /// If the first unjudged object on screen, of any kind, is a big note.
    FirstOnScreenIsBig,
}

/// How a big note takes its second key.
#[derive(Clone, Copy, Debug)]
pub(in crate::taiko) struct BigNotes {
    pub needs_first_key_held: bool,
    /// The second key is taken even if a roll or swell that started earlier wants it.
    pub second_key_comes_first: bool,
    /// Judging any other note ends the wait for it.
    pub next_note_ends_wait: bool,
    /// From a later frame than the first key, it heals again but is no double hit.
    pub later_frame_heals: bool,
    /// In live play, it is logged in the first key's frame if it comes within this long.
    pub live_frame_ms: Option<f64>,
}

/// The ticks of a roll, given the object after it.
type PlaceTicks = fn(&Chart, &Object, Option<&Object>) -> TickRow;

/// Rolls and swells.
#[derive(Clone, Copy, Debug)]
pub(in crate::taiko) struct Rolls {
    /// Without ticks, a roll takes every press.
    pub(in crate::taiko::rules) ticks: Option<PlaceTicks>,
    /// How long after its end a roll is dropped, even if a tick is still open.
    pub linger_ms: f64,
    /// How long after its time a tick lasts, of those that Hidden drops early.
    pub hidden_tick_linger_ms: Option<f64>,
    /// A press just halfway between two open ticks hits the later.
    pub later_tick_first: bool,
    /// A tick earns nothing if it lies further than this many ticks after the last one struck.
    pub longest_tick_gap: u32,
    /// The presses that finish a swell of this many seconds.
    pub(in crate::taiko::rules) swell_hits: fn(Difficulty, f64) -> u32,
    /// A swell takes a press that has both colours as a don, and not as the colour that it wants.
    pub both_colours_are_don: bool,
}

impl Rolls {
    pub fn have_ticks(&self) -> bool {
        self.ticks.is_some()
    }
}

/// The figures of a play.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Results {
    /// The gauge for a chart with this many notes.
    pub(in crate::taiko::rules) gauge: fn(Difficulty, u32) -> Gauge,
    pub(in crate::taiko::rules) score: ScoreFormula,
    pub(in crate::taiko::rules) multipliers: Multipliers,
    pub(in crate::taiko::rules) grading: Grading,
    pub(in crate::taiko::rules) double_hits: DoubleHits,
    /// Accuracy is shown rounded to the nearest hundredth of a percent, and not down.
    pub rounds_accuracy: bool,
    /// The unstable rate is divided by the song's rate.
    pub unstable_rate_in_real_time: bool,
    pub has_pp: bool,
    /// pp are those of a classic score, even without the Classic mod.
    pub has_classic_pp: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::taiko::rules) enum ScoreFormula {
    ScoreV1,
    ScoreV2,
    Standardised,
    ShinUchi,
}

/// What mods multiply the score by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::taiko::rules) enum Multipliers {
    None,
    Stable,
    Lazer,
    /// osu!lazer's figures without the error in its sums, as the first Velodon had them.
    RoundedLazer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::taiko::rules) enum Grading {
    /// A failed play keeps its letter.
    ByShareOfGreats,
    /// A failed play gets an F.
    ByAccuracy,
}

/// What a replay's geki and katu count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::taiko::rules) enum DoubleHits {
    /// Big Greats and big Oks that were hit with both keys.
    ByJudgement,
    /// Second keys, ticks of big rolls and finished swells, all as geki.
    LargeBonuses,
}

/// How a play looks and sounds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Looks {
    /// The score is padded with zeros to this many digits.
    pub score_digits: usize,
    /// The health bar has a line where a play passes.
    pub marks_pass_line: bool,
    /// There are crowns, syllables under the notes, and a course's level in place of OD and HP.
    pub has_arcade_marks: bool,
    /// Hidden cuts the lane to the width of a 4:3 screen.
    pub hidden_narrows_lane: bool,
    /// Hard Rock scrolls faster on a wider lane.
    pub hard_rock_follows_aspect: bool,
    /// Objects are animated as in osu!lazer, unless Classic is on.
    pub has_lazer_animations: bool,
    /// The figures stand as in osu!stable, and hit notes fly to the health bar.
    pub has_stable_hud: bool,
    /// A press sounds like the nearest object, and not like the timing line in force.
    pub sounds_follow_objects: bool,
    /// Any two keys of one colour sound as a big hit, where otherwise hitting a big note does.
    pub any_double_press_sounds_big: bool,
    /// Each hit sound is panned a little at random.
    pub pans_hit_sounds: bool,
}
