//! The judge's state, small enough to copy as a checkpoint.

use crate::engine::time::SongTime;
use crate::taiko::chart::Route;
use crate::taiko::input::{Key, Keys};
use crate::taiko::rules::Judgement;
use crate::taiko::rules::score::Points;

/// The most rolls and swells that take presses at once. One that opens beyond them takes none.
pub(super) const MAX_OPEN: usize = 16;

/// The running figures of a play.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    /// Greats.
    pub great: u32,
    /// Oks.
    pub ok: u32,
    /// Misses.
    pub miss: u32,
    /// Notes hit since the last Miss.
    pub combo: u32,
    /// The best combo.
    pub max_combo: u32,
    /// In stable, big Greats with both keys in one frame. In lazer, all large bonuses.
    pub geki: u32,
    /// In stable, big Oks with both keys in one frame.
    pub katu: u32,
    /// Presses that counted on rolls.
    pub roll_hits: u32,
    /// Swells and balloons finished.
    pub swells: u32,
    /// From 0 to 1.
    pub health: f64,
    /// When the last Great or Ok came.
    pub last_hit: Option<SongTime>,
    /// When the last Miss came.
    pub last_miss: Option<SongTime>,
    /// When the combo last reached a multiple of 50, or a swell was finished.
    pub last_milestone: Option<SongTime>,
    /// When Sudden Death or Perfect ended the play.
    pub failed: Option<SongTime>,
    /// The route chosen at the last branch.
    pub route: Route,
    /// When the route last changed, and from which.
    pub route_change: Option<(SongTime, Route)>,
    pub(super) error_sum: f64,
    pub(super) error_squares: f64,
}

impl Tally {
    /// The notes judged.
    pub fn notes(&self) -> u32 {
        self.great + self.ok + self.miss
    }

    /// From 0 to 1; 1 before the first note.
    pub fn accuracy(&self) -> f64 {
        match self.notes() {
            0 => 1.0,
            notes => (f64::from(self.great) + f64::from(self.ok) / 2.0) / f64::from(notes),
        }
    }

    /// The mean error of Greats and Oks.
    pub fn mean_error_ms(&self) -> f64 {
        self.error_sum / self.hits()
    }

    /// The standard deviation of those errors.
    pub fn error_deviation_ms(&self) -> f64 {
        (self.error_squares / self.hits() - self.mean_error_ms().powi(2))
            .max(0.0)
            .sqrt()
    }

    fn hits(&self) -> f64 {
        (self.great + self.ok).max(1).into()
    }
}

/// What a key has done.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct KeyState {
    /// Whether it is down.
    pub held: bool,
    /// How often it has been pressed.
    pub presses: u32,
    /// When it was last pressed.
    pub last_press: Option<SongTime>,
    /// When it was pressed before that.
    pub previous_press: Option<SongTime>,
    /// When it was last let go.
    pub last_release: Option<SongTime>,
}

/// A big note that has had one key.
#[derive(Clone, Copy, Debug)]
pub(super) struct HalfHit {
    pub note: u32,
    pub judgement: Judgement,
    pub key: Key,
    pub time: SongTime,
}

/// What branches measure.
#[derive(Clone, Copy, Debug)]
pub(super) struct Section {
    pub start: SongTime,
    pub notes: u32,
    /// Two for a Great, one for an Ok.
    pub halves: u32,
    pub presses: u32,
    pub score_before: u64,
}

impl Section {
    pub fn starting(start: SongTime, score_before: u64) -> Self {
        Self {
            start,
            notes: 0,
            halves: 0,
            presses: 0,
            score_before,
        }
    }
}

/// All that changes in a [`Judge`](super::Judge), apart from its lists, which only grow.
#[derive(Clone, Copy, Debug)]
pub struct State {
    pub(super) tally: Tally,
    pub(super) points: Points,
    pub(super) held: Keys,
    pub(super) keys: [KeyState; 4],
    pub(super) last_key: Option<Key>,
    /// For each colour, how many of its notes are judged or off the route.
    pub(super) notes_done: [u32; 2],
    /// The earlier of the two notes that come next.
    pub(super) oldest_note: Option<u32>,
    pub(super) deadlines_done: u32,
    /// The last moment at which time alone did something.
    pub(super) passed: SongTime,
    /// The next such moment.
    pub(super) due: SongTime,
    /// The rolls and swells that take presses, in order.
    pub(super) open: [u32; MAX_OPEN],
    pub(super) open_count: usize,
    /// By colour.
    pub(super) half_hits: [Option<HalfHit>; 2],
    /// In lazer, the note that last saw a press, and when. It swallows any others of that moment.
    pub(super) offered: Option<(u32, SongTime)>,
    /// Under Single Tap, each colour's key; `None` while any key will do.
    pub(super) tap_keys: Option<[Option<Key>; 2]>,
    pub(super) section: Section,
    pub(super) holds_route: bool,
    /// The lengths of the lists, in a checkpoint.
    pub(super) events: usize,
    pub(super) routes: usize,
}

impl State {
    pub(super) fn new(health: f64) -> Self {
        Self {
            tally: Tally {
                health,
                ..Tally::default()
            },
            points: Points::default(),
            held: Keys::NONE,
            keys: Default::default(),
            last_key: None,
            notes_done: [0; 2],
            oldest_note: None,
            deadlines_done: 0,
            passed: SongTime::MIN,
            due: SongTime::MAX,
            open: [0; MAX_OPEN],
            open_count: 0,
            half_hits: [None; 2],
            offered: None,
            tap_keys: None,
            section: Section::starting(SongTime::MIN, 0),
            holds_route: false,
            events: 0,
            routes: 0,
        }
    }

    pub(super) fn open(&self) -> &[u32] {
        &self.open[..self.open_count]
    }
}
