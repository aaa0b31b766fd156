//! Who sits in a seat.

use unicode_normalization::UnicodeNormalization;

use super::limits::MAX_NAME_CHARS;
use crate::maze::ring::{SEATS, Seat};

/// A colour that a player can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour {
    /// For those who cannot see it.
    pub name: &'static str,
    /// `0xRRGGBB`.
    pub rgb: u32,
}

impl Colour {
    const fn new(name: &'static str, rgb: u32) -> Self {
        Self { name, rgb }
    }

    pub(super) fn css(self) -> String {
        format!("#{:06x}", self.rgb)
    }
}

/// One for each seat. They are given out in this order, so the first few differ the most.
pub const COLOURS: [Colour; SEATS] = [
    Colour::new("Teal", 0x35d0ba),
    Colour::new("Amber", 0xffb547),
    Colour::new("Pink", 0xff7ab8),
    Colour::new("Blue", 0x5a9bff),
    Colour::new("Lime", 0xb4e04a),
    Colour::new("Red", 0xff5a52),
    Colour::new("Violet", 0xa97bff),
    Colour::new("White", 0xfbf6ec),
    Colour::new("Orange", 0xff8636),
    Colour::new("Sky", 0x92e2ff),
    Colour::new("Green", 0x3fb85c),
    Colour::new("Yellow", 0xfff05a),
    Colour::new("Magenta", 0xe352e0),
    Colour::new("Silver", 0x9ca6bd),
    Colour::new("Peach", 0xffc2ae),
    Colour::new("Bronze", 0xb98552),
];

/// What steers a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Controller {
    /// A browser.
    Phone,
    /// Something plugged into the host, by the host's own number for it.
    Local(u32),
}

/// Who sits in a seat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    /// The seat.
    pub seat: Seat,
    /// One line of printable text, unlike any other member's.
    pub name: String,
    /// Unlike any other member's.
    pub colour: Colour,
    /// What steers the seat.
    pub controller: Controller,
}

/// `typed` as one short line, without the characters that hide or reorder what stands beside it.
pub(super) fn clean_name(typed: &str) -> String {
    let steers = |c: char| {
        matches!(
            c,
            '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}'
        ) || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
    };
    let printable: String = typed
        .nfc()
        .filter(|&c| c.is_whitespace() || !(c.is_control() || steers(c)))
        .collect();
    let words: Vec<_> = printable.split_whitespace().collect();
    cut(&words.join(" "), MAX_NAME_CHARS)
}

/// `name`, or `name` with the first number that makes it free.
pub(super) fn free_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| {
        let suffix = format!(" {number}");
        cut(name, MAX_NAME_CHARS - suffix.len()) + &suffix
    });
    let mut names = std::iter::once(name.to_owned()).chain(numbered);
    names.find(|name| !is_taken(name)).unwrap_or_default()
}

fn cut(text: &str, chars: usize) -> String {
    let kept: String = text.chars().take(chars).collect();
    kept.trim_end().to_owned()
}
