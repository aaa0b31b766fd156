//! Small charts for the library to find.

use std::fs;
use std::io::Write;
use std::path::Path;

pub const TAIKO: u8 = 1;

/// A `.osu` file with `notes` notes, four to the beat.
pub fn osu(title: &str, difficulty: &str, mode: u8, bpm: f64, notes: usize) -> String {
    let beat_ms = 60_000.0 / bpm;
    let note = |index| {
        format!(
            "256,192,{},1,{}\n",
            1000 + (index as f64 * beat_ms / 4.0) as i64,
            index % 3 / 2 * 2
        )
    };
    format!(
        "osu file format v14\n[General]\nAudioFilename: song.ogg\nMode: {mode}\n[Metadata]\n\
         Title:{title}\nArtist:The Testers\nCreator:Mapper\nVersion:{difficulty}\n\
         [TimingPoints]\n0,{beat_ms},4,1,0,100,1,0\n[HitObjects]\n{}",
        (0..notes).map(note).collect::<String>()
    )
}

/// A native map that needs no particular tempo or length.
pub fn plain(title: &str) -> String {
    osu(title, "Oni", TAIKO, 120.0, 8)
}

/// A `.tja` file with an Easy and an Oni course, after the `header` lines.
pub fn tja(title: &str, header: &str) -> String {
    format!(
        "TITLE:{title}\nBPM:150\n{header}\nCOURSE:Oni\nLEVEL:8\n#START\n1212,\n#END\nCOURSE:Easy\nLEVEL:2\n#START\n1,\n#END\n"
    )
}

pub fn put(path: &Path, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

pub fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
