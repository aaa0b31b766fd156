//! The levels of one file or folder.

use super::entries::{Entries, Entry};
use super::fault::{Fault, LevelError, excerpt};
use super::limits::NAME_LENGTH;
use super::options::content;
use super::{encoding, micromouse, mokomaze, native};
use crate::engine::files::text;

/// Levels in playing order.
#[derive(Clone, Debug, Default)]
pub struct Pack {
    entries: Entries,
}

impl Pack {
    /// Adds the levels of a file in any of the three formats, which is told by its content. Those
    /// without a name are named after `title`.
    pub fn read(&mut self, title: &str, bytes: &[u8]) -> Result<(), LevelError> {
        let text = encoding::decode(bytes);
        let mut lines = (1..)
            .zip(text::lines(&text))
            .filter_map(|(line, text)| Some((line, content(text)?)))
            .peekable();
        let before = self.entries.list.len();
        let &(line, first) = lines.peek().ok_or(Fault::NoLevels.at(1))?;
        if let Some(version) = native::version(first) {
            version.map_err(|fault| fault.at(line))?;
            native::parse(lines.skip(1), &mut self.entries)?;
        } else if first.starts_with('{') {
            mokomaze::parse(&text, &mut self.entries)?;
        } else if micromouse::begins(first) {
            self.entries.push(micromouse::parse(lines)?)?;
        } else {
            return Err(Fault::UnknownFormat.at(line));
        }

        let added = &mut self.entries.list[before..];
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
        &self.entries.list
    }
}
