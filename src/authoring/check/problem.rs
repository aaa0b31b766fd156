//! The kinds of problem.

use std::sync::Arc;

use super::sheet::{Finding, FindingKind};
use crate::engine::skin::BadLine;
use crate::engine::skin::load::{FileFault, REDUCED};
use crate::engine::sprite::UVec2;

/// Something wrong with one file of a skin.
#[derive(Clone, Debug)]
pub struct Problem {
    /// The file's name within the skin. It may be a file that ought to exist.
    pub file: String,
    /// What is wrong.
    pub issue: Issue,
    /// The other files of the same element with the same kind of issue.
    pub others: Vec<String>,
}

impl Problem {
    pub(super) fn new(file: &str, issue: Issue) -> Self {
        Self {
            file: file.into(),
            issue,
            others: Vec::new(),
        }
    }

    /// What is wrong, for the skin's author.
    pub fn message(&self) -> String {
        match &self.others[..] {
            [] => self.issue.to_string(),
            [other] => format!("{} (likewise {other})", self.issue),
            others => format!(
                "{} (likewise {} more of its files)",
                self.issue,
                others.len()
            ),
        }
    }

    /// Whether it needs fixing. A note does not, and is not counted as a problem.
    pub fn counts(&self) -> bool {
        self.issue.severity() != Severity::Note
    }
}

/// How much a problem matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Something could not be read.
    Error,
    /// The skin does not do what its author most likely meant.
    Warning,
    /// Worth knowing, but no fault.
    Note,
}

impl Severity {
    /// Its name in lower case.
    pub fn label(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}

/// What is wrong with a file.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Issue {
    /// It is corrupt or over a limit.
    #[error("{fault}; {}", if *kept { "its last good version stays" } else { "it is passed over" })]
    Unreadable {
        /// Why.
        fault: Arc<FileFault>,
        /// Whether an earlier version is still in use.
        kept: bool,
    },
    /// It is the first of the files that a skin past a limit loses.
    #[error("{fault}{}", and_others(*others))]
    LeftOut {
        /// Which limit.
        fault: Arc<FileFault>,
        /// How many more files are lost to it.
        others: usize,
    },
    /// It is the first of the images that lose detail to keep the skin within its memory.
    #[error("{REDUCED}{}", and_others(*others))]
    Reduced {
        /// How many more do.
        others: usize,
    },
    /// A line of `skin.ini` was skipped.
    #[error("line {} is skipped: {}", .0.number, .0.fault)]
    BadLine(BadLine),
    /// Its name is almost that of an element.
    #[error("no element has this name; did you mean {likely}?")]
    NearMiss {
        /// The name that would be used.
        likely: String,
    },
    /// It is the only `skin.ini`, one folder down, as after unpacking an archive carelessly.
    #[error("the skin seems to be in this subfolder; open that, or move its files up")]
    Nested,
    /// It is the first frame after a gap.
    #[error("a gap in the animation: {missing} is missing, so the frames after it are not shown")]
    Gap {
        /// The frame that would close the gap.
        missing: String,
    },
    /// It is the first frame past the most that its element shows.
    #[error("only the first {most} frames are shown")]
    SurplusFrames {
        /// How many are shown.
        most: usize,
    },
    /// Another file supplies its element.
    #[error("shadowed by {by}, which is used instead")]
    Shadowed {
        /// The file that wins.
        by: String,
    },
    /// It differs from its `@2x` twin, which is older but is what the game shows.
    #[error("saved after {by}, which shadows it; save that file too, or delete it")]
    SavedInVain {
        /// The twin.
        by: String,
    },
    /// It is an SD image that shows something other than its `@2x` twin.
    #[error("no longer matches {double}; export it again, or let `skin pack` make it")]
    Stale {
        /// The twin.
        double: String,
    },
    /// An SVG that was saved later is drawn in its place.
    #[error("older than {svg}, which is drawn and packed in its place")]
    Outdated {
        /// The SVG.
        svg: String,
    },
    /// It describes a page of a sprite sheet that has a fault.
    #[error("{0}")]
    Sheet(Finding),
    /// It is a roll's body that is wider than one SD pixel.
    #[error("{width} pixels wide; osu! needs a roll's body to be one pixel wide in SD")]
    WideRoll {
        /// Its width in pixels.
        width: u32,
    },
    /// It is a hit sound that begins with silence.
    #[error("starts with {ms} ms of silence, so each hit sounds that much late; cut it off")]
    LateSound {
        /// How long the silence lasts.
        ms: u32,
    },
    /// It is part of a note that shows too little of its tint.
    #[error(
        "dons and kats look alike to a colour-blind player with {visions}; show more of a light circle, or add taiko-don-mark and taiko-kat-mark"
    )]
    AlikeNotes {
        /// The kinds of colour blindness.
        visions: String,
    },
    /// It is the first of the files that only osu! has a use for.
    #[error("for osu!'s other modes and screens, and not drawn or played by Velodon{}", and_others(files.len() - 1))]
    NotDrawn {
        /// All of them.
        files: Vec<String>,
    },
    /// It is an `@2x` image whose SD twin is not half its size.
    #[error("{}×{} is not twice the size of {twin} ({}×{})", size.x, size.y, twin_size.x, twin_size.y)]
    NotTwice {
        /// Its size in pixels.
        size: UVec2,
        /// The SD file.
        twin: String,
        /// That file's size in pixels.
        twin_size: UVec2,
    },
    /// A font has some of its digits and lacks others.
    #[error("missing digits {digits}; the default skin's are mixed in")]
    MissingDigits {
        /// The missing ones, with commas between.
        digits: String,
    },
    /// `skin.ini` names a font of which there are no files.
    #[error("{key} names missing digits: there is no {first}, so the default skin's are used")]
    MissingFont {
        /// The `skin.ini` key, such as `ScorePrefix`.
        key: String,
        /// The file that would hold the digit 0.
        first: String,
    },
    /// Most of it is transparent margin.
    #[error("{percent}% of its {}×{} pixels are wasted on transparent margins", size.x, size.y)]
    Wasteful {
        /// The margins' share.
        percent: u32,
        /// Its size in pixels.
        size: UVec2,
    },
    /// It is larger than its element may be.
    #[error("cropped to the middle {units}×{units} SD pixels, as in osu!")]
    Cropped {
        /// The limit on width and height.
        units: u32,
    },
    /// The skin lacks it, and osu! would fill in art or a sound of its own.
    #[error("not in the skin; osu! would {verb} its own default")]
    OsuDefault {
        /// `draw` or `play`.
        verb: &'static str,
    },
}

fn and_others(count: usize) -> String {
    match count {
        0 => String::new(),
        1 => "; so is one other file".into(),
        _ => format!("; so are {count} other files"),
    }
}

impl Issue {
    /// How much it matters.
    pub fn severity(&self) -> Severity {
        match self {
            Self::Unreadable { .. } | Self::LeftOut { .. } | Self::BadLine(_) => Severity::Error,
            Self::Sheet(finding) => match finding.kind {
                FindingKind::Outside => Severity::Error,
                FindingKind::Overridden
                | FindingKind::Duplicate
                | FindingKind::Untrimmed
                | FindingKind::Empty(_)
                | FindingKind::Durations => Severity::Note,
                _ => Severity::Warning,
            },
            Self::SurplusFrames { .. }
            | Self::Outdated { .. }
            | Self::NotDrawn { .. }
            | Self::Wasteful { .. }
            | Self::Cropped { .. }
            | Self::OsuDefault { .. } => Severity::Note,
            _ => Severity::Warning,
        }
    }
}
