//! Bytes into text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// How much of a text its encoding is guessed from.
const MAX_SAMPLE_BYTES: usize = 8 << 10;
const EXCERPT_CHARS: usize = 40;

/// UTF-8, or what a byte-order mark says. Bad bytes become U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// For formats that are as often Shift-JIS as UTF-8 and do not say which.
pub fn decode_guessing(bytes: &[u8]) -> Cow<'_, str> {
    guess_encoding(bytes).decode(bytes).0
}

pub(super) fn guess_encoding(bytes: &[u8]) -> &'static encoding_rs::Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // The detector is slow, and learns nothing from lines of ASCII.
    let telling = bytes
        .split_inclusive(|&byte| byte == b'\n')
        .filter(|line| !line.is_ascii());
    let sample: Vec<u8> = telling.flatten().copied().take(MAX_SAMPLE_BYTES).collect();
    detector.feed(&sample, sample.len() < MAX_SAMPLE_BYTES);
    detector.guess(Some(b"jp"), Utf8Detection::Allow)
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
