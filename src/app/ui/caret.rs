//! Editing one line of text. Knows nothing of keys or drawing.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

/// No text field takes more bytes than this.
pub const MAX_TEXT: usize = 1024;

/// Where the caret can be sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// Back (-1) or on (1) by one character as a reader sees it.
    Character(i32),
    /// Back to the start of a word, or on to the end of one.
    Word(i32),
    /// To the start or the end of the line.
    Line(i32),
}

/// A place in a text, and the selection that reaches there. Use it with that text only.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Caret {
    at: usize,
    /// The selection's other end.
    anchor: usize,
}

impl Caret {
    /// After the last character of `text`.
    pub fn at_end(text: &str) -> Self {
        Self {
            at: text.len(),
            anchor: text.len(),
        }
    }

    /// Its place, in bytes.
    pub fn at(self) -> usize {
        self.at
    }

    /// The selected bytes; empty at the caret if none is.
    pub fn selection(self) -> Range<usize> {
        self.at.min(self.anchor)..self.at.max(self.anchor)
    }

    /// Moves it, and either `selects` what it passes or drops the selection.
    pub fn go(&mut self, text: &str, motion: Motion, selects: bool) {
        let selection = self.selection();
        let to = match motion {
            Motion::Character(..0) if !selects && !selection.is_empty() => selection.start,
            Motion::Character(_) if !selects && !selection.is_empty() => selection.end,
            _ => self.reach(text, motion),
        };
        self.put(to, selects);
    }

    /// Puts `typed` in place of the selection, as one line and within [`MAX_TEXT`].
    pub fn insert(&mut self, text: &mut String, typed: &str) {
        let selection = self.selection();
        let room = MAX_TEXT.saturating_sub(text.len() - selection.len());
        let typed = typed.trim_matches(char::is_control);
        let typed = typed[..typed.floor_char_boundary(room)].replace(char::is_control, " ");
        self.put(selection.start + typed.len(), false);
        text.replace_range(selection, &typed);
    }

    /// Removes the selection, or else what `motion` would pass.
    pub fn delete(&mut self, text: &mut String, motion: Motion) {
        if self.selection().is_empty() {
            self.go(text, motion, true);
        }
        self.insert(text, "");
    }

    /// `at` is one of [`stops`].
    pub(super) fn put(&mut self, at: usize, selects: bool) {
        (self.at, self.anchor) = (at, if selects { self.anchor } else { at });
    }

    fn reach(self, text: &str, motion: Motion) -> usize {
        let (before, after) = text.split_at(self.at);
        let length = |character: Option<&str>| character.map_or(0, str::len);
        match motion {
            Motion::Character(..0) => self.at - length(before.graphemes(true).next_back()),
            Motion::Character(_) => self.at + length(after.graphemes(true).next()),
            Motion::Word(..0) => {
                (before.unicode_word_indices().next_back()).map_or(0, |(start, _)| start)
            }
            Motion::Word(_) => (after.unicode_word_indices().next())
                .map_or(text.len(), |(start, word)| self.at + start + word.len()),
            Motion::Line(..0) => 0,
            Motion::Line(_) => text.len(),
        }
    }
}

/// Every place in `text` at which a caret can stand.
pub(super) fn stops(text: &str) -> Vec<usize> {
    let starts = text.grapheme_indices(true).map(|(start, _)| start);
    starts.chain([text.len()]).collect()
}
