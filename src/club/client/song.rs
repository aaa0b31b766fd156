//! Packing a song for a guest, and checking one that has come.

use std::collections::{BTreeSet, HashSet};
use std::io::{Cursor, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::club::error::ClubError;
use crate::club::protocol::limits::{
    MAX_CHART_BYTES, MAX_CHART_OBJECTS, MAX_DIFFICULTIES, MAX_SONG_BYTES,
};
use crate::club::protocol::{ChartId, ChartText, Pick};
use crate::club::referee::{check_sizes, size_of_chart};
use crate::engine::files::{FileError, HiddenFolder, has_extension, unused_path, write_file};
use crate::store::home::Home;
use crate::store::library::imports_folder;
use crate::store::songs::{Choice, Loaded, Song, SongError};
use crate::taiko::chart::Format;

const MAX_FILE_NAME_CHARS: usize = 50;

/// Reads the file of `chart` again, for a server. Call this on a worker.
pub fn chart_text(chart: &Loaded) -> Result<ChartText, SongError> {
    let info = &chart.chart.info;
    Ok(ChartText {
        bytes: chart.file.read()?.into_owned(),
        is_tja: matches!(info.format, Format::Tja { .. }),
        md5: info.md5.clone(),
    })
}

/// The chart's file, with the sound, the picture and the lyrics that it needs. Nothing else that
/// lies in its folder is sent, whatever the chart names.
fn files_of(loaded: &Loaded) -> BTreeSet<String> {
    const MEDIA: [&str; 15] = [
        "mp3", "ogg", "oga", "opus", "wav", "flac", "m4a", "aac", "jpg", "jpeg", "png", "bmp",
        "webp", "lrc", "vtt",
    ];
    let (chart, file) = (&loaded.chart, &loaded.file);
    let dan_songs = (chart.trial.songs.iter()).filter_map(|song| song.audio.clone());
    let beside = file.own_folder().top_level_names().into_iter();
    let hit_sounds = beside.filter(|name| name.to_lowercase().starts_with("taiko-"));
    let named = dan_songs.chain(chart.lyric_files.clone()).chain(hit_sounds);
    let found = named.filter_map(|name| file.find(&name));
    let found = found
        .chain(loaded.audio.clone())
        .chain(loaded.background.clone());
    found.filter(|name| has_extension(name, &MEDIA)).collect()
}

/// `picked`, and then as many of `others` as go with its audio and fit the limits.
pub(super) fn offer(
    picked: Loaded,
    others: Vec<Loaded>,
) -> Result<Vec<(Loaded, ChartText)>, ClubError> {
    let text = chart_text(&picked)?;
    let (mut bytes, mut objects) = (text.bytes.len(), size_of_chart(&picked.chart));
    check_sizes(bytes, 0)?;
    let mut offered = vec![(picked, text)];
    for other in others {
        let Ok(text) = chart_text(&other) else {
            continue;
        };
        let clashes = |(own, own_text): &(Loaded, ChartText)| {
            let is_namesake = own.file.name() == other.file.name() && own_text.bytes != text.bytes;
            own.audio != other.audio || own_text.md5 == text.md5 || is_namesake
        };
        let sums = (
            bytes + text.bytes.len(),
            objects + size_of_chart(&other.chart),
        );
        let fits = sums.0 <= MAX_CHART_BYTES && sums.1 <= MAX_CHART_OBJECTS;
        if fits && offered.len() < MAX_DIFFICULTIES && !offered.iter().any(clashes) {
            (bytes, objects) = sums;
            offered.push((other, text));
        }
    }
    Ok(offered)
}

/// An `.osz` archive of the song, unless it is too large or cannot be read.
pub(super) fn pack(difficulties: &[(Loaded, ChartText)]) -> Option<Vec<u8>> {
    let options = SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let (mut packed, mut left) = (HashSet::new(), u64::from(MAX_SONG_BYTES));
    for (loaded, chart) in difficulties {
        let mut name = loaded.file.name().to_owned();
        if !has_extension(&name, &["osu", "tja"]) {
            name += if chart.is_tja { ".tja" } else { ".osu" };
        }
        if packed.insert(name.clone()) {
            zip.start_file(name, options).ok()?;
            zip.write_all(&chart.bytes).ok()?;
        }
        for name in (files_of(loaded).into_iter()).filter(|name| packed.insert(name.clone())) {
            let bytes = loaded.source().read(&name, left).ok()?;
            left -= bytes.len() as u64;
            zip.start_file(name, options).ok()?;
            zip.write_all(&bytes).ok()?;
        }
    }
    let archive = zip.finish().ok()?.into_inner();
    (archive.len() <= MAX_SONG_BYTES as usize).then_some(archive)
}

/// Opens `archive` as any download is opened, and if it holds the pick's charts, puts it among the
/// imported songs. It is never unpacked, and replaces nothing. Returns the picked difficulty.
pub(super) fn keep(home: &Home, pick: &Pick, archive: &[u8]) -> Result<Loaded, ClubError> {
    let hidden = HiddenFolder::inside(&home.data).map_err(|why| FileError::new(&home.data, why))?;
    let trial = hidden.path().join("song.osz");
    write_file(&trial, archive)?;
    let hidden_name = trial.display().to_string();
    let explain = |error: SongError| error.to_string().replace(&hidden_name, "its archive");
    let found = charts_in(&trial).map_err(|error| ClubError::BadSong(explain(error)))?;
    let mut wanted = (pick.difficulties.iter().map(|own| &own.chart)).chain([&pick.chart]);
    if !wanted.all(|chart| found.contains(chart)) {
        return Err(ClubError::BadSong(
            "its charts are not the picked ones".into(),
        ));
    }
    let title = pick.title.to_string();
    let plain = (title.chars()).filter(|&c| c.is_alphanumeric() || " -[]".contains(c));
    let stem: String = plain.take(MAX_FILE_NAME_CHARS).collect();
    let kept = unused_path(&imports_folder(home), stem.trim(), "osz");
    write_file(&kept, archive)?;
    Ok(Song::open(&kept)?.pick(Choice::Md5(&pick.chart.md5))?)
}

fn charts_in(archive: &Path) -> Result<Vec<ChartId>, SongError> {
    let charts = Song::open(archive)?.charts()?.playable;
    (charts.iter().map(|loaded| Ok(chart_text(loaded)?.id()))).collect()
}
