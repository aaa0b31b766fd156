//! A chart together with its song and picture.

use std::sync::Arc;

use super::{ChartFile, SongError};
use crate::engine::audio;
use crate::engine::files::{LANGUAGE_FILE, Source};
use crate::taiko::chart::tja::part_name;
use crate::taiko::chart::{Chart, DanSong, Warning};

/// One difficulty, ready to play.
#[derive(Clone, Debug)]
pub struct Loaded {
    /// The chart.
    pub chart: Arc<Chart>,
    /// Where it came from.
    pub file: ChartFile,
    /// The song's name in [`source`](Self::source), if it was found.
    pub audio: Option<String>,
    /// The background picture's, likewise.
    pub background: Option<String>,
    /// What a player should know of the chart's warnings, in short: a guessed encoding, or missing audio.
    pub guesses: Vec<String>,
}

impl Loaded {
    /// The folder or archive that holds the chart and its files.
    pub fn source(&self) -> &Source {
        self.file.source()
    }

    /// Among `difficulties`, the part of this TJA course for the player whose `turn` it is, from 0.
    /// The players take its two parts in turn.
    pub(crate) fn part<'a>(&self, difficulties: &'a [Self], turn: usize) -> Option<&'a Self> {
        let name = part_name(&self.chart.info.difficulty, 1 + turn as u8 % 2);
        (difficulties.iter()).find(|loaded| loaded.chart.info.difficulty == name)
    }

    /// Reads its song, if it has one; of a Dan course, all its songs as one. Call this on a worker.
    pub fn song(&self) -> Result<Option<audio::Song>, audio::SongError> {
        let found = |song: &DanSong| Some((song.start.ms(), self.file.find(song.audio.as_ref()?)?));
        let own = self.audio.clone().map(|name| (0.0, name));
        let files = own
            .into_iter()
            .chain(self.chart.trial.songs.iter().filter_map(found));
        audio::Song::read_in_turn(self.source(), &Vec::from_iter(files))
    }

    /// Whether `other` is played to the same sound, as the difficulties of a set usually are.
    pub fn shares_song_with(&self, other: &Self) -> bool {
        let song = |loaded: &Self| {
            let place = (loaded.source().to_string(), loaded.file.folder().to_owned());
            let in_turn = loaded.chart.trial.songs.iter();
            let in_turn = Vec::from_iter(in_turn.map(|song| (song.start, song.audio.clone())));
            (place, loaded.audio.clone(), in_turn)
        };
        self.chart.info.md5 == other.chart.info.md5 || song(self) == song(other)
    }

    /// The same difficulty as its file has it now, if that has changed. Call this on a worker.
    pub fn edited(&self) -> Result<Option<Self>, SongError> {
        let (charts, info) = (self.file.load()?, &self.chart.info);
        let is_same =
            |new: &Self| charts.len() == 1 || new.chart.info.difficulty == info.difficulty;
        let is_unchanged = charts.iter().any(|new| new.chart.info.md5 == info.md5);
        Ok(charts
            .iter()
            .find(|new| !is_unchanged && is_same(new))
            .cloned())
    }
}

impl ChartFile {
    /// Every difficulty in the file.
    pub fn load(&self) -> Result<Vec<Loaded>, SongError> {
        self.parse(&self.read()?)
    }

    pub(super) fn parse(&self, bytes: &[u8]) -> Result<Vec<Loaded>, SongError> {
        let file = self.decode(bytes);
        let encodings = [
            (file.doubtful_encoding, "the chart's text"),
            (self.own_folder().doubtful_name_encoding(), "the file names"),
        ];
        let doubt = |(encoding, what): (Option<&str>, &str)| {
            Some(format!(
                "the encoding was guessed as {} for {what}",
                encoding?
            ))
        };
        let doubts: Vec<_> = encodings.into_iter().filter_map(doubt).collect();
        let mut loaded = Vec::<Loaded>::new();
        for mut chart in self.charts_in(file)? {
            // The courses of a file nearly always share their audio, which can be slow to find.
            let same = (loaded.last()).filter(|last| last.chart.info.audio == chart.info.audio);
            let audio =
                same.map_or_else(|| self.find_audio(&chart.info), |same| same.audio.clone());
            let mut about_audio =
                Vec::from_iter(self.audio_warning(chart.info.audio.as_deref(), audio.as_deref()));
            let songs = (chart.trial.songs.iter()).filter(|song| song.audio != chart.info.audio);
            about_audio
                .extend(songs.filter_map(|song| self.audio_warning(song.audio.as_deref(), None)));
            let messages = doubts.iter().map(|doubt| self.with_advice(doubt));
            let messages = messages
                .chain(about_audio.clone())
                .chain(self.complete_lyrics(&mut chart));
            (chart.warnings).extend(messages.map(|message| Warning {
                line: None,
                message,
            }));
            loaded.push(Loaded {
                background: (chart.info.background.as_deref()).and_then(|name| self.find(name)),
                chart: Arc::new(chart),
                file: self.clone(),
                audio,
                guesses: doubts.iter().cloned().chain(about_audio).collect(),
            });
        }
        Ok(loaded)
    }

    fn with_advice(&self, doubt: &str) -> String {
        let neighbour = match self.source().is_archive() {
            true => "archive",
            false => "chart",
        };
        format!(
            "{doubt}; to change it, write the song's \
             language (ja, zh, zh-TW, ko or en) in a file {LANGUAGE_FILE} beside the {neighbour}"
        )
    }

    fn audio_warning(&self, wanted: Option<&str>, found: Option<&str>) -> Option<String> {
        let wanted = wanted.filter(|wanted| self.find(wanted).is_none())?;
        Some(match found {
            Some(other) => format!("the audio file {wanted} is missing, so {other} is played"),
            None => format!("the audio file {wanted} is missing, so the song plays silent"),
        })
    }
}
