//! Finding a piece of a word in many texts.

use std::collections::HashMap;

use memchr::memmem::Finder;

use super::query::fold;

/// Each distinct word once, with the texts that have it. Titles and tags repeat their words so
/// much that this is a small part of the texts' own size.
#[derive(Default)]
pub(super) struct Words {
    /// The folded words, each followed by a space.
    spelled: String,
    /// For each word, where it ends in `spelled` and where its texts end in `texts`.
    ends: Vec<(usize, usize)>,
    texts: Vec<u32>,
    text_count: usize,
}

/// Gathers the texts.
#[derive(Default)]
pub(super) struct Builder<'a> {
    numbers: HashMap<Vec<&'a String>, u32>,
    texts_by_word: HashMap<&'a str, Vec<u32>>,
}

impl<'a> Builder<'a> {
    /// The number of the text made of `fields`, which is the same for equal texts.
    pub fn add<const N: usize>(&mut self, fields: [&'a String; N]) -> u32 {
        let next = self.numbers.len() as u32;
        *self.numbers.entry(fields.into()).or_insert_with(|| {
            for word in fields.iter().flat_map(|field| field.split_whitespace()) {
                let texts = self.texts_by_word.entry(word).or_default();
                if texts.last() != Some(&next) {
                    texts.push(next);
                }
            }
            next
        })
    }

    pub fn finish(self) -> Words {
        let mut words = Words {
            text_count: self.numbers.len(),
            ..Words::default()
        };
        for (word, texts) in self.texts_by_word {
            words.spelled.extend([&fold(word), " "]);
            words.texts.extend(texts);
            words.ends.push((words.spelled.len(), words.texts.len()));
        }
        words
    }
}

impl Words {
    pub fn builder<'a>() -> Builder<'a> {
        Builder::default()
    }

    /// For each text by its number, whether one of its words contains the folded `piece`.
    pub fn texts_with(&self, piece: &str) -> Vec<bool> {
        let mut has = vec![false; self.text_count];
        let finder = Finder::new(piece);
        let mut ends = self.ends.iter();
        let (mut searched, mut first_text) = (0, 0);
        while let Some(offset) = finder.find(&self.spelled.as_bytes()[searched..]) {
            let found = searched + offset;
            for &(word_end, texts_end) in &mut ends {
                let texts = &self.texts[std::mem::replace(&mut first_text, texts_end)..texts_end];
                if word_end > found {
                    texts.iter().for_each(|&text| has[text as usize] = true);
                    searched = word_end;
                    break;
                }
            }
        }
        has
    }
}
