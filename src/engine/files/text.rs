//! Bytes into text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::Language;

/// How much of a text its encoding is guessed from.
const MAX_SAMPLE_BYTES: usize = 8 << 10;
const EXCERPT_CHARS: usize = 40;

/// UTF-8, or what a byte-order mark says. Bad bytes become U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    UTF_8.decode(bytes).0
}

/// The text of a file that does not name its encoding.
#[derive(Clone, Debug)]
pub struct Decoded<'a> {
    /// The file as it was read.
    pub bytes: &'a [u8],
    /// The same, decoded.
    pub text: Cow<'a, str>,
    /// The encoding's name, if it would have been another without the language as a hint.
    pub doubtful_encoding: Option<&'static str>,
}

impl<'a> Decoded<'a> {
    /// `language` is asked for only if the bytes are not Unicode.
    pub fn new(bytes: &'a [u8], language: impl FnOnce() -> Language) -> Self {
        let guess = Guess::of(bytes, language);
        Self {
            bytes,
            text: guess.encoding.decode(bytes).0,
            doubtful_encoding: guess.doubtful(),
        }
    }
}

/// With the default language as the hint.
impl<'a, Bytes: AsRef<[u8]> + ?Sized> From<&'a Bytes> for Decoded<'a> {
    fn from(bytes: &'a Bytes) -> Self {
        Self::new(bytes.as_ref(), Language::default)
    }
}

/// What chardetng makes of some bytes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Guess {
    pub encoding: &'static Encoding,
    without_hint: &'static Encoding,
}

impl Guess {
    fn of(bytes: &[u8], language: impl FnOnce() -> Language) -> Self {
        if Encoding::for_bom(bytes).is_some() || str::from_utf8(bytes).is_ok() {
            return Self {
                encoding: UTF_8,
                without_hint: UTF_8,
            };
        }
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        // The detector is slow, and learns nothing from lines of ASCII.
        let telling = bytes
            .split_inclusive(|&byte| byte == b'\n')
            .filter(|line| !line.is_ascii());
        let sample: Vec<u8> = telling.flatten().copied().take(MAX_SAMPLE_BYTES).collect();
        detector.feed(&sample, sample.len() < MAX_SAMPLE_BYTES);
        Self {
            encoding: detector.guess(language().top_level_domain(), Utf8Detection::Allow),
            without_hint: detector.guess(None, Utf8Detection::Allow),
        }
    }

    /// One guess for all the `names` that are not UTF-8, since one name is little to go by.
    pub fn of_names<'a>(
        names: impl Iterator<Item = &'a [u8]>,
        language: impl FnOnce() -> Language,
    ) -> Self {
        let legacy = names.filter(|name| str::from_utf8(name).is_err());
        let lines: Vec<u8> = legacy
            .flat_map(|name| [name, b"\n"])
            .flatten()
            .copied()
            .collect();
        Self::of(&lines, language)
    }

    pub fn decode_name(self, name: &[u8]) -> Cow<'_, str> {
        str::from_utf8(name).map_or_else(|_| self.encoding.decode(name).0, Cow::Borrowed)
    }

    /// The encoding's name, if the hint decided it.
    pub fn doubtful(self) -> Option<&'static str> {
        (self.encoding != self.without_hint).then(|| self.encoding.name())
    }
}

/// The lines of `text`, whether they end in CRLF, LF or a lone CR.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let end = memchr::memchr2(b'\r', b'\n', rest.as_bytes()).unwrap_or(rest.len());
        let (line, tail) = rest.split_at(end);
        rest = tail.strip_prefix("\r\n").or(tail.get(1..)).unwrap_or("");
        Some(line)
    })
}

/// Replaces control characters, so that a title from a file cannot command the terminal.
pub fn inert(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}

/// The first `chars` characters of `text`.
pub fn cut(text: &str, chars: usize) -> &str {
    (text.char_indices().nth(chars)).map_or(text, |(end, _)| &text[..end])
}

/// The start of `text`, short enough to quote in a message.
pub fn excerpt(text: &str) -> &str {
    cut(text, EXCERPT_CHARS)
}
