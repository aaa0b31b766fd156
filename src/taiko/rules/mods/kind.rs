//! The mods, one by one.

/// One mod. Its settings are in [`Mods`](super::Mods).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mod {
    /// Halves OD and HP, and slows the scroll.
    Easy,
    /// The play always passes.
    NoFail,
    /// Slower, at the same pitch.
    HalfTime,
    /// Slower and lower.
    Daycore,
    /// Notes fade on their way in.
    Hidden,
    /// Raises OD and HP, and speeds up the scroll.
    HardRock,
    /// Faster, at the same pitch.
    DoubleTime,
    /// Faster and higher, with a drum beat.
    Nightcore,
    /// Only a circle around the target is lit.
    Flashlight,
    /// A Miss ends the play.
    SuddenDeath,
    /// An Ok or a Miss ends the play.
    Perfect,
    /// Any key hits any note.
    Relax,
    /// The game plays itself.
    Auto,
    /// Every object scrolls at one speed.
    ConstantSpeed,
    /// Dons and kats change places.
    Swap,
    /// One key for each colour.
    SingleTap,
    /// Each note's colour is a coin toss.
    Random,
    /// Sets OD, HP and scroll speed.
    DifficultyAdjust,
    /// osu!stable's looks under lazer's rules.
    Classic,
}

/// Acronym, name, bits in a replay's header, and score multipliers in stable and lazer.
type Row = (&'static str, &'static str, u32, [f64; 2]);

const ROWS: [Row; Mod::ALL.len()] = [
    ("EZ", "Easy", 2, [0.5, 0.5]),
    ("NF", "No Fail", 1, [0.5, 0.5]),
    ("HT", "Half Time", 256, [0.3, 0.3]),
    ("DC", "Daycore", 256, [0.3, 0.3]),
    ("HD", "Hidden", 8, [1.06, 1.06]),
    ("HR", "Hard Rock", 16, [1.06, 1.06]),
    ("DT", "Double Time", 64, [1.12, 1.1]),
    ("NC", "Nightcore", 512 | 64, [1.12, 1.1]),
    ("FL", "Flashlight", 1024, [1.12, 1.12]),
    ("SD", "Sudden Death", 32, [1.0, 1.0]),
    ("PF", "Perfect", 16384 | 32, [1.0, 1.0]),
    ("RX", "Relax", 128, [0.0, 0.1]),
    ("AT", "Auto", 2048, [1.0, 1.0]),
    ("CS", "Constant Speed", 0, [0.9, 0.9]),
    ("SW", "Swap", 0, [1.0, 1.0]),
    ("SG", "Single Tap", 0, [1.0, 1.0]),
    ("RD", "Random", 0, [1.0, 1.0]),
    ("DA", "Difficulty Adjust", 0, [0.5, 0.5]),
    ("CL", "Classic", 0, [1.0, 1.0]),
];

/// No two mods of a group go together.
const EXCLUSIVE: [&[Mod]; 5] = [
    &[Mod::Easy, Mod::HardRock, Mod::DifficultyAdjust],
    &[Mod::HalfTime, Mod::Daycore, Mod::DoubleTime, Mod::Nightcore],
    &[Mod::NoFail, Mod::SuddenDeath, Mod::Perfect],
    &[Mod::Swap, Mod::Random],
    &[Mod::SingleTap, Mod::Relax, Mod::Auto],
];

impl Mod {
    /// Every mod, in the order in which they are shown.
    pub const ALL: [Self; 19] = [
        Self::Easy,
        Self::NoFail,
        Self::HalfTime,
        Self::Daycore,
        Self::Hidden,
        Self::HardRock,
        Self::DoubleTime,
        Self::Nightcore,
        Self::Flashlight,
        Self::SuddenDeath,
        Self::Perfect,
        Self::Relax,
        Self::Auto,
        Self::ConstantSpeed,
        Self::Swap,
        Self::SingleTap,
        Self::Random,
        Self::DifficultyAdjust,
        Self::Classic,
    ];

    /// The mod with this acronym, in either case.
    pub fn from_acronym(acronym: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|one| one.acronym().eq_ignore_ascii_case(acronym))
    }

    /// osu!'s two letters for it.
    pub const fn acronym(self) -> &'static str {
        ROWS[self as usize].0
    }

    /// Its name in full.
    pub const fn name(self) -> &'static str {
        ROWS[self as usize].1
    }

    /// What stands for it in a replay's header; 0 if nothing does.
    pub const fn replay_bits(self) -> u32 {
        ROWS[self as usize].2
    }

    pub(super) const fn multipliers(self) -> [f64; 2] {
        ROWS[self as usize].3
    }

    /// Whether the two cannot be on together.
    pub fn excludes(self, other: Self) -> bool {
        self != other
            && EXCLUSIVE
                .iter()
                .any(|group| group.contains(&self) && group.contains(&other))
    }

    /// The rate that it sets unless it is given another; `None` if it leaves the rate alone.
    pub const fn usual_rate(self) -> Option<f64> {
        match self {
            Self::HalfTime | Self::Daycore => Some(0.75),
            Self::DoubleTime | Self::Nightcore => Some(1.5),
            _ => None,
        }
    }
}
