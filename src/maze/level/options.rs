//! The values on a piece's line: numbers, and then named options with numbers of their own.

use super::fault::{Fault, excerpt};
use super::limits::{MAX_FEATURES, NAME_LENGTH};

const MAX_NUMBERS: usize = 2 * MAX_FEATURES;

/// What follows a line's first word.
pub(super) struct Options<'a> {
    /// Those before the first name.
    pub numbers: Vec<f64>,
    /// Those that nobody has taken yet.
    pub named: Vec<(&'a str, Vec<f64>)>,
    usage: &'static str,
}

impl<'a> Options<'a> {
    pub fn read(text: &'a str, usage: &'static str) -> Result<Self, Fault> {
        let (mut numbers, mut named) = (Vec::new(), Vec::new());
        for word in words(text) {
            let word = word?;
            if word.chars().all(char::is_alphabetic) {
                named.push((word, Vec::new()));
            } else {
                let list = named.last_mut().map_or(&mut numbers, |last| &mut last.1);
                list.push(number(word)?);
            }
        }
        Ok(Self {
            numbers,
            named,
            usage,
        })
    }

    pub fn misuse(&self) -> Fault {
        Fault::Usage(self.usage)
    }

    /// The numbers of the option `name`, if it is there.
    pub fn list(&mut self, name: &str) -> Option<Vec<f64>> {
        let mut names = self.named.iter();
        let index = names.position(|option| option.0.eq_ignore_ascii_case(name))?;
        Some(self.named.remove(index).1)
    }

    /// As [`list`](Self::list), for an option with `N` numbers.
    pub fn take<const N: usize>(&mut self, name: &str) -> Result<Option<[f64; N]>, Fault> {
        let numbers = self.list(name).map(<[f64; N]>::try_from);
        numbers.transpose().map_err(|_| self.misuse())
    }

    pub fn number(&mut self, name: &str) -> Result<Option<f64>, Fault> {
        Ok(self.take(name)?.map(|[number]| number))
    }

    pub fn flag(&mut self, name: &str) -> Result<bool, Fault> {
        Ok(self.take::<0>(name)?.is_some())
    }

    /// Fails if an option is left over, being unknown or given twice.
    pub fn finish(self) -> Result<(), Fault> {
        self.named.is_empty().then_some(()).ok_or(self.misuse())
    }
}

/// The values of a line that has only numbers.
pub(super) fn numbers(text: &str) -> Result<Vec<f64>, Fault> {
    words(text).map(|word| number(word?)).collect()
}

/// `line` without the blanks around it, unless it is empty or a comment.
pub(super) fn content(line: &str) -> Option<&str> {
    let text = line.trim_matches(|c: char| c.is_whitespace() || "\u{feff}\u{1a}".contains(c));
    (!text.is_empty() && !text.starts_with('#')).then_some(text)
}

pub(super) fn without_comment(text: &str) -> &str {
    text.split('#').next().unwrap_or(text)
}

fn words(text: &str) -> impl Iterator<Item = Result<&str, Fault>> {
    let words = without_comment(text).split_whitespace().enumerate();
    words.map(|(index, word)| {
        (index < MAX_NUMBERS)
            .then_some(word)
            .ok_or(Fault::TooMany("numbers on one line", MAX_NUMBERS))
    })
}

fn number(word: &str) -> Result<f64, Fault> {
    match word.trim_end_matches(',').parse::<f64>() {
        Ok(number) if number.is_finite() => Ok(number),
        _ => Err(Fault::NotANumber(excerpt(word, NAME_LENGTH))),
    }
}
