//! A level file being edited, with the steps that can be undone.

use std::collections::VecDeque;
use std::sync::Arc;

use super::convert::{self, FIRST_LINE};
use super::lines::{Lines, join, numbered};
use super::sheet::Sheet;
use crate::maze::level::encoding::Encoding;
use crate::maze::level::entries::Entries;
use crate::maze::level::limits::MAX_FILE_BYTES;
use crate::maze::level::{Fault, LevelError, Pack, native};

/// The most steps that can be undone, and the most text that they may hold.
const MAX_STEPS: usize = 1000;
const MAX_HISTORY_BYTES: usize = 128 << 20;

/// The levels of one file, of which one is open.
#[derive(Debug)]
pub struct Document {
    present: Version,
    sheet: Sheet,
    past: VecDeque<Version>,
    future: Vec<Version>,
    revision: u64,
    is_converted: bool,
}

/// The file at one moment. Versions share the text that they have in common.
#[derive(Clone, Debug)]
struct Version {
    encoding: Encoding,
    /// The text of the levels, and of what lies between them.
    parts: Vec<Arc<[u8]>>,
    /// Which of the parts are levels.
    levels: Arc<[usize]>,
    open: usize,
}

impl Version {
    /// Nothing if the bytes are not in our own format.
    fn read(bytes: &[u8]) -> Result<Option<Self>, LevelError> {
        let (encoding, text) = Encoding::read(bytes);
        let mut lines = Lines::split(&text);
        let first = numbered(&lines.0, 1).next();
        match first.map(|(_, text)| native::version(text).is_some()) {
            Some(false) => return Ok(None),
            Some(true) => {}
            None => _ = lines.append(FIRST_LINE),
        }
        if numbered(&lines.0, 1).all(|(_, text)| native::version(text).is_some()) {
            (convert::blank().iter()).for_each(|line| lines.insert(lines.0.len(), line));
        }

        // Each part's first line, and whether it is a level.
        let mut starts = vec![(0, false)];
        for (index, text) in numbered(&lines.0, 0) {
            let is_in_level = starts.last().is_some_and(|start| start.1);
            if let Some(version) = native::version(text) {
                version.map_err(|fault| fault.at(index + 1))?;
                starts.push((index, false));
            } else if !is_in_level || native::word_and_rest(text).0 == "level" {
                starts.push((index, true));
            }
        }
        let ends = starts
            .iter()
            .skip(1)
            .map(|start| start.0)
            .chain([lines.0.len()]);
        let (mut parts, mut levels, mut entries) = (Vec::new(), Vec::new(), Entries::default());
        for (&(start, is_level), end) in starts.iter().zip(ends) {
            let part = &lines.0[start..end];
            if is_level {
                entries.push(native::draft(numbered(part, start + 1))?.unchecked())?;
                levels.push(parts.len());
            }
            parts.push(join(part).into());
        }
        Ok(Some(Self {
            encoding,
            parts,
            levels: levels.into(),
            open: 0,
        }))
    }

    fn text(&self) -> &Arc<[u8]> {
        &self.parts[self.levels[self.open]]
    }

    fn sheet(&self) -> Sheet {
        Sheet::read(self.text().clone()).expect("each level was read before it was kept")
    }
}

impl Document {
    /// Reads a file in any of the three formats. One without levels gets a new level. A level need
    /// not be playable, but each of its lines must be sound. Other games' levels without a name
    /// are named after `title`.
    pub fn read(title: &str, bytes: &[u8]) -> Result<Self, LevelError> {
        let Some(present) = Version::read(bytes)? else {
            return Self::convert(title, bytes);
        };
        Ok(Self {
            sheet: present.sheet(),
            present,
            past: VecDeque::new(),
            future: Vec::new(),
            revision: 0,
            is_converted: false,
        })
    }

    fn convert(title: &str, bytes: &[u8]) -> Result<Self, LevelError> {
        let mut pack = Pack::default();
        pack.read(title, bytes)?;
        let levels =
            (pack.entries().iter()).map(|entry| convert::imported(&entry.level).join("\n"));
        let text = format!(
            "{FIRST_LINE}\n{}\n",
            levels.collect::<Vec<_>>().join("\n\n")
        );
        Ok(Self {
            is_converted: true,
            ..Self::read(title, text.as_bytes())?
        })
    }

    /// Whether it was read from another game's format.
    pub fn is_converted(&self) -> bool {
        self.is_converted
    }

    /// What its file should hold.
    pub fn bytes(&self) -> Vec<u8> {
        self.present.encoding.write(self.present.parts.concat())
    }

    /// The level that is open.
    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    /// Changes whenever the sheet does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// How many levels it has.
    pub fn count(&self) -> usize {
        self.present.levels.len()
    }

    /// The index of the one that is open.
    pub fn index(&self) -> usize {
        self.present.open
    }

    /// Opens the level with this index, or else the last.
    pub fn open(&mut self, index: usize) {
        self.present.open = index.min(self.count() - 1);
        self.show(self.present.clone());
    }

    fn show(&mut self, version: Version) -> Version {
        (self.sheet, self.revision) = (version.sheet(), self.revision + 1);
        std::mem::replace(&mut self.present, version)
    }

    /// Takes a changed sheet as one step.
    pub fn accept(&mut self, sheet: Sheet) -> Result<(), Fault> {
        let (before, revision) = (self.present.clone(), self.revision);
        self.amend(sheet)?;
        if self.revision != revision {
            self.remember(before);
        }
        Ok(())
    }

    /// Takes a changed sheet as more of the last step, as when a name is being typed.
    pub fn amend(&mut self, sheet: Sheet) -> Result<(), Fault> {
        let mut version = self.present.clone();
        version.parts[version.levels[version.open]] = sheet.text.clone();
        if version.encoding.write(version.parts.concat()).len() as u64 > MAX_FILE_BYTES {
            return Err(Fault::TooMany("bytes in one file", MAX_FILE_BYTES as usize));
        }
        if sheet.text != self.sheet.text {
            (self.present, self.sheet, self.revision) = (version, sheet, self.revision + 1);
            self.future.clear();
        }
        Ok(())
    }

    /// Takes a whole new file as one step.
    pub fn reload(&mut self, bytes: &[u8]) -> Result<(), LevelError> {
        let mut version = Version::read(bytes)?.ok_or(Fault::UnknownFormat.at(1))?;
        version.open = self.index().min(version.levels.len() - 1);
        let before = self.show(version);
        self.future.clear();
        self.remember(before);
        Ok(())
    }

    fn remember(&mut self, version: Version) {
        let most = (MAX_HISTORY_BYTES / version.text().len().max(1)).min(MAX_STEPS);
        self.past.push_back(version);
        self.past.drain(..self.past.len().saturating_sub(most));
    }

    /// Whether there is a step to undo.
    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    /// Whether there is a step to redo.
    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Goes back one step, to the level that it changed.
    pub fn undo(&mut self) {
        if let Some(version) = self.past.pop_back() {
            let mut undone = self.show(version);
            undone.open = self.index().min(undone.levels.len() - 1);
            self.future.push(undone);
        }
    }

    /// Takes the step that was last undone.
    pub fn redo(&mut self) {
        if let Some(version) = self.future.pop() {
            let mut before = self.show(version);
            before.open = self.index().min(before.levels.len() - 1);
            self.past.push_back(before);
        }
    }
}
