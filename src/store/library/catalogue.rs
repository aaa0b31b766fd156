//! The songs in memory, laid out for searching.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::entry::{Entry, Problem, SongInfo};
use super::query::{Figure, Query, fold};
use super::words::{Builder, Words};
use crate::store::settings::SortOrder;

/// The difficulties in one folder, archive or TJA file that share a title and an artist.
#[derive(Clone, Debug)]
pub struct SongSet {
    /// Its difficulties in [`Catalogue::entries`], easiest first. Never empty.
    pub entries: Range<usize>,
    /// What the song is a favourite under. It stays the same when its files move.
    pub key: String,
}

/// What a search reads of each difficulty, side by side so that it stays in the cache.
#[derive(Clone, Copy)]
struct Row {
    song: u32,
    /// In [`Words`]: the text about the song, and that about the difficulty.
    texts: [u32; 2],
    /// By [`Figure`]; NaN until measured, which no filter keeps.
    figures: [f32; 4],
    converted: bool,
}

/// The library at one moment. It never changes, except that entries gain their details.
#[derive(Default)]
pub struct Catalogue {
    entries: Vec<Arc<Entry>>,
    songs: Vec<SongSet>,
    problems: Vec<Problem>,
    rows: Vec<Row>,
    words: Words,
    /// For each [`SortOrder`], every row with its song.
    orders: Vec<Vec<(u32, u32)>>,
}

/// What to list, and in which order.
#[derive(Clone, Copy, Debug)]
pub struct Search<'a> {
    /// What was typed.
    pub query: &'a Query,
    /// Whether osu!standard maps count.
    pub converts: bool,
    /// The order of the songs.
    pub sort: SortOrder,
}

/// The answer to a [`Search`].
#[derive(Clone, Debug, Default)]
pub struct Found {
    /// Indices in [`Catalogue::songs`] of the songs with a difficulty that matches, in order.
    pub songs: Vec<u32>,
    /// For each of [`Catalogue::entries`], whether it matches.
    pub matches: Vec<bool>,
}

impl Catalogue {
    /// Groups `entries` into songs and indexes their text.
    pub fn new(entries: Vec<Arc<Entry>>, problems: Vec<Problem>) -> Self {
        let mut catalogue = Self {
            problems,
            ..Self::default()
        };
        let mut texts = Words::builder();
        for group in grouped(&entries) {
            catalogue.add_song(&group, &mut texts);
        }
        catalogue.words = texts.finish();
        catalogue.orders = SortOrder::ALL.map(|order| catalogue.sorted(order)).into();
        catalogue
    }

    fn add_song<'a>(&mut self, group: &[&'a Arc<Entry>], texts: &mut Builder<'a>) {
        let start = self.entries.len();
        for alike in group.chunk_by(|a, b| Arc::ptr_eq(&a.song, &b.song)) {
            let song = &alike[0].song;
            let about_song = texts.add([
                &song.title,
                &song.title_unicode,
                &song.artist,
                &song.artist_unicode,
                &song.source,
                &song.genre,
                &song.tags,
            ]);
            for &entry in alike {
                self.rows.push(Row {
                    song: self.songs.len() as u32,
                    texts: [about_song, texts.add([&entry.difficulty, &song.creator])],
                    figures: figures(entry),
                    converted: entry.is_converted(),
                });
                self.entries.push(entry.clone());
            }
        }
        self.songs.push(SongSet {
            entries: start..self.entries.len(),
            key: format!("{} - {}", group[0].song.artist, group[0].song.title),
        });
    }

    /// Every difficulty, song by song.
    pub fn entries(&self) -> &[Arc<Entry>] {
        &self.entries
    }

    /// Every song, by title.
    pub fn songs(&self) -> &[SongSet] {
        &self.songs
    }

    /// The index of the song that has the entry at `index`.
    pub fn song_of(&self, index: usize) -> usize {
        self.rows[index].song as usize
    }

    /// The files and folders that could not be read.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// The index of the difficulty with this MD5.
    pub fn find(&self, md5: &str) -> Option<usize> {
        self.entries.iter().position(|entry| entry.md5 == md5)
    }

    /// The songs and difficulties that `search` keeps.
    pub fn search(&self, search: Search) -> Found {
        let passes = |row: &Row| {
            (search.converts || !row.converted)
                && (search.query.filters.iter()).all(|filter| {
                    (filter.least..filter.below).contains(&row.figures[filter.figure as usize])
                })
        };
        let mut matches: Vec<bool> = self.rows.iter().map(passes).collect();
        for word in &search.query.words {
            let texts = self.words.texts_with(word);
            for (row, matched) in self.rows.iter().zip(&mut matches) {
                *matched &= texts[row.texts[0] as usize] | texts[row.texts[1] as usize];
            }
        }
        let mut listed = vec![false; self.songs.len()];
        let songs = (self.orders.get(search.sort as usize).into_iter().flatten())
            .filter(|(row, song)| {
                matches[*row as usize] && !std::mem::replace(&mut listed[*song as usize], true)
            })
            .map(|(_, song)| *song)
            .collect();
        Found { songs, matches }
    }

    /// Rows are in title order already, and the sorts are stable, so titles break ties.
    fn sorted(&self, order: SortOrder) -> Vec<(u32, u32)> {
        let mut rows: Vec<u32> = (0..self.rows.len() as u32).collect();
        let entry = |row: &u32| &self.entries[*row as usize];
        // Figures are not negative, so their bits sort as they do, with NaN last.
        let figure = |figure: Figure| {
            move |row: &u32| self.rows[*row as usize].figures[figure as usize].to_bits()
        };
        match order {
            SortOrder::Title => {}
            SortOrder::Artist => rows = self.sorted_by_name(|song| &song.artist),
            SortOrder::Genre => rows = self.sorted_by_name(|song| &song.genre),
            SortOrder::Stars => rows.sort_by_cached_key(figure(Figure::Stars)),
            SortOrder::Bpm => rows.sort_by_cached_key(figure(Figure::Bpm)),
            SortOrder::Length => rows.sort_by_cached_key(figure(Figure::Seconds)),
            SortOrder::Newest => rows.sort_by_cached_key(|row| Reverse(entry(row).modified_ns)),
        }
        rows.into_iter()
            .map(|row| (row, self.rows[row as usize].song))
            .collect()
    }

    /// Sorts whole songs, by the name that the first difficulty of each has.
    fn sorted_by_name(&self, name: fn(&SongInfo) -> &str) -> Vec<u32> {
        let mut songs: Vec<_> = self.songs.iter().map(|song| song.entries.clone()).collect();
        songs.sort_by_cached_key(|rows| blank_last(name(&self.entries[rows.start].song)));
        songs.into_iter().flatten().map(|row| row as u32).collect()
    }
}

/// Tempo and length count as they are shown, in whole numbers.
fn figures(entry: &Entry) -> [f32; 4] {
    let (stars, notes) = (entry.details()).map_or((f32::NAN, f32::NAN), |details| {
        (details.stars, details.notes as f32)
    });
    let seconds = (entry.end.ms() / 1000.0).max(0.0).floor();
    [stars, entry.bpm.abs().round() as f32, seconds as f32, notes]
}

fn blank_last(text: &str) -> (bool, String) {
    (text.is_empty(), fold(text))
}

/// The entries of each song, easiest first; the songs by title.
fn grouped(entries: &[Arc<Entry>]) -> Vec<Vec<&Arc<Entry>>> {
    let mut groups: HashMap<_, Vec<_>> = HashMap::new();
    let is_alike = |a: &Arc<Entry>, b: &Arc<Entry>| {
        Arc::ptr_eq(&a.song, &b.song) && a.place.container == b.place.container
    };
    for alike in entries.chunk_by(is_alike) {
        let (song, place) = (&alike[0].song, &alike[0].place);
        let key = (&song.title, &song.artist, &place.container);
        groups.entry(key).or_default().extend(alike);
    }
    let mut groups: Vec<_> = groups.into_iter().collect();
    groups.sort_by_cached_key(|&((title, artist, id), _)| (blank_last(title), title, artist, id));
    let mut groups: Vec<_> = groups.into_iter().map(|(_, group)| group).collect();
    for group in &mut groups {
        group.sort_by_cached_key(|&entry| entry.rank());
    }
    groups
}
