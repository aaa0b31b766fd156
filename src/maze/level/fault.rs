//! What can be wrong with a level file.

/// A fault and where it is. The message lacks only the file's name.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("line {line}: {fault}")]
pub struct LevelError {
    /// Counted from 1.
    pub line: usize,
    /// What is wrong there.
    pub fault: Fault,
}

/// What is wrong with a level.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Fault {
    /// The text is in none of the three formats.
    #[error("not a level file: expected `velodon maze 1`, a Mokomaze pack or a micromouse drawing")]
    UnknownFormat,
    /// The format's version is not one that this program reads.
    #[error("format version {0} needs a newer Velodon; this one reads version 1")]
    NewerVersion(u32),
    /// The file is of a known format, and empty.
    #[error("the file holds no levels")]
    NoLevels,
    /// A Mokomaze pack is not JSON of the right shape.
    #[error("not a Mokomaze level pack: {0}")]
    Json(String),
    /// A line begins with a word that means nothing.
    #[error("unknown word `{0}`")]
    UnknownWord(String),
    /// A line has the wrong values after its word.
    #[error("expected `{0}`")]
    Usage(&'static str),
    /// A value is not a finite number.
    #[error("`{0}` is not a number; write decimals with a point, and put spaces between numbers")]
    NotANumber(String),
    /// Something that a level has one of is given again.
    #[error("a second {0}; a level has only one")]
    Repeated(&'static str),
    /// A drawing's rows differ in length.
    #[error("ragged row: {found} characters, where the first row has {expected}")]
    RaggedRow {
        /// The first row's length.
        expected: usize,
        /// This row's.
        found: usize,
    },
    /// A drawing has a character that means nothing there.
    #[error("unexpected {symbol:?} in column {column}")]
    Symbol {
        /// What stands there.
        symbol: char,
        /// Counted from 1, from the start of the drawing's row.
        column: usize,
    },
    /// A micromouse drawing does not divide into cells.
    #[error("the drawing ends part of the way through a cell")]
    PartialCell,
    /// A raptor's digit is drawn more than twice.
    #[error("raptor {0} is drawn three times; a digit marks the two ends of one patrol")]
    ThirdEnd(char),
    /// The level has no board.
    #[error("the level has neither a drawing nor a `size`")]
    NoBoard,
    /// The level has no start.
    #[error("no start")]
    NoStart,
    /// The level has no goal.
    #[error("no goal")]
    NoGoal,
    /// A ball cannot stand where it would start or restart.
    #[error("the {0} is in a wall")]
    InWall(&'static str),
    /// A ball would fall as soon as it started or restarted.
    #[error("the {0} is over a hole")]
    OverHole(&'static str),
    /// Something is outside the board.
    #[error("the {0} is off the board")]
    OffBoard(&'static str),
    /// A size or speed is outside its range, which is given in ball radii.
    #[error("the {what} must be between {least} and {most} ball radii")]
    OutOfRange {
        /// What was measured.
        what: &'static str,
        /// The least allowed.
        least: f64,
        /// The most allowed.
        most: f64,
    },
    /// A time or a strength is outside its range.
    #[error("the {what} must be between {least} and {most}")]
    BadAmount {
        /// What was given, with its unit.
        what: &'static str,
        /// The least allowed.
        least: f64,
        /// The most allowed.
        most: f64,
    },
    /// A ball would be struck where it starts, restarts or comes out of a portal.
    #[error("the {0} is in the way of a door or a moving wall")]
    InTheWay(&'static str),
    /// A count is over its limit.
    #[error("more than {1} {0}")]
    TooMany(&'static str, usize),
    /// Shapes are heaped on each other, past [`MAX_LAYERS`](super::limits::MAX_LAYERS).
    #[error("the walls and holes overlap too much: they cover the board over {0} times")]
    Heaped(f64),
    /// The ball cannot get from the start to this.
    #[error("no route from the start to the {0}")]
    NoRoute(&'static str),
}

impl Fault {
    /// This fault, on `line`.
    pub fn at(self, line: usize) -> LevelError {
        LevelError { line, fault: self }
    }
}

/// The start of a user's text, short enough for a title or a message.
pub(super) fn excerpt(text: &str, most: usize) -> String {
    let visible = |c: char| if c.is_control() { ' ' } else { c };
    text.trim().chars().take(most).map(visible).collect()
}
