//! Naming and sending a chart.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::limits::MAX_TITLE_CHARS;
use crate::engine::files::text;
use crate::net::Digest;
use crate::taiko::chart::Info;

/// One difficulty or TJA course.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ChartId {
    /// Of the whole file.
    pub sha256: Digest,
    /// The [`Info::md5`]. It tells the courses of one file apart, and finds it in a library.
    pub md5: String,
}

/// A chart's file, and which of its courses is meant.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChartText {
    /// The file.
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
    /// Whether it is a `.tja` file, and not a `.osu` file.
    pub is_tja: bool,
    /// As in [`ChartId`].
    pub md5: String,
}

impl ChartText {
    /// Hashes the file.
    pub fn id(&self) -> ChartId {
        ChartId {
            sha256: Digest::of(&self.bytes),
            md5: self.md5.clone(),
        }
    }
}

/// What a chart calls itself. As text, `Artist - Title [Difficulty]`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChartTitle {
    /// The song's.
    pub title: String,
    /// May be empty.
    pub artist: String,
    /// The difficulty's or the course's name.
    pub difficulty: String,
}

impl ChartTitle {
    /// The names in `info`, cut short and without control characters.
    pub fn of(info: &Info) -> Self {
        let tidy = |name: &str| text::inert(text::cut(name, MAX_TITLE_CHARS));
        Self {
            title: tidy(&info.title),
            artist: tidy(&info.artist),
            difficulty: tidy(&info.difficulty),
        }
    }
}

impl fmt::Display for ChartTitle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if !self.artist.is_empty() {
            write!(f, "{} - ", self.artist)?;
        }
        write!(f, "{} [{}]", self.title, self.difficulty)
    }
}
