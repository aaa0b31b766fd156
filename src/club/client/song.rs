//! Packing a song for a guest, and checking one that has come.

use std::collections::BTreeSet;
use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::club::error::ClubError;
use crate::club::protocol::limits::MAX_SONG_BYTES;
use crate::club::protocol::{ChartText, Pick};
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

/// An `.osz` archive of the song, unless it is too large or cannot be read.
pub(super) fn pack(loaded: &Loaded, chart: &ChartText) -> Option<Vec<u8>> {
    let options = SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut name = loaded.file.name().to_owned();
    if !has_extension(&name, &["osu", "tja"]) {
        name += if chart.is_tja { ".tja" } else { ".osu" };
    }
    zip.start_file(name, options).ok()?;
    zip.write_all(&chart.bytes).ok()?;
    let mut left = u64::from(MAX_SONG_BYTES);
    for name in files_of(loaded) {
        let bytes = loaded.source().read(&name, left).ok()?;
        left -= bytes.len() as u64;
        zip.start_file(name, options).ok()?;
        zip.write_all(&bytes).ok()?;
    }
    let archive = zip.finish().ok()?.into_inner();
    (archive.len() <= MAX_SONG_BYTES as usize).then_some(archive)
}

/// Opens `archive` as any download is opened, and if it holds the picked chart, puts it among the
/// imported songs. It is never unpacked, and replaces nothing.
pub(super) fn keep(home: &Home, pick: &Pick, archive: &[u8]) -> Result<Loaded, ClubError> {
    let open = |path: &_| Song::open(path)?.pick(Choice::Md5(&pick.chart.md5));
    let hidden = HiddenFolder::inside(&home.data).map_err(|why| FileError::new(&home.data, why))?;
    let trial = hidden.path().join("song.osz");
    write_file(&trial, archive)?;
    let found = open(&trial).and_then(|loaded| chart_text(&loaded));
    let hidden_name = trial.display().to_string();
    let explain = |error: SongError| error.to_string().replace(&hidden_name, "its archive");
    if found
        .map_err(|error| ClubError::BadSong(explain(error)))?
        .id()
        != pick.chart
    {
        return Err(ClubError::BadSong("its chart is not the picked one".into()));
    }
    let title = pick.title.to_string();
    let plain = (title.chars()).filter(|&c| c.is_alphanumeric() || " -[]".contains(c));
    let stem: String = plain.take(MAX_FILE_NAME_CHARS).collect();
    let kept = unused_path(&imports_folder(home), stem.trim(), "osz");
    write_file(&kept, archive)?;
    Ok(open(&kept)?)
}
