//! The levels of one file or folder.

use super::fault::excerpt;
use super::limits::{MAX_LEVELS, MAX_PACK_SHAPES, NAME_LENGTH};
use super::{Fault, Level, LevelError, micromouse, mokomaze, native};
use crate::engine::files::text;

/// A level, and where its file puts what a route must reach.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// The level.
    pub level: Level,
    /// The line of the first goal.
    pub goal_line: usize,
    /// The line of each key.
    pub key_lines: Vec<usize>,
}

/// Levels in playing order.
#[derive(Clone, Debug, Default)]
pub struct Pack {
    entries: Vec<Entry>,
    shapes: usize,
}

impl Pack {
    /// Adds the levels of a file in any of the three formats, which is told by its content. Those
    /// without a name are named after `title`.
    pub fn read(&mut self, title: &str, bytes: &[u8]) -> Result<(), LevelError> {
        let text = text::decode(bytes);
        let mut lines = (1..)
            .zip(text::lines(&text))
            .map(|(line, text)| {
                (
                    line,
                    text.trim_matches(|c: char| c.is_whitespace() || "\u{feff}\u{1a}".contains(c)),
                )
            })
            .filter(|(_, text)| !text.is_empty() && !text.starts_with('#'))
            .peekable();
        let before = self.entries.len();
        let &(line, first) = lines.peek().ok_or(Fault::NoLevels.at(1))?;
        if let Some(version) = native::version(first) {
            version.map_err(|fault| fault.at(line))?;
            native::parse(lines.skip(1), self)?;
        } else if first.starts_with('{') {
            mokomaze::parse(&text, self)?;
        } else if micromouse::begins(first) {
            self.push(micromouse::parse(lines)?)?;
        } else {
            return Err(Fault::UnknownFormat.at(line));
        }

        let added = &mut self.entries[before..];
        let count = added.len();
        for (number, entry) in (1..)
            .zip(added)
            .filter(|(_, entry)| entry.level.name.is_empty())
        {
            let title = excerpt(title, NAME_LENGTH);
            entry.level.name = if count == 1 {
                title
            } else {
                format!("{title} {number}")
            };
        }
        if count == 0 {
            Err(Fault::NoLevels.at(line))
        } else {
            Ok(())
        }
    }

    /// The levels so far.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub(super) fn push(&mut self, entry: Entry) -> Result<(), LevelError> {
        self.shapes += entry.level.shape_count();
        if self.entries.len() >= MAX_LEVELS {
            return Err(Fault::TooMany("levels", MAX_LEVELS).at(entry.goal_line));
        } else if self.shapes > MAX_PACK_SHAPES {
            return Err(
                Fault::TooMany("walls and holes in all levels together", MAX_PACK_SHAPES)
                    .at(entry.goal_line),
            );
        }
        self.entries.push(entry);
        Ok(())
    }
}
