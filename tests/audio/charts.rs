//! Small song folders.

use std::fs;
use std::path::{Path, PathBuf};

use crate::signal::{RATE, wav};

/// Writes a taiko chart whose song is `song.wav`, with these timing lines and objects.
pub fn write_chart(folder: &Path, timing: &str, objects: &str) -> PathBuf {
    let text = format!(
        "osu file format v14\n[General]\nAudioFilename: song.wav\nMode: 1\n\
         [Difficulty]\nHPDrainRate:0\nOverallDifficulty:0\nSliderTickRate:1\n\
         [TimingPoints]\n{timing}\n[HitObjects]\n{objects}\n"
    );
    let path = folder.join("chart.osu");
    fs::write(&path, text).unwrap();
    path
}

/// Dons at these times.
pub fn dons(times: impl IntoIterator<Item = u32>) -> String {
    Vec::from_iter(times.into_iter().map(|time| format!("0,0,{time},1,0"))).join("\n")
}

/// Writes the sound `name` as ten frames at one level.
pub fn write_pulse(folder: &Path, name: &str, level: f32) {
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join(format!("{name}.wav")), wav(&[level; 10], RATE)).unwrap();
}
