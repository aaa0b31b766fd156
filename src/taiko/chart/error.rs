//! What can be wrong with a chart.

use std::fmt;

use super::limits::{MAX_BAR_LINES, MAX_WARNINGS};

/// Why a chart cannot be played.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ChartError {
    /// There is nothing in the file.
    #[error("the file is empty")]
    Empty,
    /// The file has neither osu!'s first line nor any object.
    #[error("not an osu! map: it has no \"osu file format\" line and no objects")]
    NotAMap,
    /// The first line's version is not a number.
    #[error("the \"osu file format\" line has no version number")]
    BadVersion,
    /// The map is for the game mode with this name.
    #[error("this is an {0} map; only osu!taiko and osu!standard maps can be played")]
    OtherMode(&'static str),
    /// The TJA file has no `#START`.
    #[error("not a TJA chart: it has no #START line")]
    NoCourse,
    /// Every course of the TJA file was declined, for these reasons.
    #[error("no course can be played: {0}")]
    Declined(String),
    /// The chart is over one of the [`limits`](super::limits).
    #[error("more than the limit of {limit} {what}")]
    TooMany {
        /// What was counted.
        what: &'static str,
        /// The most allowed.
        limit: usize,
    },
}

/// Something in a chart that was skipped or guessed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    /// The line, counted from 1, unless it is about the whole chart.
    pub line: Option<usize>,
    /// What was wrong, and what was done.
    pub message: String,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

/// Collects warnings, up to a limit.
#[derive(Clone, Debug, Default)]
pub(super) struct Warnings {
    kept: Vec<Warning>,
    dropped: usize,
}

impl Warnings {
    pub fn add(&mut self, line: impl Into<Option<usize>>, message: impl fmt::Display) {
        if self.kept.len() < MAX_WARNINGS {
            self.kept.push(Warning {
                line: line.into(),
                message: message.to_string(),
            });
        } else {
            self.dropped += 1;
        }
    }

    pub fn too_many_bar_lines(&mut self) {
        self.add(
            None,
            format_args!("bar lines after the first {MAX_BAR_LINES} are left out"),
        );
    }

    pub fn extend(&mut self, other: &Self) {
        other
            .kept
            .iter()
            .for_each(|warning| self.add(warning.line, &warning.message));
        self.dropped += other.dropped;
    }

    pub fn finish(mut self) -> Vec<Warning> {
        self.kept
            .sort_by_key(|warning| warning.line.unwrap_or(usize::MAX));
        if self.dropped > 0 {
            let message = format!("and {} more warnings", self.dropped);
            self.kept.push(Warning {
                line: None,
                message,
            });
        }
        self.kept
    }
}
