//! Text as lines that keep their bytes until they are changed.

use crate::maze::level::native::{row, takes_comment, word_and_rest};
use crate::maze::level::options::content;

/// One line, which need not be valid UTF-8.
#[derive(Clone)]
pub(super) struct Line {
    bytes: Vec<u8>,
    ending: &'static str,
    /// Without the blanks around it. It is empty for a comment.
    pub text: String,
}

pub(super) struct Lines(pub Vec<Line>);

impl Line {
    fn new(bytes: Vec<u8>, ending: &'static str) -> Self {
        let text = String::from_utf8_lossy(&bytes);
        let text = content(&text).unwrap_or_default().to_owned();
        Self {
            bytes,
            ending,
            text,
        }
    }

    /// Its first word, in lower case.
    pub fn word(&self) -> String {
        word_and_rest(&self.text).0
    }

    pub fn rest(&self) -> &str {
        word_and_rest(&self.text).1
    }

    pub fn row(&self) -> Option<&str> {
        row(&self.text)
    }

    fn indent(&self) -> &[u8] {
        let start = self.bytes.iter().position(u8::is_ascii_graphic);
        &self.bytes[..start.unwrap_or(0)]
    }

    /// With the blanks before it.
    fn comment(&self) -> &[u8] {
        let start = self.bytes.iter().position(|&byte| byte == b'#');
        let start = start.filter(|_| takes_comment(&self.text));
        start.map_or(&[], |start| {
            &self.bytes[self.bytes[..start].trim_ascii_end().len()..]
        })
    }

    /// Keeps its indentation, its comment and its ending.
    pub fn rewrite(&mut self, text: &str) {
        let bytes = [self.indent(), text.as_bytes(), self.comment()].concat();
        *self = Self::new(bytes, self.ending);
    }
}

/// `lines` as they were read.
pub(super) fn join(lines: &[Line]) -> Vec<u8> {
    let parts = lines
        .iter()
        .flat_map(|line| [&line.bytes[..], line.ending.as_bytes()]);
    parts.collect::<Vec<_>>().concat()
}

/// Those of `lines` that say something, each with its number if the first has the number `first`.
pub(super) fn numbered(lines: &[Line], first: usize) -> impl Iterator<Item = (usize, &str)> {
    let texts = lines.iter().map(|line| &*line.text);
    (first..).zip(texts).filter(|(_, text)| !text.is_empty())
}

impl Lines {
    pub fn split(mut rest: &[u8]) -> Self {
        let mut lines = Vec::new();
        while !rest.is_empty() {
            let (line, tail) =
                rest.split_at(memchr::memchr2(b'\r', b'\n', rest).unwrap_or(rest.len()));
            let mut endings = ["\r\n", "\n", "\r"].into_iter();
            let ending = endings.find(|ending| tail.starts_with(ending.as_bytes()));
            let ending = ending.unwrap_or_default();
            lines.push(Line::new(line.into(), ending));
            rest = &tail[ending.len()..];
        }
        Self(lines)
    }

    /// The index of the last line that begins with `word`.
    pub fn last(&self, word: &str) -> Option<usize> {
        self.0.iter().rposition(|line| line.word() == word)
    }

    /// Puts a new line at `index`, indented and ended like the one before.
    pub fn insert(&mut self, index: usize, text: &str) {
        let before = self.0.get(index.saturating_sub(1));
        let bytes = [before.map_or(&[][..], Line::indent), text.as_bytes()].concat();
        let mut endings = before.into_iter().chain(&self.0).map(|line| line.ending);
        let mut ending = endings.find(|ending| !ending.is_empty()).unwrap_or("\n");
        // A file that does not end its last line goes on so.
        if let Some(last) = self.0[..index]
            .last_mut()
            .filter(|last| last.ending.is_empty())
        {
            std::mem::swap(&mut last.ending, &mut ending);
        }
        self.0.insert(index, Line::new(bytes, ending));
    }

    /// Puts a new line after the last that says something, and returns its index. The comments
    /// below that may be about the next level.
    pub fn append(&mut self, text: &str) -> usize {
        let last = self.0.iter().rposition(|line| !line.text.is_empty());
        let index = last.map_or(self.0.len(), |last| last + 1);
        self.insert(index, text);
        index
    }

    /// Takes out the lines with these indexes, which are in order. Their comments stay.
    pub fn remove(&mut self, indexes: &[usize]) {
        let mut counter = 0..;
        self.0.retain_mut(|line| {
            if counter
                .next()
                .is_some_and(|index| indexes.binary_search(&index).is_err())
            {
                return true;
            }
            let comment = line.comment().trim_ascii_start();
            let has_comment = !comment.is_empty();
            *line = Line::new([line.indent(), comment].concat(), line.ending);
            has_comment
        });
    }
}
