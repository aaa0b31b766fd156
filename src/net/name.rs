//! Players' names: short, visible, and easy to tell apart.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthChar;

const UNNAMED: &str = "Player";
/// The longest emoji has this many code points. More on one letter are a heap of accents.
const MAX_CODE_POINTS: usize = 10;
/// These take up room and draw nothing, but Unicode does not call them spaces.
const BLANKS: [char; 3] = ['\u{115f}', '\u{2800}', '\u{1d159}'];

/// `typed` as one short line, without the characters that show nothing or reorder their neighbours.
pub fn clean(typed: &str, max_chars: usize) -> String {
    let composed: String = typed.nfc().collect();
    let words = composed.split(|c: char| c.is_whitespace() || BLANKS.contains(&c));
    let words: Vec<_> = words
        .map(visible_part)
        .filter(|word| !word.is_empty())
        .collect();
    match words.is_empty() {
        true => UNNAMED.to_owned(),
        false => cut(&words.join(" "), max_chars),
    }
}

/// Whether two names differ only in letter case, or in what a reader cannot see.
pub fn are_alike(one: &str, other: &str) -> bool {
    appearance(one) == appearance(other)
}

/// The same text for all names that [`are_alike`].
pub fn appearance(name: &str) -> String {
    let seen = name.nfkc().filter(|&c| takes_room(c) || is_accent(c));
    seen.flat_map(char::to_lowercase).collect()
}

/// `name`, or `name` with the first number that makes it unlike all that are `taken`.
pub fn distinct(name: &str, taken: &[&str], max_chars: usize) -> String {
    let is_free = |name: &String| !taken.iter().any(|other| are_alike(name, other));
    variants(name, max_chars).find(is_free).unwrap_or_default()
}

/// `name`, then `name 2`, `name 3` and so on.
pub fn variants(name: &str, max_chars: usize) -> impl Iterator<Item = String> {
    let numbered = (2..).map(move |number| {
        let suffix = format!(" {number}");
        cut(name, max_chars - suffix.len()) + &suffix
    });
    std::iter::once(name.to_owned()).chain(numbered)
}

/// Joiners and selectors stay where they belong to a letter or an emoji.
fn visible_part(word: &str) -> String {
    let visible = word
        .graphemes(true)
        .filter(|character| character.chars().any(takes_room));
    visible
        .flat_map(|character| character.chars().take(MAX_CODE_POINTS))
        .collect()
}

fn takes_room(c: char) -> bool {
    c.width().is_some_and(|width| width > 0)
}

/// A combining mark that draws something, unlike the grapheme joiner and the variation selectors.
fn is_accent(c: char) -> bool {
    let is_selector =
        matches!(c, '\u{180b}'..='\u{180f}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..);
    is_combining_mark(c) && !is_selector && c != '\u{34f}'
}

fn cut(text: &str, characters: usize) -> String {
    let kept: String = text.graphemes(true).take(characters).collect();
    kept.trim_end().to_owned()
}
